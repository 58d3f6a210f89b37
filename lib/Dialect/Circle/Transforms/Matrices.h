// What the choice of layouts needs to know of fully connected layers.

#ifndef LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_MATRICES_H
#define LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_MATRICES_H

#include "Matching.h"

namespace loco::circle {

/// Whether `op` flattens its input, and reordering its weights makes up for transposing the input.
bool absorbsPermutation(FullyConnectedOp op, ArrayRef<int64_t> permutation);

} // namespace loco::circle

#endif // LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_MATRICES_H
