// The limit on what a run allocates, which a few bytes of a model can ask for.

#ifndef LOCO_KERNELS_ROOM_H
#define LOCO_KERNELS_ROOM_H

#include "loco/Kernels/Common.h"

namespace loco::kernels {

/// Fails if a tensor of the static `type` has more elements than runtimes count in their 32 bits.
/// An empty axis does not excuse the others, which loops may still run over.
Error checkRoom(RankedTensorType type);

} // namespace loco::kernels

#endif // LOCO_KERNELS_ROOM_H
