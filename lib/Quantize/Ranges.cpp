#include "Plan.h"

#include "Weights.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace loco;
using namespace loco::circle;

Range Ranges::extremesOf(Value value) const {
  if (const Constant constant = Constant::of(value))
    return Range::of(constant.tensor().values<float>());
  const auto found = statistics.find(value);
  return found == statistics.end() ? Range::all() : found->second.histogram.extremes();
}

/// Whether `op` is x * logistic(x).
static bool isSwish(MulOp op) {
  return llvm::any_of(op->getOperands(), [&](Value gate) {
    auto logistic = gate.getDefiningOp<LogisticOp>();
    return logistic && llvm::is_contained(op->getOperands(), logistic.getInput());
  });
}

/// The operand's values beyond this range give the result of its ends, to well within a step.
Range Ranges::relevantTo(OpOperand &use) const {
  Operation *op = use.getOwner();
  const auto step = plan.steps.find(op);
  if (step == plan.steps.end() || dtypeOf(step->second.storage) == DType::I16)
    return Range::all();
  const Range after =
      op->getNumResults() == 1 ? relevant.lookup_or(op->getResult(0), Range::all()) : Range::all();
  return llvm::TypeSwitch<Operation *, Range>(op)
      .Case([](ReluOp) { return Range{0, INFINITY}; })
      .Case([](Relu6Op) { return Range{0, 6}; })
      .Case([](HardSwishOp) { return Range{-3, INFINITY}; })
      .Case([](GeluOp) { return Range{-4, INFINITY}; })
      .Case([](TanhOp) { return Range{-3.5, 3.5}; })
      .Case([](LogisticOp) { return Range{-8, 8}; })
      .Case([](MulOp mul) { return isSwish(mul) ? Range{-8, INFINITY} : Range::all(); })
      .Case([&](SoftmaxOp softmax) {
        // So far below the peak of its row, even a million elements add up to nothing.
        constexpr float kReach = 20;
        const auto found = statistics.find(use.get());
        if (found == statistics.end() || softmax.getBeta() <= 0 ||
            std::isinf(found->second.lowestRowPeak))
          return Range::all();
        return Range{found->second.lowestRowPeak - (kReach / softmax.getBeta()), INFINITY};
      })
      .Case([&](AddOp add) {
        // This keeps the huge numbers of an attention mask from taking the range.
        const Range other = extremesOf(add->getOperand(1 - use.getOperandNumber()));
        const bool isPlain = add.getFusedActivationFunction() == Activation::None;
        return isPlain && std::isfinite(other.high) ? Range{after.low - other.high, INFINITY}
                                                    : Range::all();
      })
      .Case<ReshapeOp, TransposeOp, SqueezeOp, ExpandDimsOp>([&](auto) { return after; })
      .Case<ShapeOp, RankOp>([](auto) { return Range(); })
      .Default(Range::all());
}

/// The `fake_quant` that alone reads `value`, maybe through ops that commute with clamping; or
/// null.
Operation *Ranges::statingOp(Value value) const {
  // Such a maker gives its operands, or its other results, the same range.
  Operation *maker = value.getDefiningOp();
  if (!value.hasOneUse() ||
      (plan.steps.contains(maker) &&
       (maker->getNumResults() > 1 || isa<AveragePool2DOp, ResizeBilinearOp>(maker))))
    return nullptr;
  Operation *user = *value.user_begin();
  const auto step = plan.steps.find(user);
  if (step == plan.steps.end())
    return nullptr;
  if (step->second.role == Role::Sharing)
    return stated.lookup(user->getResult(0));
  return step->second.role == Role::Stating ? user : nullptr;
}

size_t Ranges::groupOf(Value value) {
  const auto [found, isNew] = numbers.try_emplace(value, groups.size());
  if (isNew) {
    parents.push_back(groups.size());
    Group &group = groups.emplace_back();
    group.relevant = relevant.lookup_or(value, Range::all());
    Operation *maker = value.getDefiningOp();
    const auto step = plan.steps.find(maker);
    const std::optional<Role> role =
        step == plan.steps.end() ? std::nullopt : std::optional(step->second.role);
    if (role == Role::Prescribed || role == Role::Stating) {
      group.dictator = maker;
    } else if (Operation *stating = stated.lookup(value)) {
      group.dictator = stating;
    } else if (isa<ConstOp>(maker)) {
      group.required = extremesOf(value);
    } else if (role != Role::Sharing) {
      const auto seen = statistics.find(value);
      group.isUnseen = seen == statistics.end();
      if (!group.isUnseen)
        group.histogram = seen->second.histogram;
      // The extreme values decide a ranking, so they are never clipped.
      if (llvm::any_of(value.getUsers(), llvm::IsaPred<ArgMinOp>))
        group.required.include({group.histogram.extremes().low, 0});
      if (llvm::any_of(value.getUsers(), llvm::IsaPred<SoftmaxOp, LogSoftmaxOp, ArgMaxOp>))
        group.required.include({0, group.histogram.extremes().high});
    }
  }
  size_t group = found->second;
  for (; parents[group] != group; group = parents[group])
    parents[group] = parents[parents[group]];
  return group;
}

