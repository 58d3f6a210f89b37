// Graphs, and their inputs and outputs.

#ifndef LOCO_CORE_GRAPH_H
#define LOCO_CORE_GRAPH_H

#include "loco/Core/OpBase.h"

#include "mlir/IR/BuiltinOps.h"

#define GET_OP_CLASSES
#include "loco/Core/GraphOps.h.inc"

namespace loco {

/// The input or output with this index, or null.
PullOp pullNode(GraphOp graph, int64_t index);
PushOp pushNode(GraphOp graph, int64_t index);

/// The inputs and outputs by index, with the unindexed ones last. Finding them takes a walk.
struct GraphPorts {
  SmallVector<PullOp> pulls;
  SmallVector<PushOp> pushes;
};
GraphPorts portsOf(GraphOp graph);
inline SmallVector<PullOp> pullsOf(GraphOp graph) { return portsOf(graph).pulls; }
inline SmallVector<PushOp> pushesOf(GraphOp graph) { return portsOf(graph).pushes; }

/// Fails unless the inputs, and the outputs, are numbered from 0 with no gap.
LogicalResult verifyPortsAreComplete(const GraphPorts &ports);
inline LogicalResult verifyPortsAreComplete(GraphOp graph) {
  return verifyPortsAreComplete(portsOf(graph));
}

/// The name of an input or an output; empty if it has none.
std::string portName(PullOp pull);
std::string portName(PushOp push);

/// The first graph of `module`, or null.
GraphOp mainGraph(ModuleOp module);

/// The graphs that `op` calls.
SmallVector<FlatSymbolRefAttr, 2> calleesOf(Operation *op);

/// Whether an optional operand is there: neither null nor `loco.none`.
inline bool isPresent(Value operand) { return operand && !isa<NoneType>(operand.getType()); }

/// Erases the ops of `block` that have no effect and that nothing needs.
void eraseDeadOps(Block &block);

/// A named entry point, which gives keys to the inputs and outputs of one graph.
struct Signature {
  struct Port {
    std::string key;
    /// The index of the pull or push.
    int64_t index;
  };
  std::string key;
  FlatSymbolRefAttr graph;
  SmallVector<Port> inputs;
  SmallVector<Port> outputs;
};

/// Reads the attribute `loco.signatures`, and checks it against the graphs.
FailureOr<SmallVector<Signature, 1>> signaturesOf(ModuleOp module);
void setSignatures(ModuleOp module, ArrayRef<Signature> signatures);

} // namespace loco

#endif // LOCO_CORE_GRAPH_H
