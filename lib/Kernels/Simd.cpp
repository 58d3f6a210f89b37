// Highway includes this file again for each vector unit.

#include "Simd.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <numbers>
#include <utility>

#define HWY_DISABLED_TARGETS                                                                       \
  (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// This must come after highway.h.
#include <hwy/cache_control.h>

HWY_BEFORE_NAMESPACE();
namespace loco::kernels::simd::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <typename T>
using Lanes = hn::ScalableTag<T>;
template <typename T>
using Vector = hn::Vec<Lanes<T>>;

constexpr Lanes<float> kFloats;
constexpr Lanes<int32_t> kInts;
constexpr int64_t kLanes = hn::MaxLanes(kFloats), kPanel = 2 * kLanes;
/// With two vectors a row, the sums of a tile fill 12 of 16 registers.
constexpr int kTileRows = 6;

/// Each lane holds one float, or a pair of integers.
HWY_INLINE Vector<float> loadWeights(const float *from) { return hn::LoadU(kFloats, from); }
HWY_INLINE Vector<int32_t> loadWeights(const int16_t *from) {
  return hn::BitCast(kInts, hn::LoadU(Lanes<int16_t>(), from));
}

HWY_INLINE Vector<float> repeatInput(const float *from) { return hn::Set(kFloats, *from); }
HWY_INLINE Vector<int32_t> repeatInput(const int16_t *from) {
  int32_t pair = 0;
  std::memcpy(&pair, from, sizeof(pair));
  return hn::Set(kInts, pair);
}

/// The second weight of a depthwise pair is zero, so the upper half of a lane does not count.
HWY_INLINE Vector<float> loadInputs(const float *from) { return hn::LoadU(kFloats, from); }
HWY_INLINE Vector<int32_t> loadInputs(const int16_t *from) {
  return hn::PromoteTo(kInts, hn::LoadU(hn::Rebind<int16_t, Lanes<int32_t>>(), from));
}

HWY_INLINE void accumulate(Vector<float> &sum, Vector<float> a, Vector<float> b) {
  sum = hn::MulAdd(a, b, sum);
}
HWY_INLINE void accumulate(Vector<int32_t> &sum, Vector<int32_t> a, Vector<int32_t> b) {
  const Lanes<int16_t> halves;
  Vector<int32_t> odd = hn::Zero(kInts);
  const Vector<int32_t> even = hn::ReorderWidenMulAccumulate(
      kInts, hn::BitCast(halves, a), hn::BitCast(halves, b), hn::Zero(kInts), odd);
  sum = hn::Add(sum, hn::RearrangeToOddPlusEven(even, odd));
}

/// In this order x86 keeps a NaN.
HWY_INLINE Vector<float> clamped(Vector<float> values, float lowest, float highest) {
  return hn::Min(hn::Set(kFloats, highest), hn::Max(hn::Set(kFloats, lowest), values));
}

template <typename Input, typename Sum>
HWY_INLINE void storePanel(const Product<Input, Sum> &product, Vector<Sum> (&sums)[2], int64_t row,
                           int64_t output) {
  Sum *target = product.out + (row * product.outStride) + output;
  const int64_t count = product.outputs - output;
  Sum partial[kPanel];
  for (int half = 0; half < 2; ++half) {
    Vector<Sum> sum = sums[half];
    if constexpr (std::is_same_v<Sum, float>)
      sum = clamped(sum, product.lowest, product.highest);
    hn::StoreU(sum, Lanes<Sum>(), (count < kPanel ? partial : target) + (half * kLanes));
  }
  if (count < kPanel)
    std::copy_n(partial, count, target);
}

/// Computes the panel at `output` for `Rows` rows from `first`.
template <int Rows, bool IsDepthwise, typename Input, typename Sum>
HWY_NOINLINE void multiplyTile(const Product<Input, Sum> &product, int64_t first, int64_t output,
                               int64_t aheadStep) {
  constexpr int64_t kStep = kInputsPerLane<Input>;
  const int64_t depth = IsDepthwise ? kStep : hwy::RoundUpTo(product.depth, kStep);
  const Input *weights = product.weights + (output * product.taps.size() * depth);
  // Each tile fetches its share of the next panel, which would else stall the first tile there.
  const Input *ahead = weights + (std::ssize(product.taps) * (depth / kStep) *
                                  ((kPanel * kStep) + (first / kTileRows * aheadStep)));
  const Input *inputs[Rows];
  Vector<Sum> sums[Rows][2];
  HWY_UNROLL(8)
  for (int row = 0; row < Rows; ++row) {
    inputs[row] = product.input + product.rows[first + row] + (IsDepthwise ? output : 0);
    sums[row][0] = hn::LoadU(Lanes<Sum>(), product.bias + output);
    sums[row][1] = hn::LoadU(Lanes<Sum>(), product.bias + output + kLanes);
  }
  for (const int64_t tap : product.taps) {
    for (int64_t at = tap; at < tap + depth; at += kStep, weights += kPanel * kStep) {
      const Vector<Sum> left = loadWeights(weights),
                        right = loadWeights(weights + (kLanes * kStep));
      if constexpr (!IsDepthwise)
        hwy::Prefetch(ahead += aheadStep);
      HWY_UNROLL(8)
      for (int row = 0; row < Rows; ++row) {
        const Input *from = inputs[row] + at;
        accumulate(sums[row][0], IsDepthwise ? loadInputs(from) : repeatInput(from), left);
        accumulate(sums[row][1], IsDepthwise ? loadInputs(from + kLanes) : repeatInput(from),
                   right);
      }
    }
  }
  HWY_UNROLL(8)
  for (int row = 0; row < Rows; ++row)
    storePanel(product, sums[row], first + row, output);
}

template <bool IsDepthwise, typename Input, typename Sum>
void multiplyPanels(const Product<Input, Sum> &product) {
  const int64_t rows = std::ssize(product.rows);
  const int64_t aheadStep =
      hwy::DivCeil(kPanel * kInputsPerLane<Input>, std::max<int64_t>(1, rows / kTileRows));
  for (int64_t output = 0; output < product.outputs; output += kPanel) {
    int64_t row = 0;
    for (; row + kTileRows <= rows; row += kTileRows)
      multiplyTile<kTileRows, IsDepthwise>(product, row, output, aheadStep);
    for (; row + 2 <= rows; row += 2)
      multiplyTile<2, IsDepthwise>(product, row, output, aheadStep);
    if (row < rows)
      multiplyTile<1, IsDepthwise>(product, row, output, aheadStep);
  }
}

template <typename Input, typename Sum>
void multiply(const Product<Input, Sum> &product) {
  product.isDepthwise ? multiplyPanels<true>(product) : multiplyPanels<false>(product);
}

/// `(a * b + addend) >> 31` in each lane.
HWY_INLINE Vector<int32_t> highProducts(Vector<int32_t> a, Vector<int32_t> b, int64_t addend) {
  const Vector<int64_t> nudge = hn::Set(Lanes<int64_t>(), addend);
  const auto even = hn::BitCast(Lanes<uint64_t>(), hn::Add(hn::MulEven(a, b), nudge));
  const auto odd = hn::Add(hn::MulEven(hn::Reverse2(kInts, a), hn::Reverse2(kInts, b)), nudge);
  return hn::OddEven(hn::BitCast(kInts, hn::ShiftLeft<1>(odd)),
                     hn::BitCast(kInts, hn::ShiftRight<31>(even)));
}

/// A `Multiplier` in each lane.
struct Scaler {
  HWY_INLINE Scaler(Vector<int32_t> mantissa, Vector<int32_t> shift)
      : mantissa(mantissa), left(hn::Max(shift, hn::Zero(kInts))), right(hn::Sub(left, shift)),
        mask(hn::Not(hn::Shl(hn::Set(kInts, -1), right))) {}
  HWY_INLINE explicit Scaler(Factor factor)
      : Scaler(hn::Set(kInts, factor.mantissa), hn::Set(kInts, factor.shift)) {}

  HWY_INLINE Vector<int32_t> operator()(Vector<int32_t> value) const {
    const Vector<int32_t> high = highProducts(hn::Shl(value, left), mantissa, 1 << 30);
    const Vector<int32_t> half = hn::Sub(hn::ShiftRight<1>(mask), hn::BroadcastSignBit(high));
    return hn::Sub(hn::Shr(high, right), hn::VecFromMask(kInts, hn::Gt(hn::And(high, mask), half)));
  }

  Vector<int32_t> mantissa, left, right, mask;
};

/// Reads the first `count` lanes.
template <typename T>
HWY_INLINE Vector<int32_t> loadNarrow(const T *from, int64_t count) {
  T partial[kLanes] = {};
  if (HWY_UNLIKELY(count < kLanes))
    std::copy_n(std::exchange(from, partial), count, partial);
  return hn::PromoteTo(kInts, hn::LoadU(hn::Rebind<T, Lanes<int32_t>>(), from));
}

/// Writes the low bits of the first `count` lanes, clamped and moved to their zero point.
template <typename T, typename How>
HWY_INLINE void storeNarrow(Vector<int32_t> values, const How &how, int64_t count, T *out) {
  using Bits = std::make_unsigned_t<T>;
  const hn::Rebind<Bits, Lanes<int32_t>> narrow;
  values = hn::Clamp(values, hn::Set(kInts, how.lowest - how.zero),
                     hn::Set(kInts, how.highest - how.zero));
  const auto stored = hn::BitCast(Lanes<uint32_t>(), hn::Add(values, hn::Set(kInts, how.zero)));
  if (HWY_LIKELY(count >= kLanes))
    return hn::StoreU(hn::TruncateTo(narrow, stored), narrow, reinterpret_cast<Bits *>(out));
  Bits partial[kLanes];
  hn::StoreU(hn::TruncateTo(narrow, stored), narrow, partial);
  std::copy_n(partial, count, out);
}

void rescale(const int32_t *sums, int64_t rows, const Rescaling &given, uint8_t *out) {
  const Rescaling how = given; // No store can change a copy.
  for (int64_t channel = 0; channel < how.channels; channel += kLanes) {
    const Scaler scale(hn::LoadU(kInts, how.mantissas + channel),
                       hn::LoadU(kInts, how.shifts + channel));
    for (int64_t at = channel; at < rows * how.channels; at += how.channels)
      storeNarrow(scale(hn::LoadU(kInts, sums + at)), how, how.channels - channel, out + at);
  }
}

template <typename T>
void combineAs(const void *a, const void *b, int64_t count, const Combination how, void *out) {
  const Scaler first(how.first), second(how.second), result(how.result);
  for (int64_t at = 0; at < count; at += kLanes) {
    Vector<int32_t> x = loadNarrow(static_cast<const T *>(a) + at, count - at);
    Vector<int32_t> y = loadNarrow(static_cast<const T *>(b) + at, count - at);
    x = hn::Sub(x, hn::Set(kInts, how.firstZero));
    y = hn::Sub(y, hn::Set(kInts, how.secondZero));
    if (how.kind == Combination::Product) {
      x = result(hn::Mul(x, y));
    } else if (how.kind == Combination::Prelu) {
      x = hn::IfThenElse(hn::Lt(x, hn::Zero(kInts)), result(hn::Mul(x, y)), first(x));
    } else {
      x = first(hn::ShiftLeftSame(x, how.headroom));
      y = second(hn::ShiftLeftSame(y, how.headroom));
      x = how.kind == Combination::Sum ? hn::Add(x, y) : hn::Sub(x, y);
      x = result(how.kind == Combination::SquaredDifference ? hn::Mul(x, x) : x);
    }
    storeNarrow(x, how, count - at, static_cast<T *>(out) + at);
  }
}

void combine(const void *a, const void *b, int64_t count, const Combination &how, void *out) {
  if (how.storage == Combination::Signed)
    combineAs<int8_t>(a, b, count, how, out);
  else if (how.storage == Combination::Unsigned)
    combineAs<uint8_t>(a, b, count, how, out);
  else
    combineAs<int16_t>(a, b, count, how, out);
}

template <typename Function>
HWY_INLINE void mapFloats(const float *values, int64_t count, float *out, Function function) {
  int64_t at = 0;
  for (; at + kLanes <= count; at += kLanes)
    hn::StoreU(function(hn::LoadU(kFloats, values + at)), kFloats, out + at);
  float rest[kLanes] = {};
  std::copy(values + at, values + count, rest);
  hn::StoreU(function(hn::LoadU(kFloats, rest)), kFloats, rest);
  std::copy_n(rest, count - at, out + at);
}

/// `exp(x)` for `x <= 0`, as `2^whole * exp(rest)`; zero where that would be subnormal. It is
/// shorter than Highway's, which covers all other numbers too.
HWY_INLINE Vector<float> smallExp(Vector<float> x) {
  // Adding this leaves the biased exponent in the low bits.
  const Vector<float> magic = hn::Set(kFloats, 0x1.8p23F + 127);
  const Vector<float> shifted =
      hn::MulAdd(x, hn::Set(kFloats, std::numbers::log2e_v<float>), magic);
  const Vector<float> whole = hn::Sub(shifted, magic);
  Vector<float> rest = x, sum = hn::Set(kFloats, 1.0F / 720);
  for (const float partOfLog2 : {0.693359375F, -2.12194440e-4F})
    rest = hn::NegMulAdd(whole, hn::Set(kFloats, partOfLog2), rest);
  for (const float factorial : {120.0F, 24.0F, 6.0F, 2.0F, 1.0F, 1.0F})
    sum = hn::MulAdd(sum, rest, hn::Set(kFloats, 1 / factorial));
  const auto power = hn::BitCast(kFloats, hn::ShiftLeft<23>(hn::BitCast(kInts, shifted)));
  return hn::IfThenZeroElse(hn::Lt(x, hn::Set(kFloats, -87)), hn::Mul(sum, power));
}

void logistic(const float *values, int64_t count, float *out) {
  mapFloats(values, count, out, [](Vector<float> x) HWY_ATTR {
    const Vector<float> one = hn::Set(kFloats, 1),
                        small = smallExp(hn::Or(x, hn::SignBit(kFloats)));
    return hn::Div(hn::IfNegativeThenElse(x, small, one), hn::Add(one, small));
  });
}

void combineFloats(const float *a, const float *b, int64_t count, bool multiplies, float *out) {
  int64_t at = 0;
  for (; at + kLanes <= count; at += kLanes) {
    const Vector<float> x = loadInputs(a + at), y = loadInputs(b + at);
    hn::StoreU(multiplies ? hn::Mul(x, y) : hn::Add(x, y), kFloats, out + at);
  }
  for (; at < count; ++at)
    out[at] = multiplies ? a[at] * b[at] : a[at] + b[at];
}

void clamp(const float *values, int64_t count, float lowest, float highest, float *out) {
  mapFloats(values, count, out,
            [=](Vector<float> x) HWY_ATTR { return clamped(x, lowest, highest); });
}

using Four = std::array<Vector<float>, 4>;

HWY_INLINE Four spread(Vector<float> a, Vector<float> b, Vector<float> c, Vector<float> d) {
  return {hn::Sub(a, c), hn::Add(b, c), hn::Sub(c, b), hn::Sub(b, d)};
}

HWY_INLINE Vector<float> gathered(const Four &points, int which) {
  return which ? hn::Sub(hn::Sub(points[1], points[2]), points[3])
               : hn::Add(hn::Add(points[1], points[2]), points[0]);
}

void spreadPatch(const float *const *pixels, int64_t channels, float *points, int64_t stride) {
  for (int64_t at = 0; at < channels; at += kLanes) {
    const auto row = [&](int y) HWY_ATTR {
      return spread(loadInputs(pixels[4 * y] + at), loadInputs(pixels[(4 * y) + 1] + at),
                    loadInputs(pixels[(4 * y) + 2] + at), loadInputs(pixels[(4 * y) + 3] + at));
    };
    const Four rows[] = {row(0), row(1), row(2), row(3)};
    HWY_UNROLL(4)
    for (int x = 0; x < 4; ++x) {
      const Four column = spread(rows[0][x], rows[1][x], rows[2][x], rows[3][x]);
      for (int y = 0; y < 4; ++y)
        hn::StoreU(column[y], kFloats, points + (((4 * y) + x) * stride) + at);
    }
  }
}

void gatherPatch(const float *points, int64_t stride, int64_t channels, float lowest, float highest,
                 float *const *pixels) {
  for (int64_t at = 0; at < channels; at += kLanes) {
    Four columns[2];
    HWY_UNROLL(4)
    for (int y = 0; y < 4; ++y) {
      const float *from = points + (4 * y * stride) + at;
      const Four row{loadInputs(from), loadInputs(from + stride), loadInputs(from + (2 * stride)),
                     loadInputs(from + (3 * stride))};
      columns[0][y] = gathered(row, 0);
      columns[1][y] = gathered(row, 1);
    }
    HWY_UNROLL(4)
    for (int pixel = 0; pixel < 4; ++pixel)
      hn::StoreU(clamped(gathered(columns[pixel % 2], pixel / 2), lowest, highest), kFloats,
                 pixels[pixel] + at);
  }
}

void centre(const uint8_t *bytes, int64_t count, bool isSigned, int32_t zero, int16_t *out) {
  // Flipping the sign bit adds 128.
  const uint8_t flip = isSigned ? 0x80 : 0;
  const auto offset = static_cast<int16_t>(static_cast<int16_t>(zero) + flip);
  for (int64_t i = 0; i < count; ++i)
    out[i] = static_cast<int16_t>((bytes[i] ^ flip) - offset);
}

[[maybe_unused]] constexpr Routines kRoutines{kPanel,      multiply,    multiply,      rescale,
                                              combine,     logistic,    combineFloats, clamp,
                                              spreadPatch, gatherPatch, centre};

} // namespace
} // namespace loco::kernels::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
// Highway's own dispatch is in a library that Debian has only as a shared object.
const loco::kernels::simd::Routines &loco::kernels::simd::routines() {
#if HWY_ARCH_X86
  static const Routines *const best = [] {
    const bool hasSse4 = __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") &&
                         __builtin_cpu_supports("aes");
    if (hasSse4 && __builtin_cpu_supports("x86-64-v4"))
      return &N_AVX3::kRoutines;
    if (hasSse4 && __builtin_cpu_supports("x86-64-v3"))
      return &N_AVX2::kRoutines;
    return hasSse4 ? &N_SSE4::kRoutines : &HWY_STATIC_DISPATCH(kRoutines);
  }();
  return *best;
#else
  return HWY_STATIC_DISPATCH(kRoutines);
#endif
}
#endif
