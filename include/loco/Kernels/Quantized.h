// Kernels on quantized activations. Each gives the bits of TFLite's reference kernel; where TFLite
// has none, it rounds the result of the float kernel.

#ifndef LOCO_KERNELS_QUANTIZED_H
#define LOCO_KERNELS_QUANTIZED_H

#include "loco/Kernels/Quantization.h"
#include "loco/Kernels/Reduction.h"

namespace loco::kernels::quantized {

/// Whether `tensor` holds activations with a scale.
inline bool applies(const Tensor &tensor) {
  return isNarrow(tensor.dtype()) && quantizationOf(tensor.type());
}

/// The result for each stored number of `input`, in the order of their bit patterns.
llvm::Expected<Tensor> tabulate(Unary kind, RankedTensorType input, RankedTensorType out,
                                float alpha);
void lookUp(const Tensor &table, const Tensor &input, Tensor &out);

/// With `shiftsOnly`, 16-bit sums whose scales are powers of two take no multipliers.
Error binary(Binary kind, const Tensor &lhs, const Tensor &rhs, Activation activation,
             bool shiftsOnly, Tensor &out);
Error compare(Comparison kind, const Tensor &lhs, const Tensor &rhs, Tensor &out);
Error reduce(Reduction kind, const Tensor &input, ArrayRef<int64_t> axes, Tensor &out);
/// An operand of a concatenation, with the scale of its result.
llvm::Expected<Tensor> rescaled(const Tensor &input, RankedTensorType out);

Error softmax(const Tensor &input, float beta, Tensor &out);
Error logSoftmax(const Tensor &input, Tensor &out);
Error l2Normalize(const Tensor &input, Tensor &out);

} // namespace loco::kernels::quantized

#endif // LOCO_KERNELS_QUANTIZED_H
