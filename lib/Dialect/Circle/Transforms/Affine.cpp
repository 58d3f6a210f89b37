#include "Affine.h"

using namespace loco;
using namespace loco::circle;

//===----------------------------------------------------------------------===//
// Channelwise
//===----------------------------------------------------------------------===//

static std::optional<Channelwise> checked(Channelwise numbers) {
  if (!llvm::all_of(numbers.values, [](float value) { return std::isfinite(value); }))
    return std::nullopt;
  return llvm::all_equal(numbers.values) ? Channelwise::uniform(numbers.values.front())
                                         : std::move(numbers);
}

std::optional<Channelwise> Channelwise::of(Value constant, Value partner) {
  const Constant numbers = Constant::of(constant);
  if (!numbers || !isPlainF32(constant) || numbers.size() == 0 ||
      !broadcastsInto(constant, partner))
    return std::nullopt;
  if (const std::optional<double> value = uniformValue(constant))
    return checked(uniform(static_cast<float>(*value)));
  const auto *axis = llvm::find(numbers.shape(), numbers.size());
  if (axis == numbers.shape().end())
    return std::nullopt;
  return checked(
      {SmallVector<float, 1>(numbers.tensor().values<float>()), numbers.shape().end() - axis - 1});
}

float Channelwise::largestMagnitude() const {
  const auto [low, high] = std::ranges::minmax(values);
  return std::max(-low, high);
}

std::optional<Channelwise> Channelwise::combine(const Channelwise &other,
                                                function_ref<float(float, float)> function) const {
  if (!isUniform() && !other.isUniform() &&
      (trailing != other.trailing || values.size() != other.values.size()))
    return std::nullopt;
  Channelwise result = isUniform() ? other : *this;
  for (auto [index, value] : llvm::enumerate(result.values))
    value = function((*this)[index], other[index]);
  return checked(std::move(result));
}

std::optional<Channelwise> Channelwise::times(const Channelwise &other) const {
  return combine(other, [](float a, float b) {
    return a == 0 || b == 0 || std::isnormal(a * b) ? a * b : std::nanf("");
  });
}

std::optional<Channelwise> Channelwise::plus(const Channelwise &other) const {
  return combine(other, std::plus());
}

Constant Channelwise::asConstant(MLIRContext *context) const {
  Shape dims;
  if (!isUniform()) {
    dims.assign(trailing + 1, 1);
    dims.front() = std::ssize(values);
  }
  return Constant::from(
      Tensor::from<float>(RankedTensorType::get(dims, Float32Type::get(context)), values));
}

//===----------------------------------------------------------------------===//
// Affine
//===----------------------------------------------------------------------===//

std::optional<Affine> Affine::of(Operation *op) {
  if (!isa_and_present<MulOp, AddOp, SubOp, DivOp, NegOp>(op) || !isPlainF32(op->getResult(0)))
    return std::nullopt;
  const Channelwise one = Channelwise::uniform(1), minusOne = Channelwise::uniform(-1);
  const bool constantIsLast = isa<NegOp>(op) || op->getOperand(1).getDefiningOp<ConstOp>();
  const Value input = op->getOperand(constantIsLast ? 0 : 1);
  if (!isPlainF32(input) || !isRanked(input))
    return std::nullopt;
  if (isa<NegOp>(op))
    return Affine{input, minusOne};
  std::optional<Channelwise> numbers = Channelwise::of(op->getOperand(constantIsLast), input);
  if (numbers && isa<SubOp>(op) && constantIsLast)
    numbers = numbers->combine(minusOne, std::multiplies());
  if (numbers && isa<DivOp>(op))
    numbers = constantIsLast ? one.combine(*numbers, std::divides()) : std::nullopt;
  if (!numbers)
    return std::nullopt;
  if (isa<MulOp, DivOp>(op))
    return Affine{input, std::move(*numbers)};
  return Affine{input, isa<SubOp>(op) && !constantIsLast ? minusOne : one, std::move(*numbers)};
}

std::optional<Affine> Affine::after(const Affine &inner) const {
  std::optional<Channelwise> product = inner.scale.times(scale);
  const std::optional<Channelwise> scaled = inner.shift.times(scale);
  std::optional<Channelwise> sum = scaled ? scaled->plus(shift) : std::nullopt;
  if (!product || !sum)
    return std::nullopt;
  if (product->isUniform() && isClose(product->values.front(), 1))
    product = Channelwise::uniform(1);
  return Affine{inner.input, std::move(*product), std::move(*sum)};
}

