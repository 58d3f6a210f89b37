#include "loco/Shape/Indexing.h"

#include "loco/Support/Limits.h"

using namespace loco;
using shape::ResolvedSlice;
using shape::SliceMasks;

namespace {
/// One entry of a strided slice. A bound that is absent is masked.
struct AxisRange {
  std::optional<int64_t> begin, end;
  int64_t step;
};
} // namespace

static void addAxis(ResolvedSlice &slice, int64_t begin, int64_t size, int64_t step) {
  slice.begins.push_back(begin);
  slice.sizes.push_back(size);
  slice.steps.push_back(step);
}

static void addRange(ResolvedSlice &slice, int64_t dim, AxisRange range) {
  const int64_t step = range.step;
  auto clamp = [&](std::optional<int64_t> bound, bool isBegin) {
    if (!isKnown(dim) || !isKnown(step) || (bound && !isKnown(*bound)))
      return isBegin && step > 0 && bound.value_or(0) == 0 ? 0 : kUnknown;
    const int64_t low = step > 0 ? 0 : -1, high = step > 0 ? dim : dim - 1;
    if (!bound)
      return isBegin == (step > 0) ? low : high;
    return std::clamp(*bound < 0 ? *bound + dim : *bound, low, high);
  };
  const int64_t begin = clamp(range.begin, true);
  const int64_t span = shape::minus(clamp(range.end, false), begin);
  const int64_t size =
      isKnown(span) ? std::max<int64_t>(0, llvm::divideCeilSigned(span, step)) : kUnknown;
  // A step that is never taken may be too large to multiply.
  addAxis(slice, begin, size, isKnown(size) && size <= 1 ? 1 : step);
  slice.shape.push_back(size);
}

FailureOr<ResolvedSlice> shape::resolveStridedSlice(Inference &inference, ArrayRef<int64_t> input,
                                                    ArrayRef<int64_t> begins,
                                                    ArrayRef<int64_t> ends, ArrayRef<int64_t> steps,
                                                    SliceMasks masks) {
  const int64_t entries = std::ssize(begins);
  if (ends.size() != begins.size() || steps.size() != begins.size() || entries > limits::kRank)
    return inference.fail("the begins ", begins, ", ends ", ends, " and strides ", steps,
                          " must have one length, of at most ", limits::kRank);
  const auto used = llvm::maskTrailingOnes<uint64_t>(entries);
  const uint64_t ellipsis = masks.ellipsis & used, newAxes = masks.newAxis & used & ~ellipsis;
  const int64_t named = entries - llvm::popcount(ellipsis | newAxes);
  if (llvm::popcount(ellipsis) > 1)
    return inference.fail("a slice can have only one ellipsis");
  if (named > std::ssize(input))
    return inference.fail("the slice indexes ", named, " axes of the shape ", input);

  ResolvedSlice slice;
  auto nextDim = [&] { return input[slice.sizes.size()]; };
  auto takeUnnamedAxes = [&] {
    for (int64_t i = named; i < std::ssize(input); ++i)
      addRange(slice, nextDim(), {std::nullopt, std::nullopt, 1});
  };
  for (int64_t i = 0; i < entries; ++i) {
    auto isSet = [&](uint64_t mask) { return ((mask >> i) & 1) != 0; };
    if (isSet(ellipsis)) {
      takeUnnamedAxes();
    } else if (isSet(newAxes)) {
      slice.shape.push_back(1);
    } else if (steps[i] == 0) {
      return inference.fail("the strides ", steps, " must not be 0");
    } else if (isSet(masks.shrink)) {
      const int64_t given = isSet(masks.begin) ? 0 : begins[i];
      const int64_t index = isKnown(given) && given < 0 ? plus(given, nextDim()) : given;
      if (isKnown(index) && (index < 0 || (isKnown(nextDim()) && index >= nextDim())))
        return inference.fail("index ", given, " is out of range for axis ", slice.sizes.size(),
                              " of the shape ", input);
      addAxis(slice, index, 1, 1);
    } else {
      const int64_t end = masks.endIsOffset ? plus(begins[i], ends[i]) : ends[i];
      addRange(slice, nextDim(),
               {isSet(masks.begin) ? std::nullopt : std::optional(begins[i]),
                isSet(masks.end) ? std::nullopt : std::optional(end), steps[i]});
    }
  }
  if (!ellipsis)
    takeUnnamedAxes();
  return slice;
}

