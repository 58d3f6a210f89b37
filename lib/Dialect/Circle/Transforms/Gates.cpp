// Recognises activations that are spelled out: GELU, hard-swish, PReLU and leaky ReLU. Each is
// matched by what the ops compute, so the order and the place of the constants do not matter.

#include "Activations.h"
#include "Affine.h"
#include "Rewrites.h"
#include "Terms.h"

#include "loco/Dialect/COp/IR/COpOps.h"

#include <numbers>

using namespace loco;
using namespace loco::circle;

//===----------------------------------------------------------------------===//
// x * gate(x)
//===----------------------------------------------------------------------===//

/// The coefficients of 1, x, x^2 and x^3.
using Cubic = std::array<double, 4>;

static std::optional<Cubic> multiply(const Cubic &a, const Cubic &b) {
  Cubic product{};
  for (auto [i, left] : llvm::enumerate(a))
    for (auto [j, right] : llvm::enumerate(b))
      if (i + j < product.size())
        product[i + j] += left * right;
      else if (left != 0 && right != 0)
        return std::nullopt;
  return product;
}

/// The factor, if `layer` is `other` with all its weights and biases scaled by one. A converter
/// leaves such a pair where it has folded a scale into a layer that has a second user.
static std::optional<double> ratioOf(FullyConnectedOp layer, FullyConnectedOp other) {
  if (!isPlainArithmetic(other) || layer.getInput() != other.getInput() ||
      layer->getPropertiesAsAttribute() != other->getPropertiesAsAttribute() ||
      !llvm::equal(layer->getOperandTypes(), other->getOperandTypes()))
    return std::nullopt;
  std::optional<double> ratio;
  for (auto [mine, theirs] :
       llvm::drop_begin(llvm::zip_equal(layer->getOperands(), other->getOperands()))) {
    if (!isPresent(mine))
      continue;
    if (!isPlainF32(mine) || !Constant::of(mine) || !Constant::of(theirs))
      return std::nullopt;
    const Tensor scaled = Constant::of(mine).tensor(), plain = Constant::of(theirs).tensor();
    for (auto [a, b] : llvm::zip_equal(scaled.values<float>(), plain.values<float>())) {
      if (!ratio && b != 0)
        ratio = double{a} / b;
      if (!isClose(a, b * ratio.value_or(0)))
        return std::nullopt;
    }
  }
  return ratio;
}

static std::optional<Cubic> cubicOf(Value value, Value x, int depth);

/// What `op` computes from `x`, before any fused activation.
static std::optional<Cubic> cubicOf(Operation *op, Value x, int depth) {
  if (depth == 0 || !isa_and_present<AddOp, SubOp, MulOp, DivOp, PowOp, SquareOp, NegOp>(op))
    return std::nullopt;
  std::optional<Cubic> a = cubicOf(op->getOperand(0), x, depth - 1);
  if (!a || isa<SquareOp, NegOp>(op))
    return a ? multiply(*a, isa<NegOp>(op) ? Cubic{-1} : *a) : a;
  const std::optional<Cubic> b = cubicOf(op->getOperand(1), x, depth - 1);
  if (!b || isa<MulOp>(op))
    return b ? multiply(*a, *b) : b;
  if (isa<AddOp, SubOp>(op)) {
    for (auto [sum, term] : llvm::zip_equal(*a, *b))
      sum += isa<AddOp>(op) ? term : -term;
    return a;
  }
  if (isa<DivOp>(op))
    return *b == Cubic{b->front()} ? multiply(*a, {1 / b->front()}) : std::nullopt;
  const std::optional<Cubic> square = multiply(*a, *a);
  if (*b == Cubic{2})
    return square;
  return square && *b == Cubic{3} ? multiply(*square, *a) : std::nullopt;
}

static std::optional<Cubic> cubicOf(Value value, Value x, int depth) {
  if (value == x)
    return Cubic{0, 1};
  if (const std::optional<double> number = uniformValue(value); number && broadcastsInto(value, x))
    return Cubic{*number};
  Operation *op = value.getDefiningOp();
  if (!isPlainArithmetic(op))
    return std::nullopt;
  if (auto layer = dyn_cast<FullyConnectedOp>(op))
    if (const std::optional<double> ratio = ratioOf(layer, x.getDefiningOp<FullyConnectedOp>()))
      return Cubic{0, *ratio};
  return cubicOf(op, x, depth);
}

static constexpr int kCubicDepth = 5;

static bool isCubic(const std::optional<Cubic> &found, const Cubic &wanted) {
  // Models spell these constants with seven digits or so.
  constexpr double kTolerance = 2e-6;
  return found && llvm::equal(*found, wanted, [](double a, double b) {
           return std::abs(a - b) <= kTolerance * std::abs(b);
         });
}

