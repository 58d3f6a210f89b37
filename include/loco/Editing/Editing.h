// Changing the inputs and outputs of a model that has been read.

#ifndef LOCO_EDITING_EDITING_H
#define LOCO_EDITING_EDITING_H

#include "loco/Core/Graph.h"
#include "loco/Formats/Ports.h"

namespace loco {

/// Gives the main graph these inputs and outputs: cuts it at inner tensors, fixes inputs, drops
/// what is no longer needed, and infers anew every shape that depends on a changed input.
LogicalResult applyPorts(ModuleOp module, const Ports &ports);

/// An input, or the constant that stands for it, and the type that its users were written for.
struct ChangedInput {
  Value value;
  TensorType before;
};

/// Infers the shapes that depend on `changes`. A constant shape operand that spelled out the old
/// batch size gets the new one, where each sample is then reshaped just as before.
LogicalResult reinferShapes(ModuleOp module, ArrayRef<ChangedInput> changes);

/// Erases what the outputs of `graph` do not need, also where it has effects, and the subgraphs
/// that only those ops called. The inputs in `keptInputs` and the graphs of `signatures` stay.
void dropUnneeded(GraphOp graph, ArrayRef<Operation *> keptInputs, ArrayRef<Signature> signatures);

} // namespace loco

#endif // LOCO_EDITING_EDITING_H
