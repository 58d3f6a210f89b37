// Scales and shifts merge with one another, and travel up or down the graph into the weights and
// biases of linear ops.

#include "Activations.h"
#include "Affine.h"
#include "Rewrites.h"

using namespace loco;
using namespace loco::circle;

/// Adding and then subtracting 2^23 is how some models round, and must stay as it is.
static constexpr float kLargestMovedShift = 1 << 20;
/// A shift that is distributed over a product costs as much precision as it is large.
static constexpr float kLargestDistributedShift = 1 << 10;

/// Whether `affine` gives the same before and after `op`, which has one value among its operands.
static bool commutes(const Affine &affine, Operation *op) {
  const Value input = op->getOperand(0), output = op->getResult(0);
  const bool isUniform = affine.scale.isUniform() && affine.shift.isUniform();
  if (!isPlainF32(input) || !isPlainF32(output) || !(isUniform || affine.isOnLastAxis()))
    return false;
  const bool keepsChannels =
      isUniform || (isKnown(lastDim(input)) && lastDim(input) == lastDim(output));
  auto sparesChannels = [&](const std::optional<Ints> &axes) {
    return isUniform || (axes && !llvm::is_contained(*axes, rankOf(input) - 1));
  };
  return llvm::TypeSwitch<Operation *, bool>(op)
      .Case([&](ReshapeOp) { return keepsChannels; })
      .Case([&](TransposeOp transpose) {
        const std::optional<Ints> order = permutationOf(transpose);
        return isUniform || (order && order->back() == std::ssize(*order) - 1);
      })
      .Case<AveragePool2DOp, ResizeBilinearOp, ResizeNearestNeighborOp>([](auto) { return true; })
      .Case([&](MeanOp) { return sparesChannels(reducedAxes(op)); })
      .Case([&](SumOp) { return !affine.shifts() && sparesChannels(reducedAxes(op)); })
      .Case([&](MaxPool2DOp) { return affine.scale.isPositive(); })
      .Case<ReluOp, LeakyReluOp>(
          [&](auto) { return !affine.shifts() && affine.scale.isPositive(); })
      .Case([&](PadOp) { return !affine.shifts() && padsWithZero(op) && keepsChannels; })
      .Default(false);
}

/// Whether `affine` may as well come before the activation that is fused into `op`.
static bool passesActivation(const Affine &affine, Operation *op) {
  const Activation activation = activationOf(op);
  return activation == Activation::None ||
         (activation == Activation::Relu && !affine.shifts() && affine.scale.isPositive());
}

/// Whether scaling `factor`, an operand of `op`, scales the result in the same way.
static bool scalesProduct(const Affine &affine, Operation *op, Value factor) {
  if (affine.shifts() || !isPlainF32(factor) || !isPlainF32(op->getResult(0)))
    return false;
  if (affine.scale.isUniform())
    return isa<MulOp, BatchMatMulOp>(op);
  return isa<MulOp>(op) && affine.isOnLastAxis() &&
         lastDim(factor) == std::ssize(affine.scale.values);
}

/// Gives `op`, which is `add` or `mul` of a value and a constant, the constant `numbers`.
static void setNumbers(Operation *op, const Channelwise &numbers, Rewriter &rewriter) {
  rewriter.setConstant(op, op->getOperand(1).getDefiningOp<ConstOp>() ? 1 : 0,
                       numbers.asConstant(op->getContext()));
}

//===----------------------------------------------------------------------===//
// Into the ops before
//===----------------------------------------------------------------------===//

namespace {
/// All that has to change if the producers of a value are to do what an affine op does to it.
struct Ascent {
  SmallVector<Operation *, kReach> passed;
  /// Linear ops, and gathers from a table.
  SmallVector<std::pair<Operation *, Affine>, 1> sources;

  bool follow(const Affine &affine, Value value, int depth);
  bool followOperands(const Affine &affine, Operation *op, int depth);
  bool followParts(const Affine &affine, ConcatenationOp op, int depth);
};
} // namespace

/// Whether `op` picks rows of an embedding table that can be scaled instead.
static bool scalesTable(const Affine &affine, Operation *op) {
  auto gather = dyn_cast<GatherOp>(op);
  return gather && !affine.shifts() && affine.isOnLastAxis() && gather.getAxis() == 0 &&
         Constant::of(gather.getInput()) && gather.getInput().hasOneUse() &&
         isPlainF32(gather.getInput()) && rankOf(gather.getInput()) == 2;
}

