// What several quantized kernels share.

#ifndef LOCO_LIB_KERNELS_FIXEDPOINT_H
#define LOCO_LIB_KERNELS_FIXEDPOINT_H

#include "loco/Kernels/Quantized.h"

#include <gemmlowp/fixedpoint/fixedpoint.h>

namespace loco::kernels {

inline constexpr Limits kInt16Limits{INT16_MIN, INT16_MAX};

/// `1 / value`, for a positive value with `integerBits` bits before the point.
inline Multiplier reciprocalOf(int32_t value, int integerBits) {
  const int zeros = llvm::countl_zero<uint32_t>(value);
  const auto fraction = gemmlowp::FixedPoint<int32_t, 0>::FromRaw(
      static_cast<int32_t>((static_cast<uint32_t>(value) << zeros) - (1U << 31)));
  return {gemmlowp::one_over_one_plus_x_for_x_in_0_1(fraction).raw(), zeros - integerBits};
}

/// A function of 16-bit numbers, as 512 straight pieces.
class Polyline {
public:
  Polyline(Grid from, Grid to, function_ref<float(float)> function);
  int32_t operator()(int32_t stored) const {
    const int32_t *corner = &corners[256 + (stored >> 7)];
    const auto slope = static_cast<int16_t>(corner[1] - corner[0]);
    return static_cast<int16_t>(*corner + (((slope * (stored & 127)) + 64) >> 7));
  }

private:
  std::array<int32_t, 513> corners;
};

/// Runs a float kernel on the real numbers of `input`, and rounds its result into `out`.
Error viaReals(const Tensor &input, Tensor &out,
               function_ref<Error(const Tensor &, Tensor &)> kernel);

/// The stored numbers as i32, which the caller may change.
inline Tensor widened(const Tensor &tensor) {
  return tensor.dtype() == DType::I32 ? copyOf(tensor) : convert(tensor, DType::I32);
}

/// Makes the low bits of `wide` the result.
inline Error narrowInto(const Tensor &wide, Tensor &out) {
  out = convert(wide, out.dtype()).withType(out.type());
  return ok();
}

} // namespace loco::kernels

#endif // LOCO_LIB_KERNELS_FIXEDPOINT_H
