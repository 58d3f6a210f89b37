#include "loco/Kernels/Quantization.h"

#include "FixedPoint.h"
#include "Simd.h"

#include <cmath>

using namespace loco;
using namespace loco::kernels;

Limits kernels::limitsOf(DType dtype) {
  const int bits = bitWidth(dtype);
  if (isUnsigned(dtype))
    return {0, static_cast<int32_t>(llvm::maxUIntN(bits))};
  return {static_cast<int32_t>(llvm::minIntN(bits)), static_cast<int32_t>(llvm::maxIntN(bits))};
}

static int64_t zeroPointAt(QuantType quant, size_t index) {
  const ArrayRef<int64_t> zeros = quant.getZeroPoints();
  return zeros.empty() ? 0 : zeros[std::min(index, zeros.size() - 1)];
}

Grid::Grid(Type type)
    : scale(quantizationOf(type).getScales().front()),
      zero(static_cast<int32_t>(zeroPointAt(quantizationOf(type), 0))),
      limits(limitsOf(dtypeOf(type))) {}

int32_t Grid::afterSteps(double steps) const {
  // In this order a NaN becomes the lowest number.
  const double within = std::min(0x1p32, std::max(-0x1p32, steps));
  return limits.clamp(static_cast<int64_t>(within + std::copysign(0.5, within)) + zero);
}

Error kernels::checkGrids(ArrayRef<Type> types) {
  for (const Type type : types) {
    const QuantType quant = quantizationOf(type);
    if (!quant || quant.getScales().size() != 1 ||
        (!isNarrow(dtypeOf(type)) && dtypeOf(type) != DType::I32))
      return unsupported();
    const Grid grid(type);
    if (!std::isfinite(grid.scale) || grid.scale <= 0)
      return invalid("the scale of " + describe(type) + " is not a positive number");
    if (grid.limits.clamp(zeroPointAt(quant, 0)) != zeroPointAt(quant, 0))
      return invalid("the zero point of " + describe(type) + " is out of range");
  }
  return ok();
}

Multiplier Multiplier::of(double factor) {
  int shift = 0;
  int64_t mantissa = std::llround(std::frexp(std::clamp(factor, -0x1p60, 0x1p60), &shift) * 0x1p31);
  if (mantissa == int64_t{1} << 31) {
    mantissa /= 2;
    ++shift;
  }
  return shift < -31 ? Multiplier() : Multiplier(static_cast<int32_t>(mantissa), shift);
}

Multiplier Multiplier::inverseRoot(int32_t value) {
  if (value <= 1)
    return {INT32_MAX, 0};
  int shift = 11;
  for (; value >= 1 << 29; value /= 4)
    ++shift;
  const int pairs = ((llvm::countl_zero<uint32_t>(value) - 1) / 2) - 1;
  shift -= pairs;
  // Newton's method, on numbers with three integer bits.
  using Fixed = gemmlowp::FixedPoint<int32_t, 3>;
  const Fixed half =
      gemmlowp::SaturatingRoundingMultiplyByPOT<-1>(Fixed::FromRaw((value << (2 * pairs)) >> 1));
  Fixed root = Fixed::One();
  for (int round = 0; round < 5; ++round)
    root = gemmlowp::Rescale<3>((Fixed::FromRaw(3 << 27) * root) -
                                (half * gemmlowp::Rescale<3>(root * root * root)));
  constexpr int32_t kHalfRootOfTwo = 1518500250;
  return {highProduct(root.raw(), kHalfRootOfTwo) << std::max(0, -shift), -std::max(0, shift)};
}

int64_t Multiplier::wide(int64_t value) const {
  const int64_t reduced = mantissa < 0x7FFF0000 ? (mantissa + (1 << 15)) >> 16 : 0x7FFF;
  const int bits = std::clamp(15 - shift, 1, 62);
  return kAdd(kMultiply(value, reduced), int64_t{1} << (bits - 1)) >> bits;
}

/// The loops around the axis that the scales of `tensor` run along.
static llvm::Expected<AroundAxis> scaledLoops(const Tensor &tensor) {
  const QuantType quant = quantizationOf(tensor.type());
  if (!quant || quant.getScales().empty() || !isInteger(tensor.dtype()))
    return unsupported();
  if (!quant.isPerAxis())
    return AroundAxis({1, tensor.size()}, 0);
  // Old converters gave a bias the axis of its filter.
  const int64_t axis = tensor.rank() == 1 ? 0 : quant.getAxis();
  if (axis < 0 || axis >= tensor.rank() || tensor.dim(axis) != std::ssize(quant.getScales()))
    return invalid("the scales of " + describe(tensor.type()) + " do not fit its axis");
  return AroundAxis(tensor.shape(), axis);
}

/// Calls `visit` with the bounds, scale and zero point of each run of elements that share those.
static Error forEachScale(const Tensor &tensor,
                          function_ref<void(int64_t, int64_t, float, int32_t)> visit) {
  llvm::Expected<AroundAxis> loops = scaledLoops(tensor);
  if (!loops)
    return loops.takeError();
  const QuantType quant = quantizationOf(tensor.type());
  const ArrayRef<float> scales = quant.getScales();
  for (int64_t run = 0; run < loops->outer * loops->along; ++run)
    visit(run * loops->inner, (run + 1) * loops->inner, scales[run % loops->along],
          static_cast<int32_t>(zeroPointAt(quant, run % loops->along)));
  return ok();
}

