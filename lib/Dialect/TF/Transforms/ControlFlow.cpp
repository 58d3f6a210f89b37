#include "loco/Dialect/TF/Transforms/ControlFlow.h"

#include "loco/Dialect/TF/IR/TFOps.h"
#include "loco/Dialect/TF/Transforms/Lists.h"
#include "loco/Support/Limits.h"
#include "loco/Transforms/Passes.h"

#include "llvm/ADT/BitVector.h"

using namespace loco;
using llvm::BitVector;

static bool isCall(Operation *op) { return isa<tf::IfOp, tf::WhileOp>(op); }

namespace {

/// A branch or a loop with its two graphs: then and else, or the condition and the body.
struct Call {
  Call(Operation *op, SymbolTable &symbols) : op(op), isLoop(isa<tf::WhileOp>(op)) {
    auto lookUp = [&](StringRef key) {
      return symbols.lookup<GraphOp>(op->getAttrOfType<FlatSymbolRefAttr>(key).getAttr());
    };
    graphs = {lookUp(isLoop ? "cond" : "then_branch"), lookUp(isLoop ? "body" : "else_branch")};
  }
  OperandRange inputs() const { return op->getOperands().drop_front(isLoop ? 0 : 1); }

  Operation *op;
  bool isLoop;
  std::array<GraphOp, 2> graphs;
};

/// Arranges the graphs as a tree.
struct Arrangement {
  LogicalResult visit(Operation *graph, int depth);
  LogicalResult adopt(Operation *call, StringAttr key, int depth);

  SymbolTable &symbols;
  SetVector<Operation *> reached = {};
  int64_t copiedOps = 0;
};

struct Simplifier {
  void forward(Block &body);
  void prune(Block &body);
  bool hasEffects(Operation *op);
  BitVector liveInLoop(Call &loop);
  void pruneCall(Call call);

  SymbolTable &symbols;
  GraphBuilder builder;
  bool hasChanged = false;
};

} // namespace

static LogicalResult checkPorts(Call call) {
  for (auto [index, graph] : llvm::enumerate(call.graphs)) {
    const size_t results = call.isLoop && index == 0 ? 1 : call.op->getNumResults();
    if (failed(verifyPortsAreComplete(graph)))
      return failure();
    if (pullsOf(graph).size() != call.inputs().size() || pushesOf(graph).size() != results)
      return call.op->emitOpError("needs a graph with ")
             << call.inputs().size() << " inputs and " << results << " outputs, unlike @"
             << graph.getSymName();
  }
  return success();
}

LogicalResult Arrangement::adopt(Operation *call, StringAttr key, int depth) {
  constexpr int64_t kMostCopiedOps = int64_t{1} << 20;
  Operation *graph = symbols.lookup(call->getAttrOfType<FlatSymbolRefAttr>(key).getAttr());
  if (!reached.insert(graph)) {
    copiedOps += 1 + std::ssize(cast<GraphOp>(graph).getBody()->getOperations());
    if (copiedOps > kMostCopiedOps)
      return call->emitError("the copies of shared subgraphs are past the limit of ")
             << kMostCopiedOps << " ops";
    graph = graph->clone();
    call->setAttr(key, FlatSymbolRefAttr::get(symbols.insert(graph)));
    reached.insert(graph);
  }
  return visit(graph, depth);
}

LogicalResult Arrangement::visit(Operation *graph, int depth) {
  for (Operation &op : graph->getRegion(0).getOps()) {
    if (!op.hasTrait<CallsGraphs>())
      continue;
    if (depth >= limits::kCallDepth)
      return op.emitError("subgraphs call one another past the limit of ")
             << limits::kCallDepth << " levels";
    if (isCall(&op)) {
      for (const StringAttr key : op.getName().getAttributeNames())
        if (failed(adopt(&op, key, depth + 1)))
          return failure();
      if (failed(checkPorts({&op, symbols})))
        return failure();
      continue;
    }
    for (const FlatSymbolRefAttr callee : calleesOf(&op))
      if (Operation *other = symbols.lookup(callee.getAttr());
          reached.insert(other) && failed(visit(other, depth + 1)))
        return failure();
  }
  return success();
}

static LogicalResult arrange(ModuleOp module, ArrayRef<Operation *> entries, SymbolTable &symbols) {
  Arrangement arrangement{symbols};
  arrangement.reached.insert_range(entries);
  for (Operation *entry : entries)
    if (failed(arrangement.visit(entry, 0)))
      return failure();
  for (const GraphOp graph : llvm::make_early_inc_range(module.getOps<GraphOp>()))
    if (!arrangement.reached.contains(graph))
      symbols.erase(graph);
  for (Operation *graph : arrangement.reached)
    graph->moveBefore(module.getBody(), module.getBody()->end());
  return success();
}

