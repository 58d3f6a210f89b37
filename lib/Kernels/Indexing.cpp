#include "loco/Kernels/Indexing.h"

#include "loco/Kernels/Elementwise.h"
#include "loco/Kernels/Layout.h"

#include <cstring>
#include <map>

using namespace loco;
using namespace loco::kernels;

/// Copies a run of `count` elements; both positions count such runs.
static void copyRun(const Tensor &source, int64_t from, Tensor &target, int64_t to, int64_t count) {
  if (const int64_t bytes = count * elementBytes(target))
    std::memcpy(target.mutableData<char>() + (to * bytes), source.data<char>() + (from * bytes),
                bytes);
}

/// Each of `batches` has its own part of `indices`.
static void gatherBatches(const Tensor &input, int64_t axis, ArrayRef<int64_t> indices,
                          int64_t batches, Tensor &out) {
  if (out.size() == 0)
    return;
  const auto [outer, along, inner] = AroundAxis(input.shape(), axis);
  const int64_t count = std::ssize(indices) / batches;
  for (int64_t row = 0, to = 0; row < outer; ++row)
    for (const int64_t index : indices.slice(row / (outer / batches) * count, count))
      copyRun(input, (row * along) + index, out, to++, inner);
}

Tensor kernels::take(const Tensor &input, int64_t axis, ArrayRef<int64_t> indices) {
  Shape shape(input.shape());
  shape[axis] = std::ssize(indices);
  Tensor out = Tensor::allocate(input.type().clone(shape));
  gatherBatches(input, axis, indices, 1, out);
  return out;
}

Error kernels::gather(const Tensor &input, const Tensor &indices, int64_t axis, int64_t batchDims,
                      Tensor &out) {
  const Shape picked = indices.toInts();
  for (const int64_t index : picked)
    if (Error error = checkIndex(index, input.dim(axis)))
      return error;
  gatherBatches(input, axis, picked,
                countOf(indices.shape().take_front(fromFront(batchDims, indices.rank()))), out);
  return ok();
}

/// The row-major positions in `dims` of `count` points, whose `coordinates` follow one another.
static llvm::Expected<Shape> positionsOf(const Tensor &coordinates, int64_t count,
                                         ArrayRef<int64_t> dims) {
  const Shape values = coordinates.toInts();
  if (std::ssize(values) != count * std::ssize(dims))
    return invalid("each index needs " + Twine(dims.size()) + " coordinates");
  Shape positions(count, 0);
  const int64_t *next = values.begin();
  for (int64_t &position : positions)
    for (const int64_t dim : dims) {
      if (Error error = checkIndex(*next, dim))
        return error;
      position = (position * dim) + *next++;
    }
  return positions;
}

/// The slices of `shape` that the last axis of `indices` names.
static llvm::Expected<Shape> slicesOf(const Tensor &indices, ArrayRef<int64_t> shape) {
  return positionsOf(indices, countOf(indices.shape().drop_back()),
                     shape.take_front(indices.dim(-1)));
}

Error kernels::gatherNd(const Tensor &input, const Tensor &indices, Tensor &out) {
  llvm::Expected<Shape> slices = slicesOf(indices, input.shape());
  if (!slices)
    return slices.takeError();
  const int64_t count = countOf(input.shape().drop_front(indices.dim(-1)));
  for (auto [to, from] : llvm::enumerate(*slices))
    copyRun(input, from, out, static_cast<int64_t>(to), count);
  return ok();
}

Error kernels::scatterNd(const Tensor &indices, const Tensor &updates, Tensor &out) {
  llvm::Expected<Shape> slices = slicesOf(indices, out.shape());
  if (!slices)
    return slices.takeError();
  const int64_t count = countOf(out.shape().drop_front(indices.dim(-1)));
  if (updates.size() != count * std::ssize(*slices))
    return invalid("the updates do not match the indices");
  llvm::fill(out.mutableValues<char>(), 0);
  return visitOrdered(out.dtype(), [&]<typename T>(T) {
    const T *update = updates.data<T>();
    for (const int64_t slice : *slices)
      for (T &sum : out.mutableValues<T>().slice(slice * count, count))
        sum = out.dtype() == DType::Bool ? kLarger(sum, *update++) : kAdd(sum, *update++);
    return ok();
  });
}

