#include "loco/Shape/Linear.h"

#include "loco/Shape/Elementwise.h"

using namespace loco;

LogicalResult shape::matMul(Inference &inference, Value lhs, Value rhs, bool transposeLhs,
                            bool transposeRhs) {
  const FailureOr<Shape> a = dimsOfRank(inference, lhs, 2, "left matrix");
  FailureOr<Shape> b = failed(a) ? a : dimsOfRank(inference, rhs, 2, "right matrix");
  if (failed(b))
    return failure();
  if (!unify((*b)[transposeRhs], (*a)[!transposeLhs]))
    return inference.fail("the matrices ", inference.type(lhs), " and ", inference.type(rhs),
                          " cannot be multiplied");
  return inference.result({(*a)[transposeLhs], (*b)[!transposeRhs]},
                          computedElement(inference, lhs));
}

LogicalResult shape::batchMatMul(Inference &inference, Value lhs, Value rhs, bool transposeLhs,
                                 bool transposeRhs) {
  const TensorType a = inference.type(lhs), b = inference.type(rhs);
  // Products of plain 8-bit integers may be kept in 32 bits.
  const Type element = dtypeOf(a) == DType::I8 && dtypeOf(inference.declaredElement()) == DType::I32
                           ? inference.declaredElement()
                           : computedElement(inference, lhs);
  if (!a.hasRank() || !b.hasRank())
    return inference.unranked(element);
  std::optional<Shape> dims;
  if (a.getRank() >= 2 && b.getRank() >= 2)
    dims = broadcastShapes(a.getShape().drop_back(2), b.getShape().drop_back(2));
  const ArrayRef<int64_t> left = a.getShape().take_back(2), right = b.getShape().take_back(2);
  if (int64_t inner = kUnknown;
      !dims || !unify(inner, left[!transposeLhs]) || !unify(inner, right[transposeRhs]))
    return inference.fail("the matrices ", a, " and ", b, " cannot be multiplied");
  dims->append({left[transposeLhs], right[!transposeRhs]});
  return inference.result(*dims, element);
}

LogicalResult shape::checkBias(Inference &inference, Value bias, int64_t &channels) {
  if (!isPresent(bias))
    return success();
  const TensorType type = inference.type(bias);
  if (type.hasRank() && !unify(channels, product(type.getShape())))
    return inference.fail("the bias ", type, " does not fit ", channels, " output channels");
  return success();
}

LogicalResult shape::fullyConnected(Inference &inference, Value input, Value weights, Value bias,
                                    bool keepDims) {
  FailureOr<Shape> matrix = dimsOfRank(inference, weights, 2, "weight matrix");
  if (failed(matrix) || failed(checkBias(inference, bias, matrix->front())))
    return failure();
  const int64_t outputs = matrix->front();
  int64_t inputs = matrix->back();
  const TensorType type = inference.type(input);
  const Type element = computedElement(inference, input);
  auto conflict = [&] {
    return inference.fail("the input ", type, " does not fit the weights ", inference.type(weights),
                          " (outputs first)");
  };
  if (!type.hasRank())
    return keepDims ? inference.unranked(element) : inference.result({kUnknown, outputs}, element);
  if (keepDims) {
    Shape dims(type.getShape());
    if (dims.empty() || !unify(inputs, dims.back()))
      return conflict();
    dims.back() = outputs;
    return inference.result(dims, element);
  }
  const int64_t count = product(type.getShape());
  if (inputs == 0 || (areKnown({count, inputs}) && count % inputs != 0))
    return conflict();
  return inference.result({areKnown({count, inputs}) ? count / inputs : kUnknown, outputs},
                          element);
}

LogicalResult shape::rfft2D(Inference &inference, Value input, Value lengths) {
  const TensorType type = inference.type(input);
  const Type element = inference.element(dtypeOf(type) == DType::F64 ? DType::C128 : DType::C64);
  const FailureOr<Ints> sizes = intsOfLength(inference, lengths, 2, "list of lengths");
  if (failed(sizes) || !type.hasRank())
    return failed(sizes) ? failure() : inference.unranked(element);
  if (type.getRank() < 2 || llvm::any_of(*sizes, [](int64_t n) { return isKnown(n) && n < 1; }))
    return inference.fail("the input ", type, " has no transform of lengths ", *sizes);
  Shape dims(type.getShape().drop_back(2));
  dims.append({sizes->front(), isKnown(sizes->back()) ? (sizes->back() / 2) + 1 : kUnknown});
  return inference.result(dims, element);
}

LogicalResult shape::normalize(Inference &inference, Value input, Value scale, Value shift) {
  if (failed(alongLastAxis(inference, input)))
    return failure();
  const TensorType type = inference.type(input);
  for (const Value factor : {scale, shift}) {
    if (!isPresent(factor) || !type.hasRank() || !inference.type(factor).hasRank())
      continue;
    int64_t count = product(inference.type(factor).getShape());
    if (count != 1 && !unify(count, type.getShape().back()))
      return inference.fail("the factors ", inference.type(factor), " do not fit the last axis of ",
                            type);
  }
  return success();
}

/// The rows of a binary-coded matrix: `clusters` pairs a bit count with a number of rows.
static int64_t codedRows(Inference &inference, Value clusters) {
  const std::optional<Ints> pairs = inference.ints(clusters);
  int64_t rows = pairs ? 0 : kUnknown;
  for (size_t i = 1; pairs && i < pairs->size(); i += 2)
    rows = shape::plus(rows, (*pairs)[i]);
  return rows;
}

LogicalResult shape::bcqFullyConnected(Inference &inference, Value input, Value clusters) {
  const FailureOr<Shape> dims = dimsOfRank(inference, input, 2, "input");
  if (failed(dims))
    return failure();
  // The batch is the second axis of both the input and the result.
  return inference.result({codedRows(inference, clusters), dims->back()}, inference.element(input));
}

LogicalResult shape::bcqGather(Inference &inference, Value indices, Value clusters,
                               int64_t hiddenSize, int64_t axis) {
  const TensorType picks = inference.type(indices);
  const Type element = inference.element(DType::F32);
  const FailureOr<int64_t> along = resolveAxis(inference, axis, 2);
  if (failed(along) || !picks.hasRank())
    return failed(along) ? failure() : inference.unranked(element);
  Shape dims(picks.getShape());
  if (*along == 0)
    dims.push_back(hiddenSize);
  else
    dims.insert(dims.begin(), codedRows(inference, clusters));
  return inference.result(dims, element);
}
