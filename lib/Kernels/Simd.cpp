// Highway includes this file again for each vector unit.

#include "Simd.h"

#include <algorithm>
#include <cstring>
#include <utility>

#define HWY_DISABLED_TARGETS                                                                       \
  (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "Simd.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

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

template <typename Input, typename Sum>
HWY_INLINE void storePanel(const Product<Input, Sum> &product, Vector<Sum> (&sums)[2], int64_t row,
                           int64_t output) {
  Sum *target = product.out + (row * product.outStride) + output;
  const int64_t count = product.outputs - output;
  Sum partial[kPanel];
  for (int half = 0; half < 2; ++half) {
    Vector<Sum> sum = sums[half];
    if constexpr (std::is_same_v<Sum, float>) { // In this order x86 keeps a NaN.
      sum = hn::Max(hn::Set(kFloats, product.lowest), sum);
      sum = hn::Min(hn::Set(kFloats, product.highest), sum);
    }
    hn::StoreU(sum, Lanes<Sum>(), (count < kPanel ? partial : target) + (half * kLanes));
  }
  if (count < kPanel)
    std::copy_n(partial, count, target);
}

/// Computes the panel at `output` for `Rows` rows from `first`.
template <int Rows, bool IsDepthwise, typename Input, typename Sum>
HWY_NOINLINE void multiplyTile(const Product<Input, Sum> &product, int64_t first, int64_t output) {
  constexpr int64_t kStep = sizeof(Sum) / sizeof(Input);
  const int64_t depth = IsDepthwise ? kStep : hwy::RoundUpTo(product.depth, kStep);
  const Input *weights = product.weights + (output * product.taps.size() * depth);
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
  for (int64_t output = 0; output < product.outputs; output += kPanel) {
    int64_t row = 0;
    for (; row + kTileRows <= rows; row += kTileRows)
      multiplyTile<kTileRows, IsDepthwise>(product, row, output);
    for (; row + 2 <= rows; row += 2)
      multiplyTile<2, IsDepthwise>(product, row, output);
    if (row < rows)
      multiplyTile<1, IsDepthwise>(product, row, output);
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

void centre(const uint8_t *bytes, int64_t count, bool isSigned, int32_t zero, int16_t *out) {
  // Flipping the sign bit adds 128.
  const uint8_t flip = isSigned ? 0x80 : 0;
  const auto offset = static_cast<int16_t>(static_cast<int16_t>(zero) + flip);
  for (int64_t i = 0; i < count; ++i)
    out[i] = static_cast<int16_t>((bytes[i] ^ flip) - offset);
}

[[maybe_unused]] constexpr Routines kRoutines{kPanel, multiply, multiply, rescale, combine, centre};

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