void tf::sinkConstants(Operation *op, SymbolTable &symbols) {
  Call call(op, symbols);
  const std::array pulls{pullsOf(call.graphs[0]), pullsOf(call.graphs[1])};
  SmallVector<PushOp> pushes = pushesOf(call.graphs[1]);
  for (auto [index, input] : llvm::enumerate(call.inputs())) {
    if (call.isLoop) {
      if (throughIdentities(pushes[index].getInput()) != pulls[1][index]->getResult(0))
        continue;
      op->getResult(index).replaceAllUsesWith(input);
    }
    for (const SmallVector<PullOp> &side : pulls) {
      PullOp pull = side[index];
      if (const Type both = meetTypes(pull.getType(), input.getType()))
        refineType(pull, both);
      if (Operation *source = freeStandingOp(input); source && !pull->use_empty())
        pull.replaceAllUsesWith(OpBuilder(pull).clone(*source)->getResult(0));
    }
    if (call.isLoop)
      pushes[index]->setOperand(0, pulls[1][index]->getResult(0));
  }
}

/// Empties `graph`, and those that it owns.
static void clear(GraphOp graph, SymbolTable &symbols) {
  for (Operation &op : *graph.getBody())
    if (isCall(&op))
      for (const GraphOp inner : Call(&op, symbols).graphs)
        clear(inner, symbols);
  graph.getBody()->clear();
}

SmallVector<Value, 1> tf::inlineBranch(Operation *ifOp, bool condition, SymbolTable &symbols,
                                       function_ref<void(Operation *)> visit) {
  const Call call(ifOp, symbols);
  GraphOp taken = call.graphs[condition ? 0 : 1];
  for (auto [pull, input] : llvm::zip_equal(pullsOf(taken), call.inputs()))
    pull.replaceAllUsesWith(input);
  for (Operation &op : llvm::make_early_inc_range(*taken.getBody()))
    if (!isa<PullOp, PushOp>(op)) {
      op.moveBefore(ifOp);
      visit(&op);
    }
  auto results =
      llvm::map_to_vector<1>(pushesOf(taken), [](PushOp push) -> Value { return push.getInput(); });
  for (const GraphOp graph : call.graphs)
    clear(graph, symbols);
  return results;
}

void Simplifier::forward(Block &body) {
  std::function<void(Operation *)> visit = [&](Operation *op) {
    if (!isCall(op))
      return;
    if (const std::optional<bool> known =
            isa<tf::IfOp>(op) ? tf::knownCondition(op->getOperand(0), builder) : std::nullopt) {
      op->replaceAllUsesWith(tf::inlineBranch(op, *known, symbols, visit));
      op->erase();
      hasChanged = true;
      return;
    }
    tf::sinkConstants(op, symbols);
    for (GraphOp graph : Call(op, symbols).graphs)
      forward(*graph.getBody());
  };
  for (Operation &op : llvm::make_early_inc_range(body))
    visit(&op);
}

bool Simplifier::hasEffects(Operation *op) {
  if (!isCall(op))
    return !isa<PullOp, PushOp>(op) && !wouldOpBeTriviallyDead(op);
  return llvm::any_of(Call(op, symbols).graphs, [&](GraphOp graph) {
    return llvm::any_of(*graph.getBody(), [&](Operation &inner) { return hasEffects(&inner); });
  });
}

/// The values that the loop's users, its condition or its effects need.
BitVector Simplifier::liveInLoop(Call &loop) {
  BitVector live(loop.op->getNumResults());
  const SmallVector<PushOp> pushes = pushesOf(loop.graphs[1]);
  SetVector<Operation *> needed;
  auto keep = [&](size_t index) {
    live.set(index);
    needed.insert(pushes[index]);
  };
  for (auto [index, pull] : llvm::enumerate(pullsOf(loop.graphs[0])))
    if (!pull->use_empty() || !loop.op->getResult(index).use_empty())
      keep(index);
  for (Operation &op : *loop.graphs[1].getBody())
    if (hasEffects(&op))
      needed.insert(&op);
  for (size_t next = 0; next < needed.size(); ++next) {
    if (auto pull = dyn_cast<PullOp>(needed[next]))
      keep(*pull.getIndex());
    for (const Value operand : needed[next]->getOperands())
      needed.insert(operand.getDefiningOp());
  }
  return live;
}

template <typename PortOp>
static void keepOnly(SmallVector<PortOp> ports, const BitVector &kept) {
  int64_t next = 0;
  for (auto [index, port] : llvm::enumerate(ports))
    kept[index] ? port.setIndex(next++) : port.erase();
}

