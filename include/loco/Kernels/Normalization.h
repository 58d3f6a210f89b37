// Kernels that scale floats by statistics of their row or image, and rotary embeddings.

#ifndef LOCO_KERNELS_NORMALIZATION_H
#define LOCO_KERNELS_NORMALIZATION_H

#include "loco/Kernels/Common.h"

namespace loco::kernels {

Error softmax(const Tensor &input, float beta, Tensor &out);
Error logSoftmax(const Tensor &input, Tensor &out);
Error l2Normalize(const Tensor &input, Tensor &out);

struct LocalResponse {
  int64_t radius;
  float bias, alpha, beta;
};
Error normalizeLocally(const Tensor &input, LocalResponse response, Tensor &out);

/// `gamma` and `beta` have one element, or one for each channel.
Error instanceNorm(const Tensor &input, const Tensor &gamma, const Tensor &beta, float epsilon,
                   Tensor &out);
Error rmsNorm(const Tensor &input, const Tensor &gamma, float epsilon, Tensor &out);
/// Turns each pair of an element of a row's first half and the same one of its second half.
Error rotateHalves(const Tensor &input, const Tensor &sines, const Tensor &cosines, Tensor &out);

} // namespace loco::kernels

#endif // LOCO_KERNELS_NORMALIZATION_H