std::optional<ResolvedSlice> shape::resolveStridedSlice(ArrayRef<int64_t> input,
                                                        ArrayRef<int64_t> begins,
                                                        ArrayRef<int64_t> ends,
                                                        ArrayRef<int64_t> steps, SliceMasks masks) {
  Facts facts;
  Inference silent(nullptr, std::nullopt, {}, facts);
  FailureOr<ResolvedSlice> slice = resolveStridedSlice(silent, input, begins, ends, steps, masks);
  if (failed(slice))
    return std::nullopt;
  return ResolvedSlice(std::move(*slice));
}

static LogicalResult slicedResult(Inference &inference, Value input, const ResolvedSlice &slice) {
  if (failed(inference.result(slice.shape, inference.element(input))))
    return failure();
  if (!inference.wantsInts() || !areKnown(slice.begins) || !areKnown(slice.steps))
    return success();
  const std::optional<Ints> values = inference.ints(input);
  Ints picked(ShapedType::getNumElements(slice.sizes));
  if (!values || picked.empty())
    return success();
  Shape strides = stridesOf(inference.type(input).getShape());
  const int64_t *first = values->data();
  for (auto [stride, begin, step] : llvm::zip_equal(strides, slice.begins, slice.steps)) {
    first += begin * stride;
    stride *= step;
  }
  copyStrided(reinterpret_cast<char *>(picked.data()), reinterpret_cast<const char *>(first),
              sizeof(int64_t), slice.sizes, strides);
  inference.setInts(picked);
  return success();
}

LogicalResult shape::stridedSlice(Inference &inference, Value input, Value begins, Value ends,
                                  Value steps, int64_t beginMask, int64_t endMask,
                                  int64_t ellipsisMask, int64_t newAxisMask, int64_t shrinkMask,
                                  bool endIsOffset) {
  const TensorType type = inference.type(input);
  const std::optional<Ints> from = inference.ints(begins), to = inference.ints(ends),
                            by = inference.ints(steps);
  if (!type.hasRank() || !from || !to || !by)
    return inference.unranked(type.getElementType());
  const FailureOr<ResolvedSlice> slice =
      resolveStridedSlice(inference, type.getShape(), *from, *to, *by,
                          {beginMask, endMask, ellipsisMask, newAxisMask, shrinkMask, endIsOffset});
  return failed(slice) ? failure() : slicedResult(inference, input, *slice);
}

LogicalResult shape::slice(Inference &inference, Value input, Value begins, Value sizes) {
  const TensorType type = inference.type(input);
  const std::optional<Ints> given = inference.ints(sizes);
  if (!type.hasRank() && !given)
    return inference.result(type);
  const int64_t rank = type.hasRank() ? type.getRank() : std::ssize(*given);
  const FailureOr<Ints> from = intsOfLength(inference, begins, rank, "list of begins");
  if (failed(from))
    return failure();
  const FailureOr<Ints> lengths = intsOfLength(inference, sizes, rank, "list of sizes");
  if (failed(lengths))
    return failure();
  ResolvedSlice box;
  for (auto [axis, begin, length] : llvm::enumerate(*from, *lengths)) {
    const int64_t room = minus(type.hasRank() ? type.getDimSize(axis) : kUnknown, begin);
    const int64_t size = length == -1 ? room : length;
    if ((isKnown(begin) && begin < 0) || (isKnown(size) && size < 0) ||
        (isKnown(room) && (room < 0 || size > room)))
      return inference.fail("the slice of ", *lengths, " from ", *from, " is not within ", type);
    addAxis(box, begin, size, 1);
  }
  box.shape = box.sizes;
  return slicedResult(inference, input, box);
}