bool Ascent::follow(const Affine &affine, Value value, int depth) {
  constexpr size_t kMostOps = 64;
  Operation *op = value.getDefiningOp();
  if (!op || op->getNumOperands() == 0 || !value.hasOneUse() || depth == 0 ||
      passed.size() == kMostOps || !passesActivation(affine, op))
    return false;
  const size_t passedBefore = passed.size(), sourcesBefore = sources.size();
  passed.push_back(op);
  if (const std::optional<Linear> linear = Linear::of(op);
      linear ? linear->takesAfter(affine) : scalesTable(affine, op)) {
    sources.emplace_back(op, affine);
    return true;
  }
  if (followOperands(affine, op, depth - 1))
    return true;
  passed.truncate(passedBefore);
  sources.truncate(sourcesBefore);
  return false;
}

bool Ascent::followOperands(const Affine &affine, Operation *op, int depth) {
  if (auto concat = dyn_cast<ConcatenationOp>(op))
    return followParts(affine, concat, depth);
  if (!isa<MulOp, BatchMatMulOp>(op))
    return commutes(affine, op) && follow(affine, op->getOperand(0), depth);
  return llvm::any_of(op->getOperands(), [&](Value factor) {
    return scalesProduct(affine, op, factor) && follow(affine, factor, depth);
  });
}

/// Each part of a concatenation of channels takes its share of the numbers.
bool Ascent::followParts(const Affine &affine, ConcatenationOp op, int depth) {
  if (!affine.isOnLastAxis() || !isRanked(op) || !isPlainF32(op) ||
      fromFront(op.getAxis(), rankOf(op)) != rankOf(op) - 1)
    return false;
  int64_t begin = 0;
  for (const Value part : op.getInputs()) {
    const int64_t count = lastDim(part);
    auto share = [&](const Channelwise &numbers) {
      return numbers.isUniform()
                 ? numbers
                 : Channelwise{SmallVector<float, 1>(ArrayRef(numbers.values).slice(begin, count))};
    };
    if (count < 1 || !follow({part, share(affine.scale), share(affine.shift)}, part, depth))
      return false;
    begin += count;
  }
  return true;
}

/// conv(x, w, b) * s + t -> conv(x, w * s, b * s + t), also through ops in between.
static bool absorbIntoProducer(Operation *op, Rewriter &rewriter) {
  const std::optional<Affine> affine = Affine::of(op);
  const Activation activation = activationOf(op);
  Ascent ascent;
  if (!affine || affine->shift.largestMagnitude() > kLargestMovedShift || !isClamp(activation) ||
      !ascent.follow(*affine, affine->input, kReach))
    return false;
  return rewriter.apply(op, [&] {
    for (const auto &[source, share] : ascent.sources) {
      if (const std::optional<Linear> linear = Linear::of(source))
        linear->absorbAfter(share, rewriter);
      else
        rewriter.setConstant(source, 0,
                             Constant::of(source->getOperand(0)).scaled(1, share.scale.values));
    }
    const bool isLast = activation == Activation::None;
    for (Operation *changed : ArrayRef(ascent.passed).drop_front(isLast))
      rewriter.changedValues(changed);
    if (isLast)
      rewriter.fuse(op, affine->input);
    else
      rewriter.replace(op, makeActivation(rewriter, affine->input, activation));
  });
}

//===----------------------------------------------------------------------===//
// Into the ops after
//===----------------------------------------------------------------------===//

namespace {
/// All that has to change if the users of a value are to do without an affine op.
struct Descent {
  SmallVector<Operation *, kReach> passed;
  SmallVector<std::pair<Operation *, Channelwise>, 1> newShifts;
  SmallVector<Linear, 1> sinks;

  bool follow(const Affine &affine, Value value);
  bool passShift(const Affine &affine, Operation *op);
};
} // namespace

/// x * s + t is (x + t / s) * s, and that scale goes on through a ReLU if it is positive.
bool Descent::passShift(const Affine &affine, Operation *op) {
  const std::optional<Affine> next = isa<AddOp>(op) ? Affine::of(op) : std::nullopt;
  if (!next || affine.shifts() || next->shift.largestMagnitude() > kLargestMovedShift)
    return false;
  std::optional<Channelwise> shift = next->shift.combine(affine.scale, std::divides());
  if (shift)
    newShifts.emplace_back(op, std::move(*shift));
  return shift.has_value();
}

