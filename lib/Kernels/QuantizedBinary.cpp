// Arithmetic, comparisons and sums of quantized numbers.

#include "FixedPoint.h"
#include "Simd.h"

#include <cmath>

using namespace loco;
using namespace loco::kernels;
using simd::Combination;

static simd::Factor factorOf(double real) {
  const Multiplier multiplier = Multiplier::of(real);
  return {multiplier.mantissa, std::min(multiplier.shift, 31)};
}

static std::optional<int> exponentOf(Grid grid) {
  const float exponent = std::log2(grid.scale);
  if (grid.zero != 0 || std::abs(exponent - std::round(exponent)) >= 1e-3F)
    return std::nullopt;
  return static_cast<int>(std::round(exponent));
}

/// Sets the factors that bring both terms to one scale, and their sum to that of the result.
static void alignTerms(Combination &how, Grid a, Grid b, Grid to, bool isWide, bool shiftsOnly) {
  const auto first = exponentOf(a), second = exponentOf(b), result = exponentOf(to);
  const bool isSquared = how.kind == Combination::SquaredDifference;
  if (isWide && shiftsOnly && first && second && std::max(first, second) == result) {
    how.headroom = 1;
    how.first = {1 << 30, std::max(*first - *result, -31)};
    how.second = {1 << 30, std::max(*second - *result, -31)};
    how.result = factorOf(1);
    return;
  }
  how.headroom = isSquared ? 7 : isWide ? 15 : 20;
  const double common = 2 * std::max(a.scale, b.scale), unit = common / (1 << how.headroom);
  how.first = factorOf(a.scale / common);
  how.second = factorOf(b.scale / common);
  how.result = factorOf((isSquared ? unit * unit : unit) / to.scale);
}

static Error divide(const Tensor &lhs, const Tensor &rhs, Limits limits, Tensor &out) {
  const Grid a(lhs), b(rhs), to(out);
  const Tensor divisors = widened(rhs);
  if (out.size() && llvm::is_contained(divisors.values<int32_t>(), b.zero))
    return invalid("quantized division by zero");
  const Multiplier ratio = Multiplier::of(a.scale / (b.scale * to.scale));
  Tensor wide = allocateAs(out, out.shape(), DType::I32);
  cantFail(mapPairs<int32_t>(widened(lhs), divisors, wide, [&](int32_t x, int32_t y) {
    x = y < b.zero ? a.zero - x : x - a.zero;
    const Multiplier inverse = reciprocalOf(std::abs(y - b.zero), 31);
    const int headroom = llvm::countl_zero<uint32_t>(x < 0 ? ~x : x) - 1;
    const Multiplier rest(ratio.mantissa, ratio.shift + inverse.shift - headroom);
    return limits.clamp(int64_t{rest(highProduct(x << headroom, inverse.mantissa))} + to.zero);
  }));
  return narrowInto(wide, out);
}

static Error combineReals(Binary kind, const Tensor &lhs, const Tensor &rhs, Activation activation,
                          Tensor &out) {
  return viaReals(lhs, out, [&](const Tensor &reals, Tensor &results) -> Error {
    llvm::Expected<Tensor> other = dequantize(rhs);
    if (!other)
      return other.takeError();
    if (Error error = binary(kind, reals, *other, results))
      return error;
    return activate(activation, results);
  });
}

