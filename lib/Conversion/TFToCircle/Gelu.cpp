// Circle has no error function, but it has GELU, which is what networks compute with one.

#include "Families.h"

#include <numbers>

using namespace loco;
using namespace loco::lowering;

/// The value of a scalar that is computed from constants, as Python code spells 1/sqrt(2).
static std::optional<double> scalarOf(Value value, int depth = 0) {
  constexpr int kDeepest = 6;
  Operation *op = value.getDefiningOp();
  const auto type = cast<TensorType>(value.getType());
  if (!op || !type.hasRank() || type.getRank() != 0 || !isFloat(dtypeOf(type)) || depth > kDeepest)
    return std::nullopt;
  if (const Constant constant = Constant::of(value))
    return constant.tensor().toDoubles().front();
  if (!isa<tf::IdentityOp, tf::CastOp, tf::SqrtOp, tf::RsqrtOp>(op) || bitWidth(dtypeOf(type)) < 32)
    return std::nullopt;
  const std::optional<double> operand = scalarOf(op->getOperand(0), depth + 1);
  if (!operand || isa<tf::IdentityOp, tf::CastOp>(op))
    return operand;
  return isa<tf::SqrtOp>(op) ? std::sqrt(*operand) : 1 / std::sqrt(*operand);
}

namespace {
struct Scaled {
  Value base;
  double factor = 1;
};
} // namespace

static Scaled peelFactors(Value value) {
  constexpr int kMostSteps = 8;
  Scaled scaled{value};
  for (int step = 0; step < kMostSteps; ++step) {
    Operation *op = scaled.base.getDefiningOp();
    std::optional<double> factor;
    unsigned rest = 0;
    if (isa_and_present<tf::NegOp, tf::IdentityOp>(op))
      factor = isa<tf::NegOp>(op) ? -1 : 1;
    else if (isa_and_present<tf::MulOp, tf::RealDivOp>(op))
      factor = scalarOf(op->getOperand(1));
    if (!factor && isa_and_present<tf::MulOp>(op)) {
      factor = scalarOf(op->getOperand(0));
      rest = 1;
    }
    if (!factor || !std::isnormal(*factor))
      break;
    scaled = {op->getOperand(rest),
              isa<tf::RealDivOp>(op) ? scaled.factor / *factor : scaled.factor * *factor};
  }
  return scaled;
}

/// The `x` for which `gate` is 1 + erf(x).
static std::optional<Scaled> argumentOfGate(Value gate) {
  if (auto erfc = gate.getDefiningOp<tf::ErfcOp>()) {
    const Scaled negated = peelFactors(erfc.getX());
    return Scaled{negated.base, -negated.factor};
  }
  Operation *sum = gate.getDefiningOp();
  if (isa_and_present<tf::AddOp, tf::AddV2Op>(sum))
    for (const unsigned side : {0, 1})
      if (auto erf = sum->getOperand(side).getDefiningOp<tf::ErfOp>();
          erf && scalarOf(sum->getOperand(1 - side)) == 1.0)
        return peelFactors(erf.getX());
  return std::nullopt;
}

/// a*x * b*(1 + erf(c*x)) -> (2ab / s) * gelu(s*x), where s = c * sqrt(2).
void lowering::recognizeGelu(tf::MulOp op, GraphBuilder &builder) {
  if (dtypeOf(op.getType()) != DType::F32)
    return;
  for (const unsigned side : {0, 1}) {
    const Scaled gate = peelFactors(op->getOperand(side));
    const std::optional<Scaled> argument = argumentOfGate(gate.base);
    const Scaled x = argument ? peelFactors(op->getOperand(1 - side)) : Scaled();
    if (!argument || x.base != argument->base)
      continue;
    auto times = [](Term term, double factor) {
      return std::abs(factor - 1) < 1e-6 ? term : term * factor;
    };
    const double inner = argument->factor * std::numbers::sqrt2;
    builder.moveTo(op);
    const Term gelu = times({builder, x.base}, inner).apply<circle::GeluOp>(false);
    builder.replace(op, times(gelu, 2 * x.factor * gate.factor / inner).value());
    return;
  }
}