namespace {
/// `x * (scale * curve + shift)`, where `curve` is the result of an op that is not affine.
struct Gated {
  Value x;
  Operation *curve;
  double scale, shift;
};
} // namespace

static std::optional<Gated> gatedBy(Value x, Value gate, double coefficient) {
  Gated gated{x, nullptr, coefficient, 0};
  for (int step = 0; step < kReach && gate.hasOneUse(); ++step) {
    gated.curve = gate.getDefiningOp();
    const std::optional<Affine> affine =
        isPlainArithmetic(gated.curve) ? Affine::of(gated.curve) : std::nullopt;
    if (!affine || !affine->scale.isUniform() || !affine->shift.isUniform())
      return gated.curve && isPlainF32(gate) ? std::optional(gated) : std::nullopt;
    gated.shift += gated.scale * affine->shift[0];
    gated.scale *= affine->scale[0];
    gate = affine->input;
  }
  return std::nullopt;
}

/// Gives `replace` each way to read `op` as a value times a gate of that value.
static bool replaceGated(MulOp op, function_ref<bool(const Gated &)> replace) {
  const Product product = Product::of(op);
  if (product.factors.size() != 2 || !isPlainF32(op) || !isClamp(activationOf(op)))
    return false;
  return llvm::any_of(llvm::seq(2), [&](int side) {
    const Value x = product.factors[side];
    const std::optional<Gated> gated =
        !isPlainF32(x) ? std::nullopt : gatedBy(x, product.factors[1 - side], product.coefficient);
    return gated && replace(*gated);
  });
}

static bool isErf(Operation *op) {
  auto call = dyn_cast<cop::CallOp>(op);
  return call && (call.getOp() == "Erf" || call.getOp() == "FlexErf") &&
         op->getNumOperands() == 1 && op->getNumResults() == 1;
}

/// x * (1 + erf(x / sqrt(2))) / 2 -> gelu(x), and likewise for the approximation by tanh. Other
/// factors are left as scales, which the layers around it absorb.
static bool recognizeGelu(MulOp op, Rewriter &rewriter) {
  return replaceGated(op, [&](const Gated &gated) {
    const bool isApproximate = isa<TanhOp>(gated.curve);
    if (!(isApproximate || isErf(gated.curve)) || !isClose(gated.shift, gated.scale))
      return false;
    const std::optional<Cubic> argument = cubicOf(gated.curve->getOperand(0), gated.x, kCubicDepth);
    const double slope = isApproximate ? std::sqrt(2 / std::numbers::pi) : 1 / std::numbers::sqrt2;
    const double cube = isApproximate ? 0.044715 * slope : 0;
    double inner = argument ? (*argument)[1] / slope : 0;
    if (isCubic(Cubic{inner}, {1}))
      inner = 1;
    if (!std::isnormal(inner) ||
        !isCubic(argument, {0, slope * inner, 0, cube * std::pow(inner, 3)}))
      return false;
    return rewriter.apply(op, [&] {
      const Value gelu = rewriter.make<GeluOp>(makeScaled(rewriter, gated.x, inner), isApproximate);
      rewriter.replace(op,
                       makeActivation(rewriter, makeScaled(rewriter, gelu, 2 * gated.scale / inner),
                                      activationOf(op)));
      // A custom op is never taken for dead.
      if (!isApproximate)
        rewriter.replace(gated.curve, gated.curve->getOperand(0));
    });
  });
}

/// x * relu6(x + 3) / 6 -> hard_swish(x), also where the gate is clamped after it is scaled.
static bool recognizeHardSwish(MulOp op, Rewriter &rewriter) {
  return replaceGated(op, [&](const Gated &gated) {
    Interval bounds;
    Operation *inner = gated.curve;
    for (int step = 0; step < 2; ++step)
      if (const std::optional<Clamp> clamp = clampOf(inner)) {
        bounds = bounds & clamp->bounds;
        inner = clamp->input.getDefiningOp();
      }
    if (!inner || !isClamp(activationOf(inner)) || gated.shift != 0)
      return false;
    bounds = bounds & *boundsOf(activationOf(inner));
    if (bounds.low != 0 || !std::isnormal(bounds.high) || bounds.high < 0 ||
        !isCubic(cubicOf(inner, gated.x, kCubicDepth), {bounds.high / 2, bounds.high / 6}))
      return false;
    return rewriter.replaceWith(op, [&] {
      const Value swish = rewriter.make<HardSwishOp>(gated.x);
      return makeActivation(rewriter, makeScaled(rewriter, swish, gated.scale * bounds.high),
                            activationOf(op));
    });
  });
}

//===----------------------------------------------------------------------===//
// Two slopes
//===----------------------------------------------------------------------===//

namespace {
/// A function of `x` that is `above * x` where that is positive, and `below * x` elsewhere.
struct Slopes {
  Value x;
  Channelwise above, below;
};
} // namespace

