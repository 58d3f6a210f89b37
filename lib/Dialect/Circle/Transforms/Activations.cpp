// Clamps of any spelling become activations, and those fuse into the ops before them.

#include "Activations.h"

#include "Rewrites.h"

using namespace loco;
using namespace loco::circle;

static constexpr std::array<std::pair<Activation, Interval>, 4> kFusable{{
    {Activation::None, {}},
    {Activation::Relu, {0, kInfinity}},
    {Activation::Relu6, {0, 6}},
    {Activation::ReluN1To1, {-1, 1}},
}};
static constexpr Interval kUnit{0, 1};

std::optional<Interval> circle::boundsOf(Activation activation) {
  for (auto [candidate, bounds] : kFusable)
    if (candidate == activation)
      return bounds;
  return std::nullopt;
}

static std::optional<Activation> fusedFormOf(Interval bounds) {
  for (auto [activation, candidate] : kFusable)
    if (candidate == bounds)
      return activation;
  return std::nullopt;
}

std::optional<Clamp> circle::clampOf(Operation *op) {
  if (!isa_and_present<ReluOp, Relu6Op, ReluN1To1Op, Relu0To1Op, MaximumOp, MinimumOp>(op))
    return std::nullopt;
  if (isa<MaximumOp, MinimumOp>(op)) {
    for (const int side : {1, 0}) {
      const Value input = op->getOperand(1 - side), limit = op->getOperand(side);
      const std::optional<double> bound = uniformValue(limit);
      if (bound && !std::isnan(*bound) && broadcastsInto(limit, input) && isPlainF32(input) &&
          isPlainF32(op->getResult(0)))
        return Clamp{input, isa<MaximumOp>(op) ? Interval{*bound} : Interval{-kInfinity, *bound}};
    }
    return std::nullopt;
  }
  // On one grid a clamp of quantized numbers is exact, fused or not.
  const Value input = op->getOperand(0);
  if (!haveOneElementType(input, op->getResult(0)) ||
      !(isPlainF32(input) || quantizationOf(input.getType())))
    return std::nullopt;
  if (isa<Relu0To1Op>(op))
    return Clamp{input, kUnit};
  return Clamp{input, *boundsOf(isa<ReluOp>(op)    ? Activation::Relu
                                : isa<Relu6Op>(op) ? Activation::Relu6
                                                   : Activation::ReluN1To1)};
}

Value circle::makeActivation(Rewriter &rewriter, Value input, Activation activation) {
  switch (activation) {
  case Activation::Relu:
    return rewriter.make<ReluOp>(input);
  case Activation::Relu6:
    return rewriter.make<Relu6Op>(input);
  case Activation::ReluN1To1:
    return rewriter.make<ReluN1To1Op>(input);
  case Activation::Tanh:
    return rewriter.make<TanhOp>(input);
  default:
    assert(activation == Activation::None && "no op computes this activation");
    return input;
  }
}

/// What is known of the range of `value`.
static Interval rangeOf(Value value) {
  Operation *op = value.getDefiningOp();
  for (int step = 0; isa_and_present<MaxPool2DOp, ReshapeOp, TransposeOp>(op) && step < kReach &&
                     keepsElements(op) && activationOf(op) == Activation::None;
       ++step)
    op = op->getOperand(0).getDefiningOp();
  if (const std::optional<Clamp> clamp = clampOf(op))
    return clamp->bounds;
  return op && takesActivation(op, Target::TFLite) ? boundsOf(activationOf(op)).value_or(Interval())
                                                   : Interval();
}

bool circle::isNonNegative(Value value) { return rangeOf(value).low >= 0; }

/// min(max(x, 0), 6) -> relu6(x), and so on for any clamps that add up to an activation.
static bool mergeClamps(Operation *op, Rewriter &rewriter) {
  std::optional<Clamp> clamp = clampOf(op);
  if (!clamp)
    return false;
  if (const Interval known = rangeOf(clamp->input); (known & clamp->bounds) == known)
    return rewriter.bypass(op, clamp->input);
  auto hasOp = [&](Interval bounds) {
    // onert has no RELU_0_TO_1.
    return fusedFormOf(bounds) ||
           (bounds == kUnit && rewriter.target() == Target::TFLite && isPlainF32(clamp->input));
  };
  if (const std::optional<Clamp> inner = clampOf(clamp->input.getDefiningOp());
      inner && hasOp(inner->bounds & clamp->bounds))
    clamp = {inner->input, inner->bounds & clamp->bounds};
  else if (!isa<MaximumOp>(op) || !hasOp(clamp->bounds))
    return false;
  return clamp->bounds != Interval() && rewriter.replaceWith(op, [&] {
    return clamp->bounds == kUnit
               ? rewriter.make<Relu0To1Op>(clamp->input)
               : makeActivation(rewriter, clamp->input, *fusedFormOf(clamp->bounds));
  });
}

/// The activation with which the op that gives `value` would also clamp it to `bounds`.
static std::optional<Activation> fusedWith(Value value, Interval bounds, Target target) {
  Operation *op = value.getDefiningOp();
  if (!op || !value.hasOneUse() || !takesActivation(op, target) || op->getNumResults() != 1)
    return std::nullopt;
  const std::optional<Interval> own = boundsOf(activationOf(op));
  // The quantized kernels of 16 bits do not all clamp.
  const bool clamps = isPlainF32(value) || bitWidth(dtypeOf(value.getType())) == 8;
  return own && clamps ? fusedFormOf(*own & bounds) : std::nullopt;
}

/// relu(conv(x)) -> conv(x) with a fused activation; also for all parts of a concatenation.
static bool fuseActivation(Operation *op, Rewriter &rewriter) {
  const std::optional<Clamp> clamp = clampOf(op);
  if (!clamp)
    return false;
  SmallVector<Value, 4> parts{clamp->input};
  auto concat = soleProducer<ConcatenationOp>(clamp->input);
  if (concat && activationOf(concat) == Activation::None && isPlainF32(concat))
    parts = concat.getInputs();
  auto fusedOf = [&](Value part) { return fusedWith(part, clamp->bounds, rewriter.target()); };
  return llvm::all_of(parts, [&](Value part) { return fusedOf(part).has_value(); }) &&
         rewriter.apply(op, [&] {
           for (const Value part : parts) {
             setActivation(part.getDefiningOp(), *fusedOf(part));
             if (part != clamp->input)
               rewriter.changedValues(part.getDefiningOp());
           }
           rewriter.fuse(op, clamp->input);
         });
}

void circle::addActivationRewrites(RewriteList &list) {
  list.add<ReluOp, Relu6Op, ReluN1To1Op, MaximumOp, MinimumOp>("fuse-activation", fuseActivation);
  list.add<ReluOp, Relu6Op, ReluN1To1Op, Relu0To1Op, MaximumOp, MinimumOp>("merge-clamps",
                                                                           mergeClamps);
}
