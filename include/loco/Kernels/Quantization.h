// The arithmetic of quantized numbers. It rounds exactly as TFLite's reference kernels do.

#ifndef LOCO_KERNELS_QUANTIZATION_H
#define LOCO_KERNELS_QUANTIZATION_H

#include "loco/Kernels/Elementwise.h"

namespace loco::kernels {

struct Limits {
  int32_t lowest, highest;
  int32_t clamp(int64_t value) const { return std::clamp<int64_t>(value, lowest, highest); }
};

/// Only for an integer type whose numbers fit i32.
Limits limitsOf(DType dtype);

/// The real numbers that a tensor with one scale can hold.
struct Grid {
  /// Only for a type that `checkGrids` accepts.
  explicit Grid(Type type);
  Grid(float scale, int32_t zero, Limits limits) : scale(scale), zero(zero), limits(limits) {}
  explicit Grid(const Tensor &tensor) : Grid(tensor.type()) {}

  float real(int32_t stored) const { return scale * static_cast<float>(stored - zero); }
  /// The stored number that is `steps` from zero, with halves rounded away from it.
  int32_t afterSteps(double steps) const;
  int32_t nearest(float value) const { return afterSteps(value / scale); }
  Limits limitsFor(Interval range) const { return {nearest(range.lowest), nearest(range.highest)}; }

  float scale;
  int32_t zero;
  Limits limits;
};

/// Fails unless each of `types` has integers, one positive scale and a zero point in their range.
Error checkGrids(ArrayRef<Type> types);

/// Divides by 2^`bits`, and rounds halves away from zero.
inline int32_t roundingShift(int32_t value, int bits) {
  return bits ? (value + (int64_t{1} << (bits - 1)) - (value < 0)) >> bits : value;
}

/// The product of two fractions of 31 bits.
inline int32_t highProduct(int32_t a, int32_t b) {
  return static_cast<int32_t>(((int64_t{a} * b) + (1 << 30)) >> 31);
}

/// A real factor as `mantissa * 2^(shift - 31)`.
struct Multiplier {
  Multiplier(int32_t mantissa = 0, int shift = 0) : mantissa(mantissa), shift(shift) {}
  static Multiplier of(double factor);
  /// For `1 / sqrt(value)`.
  static Multiplier inverseRoot(int32_t value);

  /// Rounds twice: after the product, and after the shift.
  int32_t operator()(int32_t value) const {
    return roundingShift(highProduct(value << std::clamp(shift, 0, 31), mantissa),
                         std::clamp(-shift, 0, 62));
  }
  /// For sums of 64 bits, with a mantissa of 16.
  int64_t wide(int64_t value) const;

  int32_t mantissa, shift;
};

/// From floats or from other quantized numbers.
Error quantize(const Tensor &input, Tensor &out);
/// The real numbers that a tensor stands for, as f32; its scales may be per axis.
llvm::Expected<Tensor> dequantize(const Tensor &input);
/// The stored numbers less their zero points, as i16.
llvm::Expected<Tensor> centred(const Tensor &input);
Error fakeQuantize(const Tensor &input, Interval range, int bits, Tensor &out);

/// Early converters stored the signed weights of float layers in unsigned tensors.
Tensor asHybridWeights(const Tensor &weights);

/// Rounds `values` to 8 bits, as a hybrid kernel does with its input. Writes the stored numbers
/// less their zero point to `out`, and gives their scale.
float quantizeRow(ArrayRef<float> values, bool isAsymmetric, int16_t *out);

} // namespace loco::kernels

#endif // LOCO_KERNELS_QUANTIZATION_H
