// A list becomes one tensor. What its items look like is known where they are written, and needed
// where it is made.

#ifndef LOCO_DIALECT_TF_TRANSFORMS_LISTS_H
#define LOCO_DIALECT_TF_TRANSFORMS_LISTS_H

#include "loco/Core/Graph.h"

namespace loco::tf {

/// Gives new lists the shape of the items that are written to them. True if a type has changed.
bool refineLists(ModuleOp module);

/// Rewrites the lists whose items differ in length, and refuses those that no tensor can hold.
LogicalResult legalizeLists(ModuleOp module);

} // namespace loco::tf

#endif // LOCO_DIALECT_TF_TRANSFORMS_LISTS_H