static std::optional<Slopes> combine(const std::optional<Slopes> &a, const std::optional<Slopes> &b,
                                     function_ref<float(float, float)> above,
                                     function_ref<float(float, float)> below) {
  if (!a || !b || a->x != b->x)
    return std::nullopt;
  std::optional<Channelwise> up = a->above.combine(b->above, above),
                             down = a->below.combine(b->below, below);
  if (!up || !down)
    return std::nullopt;
  return Slopes{a->x, std::move(*up), std::move(*down)};
}

static float larger(float a, float b) { return std::max(a, b); }
static float smaller(float a, float b) { return std::min(a, b); }

static std::optional<Slopes> scaled(const std::optional<Slopes> &slopes, const Channelwise &by) {
  return slopes ? combine(slopes, Slopes{slopes->x, by, by}, std::multiplies(), std::multiplies())
                : std::nullopt;
}

static std::optional<Slopes> clamped(const std::optional<Slopes> &slopes, Interval bounds) {
  const std::optional<Slopes> zero = scaled(slopes, Channelwise::uniform(0));
  if (bounds == Interval{0, kInfinity})
    return combine(slopes, zero, larger, smaller);
  if (bounds == Interval{-kInfinity, 0})
    return combine(slopes, zero, smaller, larger);
  return bounds == Interval() ? slopes : std::nullopt;
}

static std::optional<Slopes> slopesOf(Operation *op, int depth) {
  auto of = [&](Value value) -> std::optional<Slopes> {
    if (!isPlainF32(value))
      return std::nullopt;
    if (!value.hasOneUse())
      return Slopes{value, Channelwise::uniform(1), Channelwise::uniform(1)};
    return depth == 0 ? std::nullopt : slopesOf(value.getDefiningOp(), depth - 1);
  };
  if (const std::optional<Clamp> clamp = clampOf(op))
    return clamped(of(clamp->input), clamp->bounds);
  if (!isa_and_present<AddOp, SubOp, MulOp, DivOp, NegOp, AbsOp, MaximumOp, MinimumOp>(op) ||
      !isClamp(activationOf(op)))
    return std::nullopt;
  std::optional<Slopes> slopes;
  if (const std::optional<Affine> affine = Affine::of(op); affine && !affine->shifts()) {
    slopes = scaled(of(affine->input), affine->scale);
  } else if (const std::optional<Slopes> a =
                 isa<MulOp, DivOp>(op) ? std::nullopt : of(op->getOperand(0))) {
    const std::optional<Slopes> b =
        isa<AbsOp>(op) ? scaled(a, Channelwise::uniform(-1)) : of(op->getOperands().back());
    if (isa<AddOp>(op))
      slopes = combine(a, b, std::plus(), std::plus());
    else if (isa<SubOp>(op))
      slopes = combine(a, b, std::minus(), std::minus());
    else
      slopes = isa<MinimumOp>(op) ? combine(a, b, smaller, larger) : combine(a, b, larger, smaller);
  }
  return slopes ? clamped(slopes, *boundsOf(activationOf(op))) : slopes;
}

/// relu(x) - a * relu(-x), max(x, a * x), relu(x) + a * (x - abs(x)) / 2 and so on -> prelu(x, a).
static bool recognizePrelu(Operation *op, Rewriter &rewriter) {
  constexpr int kDepth = 4;
  if (!isPlainF32(op->getResult(0)) || llvm::any_of(op->getOperands(), [](Value operand) {
        return operand.getDefiningOp<ConstOp>();
      }))
    return false;
  const std::optional<Slopes> slopes = slopesOf(op, kDepth);
  if (!slopes || !slopes->above.is(1) || slopes->below.is(1) || !isRanked(slopes->x) ||
      (!slopes->below.isUniform() && rankOf(slopes->x) > kMostBroadcastAxes))
    return false;
  return rewriter.replaceWith(op, [&] {
    if (slopes->below.is(0))
      return rewriter.make<ReluOp>(slopes->x);
    if (slopes->below.isUniform())
      return rewriter.make<LeakyReluOp>(slopes->x, slopes->below[0]);
    return rewriter.make<PreluOp>(slopes->x,
                                  rewriter.constant(slopes->below.asConstant(op->getContext())));
  });
}

void circle::addGateRewrites(RewriteList &list) {
  list.add<MulOp>("recognize-gelu", recognizeGelu);
  // onert loads no file with a HARD_SWISH in it.
  for (const Target target : {Target::TFLite, Target::Circle}) {
    Rewrite &rewrite = list.add<MulOp>("recognize-hard-swish", recognizeHardSwish);
    rewrite.target = target;
    rewrite.isDefault = target == Target::TFLite;
  }
  list.add<AddOp, SubOp, MaximumOp, MinimumOp>("recognize-prelu", recognizePrelu);
}
