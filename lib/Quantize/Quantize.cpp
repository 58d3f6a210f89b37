// The steps of each scheme, in order.

#include "loco/Quantize/Quantize.h"

#include "Noise.h"
#include "Plan.h"
#include "Weights.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Interfaces/Evaluate.h"
#include "loco/Report/Statistics.h"
#include "loco/Support/Names.h"
#include "loco/Transforms/GraphBuilder.h"

using namespace loco;
using namespace loco::circle;

/// Turns half-precision and quantized weights back into the floats that are to be quantized.
static void expandWeights(ModuleOp module) {
  GraphBuilder builder(module.getContext());
  module.walk([&](DequantizeOp op) {
    const Constant stored = Constant::of(op.getInput());
    if (!stored)
      return;
    const auto floats = EvaluateInterface::of(op)->evaluate(op, stored.tensor(), std::nullopt);
    builder.moveTo(op);
    if (succeeded(floats))
      builder.replace(op, builder.constant(floats->front()));
  });
  for (GraphOp graph : module.getOps<GraphOp>())
    eraseDeadOps(*graph.getBody());
}

/// squared_difference(a, b) -> d * d, where d = a - b is computed anyway, as in a layer norm.
/// XNNPACK has no 8-bit squared difference, and TFLite's own is slow.
static void reuseDifferences(ModuleOp module) {
  DenseMap<std::pair<Value, Value>, SubOp> differences;
  module.walk([&](SubOp op) {
    if (op.getFusedActivationFunction() == Activation::None && isFloat32(op))
      differences.try_emplace({op.getLhs(), op.getRhs()}, op);
  });
  DenseSet<Operation *> placed;
  GraphBuilder builder(module.getContext());
  for (GraphOp graph : module.getOps<GraphOp>()) {
    for (Operation *op : llvm::to_vector(llvm::make_pointer_range(*graph.getBody()))) {
      placed.insert(op);
      auto squared = dyn_cast<SquaredDifferenceOp>(op);
      SubOp difference =
          squared ? differences.lookup({squared.getLhs(), squared.getRhs()}) : nullptr;
      if (!difference)
        continue;
      if (placed.insert(difference).second)
        difference->moveBefore(op);
      builder.moveTo(op);
      builder.replace(op, builder.add<MulOp>(difference, difference));
    }
  }
}

static LogicalResult checkWeightsAreFinite(ModuleOp module) {
  const WalkResult walked = module.walk([](Operation *op) -> WalkResult {
    if (const std::optional<WeightedLayer> layer = weightedLayer(op))
      for (const Constant &constant : {layer->weights, layer->bias})
        if (constant && !isFinite(constant.tensor()))
          return op->emitError("the weights are not all finite");
    return WalkResult::advance();
  });
  return failure(walked.wasInterrupted());
}

/// Whether `constant` is worth storing in half precision, and fits it. A bias goes with its
/// weights.
static bool suitsHalves(const Constant &constant, bool isBias = false) {
  // Below this size, the operator that expands a constant takes more room than is saved.
  constexpr int64_t kFewestHalves = 128;
  constexpr float kLargestHalf = 65504, kLeastNormalHalf = 0x1p-14F;
  const float peak = Range::of(constant.tensor().values<float>()).peak();
  return peak <= kLargestHalf &&
         (isBias || (constant.size() >= kFewestHalves && (peak == 0 || peak >= kLeastNormalHalf)));
}

/// The small form of the constant that `use` of `layer`, if it is one, reads; or null.
static Tensor shrink(OpOperand &use, const Constant &constant,
                     const std::optional<WeightedLayer> &layer, Scheme scheme) {
  // Integers also need their scales, so they pay only from this size on.
  constexpr int64_t kFewestIntegers = 1024;
  Operation *op = use.getOwner();
  if (scheme == Scheme::WeightsFloat16) {
    // XNNPACK needs the weights and the bias of a layer to be stored alike.
    if (layer ? !suitsHalves(layer->weights) ||
                    (layer->bias && !suitsHalves(layer->bias, /*isBias=*/true))
              : !suitsHalves(constant))
      return {};
    Tensor halves = Tensor::allocate(
        constant.type().clone(constant.shape(), Float16Type::get(op->getContext())));
    llvm::copy(constant.tensor().values<float>(), halves.mutableData<_Float16>());
    return halves;
  }
  const bool isTable =
      isa<GatherOp, EmbeddingLookupOp, BatchMatMulOp, LstmOp, UnidirectionalSequenceLstmOp>(op) &&
      constant.shape().size() >= 2;
  if (constant.size() < kFewestIntegers ||
      !(layer ? use.getOperandNumber() == WeightedLayer::kWeightsOperand : isTable))
    return {};
  if (const Range range = Range::of(constant.tensor().values<float>());
      !std::isfinite(range.high - range.low))
    return {};
  return quantizeWeights(constant, layer ? layer->channelAxis : 0,
                         scheme == Scheme::WeightsInt4 ? DType::I4 : DType::I8);
}