LogicalResult shape::updateSlice(Inference &inference, Value input, Value update, Value begins) {
  const TensorType type = inference.type(input);
  if (failed(commonElement(inference, {input, update})))
    return failure();
  if (!type.hasRank())
    return inference.result(type);
  const FailureOr<Shape> box = dimsOfRank(inference, update, type.getRank(), "update");
  if (failed(box) || failed(intsOfLength(inference, begins, type.getRank(), "list of begins")))
    return failure();
  for (auto [dim, size] : llvm::zip_equal(type.getShape(), *box))
    if (isKnown(dim) && size > dim)
      return inference.fail("the update ", inference.type(update), " is larger than ", type);
  return inference.result(type);
}

LogicalResult shape::reverseSequence(Inference &inference, Value input, Value lengths,
                                     int64_t sequenceAxis, int64_t batchAxis) {
  const TensorType type = inference.type(input);
  FailureOr<Shape> count = dimsOfRank(inference, lengths, 1, "list of lengths");
  if (failed(count) || !type.hasRank())
    return failed(count) ? failure() : inference.result(type);
  const FailureOr<int64_t> sequence = resolveAxis(inference, sequenceAxis, type.getRank());
  const FailureOr<int64_t> batch =
      failed(sequence) ? sequence : resolveAxis(inference, batchAxis, type.getRank());
  if (failed(batch))
    return failure();
  if (*sequence == *batch || !unify(count->front(), type.getDimSize(*batch)))
    return inference.fail("the lengths ", inference.type(lengths), " do not fit batch axis ",
                          batchAxis, " and sequence axis ", sequenceAxis, " of ", type);
  return inference.result(type);
}

LogicalResult shape::gather(Inference &inference, Value table, Value indices, int64_t axis,
                            int64_t batchDims) {
  const TensorType from = inference.type(table), picks = inference.type(indices);
  const Type element = from.getElementType();
  if (!from.hasRank() || !picks.hasRank() || !isKnown(axis))
    return inference.unranked(element);
  const FailureOr<int64_t> along = resolveAxis(inference, axis, from.getRank());
  if (failed(along))
    return failure();
  const int64_t batch = batchDims < 0 ? batchDims + picks.getRank() : batchDims;
  Shape dims(from.getShape().take_front(*along));
  bool fits = batch >= 0 && batch <= std::min(*along, picks.getRank());
  for (int64_t i = 0; fits && i < batch; ++i)
    fits = unify(dims[i], picks.getDimSize(i));
  if (!fits)
    return inference.fail("the input ", from, " and the indices ", picks, " do not share ",
                          batchDims, " batch axes before axis ", axis);
  llvm::append_range(dims, picks.getShape().drop_front(batch));
  llvm::append_range(dims, from.getShape().drop_front(*along + 1));
  if (failed(inference.result(dims, element)))
    return failure();
  if (!inference.wantsInts() || from.getRank() != 1)
    return success();
  const Ints values = inference.ints(table).value_or(Ints());
  inference.setInts(llvm::map_to_vector(inference.ints(indices).value_or(Ints()), [&](int64_t i) {
    return i >= 0 && i < std::ssize(values) ? values[i] : kUnknown;
  }));
  return success();
}

/// The shape of the slices of `whole` at `indices`, whose last axis holds coordinates.
static FailureOr<std::optional<Shape>> slicesAt(Inference &inference, TensorType whole,
                                                TensorType indices) {
  if (!indices.hasRank() || !whole.hasRank() ||
      (indices.getRank() > 0 && !isKnown(indices.getShape().back())))
    return std::optional<Shape>();
  if (indices.getRank() == 0 || indices.getShape().back() > whole.getRank())
    return inference.fail("the indices ", indices, " do not hold coordinates in ", whole);
  Shape dims(indices.getShape().drop_back());
  llvm::append_range(dims, whole.getShape().drop_front(indices.getShape().back()));
  return std::optional(dims);
}

LogicalResult shape::gatherNd(Inference &inference, Value table, Value indices) {
  const auto dims = slicesAt(inference, inference.type(table), inference.type(indices));
  if (failed(dims))
    return failure();
  return *dims ? inference.result(**dims, inference.element(table))
               : inference.unranked(inference.element(table));
}

