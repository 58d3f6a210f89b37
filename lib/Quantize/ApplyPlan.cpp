// Retyping the planned ops in place, with conversions where types meet.

#include "Plan.h"

#include "Weights.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Shape/Window.h"
#include "loco/Support/Names.h"
#include "loco/Transforms/GraphBuilder.h"

using namespace loco;
using namespace loco::circle;

namespace {

class Applier {
public:
  Applier(GraphOp graph, const Plan &plan, const Statistics &statistics,
          const QuantizeOptions &options)
      : plan(plan), statistics(statistics), options(options),
        ranges(graph, plan, statistics, options.searchRanges), builder(graph.getContext()) {}

  LogicalResult apply(Operation *op);

private:
  /// Whether `value` was a float before the plan was applied.
  bool isPlanned(Value value) const { return isFloat32(value) || retyped.contains(value); }
  void retype(Value value, QuantType type);
  Value convert(Value value, Type element);
  FailureOr<Value> quantized(Value value, Type storage);
  Value roundedWeights(const WeightedLayer &layer, DType storage, ArrayRef<float> leastScales);
  void applyStatement(Operation *op, QuantType type);
  void quantizeWeighted(const WeightedLayer &layer, Value floatInput);
  LogicalResult applyStep(Operation *op, Plan::Step step);
  LogicalResult applyToPort(Operation *port);

  const Plan &plan;
  const Statistics &statistics;
  const QuantizeOptions &options;
  Ranges ranges;
  GraphBuilder builder;
  DenseSet<Value> retyped;
  DenseMap<std::pair<Value, Type>, Value> converted;
  /// By the float weights, their channel axis and their storage type.
  DenseMap<std::tuple<Value, int64_t, DType>, Value> sharedWeights;
  /// For a value that has replaced a `fake_quant`, the result that calibration saw.
  DenseMap<Value, Value> replaced;
};

} // namespace

void Applier::retype(Value value, QuantType type) {
  value.setType(withElement(cast<TensorType>(value.getType()), type));
  retyped.insert(value);
}

Value Applier::convert(Value value, Type element) {
  const auto type = cast<TensorType>(value.getType());
  if (type.getElementType() == element || (isFloat32(value) && element.isF32()))
    return value;
  Value &result = converted[{value, element}];
  if (result)
    return result;
  const Type wanted = withElement(type, element);
  const Location loc = stepLoc(value.getLoc());
  if (element.isF32())
    return result = DequantizeOp::create(builder, loc, wanted, value);
  if (const Constant constant = Constant::of(value))
    return result = builder.constant(roundTo(cast<QuantType>(element), constant.tensor()));
  return result = QuantizeOp::create(builder, loc, wanted, value);
}

/// `value` with any scale.
FailureOr<Value> Applier::quantized(Value value, Type storage) {
  if (storageType(value.getType()) == storage)
    return value;
  const FailureOr<QuantType> type = ranges.typeOf(value, storage);
  if (failed(type))
    return failure();
  return convert(value, *type);
}

/// For each tap of a window, the share of the output's positions at which it lies inside the input.
template <typename ConvOp>
static std::vector<double> tapCoverage(ConvOp op, ArrayRef<int64_t> input,
                                       ArrayRef<int64_t> filter) {
  auto along = [&](int axis, int64_t stride, int64_t dilation) {
    std::vector<double> shares(filter[axis], 1);
    const int64_t outputs = llvm::divideCeil(input[axis], stride);
    const int64_t front = shape::samePadding(input[axis], filter[axis], stride, dilation).first;
    for (int64_t tap = 0; tap < filter[axis] && op.getPadding() == Padding::Same; ++tap)
      shares[tap] = llvm::count_if(llvm::seq(outputs),
                                   [&](int64_t output) {
                                     const int64_t at =
                                         (output * stride) + (tap * dilation) - front;
                                     return at >= 0 && at < input[axis];
                                   }) /
                    static_cast<double>(outputs);
    return shares;
  };
  std::vector<double> coverage;
  const std::vector<double> columns = along(2, op.getStrideW(), op.getDilationWFactor());
  for (const double row : along(1, op.getStrideH(), op.getDilationHFactor()))
    for (const double column : columns)
      coverage.push_back(row * column);
  return coverage;
}

static std::vector<double> coverageOf(const WeightedLayer &layer, ArrayRef<int64_t> input) {
  const ArrayRef<int64_t> filter = layer.weights.shape();
  if (auto conv = dyn_cast<Conv2DOp>(layer.op))
    return tapCoverage(conv, input, filter);
  if (auto conv = dyn_cast<DepthwiseConv2DOp>(layer.op))
    return tapCoverage(conv, input, filter);
  if (auto conv = dyn_cast<TransposeConvOp>(layer.op))
    return std::vector<double>(filter[1] * filter[2], 1.0 / conv.getStrideH() / conv.getStrideW());
  return {1};
}

