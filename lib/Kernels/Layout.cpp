#include "loco/Kernels/Layout.h"

#include "loco/Kernels/Indexing.h"

#include <cstring>

using namespace loco;
using namespace loco::kernels;

/// Fills `out` from a walk over `input` that starts at the element `offset`.
static void walk(const Tensor &input, int64_t offset, ArrayRef<int64_t> dims,
                 ArrayRef<int64_t> strides, Tensor &out) {
  if (out.size())
    copyStrided(out.mutableData<char>(), input.data<char>() + (offset * elementBytes(out)),
                elementBytes(out), dims, strides);
}

static Shape permuted(ArrayRef<int64_t> items, ArrayRef<int64_t> permutation) {
  return llvm::map_to_vector<6>(
      permutation, [&](int64_t axis) { return items[fromFront(axis, std::ssize(items))]; });
}

/// Transposes `input`, seen as a tensor of `shape`.
static void transposeAs(const Tensor &input, ArrayRef<int64_t> shape, ArrayRef<int64_t> permutation,
                        Tensor &out) {
  walk(input, 0, permuted(shape, permutation), permuted(stridesOf(shape), permutation), out);
}

void kernels::broadcastTo(const Tensor &input, Tensor &out) {
  walk(input, 0, out.shape(),
       input.size() == 1 ? Shape(out.rank(), 0) : broadcastStrides(input.shape(), out.rank()), out);
}

void kernels::fillWithZero(Tensor &out) {
  const QuantType quant = quantizationOf(out.type());
  const int64_t zero = quant && !quant.getZeroPoints().empty() ? quant.getZeroPoints()[0] : 0;
  if (zero == 0 || elementBytes(out) == 1)
    llvm::fill(out.mutableValues<char>(), static_cast<char>(zero));
  else
    llvm::copy(Tensor::fromInts(out.type(), zero).bytes(), out.mutableData<char>());
}

void kernels::transpose(const Tensor &input, ArrayRef<int64_t> permutation, Tensor &out) {
  transposeAs(input, input.shape(), permutation, out);
}

Tensor kernels::transposed(const Tensor &input, ArrayRef<int64_t> permutation) {
  Tensor out = Tensor::allocate(input.type().clone(permuted(input.shape(), permutation)));
  transpose(input, permutation, out);
  return out;
}

void kernels::reverse(const Tensor &input, ArrayRef<int64_t> axes, Tensor &out) {
  Box box = Box::at(Shape(input.rank(), 0), input.shape());
  for (const int64_t axis : axes) {
    box.begins[fromFront(axis, input.rank())] = input.dim(axis) - 1;
    box.steps[fromFront(axis, input.rank())] = -1;
  }
  readBox(input, box, out);
}

void kernels::tile(const Tensor &input, ArrayRef<int64_t> multiples, Tensor &out) {
  Shape dims, strides;
  for (auto [multiple, dim, stride] :
       llvm::zip_equal(multiples, input.shape(), stridesOf(input.shape()))) {
    dims.append({multiple, dim});
    strides.append({0, stride});
  }
  walk(input, 0, dims, strides, out);
}

/// The first element of `box` in a tensor of `shape`, and the strides that walk the box.
static std::pair<int64_t, Shape> locate(const Box &box, ArrayRef<int64_t> shape) {
  Shape strides = stridesOf(shape);
  int64_t offset = 0;
  for (auto [stride, begin, size, step] :
       llvm::zip_equal(strides, box.begins, box.sizes, box.steps)) {
    offset += begin * stride;
    stride *= size > 1 ? step : 1;
  }
  return {offset, strides};
}

void kernels::readBox(const Tensor &input, const Box &box, Tensor &out) {
  const auto [offset, strides] = locate(box, input.shape());
  walk(input, offset, box.sizes, strides, out);
}

