// Rounding weights and other constants.

#ifndef LOCO_LIB_QUANTIZE_WEIGHTS_H
#define LOCO_LIB_QUANTIZE_WEIGHTS_H

#include "Histogram.h"

#include "loco/Core/Constant.h"

namespace loco {

/// A convolution or a fully connected layer with constant f32 weights.
struct WeightedLayer {
  static constexpr unsigned kWeightsOperand = 1;

  Operation *op;
  unsigned inputOperand, biasOperand;
  Constant weights;
  /// Null if the layer has none.
  Constant bias;
  /// The axis of the weights that holds the output channels: the first or the last.
  int64_t channelAxis;

  Value input() const { return op->getOperand(inputOperand); }
  int64_t channels() const { return weights.shape()[channelAxis]; }
  /// The input channels that one output channel reads.
  int64_t inputsPerChannel() const { return channelAxis == 0 ? weights.shape().back() : 1; }
  /// Adds the operand if it is missing.
  void setBias(Value value) const;
};

std::optional<WeightedLayer> weightedLayer(Operation *op);

/// The weights with their output channels on the first axis.
Tensor channelsFirst(const Constant &weights, int64_t channelAxis);

/// The type that spreads `range`, and zero, over `storage`; symmetrically if that has 16 bits.
QuantType typeForRange(Range range, Type storage, float leastScale = 0);

/// The numbers that a float tensor, or one that was quantized here, stands for.
Tensor asFloats(const Tensor &tensor);

/// False if a float is infinite or NaN.
bool isFinite(const Tensor &tensor);

/// `values` in a type with one scale.
Tensor roundTo(QuantType type, const Tensor &values);

/// Rounds to i8 or i4 with a scale for each index of `channelAxis`, no lower than its entry of
/// `leastScales`, if that has any. With ui8 there is one scale, and a zero point.
Tensor quantizeWeights(const Constant &weights, int64_t channelAxis, DType storage,
                       ArrayRef<float> leastScales = {});

} // namespace loco

#endif // LOCO_LIB_QUANTIZE_WEIGHTS_H
