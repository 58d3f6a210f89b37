// Raises the frame of a TF1 loop to a tf.While.

#include "Scope.h"
#include "Subgraphs.h"

using namespace loco;
using namespace loco::graphdef;

LogicalResult Scope::importLoop(const Frame &frame, Flow control) {
  for (const int member : frame.members)
    if (boundNodes.contains(member))
      return nodes.emitNodeError(member) << "a tensor inside a loop cannot be an input";
  moveToNode(frame.condition);
  DenseMap<int, Value> entering;
  for (const int enter : frame.invariants) {
    const Value value = flowOf(nodes.inputsOf(enter)->front(), enter)->value;
    entering[enter] = nodes[enter].op() == "Enter" ? importer.dereference(value) : value;
  }
  Values initial;
  SmallVector<Edge> next;
  for (const Frame::Carried &carried : frame.carried) {
    const ArrayRef<Edge> inputs = *nodes.inputsOf(carried.next);
    if (inputs.empty() || inputs.front().isControl())
      return nodes.emitNodeError(carried.next) << "NextIteration has no input";
    initial.push_back(entering[carried.enter]);
    llvm::append_range(next, llvm::make_filter_range(inputs, [&](const Edge &edge) {
                         return edge.isControl() || &edge == inputs.data();
                       }));
  }

  auto runPart = [&](ValueRange arguments, ArrayRef<Edge> targets) {
    Scope part(importer, nodes, prefix, &frames);
    for (const int enter : frame.invariants)
      part.bind({enter}, entering[enter]);
    for (auto [carried, argument] : llvm::zip_equal(frame.carried, arguments)) {
      part.bind({carried.merge}, argument);
      for (const int gate : carried.switches) {
        part.bind({gate, 0}, nullptr);
        part.bind({gate, 1}, argument);
      }
    }
    return part.import(targets);
  };
  const FailureOr<Values> results = addWhile(
      importer, initial,
      [&](ValueRange arguments) { return runPart(arguments, Edge{frame.condition}); },
      [&](ValueRange arguments) { return runPart(arguments, next); });
  if (failed(results))
    return failure();
  for (auto [carried, result] : llvm::zip_equal(frame.carried, *results))
    for (const int exit : carried.exits)
      setOutputs(exit, control, result);
  return success();
}
