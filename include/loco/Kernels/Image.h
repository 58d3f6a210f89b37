// Kernels that pool or resize NHWC images, in floats or quantized.

#ifndef LOCO_KERNELS_IMAGE_H
#define LOCO_KERNELS_IMAGE_H

#include "loco/Kernels/Quantization.h"
#include "loco/Shape/Window.h"

namespace loco::kernels {

enum class Pooling : uint8_t { Average, Maximum, RootMeanSquare };

/// Cells outside the input do not count.
Error pool(Pooling kind, const Tensor &input, ArrayRef<int64_t> sizes, const shape::Window &window,
           Activation activation, Tensor &out);

struct Sampling {
  bool alignCorners, halfPixelCenters;
};

Error resizeBilinear(const Tensor &input, Sampling sampling, Tensor &out);
Tensor resizeNearest(const Tensor &input, Sampling sampling, ArrayRef<int64_t> shape);

} // namespace loco::kernels

#endif // LOCO_KERNELS_IMAGE_H