static Error requantize(const Tensor &input, Tensor &out) {
  if (Error error = checkGrids({input.type(), out.type()}))
    return error;
  const Grid from(input), to(out);
  const Multiplier ratio = Multiplier::of(double{from.scale} / to.scale);
  Tensor wide = widened(input);
  for (int32_t &value : wide.mutableValues<int32_t>())
    value = to.limits.clamp(int64_t{ratio(kSubtract(value, from.zero))} + to.zero);
  return narrowInto(wide, out);
}

Error kernels::quantize(const Tensor &input, Tensor &out) {
  if (input.dtype() != DType::F32)
    return requantize(input, out);
  return visitNarrow(out.dtype(), [&]<typename T>(T) {
    const auto [lowest, highest] = limitsOf(out.dtype());
    const float *values = input.data<float>();
    T *results = out.mutableData<T>();
    return forEachScale(out, [=](int64_t begin, int64_t end, float scale, int32_t zero) {
      for (int64_t i = begin; i < end; ++i) {
        const float steps = std::min(0x1p20F, std::max(-0x1p20F, values[i] / scale));
        // Just under a half, so that the sum rounds to the next integer only from a half on.
        const auto rounded = static_cast<int32_t>(steps + std::copysign(0.49999997F, steps));
        results[i] = std::clamp(kAdd(rounded, zero), lowest, highest);
      }
    });
  });
}

llvm::Expected<Tensor> kernels::dequantize(const Tensor &input) {
  if (!isQuantized(input.type()))
    return convert(input, elementType(input.type().getContext(), DType::F32));
  if (!isInteger(input.dtype()))
    return unsupported();
  const Tensor stored = convert(input, DType::F64);
  Tensor out = allocateAs(input, input.shape(), DType::F32);
  if (Error error = forEachScale(input, [&](int64_t begin, int64_t end, float scale, int32_t zero) {
        for (int64_t i = begin; i < end; ++i)
          out.mutableData<float>()[i] = scale * (stored.data<double>()[i] - zero);
      }))
    return error;
  return out;
}

llvm::Expected<Tensor> kernels::centred(const Tensor &input) {
  if (!isInteger(input.dtype()) || bitWidth(input.dtype()) > 16 || input.dtype() == DType::U16)
    return unsupported();
  const bool isByte = bitWidth(input.dtype()) == 8;
  Tensor out =
      isByte ? allocateAs(input, input.shape(), DType::I16) : copyOf(convert(input, DType::I16));
  auto *results = out.mutableData<int16_t>();
  if (Error error = forEachScale(input, [&](int64_t begin, int64_t end, float, int32_t zero) {
        if (isByte)
          return simd::routines().centre(input.data<uint8_t>() + begin, end - begin,
                                         input.dtype() == DType::I8, zero, results + begin);
        for (int64_t i = begin; i < end; ++i)
          results[i] = kSubtract(int32_t{results[i]}, zero);
      }))
    return error;
  return out;
}

Error kernels::fakeQuantize(const Tensor &input, Interval range, int bits, Tensor &out) {
  if (!areAll(DType::F32, {input, out}))
    return unsupported();
  if (bits < 2 || bits > 16 || !(range.lowest < range.highest))
    return invalid("the range must not be empty, and must have from 2 to 16 bits");
  // The range moves so that zero is on the grid.
  const auto last = static_cast<float>((1 << bits) - 1);
  const float scale = (range.highest - range.lowest) / last;
  const float zero = std::round(std::clamp(-range.lowest / scale, 0.0F, last));
  const float lowest = -zero * scale, highest = (last - zero) * scale, inverse = 1 / scale;
  return mapEach<float>(input, out, [=](float x) {
    return (std::round((std::min(highest, std::max(lowest, x)) - lowest) * inverse) * scale) +
           lowest;
  });
}

Tensor kernels::asHybridWeights(const Tensor &weights) {
  const QuantType quant = quantizationOf(weights.type());
  if (!quant || weights.dtype() != DType::U8 || zeroPointAt(quant, 0) != 0)
    return weights;
  return weights.withType(weights.type().clone(
      QuantType::get(elementType(quant.getContext(), DType::I8), quant.getScales(),
                     quant.getZeroPoints(), quant.getAxis())));
}

float kernels::quantizeRow(ArrayRef<float> values, bool isAsymmetric, int16_t *out) {
  float lowest = 0, highest = 0;
  for (const float value : values) {
    lowest = std::min(lowest, value);
    highest = std::max(highest, value);
  }
  if (lowest == highest || !std::isfinite(highest - lowest)) {
    std::fill_n(out, values.size(), 0);
    return lowest == highest ? 1 : NAN;
  }
  const float reach = std::max(-lowest, highest);
  const double step = (double{highest} - lowest) / 255;
  const float scale = isAsymmetric ? static_cast<float>(step) : reach / 127;
  const float inverse = isAsymmetric ? 1 / scale : 127 / reach;
  const float zero =
      isAsymmetric ? std::round(std::clamp(-128 - (lowest / step), -128.0, 127.0)) : 0;
  for (const float value : values)
    *out++ = static_cast<int16_t>(
        std::min(127.0F, std::max(-128.0F, std::round(zero + (value * inverse)))) - zero);
  return scale;
}
