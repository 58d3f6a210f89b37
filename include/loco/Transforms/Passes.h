// The passes that work on any dialect.

#ifndef LOCO_TRANSFORMS_PASSES_H
#define LOCO_TRANSFORMS_PASSES_H

#include "loco/Core/Graph.h"

#include "mlir/Pass/Pass.h"

namespace loco {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "loco/Transforms/Passes.h.inc"

/// What --infer-shapes does. The written dimensions of all that depends on `changed` values are
/// stale, and are inferred anew.
LogicalResult inferShapes(ModuleOp module, ArrayRef<Value> changed = {});

/// What --func-to-graph does.
LogicalResult convertFuncsToGraphs(ModuleOp module);

/// The bodies of the graphs and functions of `module`.
SmallVector<Block *> bodiesOf(ModuleOp module);

/// Gives `value` a type that says more, and lets a function that returns it say so too.
void refineType(Value value, Type type);

} // namespace loco

#endif // LOCO_TRANSFORMS_PASSES_H
