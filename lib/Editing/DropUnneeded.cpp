#include "loco/Editing/Editing.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"

#include "llvm/ADT/SetVector.h"

using namespace loco;
using namespace loco::circle;

/// What names the variable or table that `handle` is; null if that cannot be told.
static Attribute resourceOf(Value handle) {
  Operation *maker = handle.getDefiningOp();
  return isa_and_present<VarHandleOp, HashtableOp>(maker) ? maker->getPropertiesAsAttribute()
                                                          : nullptr;
}

/// The names of the graphs that change a variable or a table, however indirectly.
static llvm::SetVector<StringAttr> writingGraphs(ModuleOp module) {
  llvm::SetVector<StringAttr> writing;
  DenseMap<StringAttr, SmallVector<StringAttr, 1>> callers;
  for (GraphOp graph : module.getOps<GraphOp>()) {
    for (Operation &op : *graph.getBody()) {
      if (isa<AssignVariableOp, HashtableImportOp>(op))
        writing.insert(graph.getSymNameAttr());
      for (const FlatSymbolRefAttr callee : calleesOf(&op))
        callers[callee.getAttr()].push_back(graph.getSymNameAttr());
    }
  }
  for (size_t next = 0; next < writing.size(); ++next)
    writing.insert_range(callers[writing[next]]);
  return writing;
}

static llvm::SetVector<Operation *> neededOps(GraphOp graph, ArrayRef<Operation *> keptInputs) {
  llvm::SetVector<Operation *> needed(keptInputs.begin(), keptInputs.end());
  const llvm::SetVector<StringAttr> writing = writingGraphs(cast<ModuleOp>(graph->getParentOp()));
  const auto writes = [&](FlatSymbolRefAttr callee) { return writing.contains(callee.getAttr()); };
  // An op that writes is needed by those that use its resource; null stands for any resource.
  DenseMap<Attribute, SmallVector<Operation *>> writers;
  SmallVector<Operation *> allWriters;
  for (Operation &op : *graph.getBody()) {
    if (isa<PushOp>(op)) {
      needed.insert(&op);
    } else if (op.getNumResults() == 0 || llvm::any_of(calleesOf(&op), writes)) {
      const bool namesResource = op.getNumOperands() > 0 && !op.hasTrait<CallsGraphs>();
      writers[namesResource ? resourceOf(op.getOperand(0)) : nullptr].push_back(&op);
      allWriters.push_back(&op);
    }
  }
  for (size_t next = 0; next < needed.size(); ++next) {
    Operation *op = needed[next];
    for (const Value operand : op->getOperands())
      needed.insert(operand.getDefiningOp());
    if (isa<VarHandleOp, HashtableOp>(op)) {
      needed.insert_range(std::exchange(writers[resourceOf(op->getResult(0))], {}));
      needed.insert_range(std::exchange(writers[nullptr], {}));
    } else if (op->hasTrait<CallsGraphs>() && !isa<CallOnceOp, CompositeOp>(op)) {
      needed.insert_range(std::exchange(allWriters, {}));
    }
  }
  return needed;
}

/// The graphs that `roots` call, however indirectly.
static llvm::SetVector<Operation *> calledGraphs(ArrayRef<Operation *> roots,
                                                 const SymbolTable &symbols) {
  llvm::SetVector<Operation *> called;
  auto addCallees = [&](Operation *graph) {
    graph->walk([&](Operation *op) {
      for (const FlatSymbolRefAttr callee : calleesOf(op))
        called.insert(symbols.lookup(callee.getAttr()));
    });
  };
  llvm::for_each(roots, addCallees);
  size_t next = 0;
  while (next < called.size())
    addCallees(called[next++]);
  return called;
}

void loco::dropUnneeded(GraphOp graph, ArrayRef<Operation *> keptInputs,
                        ArrayRef<Signature> signatures) {
  auto module = cast<ModuleOp>(graph->getParentOp());
  const SymbolTable symbols(module);
  llvm::SetVector<Operation *> orphans = calledGraphs({graph}, symbols);
  orphans.remove(graph);
  for (const Signature &signature : signatures)
    orphans.remove(symbols.lookup(signature.graph.getAttr()));

  const llvm::SetVector<Operation *> needed = neededOps(graph, keptInputs);
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(*graph.getBody())))
    if (!needed.contains(&op))
      op.erase();

  SmallVector<Operation *> entries;
  for (Operation &each : module.getOps())
    if (!orphans.contains(&each))
      entries.push_back(&each);
  const llvm::SetVector<Operation *> stillCalled = calledGraphs(entries, symbols);
  for (Operation *orphan : orphans)
    if (!stillCalled.contains(orphan))
      orphan->erase();
}