/// Replaces the op with one that has only the `inputs` and `results`.
static void narrow(const Call &call, const BitVector &inputs, const BitVector &results) {
  Operation *old = call.op;
  OperationState state(old->getLoc(), old->getName());
  state.addAttributes(old->getAttrs());
  if (!call.isLoop)
    state.addOperands(old->getOperand(0));
  for (const unsigned index : inputs.set_bits())
    state.addOperands(call.inputs()[index]);
  for (const unsigned index : results.set_bits())
    state.addTypes(old->getResult(index).getType());
  Operation *op = OpBuilder(old).create(state);
  for (auto [place, index] : llvm::enumerate(results.set_bits()))
    old->getResult(index).replaceAllUsesWith(op->getResult(place));
  old->erase();
}

void Simplifier::pruneCall(Call call) {
  BitVector results(call.op->getNumResults()), inputs(call.inputs().size());
  if (call.isLoop) {
    prune(*call.graphs[0].getBody());
    inputs = results = liveInLoop(call);
  } else {
    for (const OpResult result : call.op->getResults())
      results[result.getResultNumber()] = !result.use_empty();
  }
  for (GraphOp graph : llvm::drop_begin(call.graphs, call.isLoop ? 1 : 0)) {
    keepOnly(pushesOf(graph), results);
    prune(*graph.getBody());
    for (auto [index, pull] : llvm::enumerate(pullsOf(graph)))
      if (!pull->use_empty())
        inputs.set(index);
  }
  if (inputs.all() && results.all())
    return;
  for (const GraphOp graph : call.graphs)
    keepOnly(pullsOf(graph), inputs);
  narrow(call, inputs, results);
  hasChanged = true;
}

void Simplifier::prune(Block &body) {
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(body))) {
    if (op.use_empty() && !isa<PullOp, PushOp>(op) && !hasEffects(&op)) {
      hasChanged |= isCall(&op);
      op.erase();
    } else if (isCall(&op)) {
      pruneCall({&op, symbols});
    }
  }
}

SmallVector<Operation *> tf::entriesOf(ModuleOp module) {
  DenseSet<Attribute> called;
  for (Block *body : bodiesOf(module))
    for (Operation &op : *body)
      for (const FlatSymbolRefAttr callee : calleesOf(&op))
        called.insert(callee.getAttr());
  for (const Signature &signature : signaturesOf(module).value_or(SmallVector<Signature, 1>()))
    called.erase(signature.graph.getAttr());
  SetVector<Operation *> entries;
  for (Block *body : bodiesOf(module))
    if (entries.empty() || !called.contains(SymbolTable::getSymbolName(body->getParentOp())))
      entries.insert(body->getParentOp());
  return SmallVector<Operation *>(entries.getArrayRef());
}

LogicalResult tf::simplifyControlFlow(ModuleOp module, ArrayRef<Operation *> entries) {
  SymbolTable symbols(module);
  Simplifier simplifier{symbols, GraphBuilder(module.getContext())};
  if (failed(arrange(module, entries, symbols)))
    return failure();
  // A round may leave dead what only an inner loop needed. What stays after these does no harm.
  for (int round = 0; round < limits::kCallDepth; ++round) {
    DenseSet<Attribute> owned;
    for (Block *body : bodiesOf(module)) {
      if (!owned.contains(SymbolTable::getSymbolName(body->getParentOp()))) {
        simplifier.forward(*body);
        simplifier.prune(*body);
      }
      for (Operation &op : *body)
        if (isCall(&op))
          for (GraphOp graph : Call(&op, symbols).graphs)
            owned.insert(graph.getSymNameAttr());
    }
    if (!std::exchange(simplifier.hasChanged, false))
      break;
    if (failed(arrange(module, entries, symbols)))
      return failure();
  }
  return success();
}

LogicalResult tf::inferControlFlow(ModuleOp module) {
  const bool isFlat = llvm::none_of(bodiesOf(module), [](Block *body) {
    return llvm::any_of(*body, llvm::IsaPred<IfOp, WhileOp, TensorListReserveOp>);
  });
  if (isFlat)
    return success();
  const SmallVector<Operation *> entries = entriesOf(module);
  auto countOps = [&] {
    int64_t count = 0;
    module.walk([&](Operation *op) { count += isa<loco::ConstOp>(op) ? 0 : 1; });
    return count;
  };
  // Shapes become constants, which decide branches and give shapes to lists, and so on.
  for (int round = 0; round < limits::kCallDepth; ++round) {
    const int64_t before = countOps();
    if (failed(simplifyControlFlow(module, entries)) || failed(inferShapes(module)) ||
        failed(sweep(module, {})))
      return failure();
    if (!refineLists(module) && countOps() == before)
      break;
  }
  return simplifyControlFlow(module, entries);
}
