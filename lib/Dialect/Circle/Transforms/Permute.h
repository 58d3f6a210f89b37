// Computing one op on transposed operands.

#ifndef LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_PERMUTE_H
#define LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_PERMUTE_H

#include "Matching.h"

namespace loco::circle {

/// Whether `op` can do its work on operands that are transposed by `permutation`.
bool canPermute(Operation *op, ArrayRef<int64_t> permutation);

/// The operands of such an op that have a layout, unlike its axes and amounts.
MutableArrayRef<OpOperand> dataOperandsOf(Operation *op);

/// The transposition of its results that follows; it has fewer axes if the op drops some.
Ints resultPermutation(Operation *op, ArrayRef<int64_t> permutation);

/// Replaces `op` with a copy between transposes that cancel.
void permute(Operation *op, ArrayRef<int64_t> permutation, Rewriter &rewriter);

} // namespace loco::circle

#endif // LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_PERMUTE_H
