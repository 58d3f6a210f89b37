#include "Weights.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Kernels/Layout.h"
#include "loco/Kernels/Quantization.h"

using namespace loco;
using namespace loco::circle;

void WeightedLayer::setBias(Value value) const {
  if (op->getNumOperands() > biasOperand)
    op->setOperand(biasOperand, value);
  else
    op->insertOperands(biasOperand, value);
}

std::optional<WeightedLayer> loco::weightedLayer(Operation *op) {
  auto connected = dyn_cast<FullyConnectedOp>(op);
  if (!isa<Conv2DOp, DepthwiseConv2DOp, TransposeConvOp>(op) &&
      (!connected || connected.getWeightsFormat() != WeightsFormat::Default))
    return std::nullopt;
  const bool isTransposed = isa<TransposeConvOp>(op);
  WeightedLayer layer{op,
                      isTransposed ? 2U : 0U,
                      isTransposed ? 3U : 2U,
                      Constant::of(op->getOperand(WeightedLayer::kWeightsOperand)),
                      {},
                      isa<DepthwiseConv2DOp>(op) ? 3 : 0};
  if (op->getNumOperands() > layer.biasOperand && isPresent(op->getOperand(layer.biasOperand))) {
    layer.bias = Constant::of(op->getOperand(layer.biasOperand));
    if (!layer.bias || layer.bias.dtype() != DType::F32)
      return std::nullopt;
  }
  if (!layer.weights || layer.weights.dtype() != DType::F32 || layer.weights.size() == 0)
    return std::nullopt;
  return layer;
}

/// The same elements as a matrix whose rows and columns have changed places.
static Tensor transposeMatrix(const Tensor &tensor, int64_t rows) {
  return kernels::transposed(tensor.reshaped({rows, tensor.size() / rows}), {1, 0});
}

Tensor loco::channelsFirst(const Constant &weights, int64_t channelAxis) {
  const Tensor values = weights.tensor();
  return channelAxis == 0 ? values : transposeMatrix(values, values.size() / values.dim(-1));
}

/// Runtimes refuse scales whose products underflow.
static constexpr float kLeastScale = 1e-9F;

QuantType loco::typeForRange(Range range, Type storage, float leastScale) {
  const auto [lowest, highest] = kernels::limitsOf(dtypeOf(storage));
  range.include({0, 0});
  leastScale = std::max(leastScale, kLeastScale);
  if (dtypeOf(storage) == DType::I16)
    return QuantType::get(storage, std::max(range.peak() / highest, leastScale), int64_t{0});
  const float scale =
      std::max<float>((double{range.high} - range.low) / (highest - lowest), leastScale);
  return QuantType::get(
      storage, scale,
      std::clamp<int64_t>(std::lround(lowest - (range.low / scale)), lowest, highest));
}

Tensor loco::asFloats(const Tensor &tensor) { return llvm::cantFail(kernels::dequantize(tensor)); }

bool loco::isFinite(const Tensor &tensor) {
  const auto isOdd = [](auto value) { return !std::isfinite(value); };
  if (tensor.dtype() == DType::F32) // Counting has no early exit, and so runs in vectors.
    return llvm::count_if(tensor.values<float>(), isOdd) == 0;
  return !isFloat(tensor.dtype()) || llvm::none_of(tensor.toDoubles(), isOdd);
}

Tensor loco::roundTo(QuantType type, const Tensor &values) {
  Tensor rounded = Tensor::allocate(values.type().clone(values.shape(), type));
  llvm::cantFail(kernels::quantize(values, rounded));
  return rounded;
}

/// Rounds to the nearest whole number within the limits, in a way that compiles to vector code.
static float roundWithin(float value, float lowest, float highest) {
  constexpr float kNoFraction = 3 << 22;
  return (std::min(std::max(value, lowest), highest) + kNoFraction) - kNoFraction;
}

/// With few levels, clipping the largest weights leaves less error than reaching them.
static float bestScale(ArrayRef<float> row, float widest, int highest) {
  float best = widest, least = INFINITY;
  for (int tenths = 10; tenths >= 5; --tenths) {
    const float scale = widest * tenths / 10;
    float error = 0;
    for (const float value : row) {
      const float difference = value - (scale * roundWithin(value / scale, -highest, highest));
      error += difference * difference;
    }
    if (error < least)
      std::tie(least, best) = std::pair(error, scale);
  }
  return best;
}

Tensor loco::quantizeWeights(const Constant &weights, int64_t channelAxis, DType storage,
                             ArrayRef<float> leastScales) {
  MLIRContext *context = weights.type().getContext();
  const Type stored = elementType(context, storage);
  const int highest = kernels::limitsOf(storage).highest;
  if (storage == DType::U8) {
    const Tensor values = weights.tensor();
    const float least = leastScales.empty() ? 0 : *llvm::max_element(leastScales);
    return roundTo(typeForRange(Range::of(values.values<float>()), stored, least), values);
  }

  const Tensor rows = channelsFirst(weights, channelAxis);
  const int64_t channels = weights.shape()[channelAxis], length = rows.size() / channels;
  Tensor rounded =
      Tensor::allocate(rows.type().clone(rows.shape(), elementType(context, DType::I8)));
  std::vector<float> scales(channels);
  for (auto [channel, scale] : llvm::enumerate(scales)) {
    const ArrayRef<float> row = rows.values<float>().slice(channel * length, length);
    scale = std::max({Range::of(row).peak() / highest, kLeastScale,
                      leastScales.empty() ? 0 : leastScales[channel]});
    if (storage == DType::I4)
      scale = bestScale(row, scale, highest);
    llvm::transform(row, rounded.mutableData<int8_t>() + (channel * length),
                    [=, by = scale](float value) {
                      return static_cast<int8_t>(roundWithin(value / by, -highest, highest));
                    });
  }
  if (channelAxis != 0)
    rounded = transposeMatrix(rounded, channels);
  const RankedTensorType type = weights.type().clone(
      weights.shape(), QuantType::get(stored, scales, std::vector<int64_t>(channels),
                                      static_cast<int32_t>(channelAxis)));
  return storage == DType::I8 ? rounded.withType(type) : Tensor::fromInts(type, rounded.toInts());
}