Range loco::dictatedRange(Operation *op) {
  if (auto stating = dyn_cast<FakeQuantOp>(op)) {
    // It moves a range that lacks zero, and keeps its width.
    const Range written{stating.getMin(), stating.getMax()};
    return {written.low - written.clamp(0), written.high - written.clamp(0)};
  }
  if (isa<LogSoftmaxOp>(op))
    return {-16, 0};
  return {isa<TanhOp, L2NormalizationOp>(op) ? -1.0F : 0.0F, 1};
}

/// The part of a constant operand's `range` that the Sharing `op` can pass on.
static Range passedPart(Operation *op, Value operand, Range range) {
  if (isa<MaximumOp>(op))
    return {0, range.high};
  if (isa<MinimumOp>(op))
    return {range.low, 0};
  // A pad's fill may be minus infinity, for "below all else".
  constexpr float kHuge = 1e30F;
  const bool isFill = isa<PadOp, PadV2Op>(op) && operand != op->getOperand(0);
  return isFill && (range.low <= -kHuge || range.high >= kHuge) ? Range() : range;
}

/// Merges the groups of the op's operands and results. An operand whose range is dictated keeps it,
/// and is requantized, unless it is the only one. A constant is rounded for each reader anew.
void Ranges::share(Operation *op) {
  const auto inputs = llvm::filter_to_vector(op->getOperands(), isFloat32);
  const size_t target = groupOf(op->getResult(0));
  Operation *stating = stated.lookup(op->getResult(0));
  for (const Value value :
       llvm::concat<const Value>(inputs, llvm::to_vector_of<Value>(op->getResults()))) {
    if (value.getDefiningOp<ConstOp>()) {
      groups[target].required.include(passedPart(op, value, extremesOf(value)));
      continue;
    }
    const size_t source = groupOf(value);
    Group &from = groups[source], &to = groups[target];
    // The other readers of an operand must not see it clamped.
    if (source == target || (stating && from.dictator != stating))
      continue;
    if (!stating && from.dictator && inputs.size() > 1) {
      to.required.include(dictatedRange(from.dictator));
      continue;
    }
    to.required.include(from.required);
    to.isUnseen |= from.isUnseen;
    to.dictator = to.dictator ? to.dictator : from.dictator;
    to.relevant.include(from.relevant);
    to.histogram.merge(std::exchange(from.histogram, {}));
    parents[source] = target;
  }
}

Ranges::Ranges(GraphOp graph, const Plan &plan, const Statistics &statistics, bool search)
    : plan(plan), statistics(statistics), search(search) {
  for (Operation &op : llvm::reverse(*graph.getBody())) {
    for (const Value result : llvm::make_filter_range(op.getResults(), isFloat32)) {
      Range all;
      for (OpOperand &use : result.getUses())
        all.include(search ? relevantTo(use) : Range::all());
      relevant[result] = all.empty() ? Range::all() : all;
      stated[result] = statingOp(result);
    }
  }
  for (Operation &op : *graph.getBody()) {
    const auto step = plan.steps.find(&op);
    if (step != plan.steps.end() && step->second.role == Role::Sharing)
      share(&op);
    // Later the ops change, so all that can be asked for is looked at now.
    for (const Value result : llvm::make_filter_range(op.getResults(), isFloat32))
      if (!isa<ConstOp>(op) || llvm::none_of(result.getUsers(), [](Operation *user) {
            return weightedLayer(user).has_value();
          }))
        groupOf(result);
  }
}

void Ranges::coarsen(Value value, float scale) {
  Group &group = groups[groupOf(value)];
  if (!group.dictator)
    group.leastScale = std::max(group.leastScale, scale);
}

FailureOr<QuantType> Ranges::typeOf(Value value, Type storage) {
  Group &group = groups[groupOf(value)];
  if (group.dictator && !isa<FakeQuantOp>(group.dictator))
    return prescribedType(group.dictator, storage);
  Range range = group.dictator ? dictatedRange(group.dictator) : group.required;
  if (const Range seen = group.histogram.extremes(); !group.dictator && !seen.empty()) {
    const bool searches = search && bitWidth(dtypeOf(storage)) == 8;
    if (searches && !group.searched)
      group.searched = group.histogram.bestRange(group.relevant, UINT8_MAX);
    range.include(searches ? *group.searched : seen);
  }
  if (group.isUnseen && !group.dictator)
    return emitError(value.getLoc(),
                     "no FakeQuant gives the range of this tensor, so calibration needs --data");
  if (!range.empty() && !group.dictator)
    range = {group.relevant.clamp(range.low), group.relevant.clamp(range.high)};
  if (!range.empty() && !std::isfinite(range.high - range.low))
    return emitError(value.getLoc(), "the tensor takes values that are not finite; keep the layers "
                                     "that write and read it float, with --keep-float");
  return typeForRange(range, storage, group.leastScale);
}
