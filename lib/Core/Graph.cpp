#include "loco/Core/Graph.h"

#include "loco/Support/Names.h"

using namespace loco;

template <typename PortOp>
static PortOp findPort(GraphOp graph, int64_t index) {
  for (PortOp port : graph.getOps<PortOp>())
    if (port.getIndex() == index)
      return port;
  return nullptr;
}

PullOp loco::pullNode(GraphOp graph, int64_t index) { return findPort<PullOp>(graph, index); }
PushOp loco::pushNode(GraphOp graph, int64_t index) { return findPort<PushOp>(graph, index); }

GraphPorts loco::portsOf(GraphOp graph) {
  GraphPorts ports;
  for (Operation &op : *graph.getBody()) {
    if (auto pull = dyn_cast<PullOp>(op))
      ports.pulls.push_back(pull);
    else if (auto push = dyn_cast<PushOp>(op))
      ports.pushes.push_back(push);
  }
  const auto byIndex = [](auto a, auto b) {
    return a.getIndex().value_or(INT64_MAX) < b.getIndex().value_or(INT64_MAX);
  };
  llvm::stable_sort(ports.pulls, byIndex);
  llvm::stable_sort(ports.pushes, byIndex);
  return ports;
}

template <typename PortOp>
static LogicalResult verifyNoGaps(const SmallVector<PortOp> &ports) {
  int64_t expected = 0;
  for (PortOp port : ports) {
    if (!port.getIndex())
      return port.emitOpError("has no index");
    if (port.getIndex() != expected)
      return port.emitOpError("has index ") << *port.getIndex() << ", but none has " << expected;
    ++expected;
  }
  return success();
}

LogicalResult loco::verifyPortsAreComplete(const GraphPorts &ports) {
  return success(succeeded(verifyNoGaps(ports.pulls)) && succeeded(verifyNoGaps(ports.pushes)));
}

std::string loco::portName(PullOp pull) { return tensorName(pull).value_or(""); }

std::string loco::portName(PushOp push) {
  const auto names = resultNames(push.getLoc());
  return names.empty() ? tensorName(push.getInput()).value_or("") : names.front().str();
}

GraphOp loco::mainGraph(ModuleOp module) {
  auto graphs = module.getOps<GraphOp>();
  return graphs.empty() ? nullptr : *graphs.begin();
}

void loco::eraseDeadOps(Block &block) {
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(block)))
    if (op.use_empty() && isOpTriviallyDead(&op))
      op.erase();
}

SmallVector<FlatSymbolRefAttr, 2> loco::calleesOf(Operation *op) {
  SmallVector<FlatSymbolRefAttr, 2> callees;
  if (op->hasTrait<CallsGraphs>())
    for (const NamedAttribute entry : op->getAttrs())
      entry.getValue().walk([&](FlatSymbolRefAttr symbol) { callees.push_back(symbol); });
  return callees;
}

LogicalResult loco::verifyGraphUses(Operation *op, SymbolTableCollection &tables) {
  for (const FlatSymbolRefAttr callee : calleesOf(op))
    if (!tables.lookupNearestSymbolFrom<GraphOp>(op, callee))
      return op->emitOpError("calls ") << callee << ", which is not a graph of the module";
  return success();
}