Error kernels::sparseToDense(const Tensor &indices, const Tensor &values, const Tensor &fallback,
                             Tensor &out) {
  if (out.rank() == 0)
    return invalid("the result must have an axis");
  const int64_t count = indices.rank() ? indices.dim(0) : 1;
  if (values.size() != 1 && values.size() != count)
    return invalid("the values do not match the indices");
  llvm::Expected<Shape> positions = positionsOf(indices, count, out.shape());
  if (!positions)
    return positions.takeError();
  broadcastTo(fallback, out);
  for (int64_t i = 0; i < count; ++i)
    copyRun(values, values.size() == 1 ? 0 : i, out, (*positions)[i], 1);
  return ok();
}

void kernels::updateSlice(const Tensor &input, const Tensor &update, ArrayRef<int64_t> begins,
                          Tensor &out) {
  Box box = Box::at(begins, update.shape());
  for (auto [begin, size, dim] : llvm::zip_equal(box.begins, box.sizes, input.shape()))
    begin = std::clamp<int64_t>(begin, 0, dim - size);
  copyRun(input, 0, out, 0, out.size());
  writeBox(update, box, out);
}

Error kernels::reverseSequence(const Tensor &input, ArrayRef<int64_t> lengths, int64_t sequenceAxis,
                               int64_t batchAxis, Tensor &out) {
  const AroundAxis steps(input.shape(), sequenceAxis), batches(input.shape(), batchAxis);
  for (const int64_t length : lengths)
    if (Error error = checkIndex(length, steps.along + 1))
      return error;
  const int64_t run = std::min(steps.inner, batches.inner);
  for (int64_t at = 0; at < out.size(); at += run) {
    const int64_t step = at / steps.inner % steps.along;
    const int64_t length = lengths[at / batches.inner % batches.along];
    const int64_t moved = step < length ? length - 1 - (2 * step) : 0;
    copyRun(input, (at + (moved * steps.inner)) / run, out, at / run, run);
  }
  return ok();
}

llvm::Expected<Tensor> kernels::where(const Tensor &condition) {
  if (!bitWidth(condition.dtype()) || isComplex(condition.dtype()))
    return unsupported();
  const Tensor flags = convert(condition, DType::Bool);
  const Shape strides = stridesOf(flags.shape());
  const int64_t count = flags.size() - llvm::count(flags.bytes(), 0);
  Tensor out = allocateAs(flags, {count, flags.rank()}, DType::I64);
  auto *next = out.mutableData<int64_t>();
  for (int64_t at = 0; at < flags.size(); ++at)
    for (int64_t axis = 0; flags.bytes()[at] && axis < flags.rank(); ++axis)
      *next++ = at / strides[axis] % flags.dim(axis);
  return out;
}

Error kernels::unique(const Tensor &input, Tensor &distinct, Tensor &positions) {
  if (isComplex(input.dtype()) || !isInteger(positions.dtype()))
    return unsupported();
  // Floats go by value: both zeros are one number, and no NaN equals another.
  auto nans = llvm::bit_cast<int64_t>(double{INFINITY});
  const Shape keys =
      isFloat(input.dtype())
          ? llvm::map_to_vector<6>(
                input.toDoubles(),
                [&](double x) { return std::isnan(x) ? ++nans : llvm::bit_cast<int64_t>(x + 0.0); })
          : input.toInts();
  std::map<int64_t, int64_t> seen;
  Shape firsts, found;
  for (auto [i, key] : llvm::enumerate(keys)) {
    const auto [entry, isNew] = seen.try_emplace(key, firsts.size());
    if (isNew)
      firsts.push_back(static_cast<int64_t>(i));
    found.push_back(entry->second);
  }
  distinct = take(input, 0, firsts);
  positions = Tensor::fromInts(positions.type(), found);
  return ok();
}