Error quantized::binary(Binary kind, const Tensor &lhs, const Tensor &rhs, Activation activation,
                        bool shiftsOnly, Tensor &out) {
  if (kind == Binary::Maximum || kind == Binary::Minimum) // TFLite ignores their scales.
    return kernels::binary(kind, lhs, rhs, out);
  if (!applies(rhs) || !applies(out))
    return unsupported();
  if (quantizationOf(rhs.type()).isPerAxis())
    return combineReals(kind, lhs, rhs, activation, out);
  llvm::Expected<Interval> range = intervalOf(activation);
  if (Error error = range ? checkGrids({lhs.type(), rhs.type(), out.type()}) : range.takeError())
    return error;
  const Grid a(lhs), b(rhs), to(out);
  const Limits limits = to.limitsFor(*range);
  Combination how{.firstZero = a.zero,
                  .secondZero = b.zero,
                  .zero = to.zero,
                  .lowest = limits.lowest,
                  .highest = limits.highest};
  switch (kind) {
  case Binary::Add:
  case Binary::Sub:
  case Binary::SquaredDifference:
    how.kind = kind == Binary::Add   ? Combination::Sum
               : kind == Binary::Sub ? Combination::Difference
                                     : Combination::SquaredDifference;
    alignTerms(how, a, b, to, lhs.dtype() == DType::I16, shiftsOnly);
    break;
  case Binary::Mul:
  case Binary::Prelu:
    how.kind = kind == Binary::Mul ? Combination::Product : Combination::Prelu;
    how.first = factorOf(a.scale / to.scale);
    how.result = factorOf(a.scale * b.scale / to.scale);
    break;
  case Binary::Div:
    return divide(lhs, rhs, limits, out);
  default:
    return combineReals(kind, lhs, rhs, activation, out);
  }
  // Operands of mixed types meet in 16 bits.
  const DType dtype = areAll(out.dtype(), {lhs, rhs}) ? out.dtype() : DType::I16;
  how.storage = dtype == DType::I8   ? Combination::Signed
                : dtype == DType::U8 ? Combination::Unsigned
                                     : Combination::Wide;
  Tensor results = dtype == out.dtype() ? out : allocateAs(out, out.shape(), dtype);
  mapBroadcast(convert(lhs, dtype), convert(rhs, dtype), results,
               [&](const void *x, const void *y, void *row, int64_t count) {
                 simd::routines().combine(x, y, count, how, row);
               });
  return narrowInto(results, out);
}

Error quantized::compare(Comparison kind, const Tensor &lhs, const Tensor &rhs, Tensor &out) {
  if (areAll(DType::I16, {lhs, rhs})) // TFLite ignores their scales.
    return kernels::compare(kind, widened(lhs), widened(rhs), out);
  if (Error error = checkGrids({lhs.type(), rhs.type()}))
    return error;
  const auto comparable = [](const Tensor &tensor) {
    const Grid grid(tensor);
    const Multiplier scale = Multiplier::of(grid.scale);
    Tensor wide = widened(tensor);
    for (int32_t &value : wide.mutableValues<int32_t>())
      value = scale((value - grid.zero) * 256);
    return wide;
  };
  return kernels::compare(kind, comparable(lhs), comparable(rhs), out);
}

Error quantized::reduce(Reduction kind, const Tensor &input, ArrayRef<int64_t> axes, Tensor &out) {
  if (Error error = checkGrids({input.type(), out.type()}))
    return error;
  const Grid from(input), to(out);
  if (kind == Reduction::Maximum || kind == Reduction::Minimum)
    return from.scale == to.scale && from.zero == to.zero
               ? kernels::reduce(kind, input, axes, out)
               : invalid("the input and the result must have one scale and zero point");
  if (kind == Reduction::Product)
    return unsupported();
  Tensor sums = allocateAs(out, out.shape(), DType::I32);
  cantFail(kernels::reduce(Reduction::Sum, widened(input), axes, sums));
  if (kind == Reduction::Sum && input.dtype() == DType::I16 && from.scale == to.scale &&
      from.zero == 0 && to.zero == 0)
    return narrowInto(sums, out); // TFLite lets this sum wrap around.
  const int64_t count = out.size() ? input.size() / out.size() : 0;
  Multiplier ratio = Multiplier::of(double{from.scale} / to.scale);
  if (kind == Reduction::Mean && count) {
    const int shift = std::min({static_cast<int>(llvm::Log2_64(count)), 32, 31 + ratio.shift});
    ratio = {static_cast<int32_t>((int64_t{ratio.mantissa} << shift) / count), ratio.shift - shift};
  }
  for (int32_t &sum : sums.mutableValues<int32_t>())
    sum =
        to.limits.clamp(int64_t{ratio(static_cast<int32_t>(sum - (from.zero * count)))} + to.zero);
  return narrowInto(sums, out);
}

llvm::Expected<Tensor> quantized::rescaled(const Tensor &input, RankedTensorType out) {
  if (input.dtype() == dtypeOf(out) && elementBytes(input) > 1) // TFLite ignores their scales.
    return input;
  if (Error error = checkGrids({input.type(), out}))
    return error;
  const Grid from(input), to(out);
  const float ratio = from.scale * (1 / to.scale), offset = static_cast<float>(-from.zero) * ratio;
  Tensor wide = widened(input);
  for (int32_t &value : wide.mutableValues<int32_t>())
    value = to.afterSteps((static_cast<float>(value) * ratio) + offset);
  return convert(wide, out.getElementType());
}
