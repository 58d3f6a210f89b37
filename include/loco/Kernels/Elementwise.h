// Kernels that work element by element on numbers that are not quantized.

#ifndef LOCO_KERNELS_ELEMENTWISE_H
#define LOCO_KERNELS_ELEMENTWISE_H

#include "loco/Core/Enums.h"
#include "loco/Kernels/Common.h"

namespace loco::kernels {

enum class Unary : uint8_t {
  Abs,
  Ceil,
  Cos,
  Elu,
  Exp,
  Floor,
  Gelu,
  GeluByTanh,
  HardSwish,
  LeakyRelu,
  Log,
  Logistic,
  Neg,
  Not,
  Relu,
  Relu0To1,
  Relu6,
  ReluN1To1,
  Round,
  Rsqrt,
  Sign,
  Sin,
  Sqrt,
  Square,
  Tanh,
};

enum class Binary : uint8_t {
  Add,
  Atan2,
  Div,
  FloorDiv,
  FloorMod,
  Maximum,
  Minimum,
  Mul,
  Pow,
  Prelu,
  SquaredDifference,
  Sub,
  Xor,
};

enum class Comparison : uint8_t { Equal, NotEqual, Less, LessEqual, Greater, GreaterEqual };

/// `alpha` is the slope of LeakyRelu. `out` may be `input`.
Error unary(Unary kind, const Tensor &input, Tensor &out, float alpha = 0);
/// Integers wrap around. The extremes of bools are "or" and "and".
Error binary(Binary kind, const Tensor &lhs, const Tensor &rhs, Tensor &out);
/// The shifts are clamped to less than `bits`.
Error rightShift(const Tensor &lhs, const Tensor &rhs, int bits, Tensor &out);
Error compare(Comparison kind, const Tensor &lhs, const Tensor &rhs, Tensor &out);
/// All three operands broadcast.
void select(const Tensor &condition, const Tensor &onTrue, const Tensor &onFalse, Tensor &out);
void bucketize(const Tensor &input, ArrayRef<float> boundaries, Tensor &out);

struct Interval {
  float lowest, highest;
};

/// What a fused activation clamps to. Runtimes disagree on those that are no clamp, so they fail.
llvm::Expected<Interval> intervalOf(Activation activation);
Error activate(Activation activation, Tensor &values);

/// Converts the stored numbers as C does; a complex number gives its real part.
llvm::Expected<Tensor> convert(const Tensor &input, Type element);
/// The same, from real numbers to real numbers.
Tensor convert(const Tensor &input, DType dtype);

enum class ComplexPart : uint8_t { Real, Imaginary, Magnitude };
Error complexPart(ComplexPart part, const Tensor &input, Tensor &out);

} // namespace loco::kernels

#endif // LOCO_KERNELS_ELEMENTWISE_H