/// Takes from `bias` what rounding the weights adds to each channel on average.
static void correctBias(const WeightedLayer &layer, const Tensor &rounded,
                        const TensorStatistics &input, MutableArrayRef<double> bias) {
  const int64_t inputs = layer.inputsPerChannel(), channels = layer.channels();
  const int64_t groups = std::ssize(input.channelSums) / inputs;
  if (input.rows == 0 || groups * inputs != std::ssize(input.channelSums) ||
      (isa<FullyConnectedOp>(layer.op) && groups != 1))
    return;
  const std::vector<double> coverage = coverageOf(layer, input.shape);
  const Tensor before = layer.weights.tensor(), after = asFloats(rounded);
  const int64_t taps = std::ssize(coverage);
  for (int64_t channel = 0; channel < channels; ++channel) {
    const double *sums = input.channelSums.data() + (channel / (channels / groups) * inputs);
    for (int64_t tap = 0; tap < taps; ++tap) {
      const int64_t first =
          layer.channelAxis == 0 ? ((channel * taps) + tap) * inputs : (tap * channels) + channel;
      double shift = 0;
      for (int64_t i = 0; i < inputs; ++i)
        shift += (after.data<float>()[first + i] - before.data<float>()[first + i]) * sums[i];
      if (const double mean = shift * coverage[tap] / input.rows; std::isfinite(mean))
        bias[channel] -= mean;
    }
  }
}

/// Layers that share their weights go on doing so, unless a bias asks for a coarser scale.
Value Applier::roundedWeights(const WeightedLayer &layer, DType storage,
                              ArrayRef<float> leastScales) {
  const auto isAboveLeast = [&](Value weights) {
    const ArrayRef<float> scales = quantizationOf(weights.getType()).getScales();
    return llvm::all_of(llvm::seq(leastScales.size()), [&](size_t channel) {
      return scales[channel % scales.size()] > leastScales[channel];
    });
  };
  Value &shared = sharedWeights[{layer.op->getOperand(WeightedLayer::kWeightsOperand),
                                 layer.channelAxis, storage}];
  if (shared && isAboveLeast(shared))
    return shared;
  const Value own =
      builder.constant(quantizeWeights(layer.weights, layer.channelAxis, storage, leastScales));
  if (isAboveLeast(own))
    shared = own;
  return own;
}

void Applier::quantizeWeighted(const WeightedLayer &layer, Value floatInput) {
  const QuantType input = quantizationOf(layer.input().getType());
  const double inputScale = input.getScales().front();
  const bool isWide = dtypeOf(input) == DType::I16;
  SmallVector<double> bias =
      layer.bias ? layer.bias.tensor().toDoubles() : SmallVector<double>(layer.channels());
  // The bias has the product of both scales, and has to leave room in its accumulator.
  const double room = std::exp2(isWide ? 40 : 30);
  const Value weights = roundedWeights(layer, dtypeOf(input) == DType::U8 ? DType::U8 : DType::I8,
                                       llvm::map_to_vector(bias, [&](double each) -> float {
                                         return std::abs(each) / inputScale / room;
                                       }));
  if (const auto seen = statistics.find(replaced.lookup_or(floatInput, floatInput));
      options.correctBiases && seen != statistics.end())
    correctBias(layer, Constant::of(weights).tensor(), seen->second, bias);

  const auto scales = llvm::map_to_vector(quantizationOf(weights.getType()).getScales(),
                                          [&](float scale) -> float { return scale * inputScale; });
  for (auto [channel, each] : llvm::enumerate(bias))
    each = std::clamp(std::round(each / scales[channel % scales.size()]), 1 - (2 * room),
                      (2 * room) - 1);
  const Type stored = builder.getIntegerType(isWide ? 64 : 32);
  const auto type = RankedTensorType::get(
      {layer.channels()}, QuantType::get(stored, scales, SmallVector<int64_t>(scales.size())));
  layer.op->setOperand(WeightedLayer::kWeightsOperand, weights);
  layer.setBias(builder.constant(Tensor::fromDoubles(type, bias)));
}

/// Replaces a `fake_quant` with its operand in `type`.
void Applier::applyStatement(Operation *op, QuantType type) {
  Value stated = convert(op->getOperand(0), type);
  // 16 bits lie evenly about zero, and so do not clamp at the nearer end of a lopsided range.
  constexpr float kNearlyEven = 0.99F;
  if (const Range range = dictatedRange(op);
      dtypeOf(type) == DType::I16 &&
      std::min(-range.low, range.high) < kNearlyEven * range.peak()) {
    const bool isLowNearer = -range.low < range.high;
    const Value end = convert(
        builder.filled(isLowNearer ? range.low : range.high, builder.getF32Type(), {}), type);
    const Type result = stated.getType();
    stated = isLowNearer ? Value(MaximumOp::create(builder, result, stated, end))
                         : Value(MinimumOp::create(builder, result, stated, end));
  }
  retyped.insert(stated);
  replaced[stated] = op->getResult(0);
  ranges.alias(stated, op->getResult(0));
  op->getResult(0).replaceAllUsesWith(stated);
}

