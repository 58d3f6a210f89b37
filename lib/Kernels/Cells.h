// What recurrent cells are built from.

#ifndef LOCO_LIB_KERNELS_CELLS_H
#define LOCO_LIB_KERNELS_CELLS_H

#include "loco/Kernels/Recurrent.h"

namespace loco::kernels {

/// `input * transpose(weights) + bias`, as f32, or for quantized inputs as sums of i32.
class Dense {
public:
  /// Fails unless the weights are [outputs, the input's features].
  Error prepare(RankedTensorType input, const Tensor &weights, const Tensor &bias, int64_t outputs,
                bool isAsymmetric);
  Tensor operator()(const Tensor &input) const;
  RankedTensorType inputType() const { return from; }

private:
  Layer layer;
  RankedTensorType from, type;
};

/// Fails unless each of `tensors` is absent or has `count` elements.
Error checkSizes(ArrayRef<Tensor> tensors, int64_t count);

/// A cell applies tanh too, which a fused activation does not.
Error checkCellActivation(Activation activation);
void activateInCell(Activation activation, Tensor &values);

llvm::Expected<Cell> integerLstmCell(const Lstm &lstm, RankedTensorType input,
                                     ArrayRef<Tensor> states);

} // namespace loco::kernels

#endif // LOCO_LIB_KERNELS_CELLS_H
