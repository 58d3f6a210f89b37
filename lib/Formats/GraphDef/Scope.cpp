#include "Scope.h"

#include "Node.h"

#include "loco/Support/Names.h"

using namespace loco;
using namespace loco::graphdef;

void Scope::bind(Edge edge, Value value) {
  bound[edge.key()] = value;
  boundNodes.insert(edge.node);
}

bool Scope::isBound(Edge edge) const {
  return boundNodes.contains(edge.node) && (edge.isControl() || bound.contains(edge.key()));
}

/// A whole loop runs as one node, after all that enters it.
FailureOr<ArrayRef<Edge>> Scope::dependenciesOf(int node) {
  if (!isOp(nodes.opOf(node), "Exit"))
    return nodes.inputsOf(node);
  const Frame *frame = frames.of(node);
  if (!frame)
    return failure();
  return ArrayRef(frame->inputs);
}

FailureOr<std::vector<int>> Scope::order(ArrayRef<Edge> targets) {
  using Mark = State::Mark;
  std::vector<int> ordered;
  // Each entry has the edges that are still to be visited; the first has no node.
  SmallVector<std::pair<int, ArrayRef<Edge>>> stack{{-1, targets}};
  while (stack.size() > 1 || !stack.back().second.empty()) {
    auto &[node, edges] = stack.back();
    if (edges.empty()) {
      states[node].mark = Mark::Ordered;
      hasMerges |= isOp(nodes.opOf(node), "Merge");
      ordered.push_back(stack.pop_back_val().first);
      continue;
    }
    const Edge edge = edges.consume_front();
    if (isBound(edge))
      continue;
    Mark &mark = states[edge.node].mark;
    if (mark == Mark::Open)
      return nodes.emitNodeError(edge.node)
             << "the node depends on itself; a tensor inside a loop cannot be an output";
    if (mark != Mark::New)
      continue;
    mark = Mark::Open;
    const FailureOr<ArrayRef<Edge>> inputs = dependenciesOf(edge.node);
    if (failed(inputs))
      return failure();
    stack.emplace_back(edge.node, *inputs);
  }
  return ordered;
}

/// What `edge` carries. `user` is the node to blame if there is no such output.
FailureOr<Scope::Flow> Scope::flowOf(Edge edge, int user) {
  if (isBound(edge)) {
    const Value value = edge.isControl() ? nullptr : bound[edge.key()];
    return Flow{value, nullptr, !value && !edge.isControl()};
  }
  const State &state = states[edge.node];
  if (edge.isControl() || state.control.isDead)
    return state.control;
  if (edge.output < std::ssize(state.outputs))
    return state.outputs[edge.output];
  if (state.outputs.size() == 1 && isProblem(state.outputs.front().value))
    return state.outputs.front();
  return nodes.emitNodeError(user)
         << "there is no output " << edge.output << " of '" << nodes[edge.node].name()
         << "', which gives " << state.outputs.size();
}

/// Appends the values on `edges`, and gives the condition under which all of them are there.
FailureOr<Scope::Flow> Scope::gather(int node, ArrayRef<Edge> edges,
                                     SmallVectorImpl<Value> &values) {
  Flow all;
  for (const Edge edge : edges) {
    const FailureOr<Flow> flow = flowOf(edge, node);
    if (failed(flow) || flow->isDead)
      return flow;
    if (flow->value)
      values.push_back(flow->value);
    if (!flow->guard || flow->guard == all.guard)
      continue;
    Guard *inner = flow->guard, *outer = all.guard;
    if (outer && outer->depth > inner->depth)
      std::swap(inner, outer);
    all.guard = inner;
    while (outer && inner->depth > outer->depth)
      inner = inner->parent;
    if (outer && inner != outer)
      return nodes.emitNodeError(node) << "the inputs lie on branches that are not nested";
  }
  return all;
}

void Scope::setOutputs(int node, Flow control, ValueRange values) {
  State &state = states[node];
  state.mark = State::Mark::Imported;
  state.control = control;
  for (const Value value : values)
    state.outputs.push_back({value, control.guard});
}

void Scope::moveToNode(int node) {
  importer.builder.setLoc(stepLoc(namedLoc(importer.context, Twine(prefix) + nodes[node].name())));
}

LogicalResult Scope::importNode(int index) {
  if (states[index].mark == State::Mark::Imported) // With another exit of its loop.
    return success();
  Node node(importer, nodes, index, prefix);
  const FailureOr<Flow> control = gather(index, *dependenciesOf(index), node.inputs);
  if (failed(control))
    return failure();
  Operation *last = lastOp();
  if (control->isDead) {
    setOutputs(index, *control, {});
  } else if (isOp(node.def.op(), "Switch")) {
    if (failed(importSwitch(index, *control, node.inputs)))
      return failure();
  } else if (isOp(node.def.op(), "Exit")) {
    if (failed(importLoop(*frames.of(index), *control)))
      return failure();
    if (states[index].mark != State::Mark::Imported)
      return nodes.emitNodeError(index) << "Exit must take a value that its loop carries";
  } else {
    const FailureOr<Values> outputs = node.import();
    if (failed(outputs))
      return failure();
    setOutputs(index, *control, *outputs);
  }
  guardOpsAfter(last, control->guard);
  return success();
}

LogicalResult Scope::run(ArrayRef<Edge> targets) {
  const FailureOr<std::vector<int>> ordered = order(targets);
  if (failed(ordered))
    return failure();
  if (hasMerges)
    return runWithMerges(*ordered);
  return success(llvm::all_of(*ordered, [&](int node) { return succeeded(importNode(node)); }));
}

FailureOr<Values> Scope::import(ArrayRef<Edge> targets) {
  if (failed(run(targets)))
    return failure();
  Values values;
  for (const Edge edge : targets) {
    if (edge.isControl())
      continue;
    const FailureOr<Flow> flow = flowOf(edge, edge.node);
    if (failed(flow))
      return failure();
    if (!flow->isDead && !flow->guard) {
      values.push_back(flow->value);
      continue;
    }
    moveToNode(edge.node);
    values.push_back(importer.cannot(
        flow->isDead
            ? "the node has no value, because it lies on the branch of a Switch that is not taken"
            : "the node has a value only on one branch of a Switch; take the output of "
              "the Merge below it, or decide the branch with --fix",
        {}));
  }
  if (failed(discardGuardedOps()))
    return failure();
  return values;
}

FailureOr<std::vector<Values>> Scope::importUnconditional(ArrayRef<Edge> targets) {
  if (failed(run(targets)) || failed(discardGuardedOps()))
    return failure();
  std::vector<Values> all;
  for (const Edge edge : targets) {
    Values &values = all.emplace_back();
    for (const Flow &flow : states[edge.node].outputs)
      values.push_back(flow.isDead || flow.guard ? nullptr : flow.value);
  }
  return all;
}
