// A tensor has one scale, so its weak channels get few steps. Between two layers, a channel can be
// amplified in the first one's weights and damped in the second one's, and ReLU commutes with that.

#include "Plan.h"

#include "Weights.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Transforms/GraphBuilder.h"

using namespace loco;
using namespace loco::circle;

/// The layer that makes the input of `second`, if their channels can be rescaled exactly.
static std::optional<WeightedLayer> partnerOf(const WeightedLayer &second, const Plan &plan) {
  const Value between = second.input();
  const std::optional<WeightedLayer> first = weightedLayer(between.getDefiningOp());
  if (!first || !between.hasOneUse() || !plan.steps.contains(first->op) ||
      !plan.steps.contains(second.op))
    return std::nullopt;
  // Weights that several layers share would each need their own copy.
  if (!first->op->getOperand(WeightedLayer::kWeightsOperand).hasOneUse() ||
      !second.op->getOperand(WeightedLayer::kWeightsOperand).hasOneUse())
    return std::nullopt;
  const auto fused = first->op->getAttrOfType<StringAttr>("fused_activation_function");
  // The second layer's last axis has to be these very channels, with no groups or multiplier.
  return (fused == "NONE" || fused == "RELU") && second.weights.shape().back() == first->channels()
             ? first
             : std::nullopt;
}

/// The largest magnitude at each index of the first or the last axis.
static std::vector<float> peaksAlong(const Constant &weights, int64_t axis) {
  const Tensor rows = channelsFirst(weights, axis);
  std::vector<float> peaks(weights.shape()[axis]);
  const size_t length = rows.size() / peaks.size();
  for (auto [index, peak] : llvm::enumerate(peaks))
    peak = Range::of(rows.values<float>().slice(index * length, length)).peak();
  return peaks;
}

/// Gains that take `levels` part of the way, by `strength`, to their maximum. The limit guards
/// against a channel that was merely quiet in the samples.
static std::vector<float> gainsFor(ArrayRef<float> levels, float strength) {
  constexpr float kMostGain = 16;
  const float top = *llvm::max_element(levels);
  std::vector<float> gains;
  for (const float level : levels)
    gains.push_back(
        level > 0 && std::isfinite(top) ? std::min(std::pow(top / level, strength), kMostGain) : 1);
  return gains;
}

static void rescale(const WeightedLayer &first, const WeightedLayer &second,
                    ArrayRef<float> gains) {
  GraphBuilder builder(first.op->getContext());
  builder.moveTo(first.op);
  first.op->setOperand(WeightedLayer::kWeightsOperand,
                       builder.constant(first.weights.scaled(first.channelAxis, gains)));
  if (first.bias)
    first.setBias(builder.constant(first.bias.reshaped({first.channels()}).scaled(0, gains)));
  builder.moveTo(second.op);
  const auto inverse = llvm::map_to_vector(gains, [](float gain) { return 1 / gain; });
  second.op->setOperand(
      WeightedLayer::kWeightsOperand,
      builder.constant(second.weights.scaled(std::ssize(second.weights.shape()) - 1, inverse)));
}

LogicalResult loco::equalize(ModuleOp module, const Plan &plan, const Samples &samples,
                             const QuantizeOptions &options) {
  Block &body = *mainGraph(module).getBody();
  SmallVector<Operation *> seconds;
  for (Operation &op : body)
    if (const std::optional<WeightedLayer> layer = weightedLayer(&op);
        layer && partnerOf(*layer, plan))
      seconds.push_back(&op);
  // With one scale for all weights of a layer, it is those that need evening out.
  const bool byWeights = options.scheme == Scheme::UInt8;
  constexpr int64_t kSamplesForPeaks = 8;
  FailureOr<Statistics> statistics = Statistics();
  if (!seconds.empty() && !byWeights)
    statistics = calibrate(module, SampleRunner(samples, kSamplesForPeaks, options), "equalising");
  if (failed(statistics))
    return failure();

  for (Operation *op : seconds) {
    const WeightedLayer second = *weightedLayer(op), first = *partnerOf(second, plan);
    std::vector<float> levels = byWeights ? peaksAlong(first.weights, first.channelAxis)
                                          : (*statistics)[second.input()].channelPeaks;
    if (std::ssize(levels) != first.channels())
      continue;
    // A depthwise layer has a scale for each input channel, so damping one costs it nothing.
    const bool isFree = !byWeights && second.channelAxis != 0;
    if (!isFree)
      for (auto [level, reader] : llvm::zip_equal(
               levels, peaksAlong(second.weights, std::ssize(second.weights.shape()) - 1)))
        level = reader > 0 ? level / reader : 0;
    rescale(first, second, gainsFor(levels, isFree ? 0.75F : 0.5F));
  }
  eraseDeadOps(body);
  return success();
}
