// Softmax and its kin on quantized rows. TFLite fixes the scale of each one's result.

#include "FixedPoint.h"

#include "loco/Kernels/Normalization.h"

#include <cmath>

using namespace loco;
using namespace loco::kernels;

using Numbers = MutableArrayRef<int32_t>;

/// `function` replaces the stored numbers of a row with their results, which are then clamped.
static Error mapRows(const Tensor &input, Tensor &out, function_ref<void(Numbers)> function) {
  Tensor wide = widened(input);
  const int64_t length = input.dim(-1);
  for (int64_t start = 0; start < input.size(); start += length)
    function(wide.mutableValues<int32_t>().slice(start, length));
  const Limits limits = Grid(out).limits;
  for (int32_t &value : wide.mutableValues<int32_t>())
    value = limits.clamp(value);
  return narrowInto(wide, out);
}

/// Whether TFLite's kernel takes `out`. It does not look at the scale of an unsigned one.
static bool hasFixedGrid(const Tensor &out, float scale, int32_t zero) {
  const Grid grid(out);
  return out.dtype() == DType::U8 ||
         (grid.zero == zero && std::abs((grid.scale / scale) - 1) < 1e-3);
}

namespace {

/// `exp(beta * (x - top))` for bytes, by how many steps `x` lies below the top of its row.
class Exponentials {
public:
  /// The bits before the point in an exponent and in a sum.
  static constexpr int kExponentBits = 5, kSumBits = 12;

  Exponentials(float scale, float beta)
      : multiplier(Multiplier::of(
            std::min<double>(double{beta} * scale * (1 << (31 - kExponentBits)), INT32_MAX))),
        reach(static_cast<int32_t>(
            std::min(255.0, std::ldexp(31, 31 - kExponentBits - multiplier.shift)))) {
    using Exponent = gemmlowp::FixedPoint<int32_t, kExponentBits>;
    for (int32_t below = 0; below <= reach; ++below)
      powers[below] = gemmlowp::exp_on_negative_values(Exponent::FromRaw(exponent(below))).raw();
  }

  int32_t exponent(int32_t below) const { return below > reach ? INT32_MIN : multiplier(-below); }
  int32_t power(int32_t below) const { return powers[below]; }

  /// Replaces each number with its distance from the top, and sums their powers.
  int32_t sum(Numbers row) const {
    const int32_t top = *llvm::max_element(row);
    int64_t total = 0;
    for (int32_t &value : row) {
      value = top - value;
      total += roundingShift(powers[value], kSumBits);
    }
    return static_cast<int32_t>(std::min<int64_t>(total, INT32_MAX));
  }

private:
  Multiplier multiplier;
  int32_t reach;
  std::array<int32_t, 256> powers = {};
};

} // namespace

static Error wideSoftmax(const Tensor &input, float beta, Tensor &out) {
  const Grid fraction(2.0F / 65535, 0, kInt16Limits);
  static const Polyline power({10.0F / 65535, INT16_MAX, kInt16Limits}, fraction,
                              [](float x) { return std::exp(x); });
  static const Polyline inverse({1.0F / 65535, INT16_MIN, kInt16Limits}, fraction,
                                [](float x) { return 1 / (1 + x); });
  const Multiplier scale = Multiplier::of(Grid(input).scale * beta / (10.0 / 65535));
  return mapRows(input, out, [&](Numbers row) {
    const int32_t top = *llvm::max_element(row);
    int64_t sum = 0;
    for (int32_t &value : row)
      sum += value = power(kInt16Limits.clamp(int64_t{scale(value - top)} + INT16_MAX));
    // The sum is 2^bits times a number from 1 to 2.
    const int bits = static_cast<int>(llvm::Log2_64(sum));
    const int64_t mantissa = ((sum << 17 >> bits) + 1) >> 1;
    const int64_t factor = inverse(kInt16Limits.clamp(mantissa - (3 << 15)));
    for (int32_t &value : row)
      value = static_cast<int32_t>(((value * factor) + ((int64_t{1} << bits) >> 1)) >> bits);
  });
}

Error quantized::softmax(const Tensor &input, float beta, Tensor &out) {
  if (Error error = checkGrids({input.type(), out.type()}))
    return error;
  const int bits = bitWidth(out.dtype());
  const int32_t lowest = Grid(out).limits.lowest;
  if (beta > 0 && areAll(DType::I16, {input, out}) && hasFixedGrid(out, 0x1p-15F, 0))
    return wideSoftmax(input, beta, out);
  if (!(beta > 0) || elementBytes(input) != 1 || !isNarrow(out.dtype()) ||
      !hasFixedGrid(out, std::ldexp(1.0F, -bits), lowest))
    return viaReals(input, out, [&](auto &x, auto &y) { return kernels::softmax(x, beta, y); });
  const Exponentials table(Grid(input).scale, beta);
  return mapRows(input, out, [&](Numbers row) {
    const Multiplier inverse = reciprocalOf(table.sum(row), Exponentials::kSumBits);
    for (int32_t &value : row)
      value = lowest + roundingShift(highProduct(inverse.mantissa, table.power(value)),
                                     31 - bits - inverse.shift);
  });
}

Error quantized::logSoftmax(const Tensor &input, Tensor &out) {
  if (Error error = checkGrids({input.type(), out.type()}))
    return error;
  const int32_t highest = Grid(out).limits.highest;
  if (elementBytes(input) != 1 || input.dtype() != out.dtype() ||
      !hasFixedGrid(out, 1.0F / 16, highest))
    return viaReals(input, out, kernels::logSoftmax);
  constexpr int kFractionBits = 31 - Exponentials::kExponentBits;
  const Exponentials table(Grid(input).scale, 1);
  return mapRows(input, out, [&](Numbers row) {
    const double sum = std::ldexp(table.sum(row), Exponentials::kSumBits - 31);
    const int64_t logSum = std::llround(std::ldexp(std::log(sum), kFractionBits));
    for (int32_t &value : row) {
      const int64_t result = std::max<int64_t>(table.exponent(value) - logSum, INT32_MIN);
      value = highest + roundingShift(static_cast<int32_t>(result), kFractionBits - 4);
    }
  });
}

Error quantized::l2Normalize(const Tensor &input, Tensor &out) {
  if (Error error = checkGrids({input.type(), out.type()}))
    return error;
  if (elementBytes(input) != 1 || input.dtype() != out.dtype() || !hasFixedGrid(out, 0x1p-7F, 0))
    return viaReals(input, out, kernels::l2Normalize);
  const int32_t zero = Grid(input).zero;
  return mapRows(input, out, [&](Numbers row) {
    int32_t squares = 0;
    for (int32_t &value : row) {
      value -= zero;
      squares = kAdd(squares, value * value);
    }
    const Multiplier inverse = Multiplier::inverseRoot(squares);
    for (int32_t &value : row)
      value = out.dtype() == DType::U8 ? 128 + inverse(128 * value)
                                       : Multiplier(inverse.mantissa, inverse.shift + 7)(value);
  });
}
