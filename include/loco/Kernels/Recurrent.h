// Layers with a state: in floats, with quantized weights, or in integers.

#ifndef LOCO_KERNELS_RECURRENT_H
#define LOCO_KERNELS_RECURRENT_H

#include "loco/Kernels/Layer.h"

namespace loco::kernels {

/// Takes a batch of inputs, replaces the states, and gives the batch of outputs.
using Cell = std::function<Tensor(const Tensor &input, MutableArrayRef<Tensor> states)>;

struct CellOptions {
  Activation activation;
  /// Whether floats are rounded with a zero point before they meet quantized weights.
  bool isAsymmetric;
};

struct Lstm {
  enum GateName : uint8_t { Input, Forget, Candidate, Output };
  /// The peephole and the scale of a layer norm are optional, and so is the whole input gate.
  struct Gate {
    Tensor weights, recurrentWeights, peephole, bias, normScale;
  };

  std::array<Gate, 4> gates;
  Tensor projection, projectionBias;
  CellOptions options;
  float cellClip, projectionClip;
  /// For integers: the types of the four gates before their norms, and of the hidden value.
  SmallVector<Type> intermediates;
};

/// `input` is [batch, features] in all of these. The states are the output and the cell.
llvm::Expected<Cell> lstmCell(const Lstm &lstm, RankedTensorType input, ArrayRef<Tensor> states);
llvm::Expected<Cell> rnnCell(RankedTensorType input, const Tensor &weights,
                             const Tensor &recurrentWeights, const Tensor &bias,
                             const Tensor &state, CellOptions options);
llvm::Expected<Cell> svdfCell(RankedTensorType input, const Tensor &featureWeights,
                              const Tensor &timeWeights, const Tensor &bias, const Tensor &state,
                              RankedTensorType out, CellOptions options);

/// The type of one step of `sequence`, which has rank 3, or rank 2 if it is a single step.
RankedTensorType stepOf(RankedTensorType sequence, bool isTimeMajor);
/// Runs `cell` on each step of `input`, from the last one if `isBackward`, and gives its outputs.
llvm::Expected<Tensor> runSequence(const Cell &cell, const Tensor &input, bool isTimeMajor,
                                   bool isBackward, MutableArrayRef<Tensor> states,
                                   RankedTensorType out);

} // namespace loco::kernels

#endif // LOCO_KERNELS_RECURRENT_H
