#include "loco/Shape/Common.h"

#include "llvm/Support/CheckedArithmetic.h"

#include <numeric>

using namespace loco;

int64_t shape::plus(int64_t a, int64_t b) {
  return isKnown(a) && isKnown(b) ? llvm::checkedAdd(a, b).value_or(kUnknown) : kUnknown;
}

int64_t shape::minus(int64_t a, int64_t b) { return isKnown(b) ? plus(a, -b) : kUnknown; }

int64_t shape::times(int64_t a, int64_t b) {
  if (a == 0 || b == 0)
    return 0;
  return isKnown(a) && isKnown(b) ? llvm::checkedMul(a, b).value_or(kUnknown) : kUnknown;
}

int64_t shape::product(ArrayRef<int64_t> dims) {
  return std::accumulate(dims.begin(), dims.end(), int64_t{1}, times);
}

bool shape::unify(int64_t &dim, int64_t other) {
  if (!isKnown(dim))
    dim = other;
  return !isKnown(other) || dim == other;
}

FailureOr<Shape> shape::dimsOfRank(Inference &inference, Value operand, int64_t rank,
                                   StringRef role) {
  const TensorType type = inference.type(operand);
  if (!type.hasRank())
    return Shape(rank, kUnknown);
  if (type.getRank() != rank)
    return inference.fail("the ", role, " must have rank ", rank, ", but is ", type);
  return Shape(type.getShape());
}

FailureOr<int64_t> shape::resolveAxis(Inference &inference, int64_t axis, int64_t rank) {
  if (axis < -rank || axis >= rank)
    return inference.fail("axis ", axis, " is out of range for rank ", rank);
  return axis < 0 ? axis + rank : axis;
}

FailureOr<Ints> shape::intsOfLength(Inference &inference, Value operand, int64_t count,
                                    StringRef role) {
  const TensorType type = inference.type(operand);
  if (type.hasStaticShape() && type.getNumElements() != count)
    return inference.fail("the ", role, " must have ", count, count == 1 ? " element" : " elements",
                          ", but is ", type);
  return inference.ints(operand).value_or(Ints(count, kUnknown));
}

std::optional<Shape> shape::broadcastShapes(ArrayRef<int64_t> a, ArrayRef<int64_t> b) {
  if (a.size() < b.size())
    std::swap(a, b);
  Shape result(a);
  for (auto [dim, other] : llvm::zip(llvm::reverse(result), llvm::reverse(b))) {
    if (dim == 1)
      dim = other;
    else if (other != 1 && !unify(dim, other))
      return std::nullopt;
  }
  return result;
}

FailureOr<Type> shape::commonElement(Inference &inference, ValueRange operands) {
  if (operands.empty())
    return inference.fail("the op needs at least one operand");
  Value typed = operands.front();
  for (const Value operand : operands.drop_front()) {
    if (!isPresent(operand) || isa<UnknownType>(inference.element(operand)))
      continue;
    if (isa<UnknownType>(inference.element(typed)))
      typed = operand;
    else if (storageType(inference.element(operand)) != storageType(inference.element(typed)))
      return inference.fail("the operands ", inference.type(typed), " and ",
                            inference.type(operand), " differ in element type");
  }
  return inference.element(typed);
}

Type shape::computedElement(Inference &inference, Value operand) {
  const Type own = inference.element(operand);
  if (!isa<QuantType>(own))
    return own;
  // A range that was recorded for the operand says nothing of the result.
  if (!isQuantized(own))
    return storageType(own);
  const Type written = inference.declaredElement();
  return isInteger(dtypeOf(written)) ? written : own;
}

LogicalResult shape::resultFromDims(Inference &inference, Value dims, Type element) {
  const TensorType type = inference.type(dims);
  if (type.hasRank() && type.getRank() > 1)
    return inference.fail("a shape must be a vector, but is ", type);
  const std::optional<Ints> values = inference.ints(dims);
  return values ? inference.result(*values, element) : inference.unranked(element);
}

LogicalResult shape::declared(Inference &inference) {
  return success(llvm::all_of(inference.declared(), [&](Type type) {
    // This form of `result` holds the shape against the limits.
    auto ranked = dyn_cast<RankedTensorType>(type);
    return succeeded(ranked ? inference.result(ranked.getShape(), ranked.getElementType())
                            : inference.result(type));
  }));
}
