// The canonical ops of the loco dialect.

#ifndef LOCO_DIALECT_LOCO_IR_CANONICALOPS_H
#define LOCO_DIALECT_LOCO_IR_CANONICALOPS_H

#include "loco/Core/Inference.h"

#include "loco/Dialect/Loco/IR/CanonicalEnums.h.inc"

namespace loco::canonical {

/// Adds the ops to `dialect`, which is defined in a layer that cannot know them.
void addOps(LocoDialect &dialect);

/// The letters of the named axes of `domain`, in their listed order.
StringRef lettersOf(Domain domain);

/// The transposition that takes a tensor laid out as `from` to one laid out as `to`.
Shape permutationBetween(StringRef from, StringRef to);

bool isOfOneDomain(Operation *op);

} // namespace loco::canonical

#define GET_OP_CLASSES
#include "loco/Dialect/Loco/IR/CanonicalOps.h.inc"

#endif // LOCO_DIALECT_LOCO_IR_CANONICALOPS_H