//===----------------------------------------------------------------------===//
// Linear
//===----------------------------------------------------------------------===//

std::optional<Linear> Linear::of(Operation *op) {
  if (!isa_and_present<Conv2DOp, DepthwiseConv2DOp, FullyConnectedOp, TransposeConvOp, Conv3DOp,
                       InstanceNormOp, RmsNormOp>(op))
    return std::nullopt;
  Linear linear;
  linear.op = op;
  linear.channels = lastDim(op->getResult(0));
  auto dense = dyn_cast<FullyConnectedOp>(op);
  if (!isKnown(linear.channels) || linear.channels == 0 || !isPlainF32(op->getResult(0)) ||
      !isPlainF32(linear.input().get()) ||
      // Only images are known to have the channels of an instance norm last.
      (isa<InstanceNormOp>(op) && !hasRank(op->getResult(0), 4)) ||
      (dense && dense.getWeightsFormat() != WeightsFormat::Default))
    return std::nullopt;
  return linear;
}

Value Linear::bias() const {
  const Value operand = biasIndex() < op->getNumOperands() ? op->getOperand(biasIndex()) : Value();
  return isPresent(operand) ? operand : Value();
}

bool Linear::canScaleWeights(const Channelwise &scale) const {
  // Weights that others share would be written twice.
  constexpr int64_t kMostCopiedElements = 256;
  // Within these bounds no weight of a sane magnitude overflows or vanishes.
  constexpr float kLargestFactor = 1e18F;
  const Constant numbers = weights();
  return numbers && isPlainF32(op->getOperand(1)) && numbers.size() != 0 &&
         (op->getOperand(1).hasOneUse() || numbers.size() <= kMostCopiedElements) &&
         llvm::all_of(scale.values, [](float factor) {
           return factor == 0 ||
                  (std::abs(factor) < kLargestFactor && std::abs(factor) > 1 / kLargestFactor);
         });
}

bool Linear::canChangeBias() const {
  if (isa<RmsNormOp>(op))
    return false;
  // Weights that are not stored as f32 get no new bias: XNNPACK needs the two stored alike.
  if (!bias())
    return isPlainF32(op->getOperand(1)) && !op->getOperand(1).getDefiningOp<DequantizeOp>();
  return Constant::of(bias()) && isPlainF32(bias()) && estimatedElements(bias()) == channels;
}

void Linear::changeBias(const Channelwise &scale, const Channelwise &shift,
                        Rewriter &rewriter) const {
  Tensor result = Tensor::zeros(RankedTensorType::get({channels}, rewriter.getF32Type()));
  if (bias())
    llvm::copy(Constant::of(bias()).tensor().values<float>(), result.mutableData<float>());
  for (auto [channel, value] : llvm::enumerate(result.mutableValues<float>()))
    value = (value * scale[channel]) + shift[channel];
  rewriter.setConstant(op, biasIndex(), Constant::from(result));
}

static int64_t outputAxisOf(Operation *op, const Constant &weights) {
  return isa<Conv2DOp, FullyConnectedOp, TransposeConvOp>(op) ? 0 : std::ssize(weights.shape()) - 1;
}

bool Linear::takesAfter(const Affine &affine) const {
  if (!affine.isOnLastAxis() || ((affine.shifts() || bias()) && !canChangeBias()))
    return false;
  return !affine.scales() || (canScaleWeights(affine.scale) && !weights().shape().empty() &&
                              weights().shape()[outputAxisOf(op, weights())] == channels);
}

void Linear::absorbAfter(const Affine &affine, Rewriter &rewriter) const {
  if (affine.scales())
    rewriter.setConstant(op, 1, weights().scaled(outputAxisOf(op, weights()), affine.scale.values));
  if (affine.shifts() || (bias() && uniformValue(bias()) != 0.0))
    changeBias(affine.scale, affine.shift, rewriter);
}

/// Padding is not shifted with the input, so no bias makes up for a shift.
bool Linear::readsPadding() const {
  return llvm::TypeSwitch<Operation *, bool>(op)
      .Case<Conv2DOp, DepthwiseConv2DOp>([&](auto conv) {
        return conv.getPadding() == Padding::Same &&
               (weights().shape()[1] != 1 || weights().shape()[2] != 1);
      })
      .Default(!isa<FullyConnectedOp>(op));
}

