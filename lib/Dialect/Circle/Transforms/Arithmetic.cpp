// Cheaper spellings of f32 arithmetic.

#include "Affine.h"
#include "Rewrites.h"
#include "Terms.h"

using namespace loco;
using namespace loco::circle;

/// y / sqrt(x) -> y * rsqrt(x)
static bool divideByRoot(DivOp op, Rewriter &rewriter) {
  auto root = solePlain<SqrtOp>(op.getRhs());
  return root && isPlainF32(op) && rewriter.replaceWith(op, [&] {
    return rewriter.make<MulOp>(op.getLhs(), rewriter.make<RsqrtOp>(root.getInput()),
                                activationOf(op));
  });
}

/// b / (x * a) -> (b / a) / x
static bool divideByScaled(DivOp op, Rewriter &rewriter) {
  const std::optional<Affine> divisor = Affine::of(solePlain<MulOp>(op.getRhs()));
  std::optional<Channelwise> dividend =
      divisor ? Channelwise::of(op.getLhs(), divisor->input) : std::nullopt;
  if (dividend)
    dividend = dividend->combine(divisor->scale, std::divides());
  return dividend && isPlainF32(op) && rewriter.replaceWith(op, [&] {
    return rewriter.make<DivOp>(rewriter.constant(dividend->asConstant(op.getContext())),
                                divisor->input, activationOf(op));
  });
}

/// x^2, x^0.5 and x^-0.5 -> square, sqrt and rsqrt.
static bool simplifyPower(PowOp op, Rewriter &rewriter) {
  constexpr double kHalf = 0.5;
  const std::optional<WithNumber> power = isPlainArithmetic(op) ? splitNumber(op) : std::nullopt;
  if (!power || (power->number != 2 && std::abs(power->number) != kHalf))
    return false;
  return rewriter.replaceWith(op, [&] {
    if (power->number == 2)
      return rewriter.make<SquareOp>(power->value);
    return power->number > 0 ? rewriter.make<SqrtOp>(power->value)
                             : rewriter.make<RsqrtOp>(power->value);
  });
}

/// (a - b)^2 -> squared_difference(a, b)
static bool squareOfDifference(SquareOp op, Rewriter &rewriter) {
  auto difference = solePlain<SubOp>(op.getInput());
  return difference && isPlainF32(op) && isRanked(op) && rankOf(op) <= kMostBroadcastAxes &&
         rewriter.replaceWith(op, [&] {
           return rewriter.make<SquaredDifferenceOp>(difference.getLhs(), difference.getRhs());
         });
}

/// a + (-b) -> a - b, and a - (-b) -> a + b.
static bool addNegation(Operation *op, Rewriter &rewriter) {
  for (const int side : {1, 0}) {
    auto negation = solePlain<NegOp>(op->getOperand(side));
    if (!negation || !isPlainF32(op->getResult(0)) || (side == 0 && isa<SubOp>(op)))
      continue;
    const Value other = op->getOperand(1 - side);
    return rewriter.replaceWith(op, [&] {
      return isa<AddOp>(op) ? rewriter.make<SubOp>(other, negation.getInput(), activationOf(op))
                            : rewriter.make<AddOp>(other, negation.getInput(), activationOf(op));
    });
  }
  return false;
}

void circle::addArithmeticRewrites(RewriteList &list) {
  list.add<DivOp>("simplify-arithmetic", divideByRoot);
  list.add<DivOp>("simplify-arithmetic", divideByScaled);
  list.add<PowOp>("simplify-arithmetic", simplifyPower);
  list.add<SquareOp>("simplify-arithmetic", squareOfDifference);
  list.add<AddOp, SubOp>("simplify-arithmetic", addNegation);
}
