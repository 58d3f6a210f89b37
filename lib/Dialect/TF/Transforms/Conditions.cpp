// What is known of values before anything is lowered.

#include "loco/Dialect/TF/IR/TFOps.h"
#include "loco/Dialect/TF/Transforms/ControlFlow.h"

using namespace loco;

Value tf::throughIdentities(Value value) {
  while (auto identity = value.getDefiningOp<IdentityOp>())
    value = identity.getX();
  return value;
}

Operation *tf::freeStandingOp(Value value) {
  Operation *op = throughIdentities(value).getDefiningOp();
  return isa_and_present<loco::ConstOp, VarHandleOp, HashTableV2Op>(op) ? op : nullptr;
}

static std::optional<bool> knownComparison(Operation *op, GraphBuilder &builder) {
  using namespace tf;
  if (!isa<EqualOp, NotEqualOp, LessOp, LessEqualOp, GreaterOp, GreaterEqualOp>(op))
    return std::nullopt;
  const std::optional<Ints> lhs = builder.knownIntsOf(throughIdentities(op->getOperand(0))),
                            rhs = builder.knownIntsOf(throughIdentities(op->getOperand(1)));
  if (!lhs || !rhs || lhs->size() != 1 || rhs->size() != 1 ||
      isUnsigned(dtypeOf(op->getOperand(0).getType())))
    return std::nullopt;
  if (*lhs == *rhs)
    return isa<EqualOp, LessEqualOp, GreaterEqualOp>(op);
  return *lhs < *rhs ? isa<NotEqualOp, LessOp, LessEqualOp>(op)
                     : isa<NotEqualOp, GreaterOp, GreaterEqualOp>(op);
}

std::optional<bool> tf::knownCondition(Value condition, GraphBuilder &builder) {
  const auto type = cast<TensorType>(condition.getType());
  if (type.hasStaticShape() && type.getRank() != 0)
    return type.getNumElements() != 0;
  if (!type.hasStaticShape())
    return std::nullopt;
  bool isNegated = false;
  Operation *op = condition.getDefiningOp();
  while (
      isa_and_present<IdentityOp, StopGradientOp, SqueezeOp, ReshapeOp, LogicalNotOp, CastOp>(op) &&
      (!isa<CastOp>(op) || dtypeOf(op->getResult(0).getType()) == DType::Bool)) {
    isNegated ^= isa<LogicalNotOp>(op);
    op = op->getOperand(0).getDefiningOp();
  }
  if (!op)
    return std::nullopt;
  std::optional<bool> holds = knownComparison(op, builder);
  if (const Constant value = Constant::of(op->getResult(0));
      value && value.size() == 1 && value.type().getElementType().isIntOrFloat())
    holds = value.tensor().toDoubles().front() != 0;
  return holds ? std::optional(*holds != isNegated) : std::nullopt;
}
