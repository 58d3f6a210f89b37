// Functions of one quantized number. Each is worked out once for all inputs, and then looked up.

#include "FixedPoint.h"

#include <cmath>

using namespace loco;
using namespace loco::kernels;

/// From a stored number to one that may lie beyond the result's limits.
using Curve = std::function<int64_t(int32_t)>;

Polyline::Polyline(Grid from, Grid to, function_ref<float(float)> function) {
  const float first = from.real(INT16_MIN), last = from.real(INT16_MAX);
  const float step = (last - first) / 512;
  const float inverse = 65536 / (to.real(INT16_MAX) - to.real(INT16_MIN));
  const auto at = [&](float x) { return function(x) * inverse; };
  const auto stored = [](float steps) { return Grid(1, 0, kInt16Limits).afterSteps(steps); };
  for (int index = 0; index < 512; ++index) {
    // Builds of TFLite for machines with fused multiply-adds round these places once.
    const float x = std::fma(static_cast<float>(index), step, first), start = std::round(at(x));
    const float end = at(std::fma(static_cast<float>(index + 1), step, first));
    // Each corner takes half of the error in the middle of its piece.
    const float error = std::round((end + start) / 2) - std::round(at(x + (step / 2)));
    corners[index] = stored(start - std::round(error / 2));
  }
  corners.back() = stored(at(last));
}

Error kernels::viaReals(const Tensor &input, Tensor &out,
                        function_ref<Error(const Tensor &, Tensor &)> kernel) {
  llvm::Expected<Tensor> reals = dequantize(input);
  if (!reals)
    return reals.takeError();
  Tensor results = allocateAs(out, out.shape(), DType::F32);
  if (Error error = kernel(*reals, results))
    return error;
  return quantize(results, out);
}

/// `logistic(i / 24)` in 16 bits, as TFLite has tuned it for interpolation.
static constexpr std::array<int32_t, 256> kLogistic = {
    32768, 33451, 34133, 34813, 35493, 36169, 36843, 37513, 38180, 38841, 39498, 40149, 40794,
    41432, 42064, 42688, 43304, 43912, 44511, 45102, 45683, 46255, 46817, 47369, 47911, 48443,
    48964, 49475, 49975, 50464, 50942, 51409, 51865, 52311, 52745, 53169, 53581, 53983, 54374,
    54755, 55125, 55485, 55834, 56174, 56503, 56823, 57133, 57433, 57724, 58007, 58280, 58544,
    58800, 59048, 59288, 59519, 59743, 59959, 60168, 60370, 60565, 60753, 60935, 61110, 61279,
    61441, 61599, 61750, 61896, 62036, 62172, 62302, 62428, 62549, 62666, 62778, 62886, 62990,
    63090, 63186, 63279, 63368, 63454, 63536, 63615, 63691, 63765, 63835, 63903, 63968, 64030,
    64090, 64148, 64204, 64257, 64308, 64357, 64405, 64450, 64494, 64536, 64576, 64614, 64652,
    64687, 64721, 64754, 64786, 64816, 64845, 64873, 64900, 64926, 64950, 64974, 64997, 65019,
    65039, 65060, 65079, 65097, 65115, 65132, 65149, 65164, 65179, 65194, 65208, 65221, 65234,
    65246, 65258, 65269, 65280, 65291, 65301, 65310, 65319, 65328, 65337, 65345, 65352, 65360,
    65367, 65374, 65381, 65387, 65393, 65399, 65404, 65410, 65415, 65420, 65425, 65429, 65433,
    65438, 65442, 65445, 65449, 65453, 65456, 65459, 65462, 65465, 65468, 65471, 65474, 65476,
    65479, 65481, 65483, 65485, 65488, 65489, 65491, 65493, 65495, 65497, 65498, 65500, 65501,
    65503, 65504, 65505, 65507, 65508, 65509, 65510, 65511, 65512, 65513, 65514, 65515, 65516,
    65517, 65517, 65518, 65519, 65520, 65520, 65521, 65522, 65522, 65523, 65523, 65524, 65524,
    65525, 65525, 65526, 65526, 65526, 65527, 65527, 65528, 65528, 65528, 65529, 65529, 65529,
    65529, 65530, 65530, 65530, 65530, 65531, 65531, 65531, 65531, 65531, 65532, 65532, 65532,
    65532, 65532, 65532, 65533, 65533, 65533, 65533, 65533, 65533, 65533, 65533, 65534, 65534,
    65534, 65534, 65534, 65534, 65534, 65534, 65534, 65534, 65535};

/// Logistic or tanh from 16 bits to a fraction of 15, by `tanh(x) = 2 * logistic(2 * x) - 1`.
static Curve wideSigmoid(bool isTanh, Grid from) {
  double factor = std::min(from.scale * 4096.0 * 3, 0x1p30);
  int shift = 0;
  for (; factor <= INT16_MAX / 2.0 && shift <= 30; ++shift)
    factor *= 2;
  return [=](int32_t stored) {
    const int64_t x =
        ((stored * static_cast<int64_t>(factor)) + ((int64_t{1} << shift) >> 1)) >> shift;
    const int bits = isTanh ? 8 : 9;
    const int64_t index = std::abs(x) >> bits, part = std::abs(x) - (index << bits);
    int64_t value = (isTanh ? 0xFFFF : 0xFFFE) << bits;
    if (index < 255)
      value = (kLogistic[index] << bits) + (part * (kLogistic[index + 1] - kLogistic[index]));
    if (x < 0)
      value = (1 << (16 + bits)) - value - 1;
    return isTanh ? (value - (1 << 23) + (1 << 7)) >> 8 : (value + (1 << 9)) >> 10;
  };
}