LogicalResult shape::scatterNd(Inference &inference, Value indices, Value updates, Value dims) {
  const TensorType given = inference.type(updates);
  if (failed(resultFromDims(inference, dims, given.getElementType())))
    return failure();
  const TensorType whole = tensorOf(inference.results().back());
  const auto wanted = slicesAt(inference, whole, inference.type(indices));
  if (succeeded(wanted) && *wanted && !meetTypes(given, given.clone(**wanted)))
    return inference.fail("the updates ", given, " do not fit the indices ",
                          inference.type(indices), " into ", whole);
  return wanted;
}

LogicalResult shape::sparseToDense(Inference &inference, Value indices, Value dims, Value values,
                                   Value fallback) {
  const FailureOr<Type> element = commonElement(inference, {values, fallback});
  if (failed(element) || failed(intsOfLength(inference, fallback, 1, "default value")) ||
      failed(resultFromDims(inference, dims, *element)))
    return failure();
  const TensorType at = inference.type(indices), given = inference.type(values),
                   whole = tensorOf(inference.results().back());
  if (!at.hasRank() || !given.hasRank() || !whole.hasRank())
    return success();
  int64_t count = at.getRank() > 0 ? at.getDimSize(0) : 1;
  int64_t width = at.getRank() > 1 ? at.getDimSize(1) : 1;
  if (at.getRank() > 2 || given.getRank() > 1 || !unify(width, whole.getRank()) ||
      (given.getRank() == 1 && !unify(count, given.getDimSize(0))))
    return inference.fail("the indices ", at, " do not place the values ", given, " in ", whole);
  return success();
}

LogicalResult shape::where(Inference &inference, Value condition) {
  const TensorType type = inference.type(condition);
  const Type written = inference.declaredElement();
  return inference.result({kUnknown, type.hasRank() ? type.getRank() : kUnknown},
                          isInteger(dtypeOf(written)) ? written : inference.element(DType::I64));
}

LogicalResult shape::unique(Inference &inference, Value input, Type indexElement) {
  const FailureOr<Shape> dims = dimsOfRank(inference, input, 1, "input");
  return success(succeeded(dims) &&
                 succeeded(inference.result({kUnknown}, inference.element(input))) &&
                 succeeded(inference.result(*dims, indexElement)));
}

/// One row of `table` for each element of the vector `ids`.
static LogicalResult pickRows(Inference &inference, Value ids, Value table, Type element) {
  const FailureOr<Shape> count = shape::dimsOfRank(inference, ids, 1, "list of ids");
  const TensorType rows = inference.type(table);
  if (failed(count) || !rows.hasRank())
    return failed(count) ? failure() : inference.unranked(element);
  if (rows.getRank() == 0)
    return inference.fail("the table must have rows, but is the scalar ", rows);
  Shape dims(rows.getShape());
  dims.front() = count->front();
  return inference.result(dims, element);
}

LogicalResult shape::embeddingLookup(Inference &inference, Value ids, Value table) {
  // A quantized table may give floats.
  return pickRows(inference, ids, table, inference.declaredElement(inference.element(table)));
}

LogicalResult shape::embeddingLookupSparse(Inference &inference, Value denseShape, Value table) {
  std::optional<Ints> dims = inference.ints(denseShape);
  const TensorType rows = inference.type(table);
  const Type element = inference.element(DType::F32);
  if (!dims || !rows.hasRank())
    return inference.unranked(element);
  if (dims->empty() || rows.getRank() < 2)
    return inference.fail("the dense shape ", *dims, " and the table ", rows, " have too few axes");
  dims->pop_back();
  llvm::append_range(*dims, rows.getShape().drop_front());
  return inference.result(*dims, element);
}

LogicalResult shape::hashtableLookup(Inference &inference, Value wanted, Value keys, Value values) {
  if (failed(dimsOfRank(inference, keys, 1, "list of keys")) ||
      failed(pickRows(inference, wanted, values, inference.element(values))))
    return failure();
  return inference.result(withElement(inference.type(wanted), inference.element(DType::U8)));
}
