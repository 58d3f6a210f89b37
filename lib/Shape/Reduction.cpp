#include "loco/Shape/Reduction.h"

#include "loco/Shape/Window.h"

#include "llvm/ADT/SmallBitVector.h"

using namespace loco;

LogicalResult shape::reduceOver(Inference &inference, Value input, ArrayRef<int64_t> axes,
                                bool keepDims) {
  const TensorType type = inference.type(input);
  const Type element = computedElement(inference, input);
  if (!type.hasRank() || type.getRank() == 0) // TFLite ignores the axes of a scalar.
    return inference.result(withElement(type, element));
  llvm::SmallBitVector reduced(type.getRank());
  for (const int64_t axis : llvm::make_filter_range(axes, isKnown)) {
    const FailureOr<int64_t> index = resolveAxis(inference, axis, type.getRank());
    if (failed(index))
      return failure();
    reduced.set(*index);
  }
  const bool areAllKnown = areKnown(axes);
  // Unknown axes may repeat, so only a single one says how many go.
  if (!areAllKnown && !keepDims)
    return axes.size() == 1 ? inference.result(Shape(type.getRank() - 1, kUnknown), element)
                            : inference.unranked(element);
  Shape dims;
  for (auto [axis, size] : llvm::enumerate(type.getShape())) {
    if (!reduced[axis])
      dims.push_back(areAllKnown || size == 1 ? size : kUnknown);
    else if (keepDims)
      dims.push_back(1);
  }
  return inference.result(dims, element);
}

LogicalResult shape::reduce(Inference &inference, Value input, Value axes, bool keepDims) {
  return reduceOver(inference, input, inference.ints(axes).value_or(Ints(2, kUnknown)), keepDims);
}

LogicalResult shape::reduceProduct(Inference &inference, Value input, Value axes, bool keepDims) {
  if (failed(reduce(inference, input, axes, keepDims)))
    return failure();
  // This is ignored unless the result is one element.
  if (inference.wantsInts())
    if (const std::optional<Ints> values = inference.ints(input))
      inference.setInts(product(*values));
  return success();
}

LogicalResult shape::argExtreme(Inference &inference, Value input, Value axis, Type indexElement) {
  const TensorType type = inference.type(input);
  const FailureOr<Ints> along = intsOfLength(inference, axis, 1, "axis");
  if (failed(along))
    return failure();
  if (!isInteger(dtypeOf(indexElement)))
    return inference.fail("the indices must be integers, not ", indexElement);
  if (type.hasRank() && type.getRank() == 0)
    return inference.fail("the input must have an axis, but is the scalar ", type);
  Inference reduction = inference;
  if (failed(reduceOver(reduction, input, *along, false)))
    return failure();
  return inference.result(withElement(tensorOf(reduction.results().back()), indexElement));
}

LogicalResult shape::topK(Inference &inference, Value input, Value k) {
  TensorType type = inference.type(input);
  if (failed(intsOfLength(inference, k, 1, "count k")))
    return failure();
  if (type.hasRank()) {
    Shape dims(type.getShape());
    const int64_t count = inference.scalar(k);
    if (dims.empty() || (isKnown(count) && count < 0) ||
        (isKnown(dims.back()) && count > dims.back()))
      return inference.fail("the last axis of ", type, " does not have the ", count,
                            " elements to pick");
    dims.back() = count;
    type = type.clone(dims);
  }
  const Type written = inference.declaredElement({}, 1);
  const Type indices = isInteger(dtypeOf(written)) ? written : inference.element(DType::I32);
  return success(succeeded(inference.result(type)) &&
                 succeeded(inference.result(withElement(type, indices))));
}

/// Replaces the leading axes of `input`, which `ids` must match, with `count` segments.
static LogicalResult segments(Inference &inference, Value input, Value ids, int64_t count) {
  const TensorType type = inference.type(input), labels = inference.type(ids);
  if (!type.hasRank() || !labels.hasRank())
    return inference.unranked(type.getElementType());
  if (!meetTypes(labels, labels.clone(type.getShape().take_front(labels.getRank()))))
    return inference.fail("the ids ", labels, " do not match the leading axes of ", type);
  Shape dims{count};
  llvm::append_range(dims, type.getShape().drop_front(labels.getRank()));
  return inference.result(dims, type.getElementType());
}

LogicalResult shape::segmentReduce(Inference &inference, Value input, Value ids) {
  if (failed(dimsOfRank(inference, ids, 1, "list of ids")))
    return failure();
  const Tensor known = inference.facts().valueOf(ids);
  if (!known || !isInteger(known.dtype()))
    return segments(inference, input, ids, kUnknown);
  return segments(inference, input, ids, known.size() ? plus(known.toInts().back(), 1) : 0);
}

LogicalResult shape::unsortedSegmentReduce(Inference &inference, Value input, Value ids,
                                           Value count) {
  if (failed(intsOfLength(inference, count, 1, "number of segments")))
    return failure();
  return segments(inference, input, ids, inference.scalar(count));
}

LogicalResult shape::reduceWindow(Inference &inference, Value input, Value window, Value strides,
                                  Value dilations) {
  const TensorType type = inference.type(input);
  if (!type.hasRank())
    return inference.result(type);
  SmallVector<Ints, 3> lists;
  for (const Value list : {window, strides, dilations}) {
    const FailureOr<Ints> values = intsOfLength(inference, list, type.getRank(), "window");
    if (failed(values))
      return failure();
    if (!areKnown(*values))
      return inference.result(Shape(type.getRank(), kUnknown), type.getElementType());
    lists.push_back(*values);
  }
  // Every axis is spatial, so it slides between a batch and a channel of 1.
  Shape framed{1};
  llvm::append_range(framed, type.getShape());
  framed.push_back(1);
  const FailureOr<Shape> dims = slideWindow(inference, framed, lists[0], {lists[1], lists[2]});
  if (failed(dims))
    return failure();
  return inference.result(ArrayRef(*dims).drop_front().drop_back(), type.getElementType());
}

LogicalResult shape::nonMaxSuppression(Inference &inference, Value boxes, Value scores, Value most,
                                       Value sigma) {
  FailureOr<Shape> corners = dimsOfRank(inference, boxes, 2, "list of boxes");
  const FailureOr<Shape> count =
      failed(corners) ? corners : dimsOfRank(inference, scores, 1, "list of scores");
  if (failed(count) || failed(intsOfLength(inference, most, 1, "most boxes to keep")))
    return failure();
  if (!unify(corners->back(), 4) || !unify(corners->front(), count->front()))
    return inference.fail("the boxes ", inference.type(boxes),
                          " must be 4 numbers for each of the scores ", inference.type(scores));
  const Type i32 = inference.element(DType::I32);
  const Shape kept{inference.scalar(most)};
  return success(succeeded(inference.result(kept, i32)) &&
                 (!sigma || succeeded(inference.result(kept, inference.element(scores)))) &&
                 succeeded(inference.result({}, i32)));
}