bool Linear::takesBefore(const Affine &affine) const {
  if (!isa<Conv2DOp, DepthwiseConv2DOp, FullyConnectedOp, TransposeConvOp>(op) ||
      !affine.isOnLastAxis() || !weights() || !isPlainF32(op->getOperand(1)) ||
      weights().size() == 0)
    return false;
  // Not so for a grouped convolution, or a layer that regroups its input.
  const bool meetsEachChannel =
      isa<DepthwiseConv2DOp>(op) || weights().shape().back() == lastDim(input().get());
  if (!meetsEachChannel && !(affine.scale.isUniform() && affine.shift.isUniform()))
    return false;
  return (!affine.scales() || canScaleWeights(affine.scale)) &&
         (!affine.shifts() || (canChangeBias() && !readsPadding()));
}

/// Calls `visit` with each row of `length` elements of `weights`, which stream through the cache.
static void forEachRow(const Constant &weights, int64_t length,
                       function_ref<void(int64_t, ArrayRef<float>)> visit) {
  const ConstantStream stream(weights);
  SmallVector<char, 0> buffer;
  SmallVector<float, 0> row(length);
  const size_t rowBytes = length * sizeof(float);
  size_t filled = 0;
  for (int64_t piece = 0, index = 0; piece < stream.pieceCount(); ++piece) {
    for (ArrayRef<char> bytes = stream.read(piece, buffer).bytes; !bytes.empty();) {
      const size_t count = std::min(bytes.size(), rowBytes - filled);
      std::memcpy(reinterpret_cast<char *>(row.data()) + filled, bytes.data(), count);
      bytes = bytes.drop_front(count);
      if (filled = (filled + count) % rowBytes; filled == 0)
        visit(index++, row);
    }
  }
}

/// What weights of [out, ..., in] make of an input that is `shift` everywhere.
static Channelwise responseTo(const Constant &weights, const Channelwise &shift) {
  const int64_t outputs = weights.shape().front(), inputs = weights.shape().back();
  Channelwise response{SmallVector<float, 1>(outputs, 0)};
  float *const sums = response.values.data();
  // Weights from TensorFlow lie with the outputs last, and are read fastest in that order.
  if (auto view = dyn_cast<ViewAttr>(weights.attr()); view && view.getStrides()[0] == 1) {
    auto outputsLast = llvm::to_vector(llvm::seq<int64_t>(1, std::ssize(weights.shape())));
    outputsLast.push_back(0);
    forEachRow(weights.transposed(outputsLast), outputs, [&](int64_t index, ArrayRef<float> row) {
      std::transform(
          row.begin(), row.end(), sums, sums,
          [by = shift[index % inputs]](float weight, float sum) { return sum + (weight * by); });
    });
    return response;
  }
  SmallVector<float, 1> each = shift.values;
  each.resize(inputs, each.front());
  const int64_t rowsPerOutput = weights.size() / outputs / inputs;
  forEachRow(weights, inputs, [&](int64_t index, ArrayRef<float> row) {
    sums[index / rowsPerOutput] +=
        std::transform_reduce(row.begin(), row.end(), each.begin(), 0.0F);
  });
  return response;
}

/// `numbers` for each input channel, as numbers for each of `outputs` channels made from those.
static Channelwise spread(const Channelwise &numbers, int64_t outputs) {
  Channelwise result;
  for (const float value : numbers.values)
    result.values.append(numbers.isUniform() ? 1 : outputs / std::ssize(numbers.values), value);
  return result;
}

void Linear::absorbBefore(const Affine &affine, Rewriter &rewriter) const {
  const bool isDepthwise = isa<DepthwiseConv2DOp>(op);
  if (affine.shifts() && isDepthwise) {
    const Channelwise shift = spread(affine.shift, channels);
    Channelwise response{SmallVector<float, 1>(channels, 0)};
    forEachRow(weights(), channels, [&](int64_t, ArrayRef<float> row) {
      for (auto [channel, weight] : llvm::enumerate(row))
        response.values[channel] += weight * shift[channel];
    });
    changeBias(Channelwise::uniform(1), response, rewriter);
  } else if (affine.shifts()) {
    changeBias(Channelwise::uniform(1), responseTo(weights(), affine.shift), rewriter);
  }
  if (affine.scales()) {
    const Channelwise scale = isDepthwise ? spread(affine.scale, channels) : affine.scale;
    rewriter.setConstant(op, 1, weights().scaled(std::ssize(weights().shape()) - 1, scale.values));
  }
}
