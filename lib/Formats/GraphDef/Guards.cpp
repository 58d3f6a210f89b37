// Raises Switch and Merge nodes to tf.If, or prunes them where the predicate is known.

#include "Scope.h"
#include "Subgraphs.h"

#include "loco/Dialect/TF/IR/TFOps.h"
#include "loco/Dialect/TF/Transforms/ControlFlow.h"
#include "loco/Support/Limits.h"

#include "mlir/IR/IRMapping.h"

#include <queue>

using namespace loco;
using namespace loco::graphdef;

Operation *Scope::lastOp() const {
  Block *block = importer.builder.getInsertionBlock();
  return block->empty() ? nullptr : &block->back();
}

void Scope::guardOpsAfter(Operation *last, Guard *guard) {
  if (!guard)
    return;
  Block *block = importer.builder.getInsertionBlock();
  for (Operation &op :
       llvm::make_range(last ? std::next(last->getIterator()) : block->begin(), block->end())) {
    guardOfOp[&op] = {guard, guard->ops.size()};
    guard->ops.push_back(&op);
  }
}

LogicalResult Scope::importSwitch(int node, Flow control, ValueRange inputs) {
  if (inputs.size() != 2)
    return nodes.emitNodeError(node) << "Switch takes 2 inputs, but has " << inputs.size();
  moveToNode(node);
  const Value data = nodes[node].op() == "Switch" ? importer.dereference(inputs[0]) : inputs[0];
  const Value predicate = tf::throughIdentities(importer.dereference(inputs[1]));
  if (const auto type = cast<TensorType>(predicate.getType());
      type.hasRank() && type.getRank() != 0)
    return nodes.emitNodeError(node) << "the predicate must be a scalar, but is " << describe(type);
  setOutputs(node, control, {data, data});
  MutableArrayRef<Flow> outputs = states[node].outputs;
  if (const std::optional<bool> known = tf::knownCondition(predicate, importer.builder)) {
    outputs[*known ? 0 : 1].isDead = true;
    return success();
  }
  const int depth = control.guard ? control.guard->depth + 1 : 1;
  if (depth > limits::kCallDepth)
    return nodes.emitNodeError(node)
           << "branches lie in one another past the limit of " << limits::kCallDepth << " levels";
  Guard *&onTrue = trueGuards[{control.guard, predicate}];
  if (!onTrue) {
    onTrue =
        &guards.emplace_back(Guard{control.guard, predicate, true, depth, nullptr, guards.size()});
    onTrue->opposite = &guards.emplace_back(Guard{control.guard, predicate, false, depth, onTrue});
  }
  outputs[0].guard = onTrue->opposite;
  outputs[1].guard = onTrue;
  return success();
}

/// One entry for each data input of a Merge.
FailureOr<SmallVector<Scope::Flow, 2>> Scope::inputsOfMerge(int node) {
  SmallVector<Flow, 2> flows;
  for (const Edge edge : ArrayRef(*nodes.inputsOf(node))) {
    const FailureOr<Flow> flow = flowOf(edge, node);
    if (failed(flow))
      return failure();
    if (!edge.isControl())
      flows.push_back(*flow);
  }
  return flows;
}

/// Imports a Merge that needs no branch. Of one that does, gives the guard of the true side.
FailureOr<Scope::Guard *> Scope::importMergeIfDecided(int node) {
  const FailureOr<SmallVector<Flow, 2>> all = inputsOfMerge(node);
  if (failed(all))
    return failure();
  auto isLive = [](const Flow &flow) { return !flow.isDead; };
  const auto live = llvm::filter_to_vector<2>(*all, isLive);
  if (live.empty()) {
    setOutputs(node, Flow{.isDead = true}, {});
    return nullptr;
  }
  Guard *guard = live.front().guard;
  if (all->size() == 2 && live.size() == 2 && guard && guard->opposite == live.back().guard)
    return guard->taken ? guard : guard->opposite;
  if (llvm::any_of(live, [&](const Flow &flow) { return flow.guard != guard; }))
    return nodes.emitNodeError(node)
           << "the inputs of a Merge must be the two sides of one predicate";
  // Of inputs that are all there, TensorFlow takes the first.
  moveToNode(node);
  setOutputs(
      node, Flow{.guard = guard},
      {live.front().value, importer.builder.ints(llvm::find_if(*all, isLive) - all->begin(), {})});
  return nullptr;
}