/// In 16 bits: the input times a gate that runs from 0 at -3 to 1 at 3.
static Curve hardSwish(Grid from, Grid to) {
  const float fine = from.scale / 128;
  const Multiplier output = Multiplier::of(fine / to.scale);
  const Multiplier slope = Multiplier::of(fine / (3.0F / 32768));
  const auto times = [](int32_t value, Multiplier factor) {
    const int32_t mantissa = kInt16Limits.clamp((int64_t{factor.mantissa} + (1 << 15)) >> 16);
    return ((value * mantissa) + (1 << 14)) >> 15;
  };
  return [=](int32_t stored) {
    const int32_t x = (stored - from.zero) * 128;
    int32_t gate =
        times(kInt16Limits.clamp(int64_t{x} << std::clamp(slope.shift - 1, 0, 31)), slope);
    gate = slope.shift > 0 ? kInt16Limits.clamp(gate * 2) : roundingShift(gate, -slope.shift);
    const int32_t product = ((gate + (1 << 15)) >> 1) * times(x, output) / (1 << 15);
    return (int64_t{roundingShift(product, std::max(0, -output.shift))}
            << std::clamp(output.shift, 0, 31)) +
           to.zero;
  };
}

static Curve inverseRoot(Grid from, Grid to) {
  constexpr int kPrecision = 20;
  Multiplier ratio = Multiplier::of(1.0 / (std::sqrt(from.scale) * to.scale));
  ratio.shift -= kPrecision;
  return [=](int32_t stored) -> int64_t {
    if (stored <= from.zero)
      return to.limits.highest;
    Multiplier root = Multiplier::inverseRoot(stored - from.zero);
    root.shift += kPrecision;
    return int64_t{ratio(root(1))} + to.zero;
  };
}

/// Two straight lines that meet at zero, cut off at `range`.
static Curve bent(Grid from, Grid to, float slopeBelow, Interval range = {-INFINITY, INFINITY}) {
  const Multiplier above = Multiplier::of(from.scale / to.scale);
  const Multiplier below = Multiplier::of(from.scale * slopeBelow / to.scale);
  return [=, limits = to.limitsFor(range)](int32_t stored) {
    const int32_t x = stored - from.zero;
    return limits.clamp(int64_t{x < 0 ? below(x) : above(x)} + to.zero);
  };
}

/// The curve of a kernel that TFLite does not take from the float function; or null.
static Curve integerCurve(Unary kind, Grid from, Grid to, bool isWide, float alpha) {
  switch (kind) {
  case Unary::Abs:
    return [=, rising = bent(from, to, 1)](int32_t x) {
      return rising(from.zero + std::abs(x - from.zero));
    };
  case Unary::LeakyRelu:
    return bent(from, to, alpha);
  case Unary::Relu:
    return bent(from, to, 1, {0, INFINITY});
  case Unary::Relu0To1:
    return bent(from, to, 1, {0, 1});
  case Unary::Relu6:
    return bent(from, to, 1, {0, 6});
  case Unary::ReluN1To1:
    return bent(from, to, 1, {-1, 1});
  case Unary::HardSwish:
    return isWide ? nullptr : hardSwish(from, to);
  case Unary::Rsqrt:
    return isWide ? nullptr : inverseRoot(from, to);
  case Unary::Logistic:
  case Unary::Tanh:
    if (isWide && from.zero == 0 && to.zero == 0 && std::abs((to.scale * 32768) - 1) < 1e-3)
      return wideSigmoid(kind == Unary::Tanh, from);
    return nullptr;
  default:
    return nullptr;
  }
}

static Curve floatCurve(Unary kind, Grid from, Grid to, bool isWide, MLIRContext *context) {
  const auto type = RankedTensorType::get({}, elementType(context, DType::F32));
  auto function = [=, number = Tensor::allocate(type)](float x) mutable {
    if (x <= 0 && (kind == Unary::Rsqrt || kind == Unary::Log))
      return to.real(kind == Unary::Log ? to.limits.lowest : to.limits.highest);
    *number.mutableData<float>() = x;
    cantFail(unary(kind, number, number));
    return *number.data<float>();
  };
  if (isWide && to.zero == 0 &&
      llvm::is_contained({Unary::Exp, Unary::Gelu, Unary::GeluByTanh, Unary::Log, Unary::Rsqrt},
                         kind))
    return Polyline(from, to, function);
  return [=](int32_t stored) mutable {
    return to.afterSteps(function(from.real(stored)) * (1 / to.scale));
  };
}

llvm::Expected<Tensor> quantized::tabulate(Unary kind, RankedTensorType input, RankedTensorType out,
                                           float alpha) {
  if (dtypeOf(input) != dtypeOf(out))
    return unsupported();
  if (Error error = checkGrids({input, out}))
    return error;
  const Grid from(input), to(out);
  const bool isWide = dtypeOf(input) == DType::I16;
  Curve curve = integerCurve(kind, from, to, isWide, alpha);
  if (!curve)
    curve = floatCurve(kind, from, to, isWide, input.getContext());
  Shape table(isWide ? 1 << 16 : 1 << 8);
  for (int32_t stored = from.limits.lowest; stored <= from.limits.highest; ++stored)
    table[stored & (table.size() - 1)] = to.limits.clamp(curve(stored));
  return Tensor::fromInts(out.clone({std::ssize(table)}), table);
}

void quantized::lookUp(const Tensor &table, const Tensor &input, Tensor &out) {
  const auto map = [&]<typename T>(const T *entries) {
    cantFail(mapEach<T>(input, out, [=](T bits) { return entries[bits]; }));
  };
  elementBytes(input) == 1 ? map(table.data<uint8_t>()) : map(table.data<uint16_t>());
}
