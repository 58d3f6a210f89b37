// Random numbers from the Philox generator, which TensorFlow and TFLite use.

#ifndef LOCO_KERNELS_RANDOM_H
#define LOCO_KERNELS_RANDOM_H

#include "loco/Kernels/Common.h"

namespace loco::kernels {

struct Philox {
  std::array<uint32_t, 4> next();

  uint64_t key, stream;
  /// The number of draws so far.
  uint64_t &counter;
};

Error drawUniform(Philox generator, Tensor &out);
Error drawNormal(Philox generator, Tensor &out);
/// `logits` is [batch, classes], and `out` [batch, samples].
Error drawClasses(Philox generator, const Tensor &logits, Tensor &out);

} // namespace loco::kernels

#endif // LOCO_KERNELS_RANDOM_H