bool Descent::follow(const Affine &affine, Value value) {
  for (OpOperand &use : value.getUses()) {
    Operation *op = use.getOwner();
    // An op that is reached twice would be scaled twice.
    if (passed.size() + sinks.size() == 2 * kReach || llvm::is_contained(passed, op))
      return false;
    if (const std::optional<Linear> linear = Linear::of(op)) {
      if (&linear->input() != &use || !linear->takesBefore(affine))
        return false;
      sinks.push_back(*linear);
      continue;
    }
    if (op->getNumResults() != 1 || !passesActivation(affine, op) ||
        !((use.getOperandNumber() == 0 && commutes(affine, op)) ||
          scalesProduct(affine, op, value) || passShift(affine, op)))
      return false;
    passed.push_back(op);
    if (!follow(affine, op->getResult(0)))
      return false;
  }
  return true;
}

/// conv(x * s + t, w, b) -> conv(x, w * s, b + w . t), if all users lead to such ops.
static bool absorbIntoUsers(Operation *op, Rewriter &rewriter) {
  const std::optional<Affine> affine = Affine::of(op);
  Descent descent;
  if (!affine || affine->shift.largestMagnitude() > kLargestDistributedShift ||
      !passesActivation(*affine, op) || !descent.follow(*affine, op->getResult(0)))
    return false;
  return rewriter.apply(op, [&] {
    for (const Linear &sink : descent.sinks)
      sink.absorbBefore(*affine, rewriter);
    for (const auto &[add, shift] : descent.newShifts)
      setNumbers(add, shift, rewriter);
    for (Operation *changed : descent.passed)
      rewriter.changedValues(changed);
    rewriter.changedValues(op);
    rewriter.replace(op, makeActivation(rewriter, affine->input, activationOf(op)));
  });
}

//===----------------------------------------------------------------------===//
// Into one another
//===----------------------------------------------------------------------===//

static std::optional<Affine> soleAffine(Value value) {
  Operation *op = value.getDefiningOp();
  return op && value.hasOneUse() && activationOf(op) == Activation::None ? Affine::of(op)
                                                                         : std::nullopt;
}

static int opsFor(const Affine &affine) {
  return static_cast<int>(affine.scales() && !(affine.scale.is(-1) && affine.shifts())) +
         static_cast<int>(affine.shifts());
}

static Value makeAffine(Rewriter &rewriter, const Affine &affine) {
  auto numbers = [&](const Channelwise &values) {
    return rewriter.constant(values.asConstant(rewriter.getContext()));
  };
  if (affine.scale.is(-1) && affine.shifts())
    return rewriter.make<SubOp>(numbers(affine.shift), affine.input);
  // An identity is left to the rewrite that knows when it may go.
  const Value scaled = affine.scales() || !affine.shifts()
                           ? rewriter.make<MulOp>(affine.input, numbers(affine.scale))
                           : affine.input;
  return affine.shifts() ? rewriter.make<AddOp>(scaled, numbers(affine.shift)) : scaled;
}

/// A chain of scales and shifts -> at most one of each.
static bool mergeAffines(Operation *op, Rewriter &rewriter) {
  auto hasAffineInput = [](Value operand) {
    return isa_and_present<MulOp, AddOp, SubOp, DivOp, NegOp>(operand.getDefiningOp());
  };
  if (llvm::none_of(op->getOperands(), hasAffineInput) || !isClamp(activationOf(op)))
    return false;
  std::optional<Affine> chain = Affine::of(op);
  for (int length = 2; chain && length <= 3; ++length) {
    const std::optional<Affine> inner = soleAffine(chain->input);
    if (!inner || inner->shift.largestMagnitude() > kLargestDistributedShift ||
        (inner->shifts() && chain->shift.largestMagnitude() > kLargestMovedShift))
      return false;
    chain = chain->after(*inner);
    if (chain && opsFor(*chain) < length)
      return rewriter.replaceWith(op, [&] {
        return makeActivation(rewriter, makeAffine(rewriter, *chain), activationOf(op));
      });
  }
  return false;
}

void circle::addAffineRewrites(RewriteList &list) {
  list.add<MulOp, AddOp, SubOp, DivOp, NegOp>("absorb-into-producer", absorbIntoProducer);
  list.add<MulOp, AddOp, SubOp, DivOp, NegOp>("merge-affine", mergeAffines);
  // The layouts decide which axis holds the channels, and recognisers need the factors in place.
  list.add<MulOp, AddOp, SubOp, DivOp, NegOp>("absorb-into-producer", absorbIntoProducer,
                                              Phase::Refine);
  list.add<MulOp, AddOp, SubOp, DivOp, NegOp>("absorb-into-users", absorbIntoUsers, Phase::Refine);
}