/// Stores weights small, behind a `dequantize`. Gives the noise in each.
static FailureOr<std::vector<LayerNoise>> shrinkWeights(ModuleOp module,
                                                        const QuantizeOptions &options) {
  const auto kept = findLayers(module, options.keepFloat, "--keep-float");
  if (failed(kept))
    return failure();
  GraphBuilder builder(module.getContext());
  DenseMap<Value, Value> expanded;
  std::vector<LayerNoise> noise;
  module.walk([&](BuiltinOpInterface op) {
    const std::optional<WeightedLayer> layer = weightedLayer(op);
    for (OpOperand &use : op->getOpOperands()) {
      const Constant constant = Constant::of(use.get());
      if (!constant || constant.dtype() != DType::F32 || kept->contains(op))
        continue;
      const Tensor small = shrink(use, constant, layer, options.scheme);
      if (!small)
        continue;
      Value &floats = expanded[use.get()];
      if (!floats) {
        builder.moveTo(op);
        floats = DequantizeOp::create(builder, constant.type(), builder.constant(small));
        Energies energies;
        if (options.measure)
          energies.add(constant.tensor(), small);
        noise.push_back({nodeName(op->getLoc()).str(), operatorLabel(op),
                         describe(storageType(small.type())), energies.decibels(), std::nullopt});
      }
      use.set(floats);
    }
  });
  if (noise.empty())
    return module.emitError("the model has no float weights that are large enough to quantize");
  return noise;
}

FailureOr<QuantizeResult> loco::quantize(ModuleOp module, const Samples *samples,
                                         const QuantizeOptions &options) {
  expandWeights(module);
  if (failed(checkWeightsAreFinite(module)))
    return failure();
  FailureOr<Plan> plan = Plan();
  FailureOr<Statistics> statistics = Statistics();
  if (!isWeightsOnly(options.scheme)) {
    reuseDifferences(module);
    plan = makePlan(module, options);
    const bool equalizes = samples && options.equalize && options.scheme != Scheme::Int16;
    if (failed(plan) || (equalizes && failed(equalize(module, *plan, *samples, options))))
      return failure();
    if (samples)
      statistics =
          calibrate(module, SampleRunner(*samples, samples->size(), options), "calibrating");
    if (failed(statistics))
      return failure();
  }

  IRMapping originals;
  const OwningOpRef<ModuleOp> original =
      options.measure && samples ? cast<ModuleOp>(module->clone(originals)) : nullptr;
  QuantizeResult result;
  for (Operation *op : plan->lacking)
    result.floatLayers.emplace_back(operatorLabel(op), nodeName(op->getLoc()));
  FailureOr<std::vector<LayerNoise>> noise = std::vector<LayerNoise>();
  if (isWeightsOnly(options.scheme))
    noise = shrinkWeights(module, options);
  else if (failed(applyPlan(mainGraph(module), *plan, *statistics, options)))
    return failure();
  for (GraphOp graph : module.getOps<GraphOp>())
    eraseDeadOps(*graph.getBody());

  if (original && succeeded(noise))
    noise = measureNoise(module, *original, originals,
                         SampleRunner(*samples, samples->size(), options));
  if (failed(noise))
    return failure();
  if (options.measure)
    result.noise = std::move(*noise);
  llvm::stable_sort(result.noise,
                    [](const LayerNoise &a, const LayerNoise &b) { return a.snr < b.snr; });
  return result;
}