void kernels::writeBox(const Tensor &input, const Box &box, Tensor &out) {
  const auto [offset, strides] = locate(box, out.shape());
  const int64_t bytes = elementBytes(out);
  forEachRow(box.sizes, strides, strides, [&](const Row &row) {
    char *target = out.mutableData<char>() + ((offset + row.first) * bytes);
    const char *source = input.data<char>() + (row.position * bytes);
    const int64_t run = row.firstStep == 1 ? row.count : 1;
    for (int64_t i = 0; i < row.count; i += run)
      std::memcpy(target + (i * row.firstStep * bytes), source + (i * bytes), run * bytes);
  });
}

/// Calls `copy` on each of `parts`, with its place in `whole` when both are seen as matrices.
template <typename Parts, typename Copy>
static void forEachPart(const Tensor &whole, int64_t axis, Parts parts, Copy copy) {
  if (whole.size() == 0)
    return;
  const int64_t rows = AroundAxis(whole.shape(), axis).outer;
  const int64_t wholeBytes = std::ssize(whole.bytes()) / rows;
  int64_t start = 0;
  for (auto &part : parts) {
    const int64_t bytes = std::ssize(part.bytes()) / rows;
    for (int64_t row = 0; bytes && row < rows; ++row)
      copy(part, row * bytes, (row * wholeBytes) + start, bytes);
    start += bytes;
  }
}

void kernels::concatenate(ArrayRef<Tensor> inputs, int64_t axis, Tensor &out) {
  forEachPart(out, axis, inputs, [&](const Tensor &part, int64_t from, int64_t to, int64_t bytes) {
    std::memcpy(out.mutableData<char>() + to, part.data<char>() + from, bytes);
  });
}

void kernels::split(const Tensor &input, int64_t axis, MutableArrayRef<Tensor> outs) {
  forEachPart(input, axis, outs, [&](Tensor &part, int64_t to, int64_t from, int64_t bytes) {
    std::memcpy(part.mutableData<char>() + to, input.data<char>() + from, bytes);
  });
}

static Shape frontsOf(ArrayRef<int64_t> amounts) {
  Shape fronts;
  for (size_t i = 0; i < amounts.size(); i += 2)
    fronts.push_back(amounts[i]);
  return fronts;
}

void kernels::pad(const Tensor &input, ArrayRef<int64_t> amounts, const Tensor &fill, Tensor &out) {
  if (fill)
    broadcastTo(fill, out);
  else
    fillWithZero(out);
  writeBox(input, Box::at(frontsOf(amounts), input.shape()), out);
}

void kernels::mirrorPad(const Tensor &input, ArrayRef<int64_t> amounts, MirrorMode mode,
                        Tensor &out) {
  const int64_t edge = mode == MirrorMode::Symmetric;
  Tensor padded = input;
  for (int64_t axis = 0; axis < input.rank(); ++axis) {
    const int64_t size = input.dim(axis), front = amounts[2 * axis];
    if (out.dim(axis) == size)
      continue;
    Shape indices;
    for (int64_t i = -front; i < out.dim(axis) - front; ++i)
      indices.push_back(i < 0 ? -i - edge : std::min(i, (2 * (size - 1)) + edge - i));
    padded = take(padded, axis, indices);
  }
  out = padded.withType(out.type());
}

void kernels::dilate(const Tensor &input, ArrayRef<int64_t> dilations, const Tensor &fill,
                     Tensor &out) {
  broadcastTo(fill, out);
  writeBox(input, {Shape(input.rank(), 0), Shape(input.shape()), Shape(dilations)}, out);
}

void kernels::depthToSpace(const Tensor &input, int64_t block, Tensor &out) {
  transposeAs(input, {input.dim(0), input.dim(1), input.dim(2), block, block, out.dim(3)},
              {0, 1, 3, 2, 4, 5}, out);
}

void kernels::spaceToDepth(const Tensor &input, int64_t block, Tensor &out) {
  transposeAs(input, {out.dim(0), out.dim(1), block, out.dim(2), block, input.dim(3)},
              {0, 1, 3, 2, 4, 5}, out);
}

