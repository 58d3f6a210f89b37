// Simplifying branches and loops, and finding the shapes of what they and lists carry.

#ifndef LOCO_DIALECT_TF_TRANSFORMS_CONTROLFLOW_H
#define LOCO_DIALECT_TF_TRANSFORMS_CONTROLFLOW_H

#include "loco/Transforms/GraphBuilder.h"

namespace loco::tf {

Value throughIdentities(Value value);

/// The constant or handle that `value` is, of which any graph can have its own copy; or null.
Operation *freeStandingOp(Value value);

/// Whether `condition` holds, if that is known without a kernel.
std::optional<bool> knownCondition(Value condition, GraphBuilder &builder);

/// The graphs and functions of `module` that are run from outside.
SmallVector<Operation *> entriesOf(ModuleOp module);

/// Gives each `tf.If` and `tf.While` graphs of its own, which follow the graph that it is in. Then
/// moves constants into those, inlines decided branches, and drops all that `entries` do not need.
LogicalResult simplifyControlFlow(ModuleOp module, ArrayRef<Operation *> entries);

/// Infers the types in and after branches, loops and lists. Does nothing if there are none.
LogicalResult inferControlFlow(ModuleOp module);

// These two need the graphs that `simplifyControlFlow` leaves.

/// Lets the graphs of a `tf.If` or `tf.While` use copies of its constant operands.
void sinkConstants(Operation *call, SymbolTable &symbols);
/// Moves the ops of one branch before a `tf.If`, calls `visit` on each, and gives the results.
SmallVector<Value, 1> inlineBranch(Operation *ifOp, bool condition, SymbolTable &symbols,
                                   function_ref<void(Operation *)> visit);

} // namespace loco::tf

#endif // LOCO_DIALECT_TF_TRANSFORMS_CONTROLFLOW_H
