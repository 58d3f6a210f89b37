#include "Terms.h"

using namespace loco;
using namespace loco::circle;

bool circle::isPlainArithmetic(Operation *op) {
  return op && op->getNumOperands() != 0 && op->getNumResults() == 1 &&
         isPlainF32(op->getResult(0)) && isPlainF32(op->getOperand(0)) &&
         (!isBroadcasting(op) || isPlainF32(op->getOperand(1))) &&
         activationOf(op) == Activation::None;
}

std::optional<WithNumber> circle::splitNumber(Operation *op) {
  if (!op || op->getNumOperands() != 2)
    return std::nullopt;
  for (const int side : {1, 0}) {
    const Value value = op->getOperand(1 - side), constant = op->getOperand(side);
    const std::optional<double> number = uniformValue(constant);
    if (number && std::isfinite(*number) && broadcastsInto(constant, value) &&
        (side == 1 || isa<AddOp, MulOp, MaximumOp, MinimumOp>(op)))
      return WithNumber{value, *number};
  }
  return std::nullopt;
}

static void expand(Operation *op, Product &product, int depth) {
  SmallVector<Value, 2> operands(op->getOperands());
  if (isa<NegOp>(op)) {
    product.coefficient = -product.coefficient;
  } else if (const std::optional<WithNumber> split = splitNumber(op)) {
    product.coefficient *= isa<DivOp>(op) ? 1 / split->number : split->number;
    operands = {split->value};
  }
  for (const Value operand : operands) {
    Operation *inner = operand.getDefiningOp();
    if (depth > 0 && operand.hasOneUse() &&
        (isa_and_present<MulOp, NegOp>(inner) ||
         (isa_and_present<DivOp>(inner) && splitNumber(inner))) &&
        isPlainArithmetic(inner))
      expand(inner, product, depth - 1);
    else
      product.factors.push_back(operand);
  }
}

Product Product::of(MulOp op) {
  constexpr int kDepth = 3;
  Product product;
  expand(op, product, kDepth);
  return product;
}

Value circle::baseOfSquare(Value value) {
  Operation *op = value.getDefiningOp();
  if (!isa_and_present<SquareOp, MulOp, PowOp>(op) || !isPlainArithmetic(op))
    return nullptr;
  if (!isa<PowOp>(op))
    return llvm::all_equal(op->getOperands()) ? op->getOperand(0) : Value();
  const std::optional<WithNumber> power = splitNumber(op);
  return power && power->number == 2 ? power->value : Value();
}

Value circle::makeScaled(Rewriter &rewriter, Value input, double factor) {
  return isClose(factor, 1) ? input : rewriter.make<MulOp>(input, rewriter.scalar(factor));
}
