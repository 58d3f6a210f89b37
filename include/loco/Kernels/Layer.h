// Convolutions of every kind and matrix products, in floats or quantized.

#ifndef LOCO_KERNELS_LAYER_H
#define LOCO_KERNELS_LAYER_H

#include "loco/Kernels/Quantization.h"
#include "loco/Shape/Window.h"

namespace loco::kernels {

struct LayerOptions {
  /// Where the filter has its outputs, each spatial axis and its inputs. A matrix product has no
  /// spatial axis, and fewer inputs than the feature has channels make groups.
  Shape filterAxes;
  shape::Window window = {};
  Activation activation = Activation::None;
  bool isTransposed = false;
  /// For floats with quantized weights: whether each image or row is rounded with a zero point.
  bool isAsymmetric = false;
  /// For 16-bit inputs with no bias: whether the sums have 32 bits and not 64.
  bool hasNarrowSums = false;
  /// Whether the scales of the input and the filter are multiplied as floats and not as doubles.
  bool multipliesScalesAsFloats = false;
};

/// Weights and a bias that are packed for inputs of one type.
class Layer {
public:
  /// Both types are [batch, spatial..., channels].
  static llvm::Expected<Layer> prepare(RankedTensorType input, const Tensor &filter,
                                       const Tensor &bias, RankedTensorType out,
                                       const LayerOptions &options);
  /// The tensors may have other shapes than the prepared ones, with as many elements.
  void run(const Tensor &input, Tensor &out) const;

private:
  struct Plan;
  std::shared_ptr<const Plan> plan;
};

} // namespace loco::kernels

#endif // LOCO_KERNELS_LAYER_H