/// The finest scale that runtimes take for the result of `op`, whose operands are quantized. A
/// result that the samples leave at zero would else get a finer one.
static float leastResultScale(Operation *op, const std::optional<WeightedLayer> &layer) {
  const auto scaleOf = [&](unsigned operand) {
    return *llvm::max_element(quantizationOf(op->getOperand(operand).getType()).getScales());
  };
  if (layer)
    return scaleOf(layer->inputOperand) * scaleOf(WeightedLayer::kWeightsOperand) / 128;
  if (isa<AddOp, SubOp>(op))
    return std::max(scaleOf(0), scaleOf(1)) /
           (dtypeOf(op->getOperand(0).getType()) == DType::I16 ? 0x1p13F : 0x1p18F);
  return isa<HardSwishOp>(op) ? scaleOf(0) / 64 : 0;
}

LogicalResult Applier::applyStep(Operation *op, Plan::Step step) {
  std::optional<QuantType> result;
  if (step.role != Role::Reading) {
    const FailureOr<QuantType> type = ranges.typeOf(op->getResult(0), step.storage);
    if (failed(type))
      return failure();
    result = *type;
  }
  if (step.role == Role::Stating) {
    applyStatement(op, *result);
    return success();
  }
  const std::optional<WeightedLayer> layer = weightedLayer(op);
  const Value floatInput = layer ? layer->input() : nullptr;
  for (OpOperand &operand : op->getOpOperands()) {
    if (!isPlanned(operand.get()) || (layer && operand.getOperandNumber() != layer->inputOperand) ||
        (step.role == Role::Reading && retyped.contains(operand.get()) &&
         !isa<ArgMaxOp, ArgMinOp>(op)))
      continue;
    const FailureOr<Value> value = step.role == Role::Sharing
                                       ? convert(operand.get(), *result)
                                       : quantized(operand.get(), step.storage);
    if (failed(value))
      return failure();
    operand.set(*value);
  }
  if (layer)
    quantizeWeighted(*layer, floatInput);
  if (const float least = leastResultScale(op, layer); least > 0) {
    ranges.coarsen(op->getResult(0), least);
    result = ranges.typeOf(op->getResult(0), step.storage);
  }
  for (const Value value : llvm::make_filter_range(op->getResults(), isFloat32))
    retype(value, *result);
  // Otherwise 16-bit sums need scales that are powers of two.
  if (isa<AddOp, SubOp>(op) && dtypeOf(step.storage) == DType::I16)
    op->setAttr("pot_scale_int16", builder.getBoolAttr(false));
  // What a file said of the float op no longer holds.
  op->setDiscardableAttrs(ArrayRef<NamedAttribute>());
  return success();
}

LogicalResult Applier::applyToPort(Operation *port) {
  const Type storage = elementType(port->getContext(), storageOf(options.scheme));
  if (auto push = dyn_cast<PushOp>(port)) {
    const FailureOr<Value> value = quantized(push.getInput(), storage);
    if (succeeded(value))
      push.getInputMutable().assign(*value);
    return value;
  }
  const FailureOr<QuantType> type = ranges.typeOf(port->getResult(0), storage);
  if (succeeded(type))
    retype(port->getResult(0), *type);
  cast<PullOp>(port).removeInitialAttr();
  return type;
}

LogicalResult Applier::apply(Operation *op) {
  builder.moveTo(op);
  if (const auto step = plan.steps.find(op); step != plan.steps.end())
    return applyStep(op, step->second);
  if (options.integerPorts && isa<PullOp, PushOp>(op) &&
      isPlanned(isa<PullOp>(op) ? op->getResult(0) : op->getOperand(0)))
    return applyToPort(op);
  for (OpOperand &operand : op->getOpOperands()) {
    const Value value = operand.get();
    if (!retyped.contains(value))
      continue;
    operand.set(convert(value, builder.getF32Type()));
    // The output's name goes to the floats.
    if (auto push = dyn_cast<PushOp>(op); push && tensorName(value) == portName(push))
      setTensorName(value, portName(push) + "/quantized");
  }
  return success();
}

LogicalResult loco::applyPlan(GraphOp graph, const Plan &plan, const Statistics &statistics,
                              const QuantizeOptions &options) {
  for (PushOp push : graph.getOps<PushOp>())
    push->setLoc(namedLoc(graph.getContext(), portName(push)));
  Applier applier(graph, plan, statistics, options);
  return success(
      llvm::all_of(*graph.getBody(), [&](Operation &op) { return succeeded(applier.apply(&op)); }));
}
