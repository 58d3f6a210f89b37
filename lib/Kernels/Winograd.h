// Float 3x3 convolutions by Winograd's F(2x2, 3x3), which takes 16 products for 4 results, not 36.

#ifndef LOCO_LIB_KERNELS_WINOGRAD_H
#define LOCO_LIB_KERNELS_WINOGRAD_H

#include "Contraction.h"

namespace loco::kernels {

/// Each 4x4 patch of the input becomes one row in each of 16 matrix products.
class Winograd {
public:
  /// Whether the layer fits, and is large enough to gain. `filter` is [out, spatial..., in].
  static bool suits(ArrayRef<int64_t> input, const Tensor &filter, ArrayRef<int64_t> out,
                    const LayerOptions &options);

  Winograd(ArrayRef<int64_t> input, const Tensor &filter, const Tensor &bias,
           ArrayRef<int64_t> out);

  void multiply(const Tensor &input, Interval range, float *out) const;

private:
  Shape inputShape, outShape;
  /// The patches along each axis, and how many are worked on together.
  int64_t down, across, blockPatches;
  std::vector<Contraction> products;
};

} // namespace loco::kernels

#endif // LOCO_LIB_KERNELS_WINOGRAD_H