namespace {

/// How the tensor with blocks in its batch lies in the one with blocks in space, before cropping.
struct BlockLayout {
  BlockLayout(const Tensor &batched, const Tensor &spatial, ArrayRef<int64_t> blocks,
              ArrayRef<int64_t> margins)
      : wholeShape(spatial.shape()), inner(Box::at(Shape(spatial.rank(), 0), spatial.shape())) {
    const int64_t count = std::ssize(blocks);
    splitShape.push_back(spatial.dim(0));
    toBatch.resize((2 * count) + 2, 0);
    for (int64_t i = 0; i < count; ++i) {
      wholeShape[i + 1] = batched.dim(i + 1) * blocks[i];
      inner.begins[i + 1] = margins[2 * i];
      splitShape.append({batched.dim(i + 1), blocks[i]});
      toBatch[i] = (2 * i) + 2;
      toBatch[count + 1 + i] = (2 * i) + 1;
    }
    splitShape.push_back(countOf(spatial.shape().drop_front(count + 1)));
    toBatch.back() = (2 * count) + 1;
  }

  Shape wholeShape;
  Box inner;
  /// `wholeShape` with each axis split into blocks, and the permutation that deals those out.
  Shape splitShape, toBatch;
};

} // namespace

void kernels::spaceToBatch(const Tensor &input, ArrayRef<int64_t> blocks,
                           ArrayRef<int64_t> paddings, Tensor &out) {
  const BlockLayout layout(out, input, blocks, paddings);
  Tensor whole = Tensor::allocate(out.type().clone(layout.wholeShape));
  fillWithZero(whole);
  writeBox(input, layout.inner, whole);
  transposeAs(whole, layout.splitShape, layout.toBatch, out);
}

void kernels::batchToSpace(const Tensor &input, ArrayRef<int64_t> blocks, ArrayRef<int64_t> crops,
                           Tensor &out) {
  const BlockLayout layout(input, out, blocks, crops);
  Shape toSpace(layout.toBatch.size());
  for (auto [position, axis] : llvm::enumerate(layout.toBatch))
    toSpace[axis] = static_cast<int64_t>(position);
  Tensor whole = Tensor::allocate(out.type().clone(layout.wholeShape));
  transposeAs(input, permuted(layout.splitShape, layout.toBatch), toSpace, whole);
  readBox(whole, layout.inner, out);
}

Error kernels::range(const Tensor &start, const Tensor &delta, Tensor &out) {
  return visitWorking(out.dtype(), [&]<typename T>(T) {
    for (auto [i, value] : llvm::enumerate(out.mutableValues<T>()))
      value = kAdd(*start.data<T>(), kMultiply(static_cast<T>(i), *delta.data<T>()));
    return ok();
  });
}

void kernels::oneHot(const Tensor &indices, const Tensor &on, const Tensor &off, int64_t axis,
                     Tensor &out) {
  broadcastTo(off, out);
  const auto [outer, depth, inner] = AroundAxis(out.shape(), axis);
  const Shape hot = indices.toInts();
  for (int64_t i = 0; i < outer * inner; ++i)
    if (hot[i] >= 0 && hot[i] < depth)
      llvm::copy(on.bytes(), out.mutableData<char>() +
                                 (((((i / inner * depth) + hot[i]) * inner) + (i % inner)) *
                                  elementBytes(out)));
}

void kernels::setDiagonals(const Tensor &diagonals, Tensor &matrices) {
  const int64_t area = matrices.dim(-2) * matrices.dim(-1);
  if (diagonals.size() == 0)
    return;
  Tensor flat = matrices.reshaped({matrices.size() / area, area});
  writeBox(diagonals, {{0, 0}, {flat.dim(0), diagonals.dim(-1)}, {1, matrices.dim(-1) + 1}}, flat);
}