/// Copies what `values` need of the ops under `guard`, and those ops that change state.
FailureOr<Values> Scope::copyGuarded(Guard *guard, ValueRange values) {
  SetVector<size_t> places;
  auto need = [&](Value value) {
    if (const auto [owner, place] = guardOfOp.lookup(value.getDefiningOp()); owner == guard)
      places.insert(place);
  };
  llvm::for_each(values, need);
  for (; guard->searched < guard->ops.size(); ++guard->searched)
    if (writesState(importer, guard->ops[guard->searched]))
      places.insert(guard->searched);
  for (size_t next = 0; next < places.size();)
    llvm::for_each(guard->ops[places[next++]]->getOperands(), need);

  auto sorted = places.takeVector();
  llvm::sort(sorted);
  if (failed(importer.spend(std::ssize(sorted))))
    return failure();
  IRMapping copies;
  for (const size_t place : sorted) {
    Operation *op = guard->ops[place];
    if (!copied.insert(op).second && writesState(importer, op))
      return op->emitError(
          "the node changes state, and Merge nodes that cannot run together need it");
    importer.builder.clone(*op, copies);
  }
  return llvm::map_to_vector<1>(values, [&](Value value) { return copies.lookupOrDefault(value); });
}

LogicalResult Scope::importMerges(ArrayRef<int> merges, Guard *onTrue) {
  moveToNode(merges.front());
  GraphBuilder &builder = importer.builder;
  Operation *last = lastOp();
  Values ifTrue, ifFalse, indices;
  for (const int merge : merges) {
    const SmallVector<Flow, 2> flows = *inputsOfMerge(merge);
    const int64_t trueSide = flows[0].guard == onTrue ? 0 : 1;
    ifTrue.push_back(flows[trueSide].value);
    ifFalse.push_back(flows[1 - trueSide].value);
    const Value whenTrue = builder.ints(trueSide, {}), whenFalse = builder.ints(1 - trueSide, {});
    indices.push_back(builder.add<tf::SelectV2Op>(onTrue->predicate, whenTrue, whenFalse));
  }
  const FailureOr<Values> results = addIf(
      importer, onTrue->predicate, [&](ValueRange) { return copyGuarded(onTrue, ifTrue); },
      [&](ValueRange) { return copyGuarded(onTrue->opposite, ifFalse); });
  if (failed(results) || builder.failed())
    return failure();
  for (auto [merge, result, index] : llvm::zip_equal(merges, *results, indices))
    setOutputs(merge, Flow{.guard = onTrue->parent}, {result, index});
  guardOpsAfter(last, onTrue->parent);
  return success();
}

/// Merges wait until nothing else can run, so that those of one predicate share one tf.If.
LogicalResult Scope::runWithMerges(ArrayRef<int> ordered) {
  DenseMap<int, size_t> placeOf;
  std::vector<int> missing(ordered.size());
  std::vector<SmallVector<size_t, 2>> users(ordered.size());
  std::priority_queue<size_t, std::vector<size_t>, std::greater<>> ready;
  for (auto [place, node] : llvm::enumerate(ordered)) {
    placeOf[node] = place;
    for (const Edge edge : ArrayRef(*dependenciesOf(node)))
      if (!isBound(edge)) {
        users[placeOf[edge.node]].push_back(place);
        ++missing[place];
      }
    if (missing[place] == 0)
      ready.push(place);
  }
  auto release = [&](int node) {
    for (const size_t user : users[placeOf[node]])
      if (--missing[user] == 0)
        ready.push(user);
  };

  // The innermost come first.
  std::map<std::pair<int, size_t>, SmallVector<int>> waiting;
  while (!ready.empty() || !waiting.empty()) {
    if (ready.empty()) {
      const auto group = waiting.extract(waiting.begin());
      if (failed(importMerges(group.mapped(), &guards[group.key().second])))
        return failure();
      llvm::for_each(group.mapped(), release);
      continue;
    }
    const int node = ordered[ready.top()];
    ready.pop();
    const bool isMerge = isOp(nodes.opOf(node), "Merge");
    const FailureOr<Guard *> guard = isMerge ? importMergeIfDecided(node) : nullptr;
    if (failed(guard) || (!isMerge && failed(importNode(node))))
      return failure();
    if (*guard)
      waiting[{-(*guard)->depth, (*guard)->order}].push_back(node);
    else
      release(node);
  }
  return success();
}

LogicalResult Scope::discardGuardedOps() {
  for (const Guard &guard : guards)
    for (Operation *op : guard.ops) {
      if (writesState(importer, op) && !copied.contains(op))
        return op->emitError("the node changes state on a branch that no Merge joins");
      importer.discard(op);
    }
  return success();
}
