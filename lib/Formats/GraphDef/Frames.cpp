#include "Frames.h"

#include "loco/Support/Limits.h"

using namespace loco;
using namespace loco::graphdef;

std::optional<int> Frames::inputThatIs(int node, size_t position, StringRef op) {
  if (position >= static_cast<size_t>(nodes[node].input_size()))
    return std::nullopt;
  const std::optional<Edge> edge = nodes.find(nodes[node].input(static_cast<int>(position)));
  if (!edge || edge->isControl() || !isOp(nodes.opOf(edge->node), op))
    return std::nullopt;
  return edge->node;
}

FailureOr<Frame> Frames::discover(int condition, int depth) {
  Frame frame{condition};
  SetVector<int, SmallVector<int>, DenseSet<int>> reached;
  reached.insert(condition);
  // By Merge node.
  DenseMap<int, Frame::Carried> gates;
  for (const NodeTable::Use use : nodes.usesOf(condition)) {
    const std::optional<int> merge = inputThatIs(use.user, 0, "Merge");
    if (use.position != 1 || !isOp(nodes.opOf(use.user), "Switch") || !merge)
      continue;
    gates[*merge].switches.push_back(use.user);
    for (const NodeTable::Use exit : nodes.usesOf(use.user))
      if (exit.output == 0 && isOp(nodes.opOf(exit.user), "Exit")) {
        gates[*merge].exits.push_back(exit.user);
        reached.insert(*merge);
      }
  }

  for (size_t next = 0; next < reached.size(); ++next) {
    const int node = reached[next];
    FailureOr<ArrayRef<Edge>> inputs = nodes.inputsOf(node);
    if (failed(inputs))
      return failure();
    if (isOp(nodes.opOf(node), "Enter")) {
      if (inputs->empty() || inputs->front().isControl())
        return nodes.emitNodeError(node) << "Enter has no input";
      frame.invariants.push_back(node);
      llvm::append_range(frame.inputs, *inputs);
      continue;
    }
    if (isOp(nodes.opOf(node), "Exit")) {
      const Frame *inner = of(node, depth + 1);
      if (!inner)
        return failure();
      inputs = ArrayRef(inner->inputs);
    }
    for (const size_t side : {0, 1}) {
      const std::optional<int> enter =
          isOp(nodes.opOf(node), "Merge") ? inputThatIs(node, side, "Enter") : std::nullopt;
      const std::optional<int> back =
          enter ? inputThatIs(node, 1 - side, "NextIteration") : std::nullopt;
      if (back)
        frame.carried.push_back({*enter, node, *back, gates[node].switches, gates[node].exits});
    }
    for (const Edge edge : *inputs)
      reached.insert(edge.node);
  }
  frame.members = reached.takeVector();
  return frame;
}

const Frame *Frames::of(int exit, int depth) {
  const std::optional<int> gate = inputThatIs(exit, 0, "Switch");
  const std::optional<int> condition = gate ? inputThatIs(*gate, 1, "LoopCond") : std::nullopt;
  if (!condition || depth > limits::kCallDepth) {
    nodes.emitNodeError(exit) << (condition ? "loops lie too deep in one another"
                                            : "Exit must follow the Switch of a loop");
    return nullptr;
  }
  if (const auto found = frames.find(*condition); found != frames.end())
    return &found->second;
  FailureOr<Frame> frame = discover(*condition, depth);
  return failed(frame) ? nullptr : &frames.emplace(*condition, std::move(*frame)).first->second;
}
