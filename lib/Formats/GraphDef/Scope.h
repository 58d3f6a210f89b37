// Imports the nodes that some tensors need, in an order in which they can run.
//
// A node below a Switch whose predicate is not known runs under a guard. Its ops are first added
// like any other, and copied into the branch of a tf.If when a Merge joins both sides.

#ifndef LOCO_LIB_FORMATS_GRAPHDEF_SCOPE_H
#define LOCO_LIB_FORMATS_GRAPHDEF_SCOPE_H

#include "Frames.h"
#include "Importer.h"

#include "llvm/ADT/PagedVector.h"

#include <deque>

namespace loco::graphdef {

/// One run of a graph, a function, or the condition or body of a loop.
class Scope {
public:
  /// `frames` belongs to the scope around a loop; it is null for any other.
  Scope(Importer &importer, NodeTable &nodes, std::string prefix = "", Frames *frames = nullptr)
      : importer(importer), nodes(nodes), prefix(std::move(prefix)), ownFrames(nodes),
        frames(frames ? *frames : ownFrames) {
    states.resize(nodes.size());
  }

  /// Gives `edge` a value, so that its node is not needed for it. Null means that it has none.
  void bind(Edge edge, Value value);

  /// Imports `targets`, and gives the values of those that are not control edges. Call it once.
  FailureOr<Values> import(ArrayRef<Edge> targets);
  /// The same, but gives all outputs of each node, and none that depends on a branch being taken.
  FailureOr<std::vector<Values>> importUnconditional(ArrayRef<Edge> targets);

private:
  /// A condition under which nodes run, within that of `parent`.
  struct Guard {
    Guard *parent;
    Value predicate;
    bool taken;
    int depth;
    /// The same predicate, the other way.
    Guard *opposite = nullptr;
    /// The index among the scope's guards.
    size_t order = 0;
    SmallVector<Operation *> ops = {};
    /// How many of `ops` have been searched for those that change state.
    size_t searched = 0;
  };
  struct Flow {
    /// Null for a control edge.
    Value value = nullptr;
    Guard *guard = nullptr;
    bool isDead = false;
  };
  struct State {
    enum class Mark : uint8_t { New, Open, Ordered, Imported } mark = Mark::New;
    /// What a control edge from the node carries.
    Flow control;
    SmallVector<Flow, 1> outputs;
  };

  bool isBound(Edge edge) const;
  FailureOr<ArrayRef<Edge>> dependenciesOf(int node);
  FailureOr<std::vector<int>> order(ArrayRef<Edge> targets);
  LogicalResult run(ArrayRef<Edge> targets);
  FailureOr<Flow> flowOf(Edge edge, int user);
  FailureOr<Flow> gather(int node, ArrayRef<Edge> edges, SmallVectorImpl<Value> &values);
  LogicalResult importNode(int node);
  void setOutputs(int node, Flow control, ValueRange values);
  void moveToNode(int node);

  // In Guards.cpp.
  LogicalResult runWithMerges(ArrayRef<int> ordered);
  LogicalResult importSwitch(int node, Flow control, ValueRange inputs);
  FailureOr<SmallVector<Flow, 2>> inputsOfMerge(int node);
  FailureOr<Guard *> importMergeIfDecided(int node);
  LogicalResult importMerges(ArrayRef<int> merges, Guard *onTrue);
  FailureOr<Values> copyGuarded(Guard *guard, ValueRange values);
  void guardOpsAfter(Operation *last, Guard *guard);
  Operation *lastOp() const;
  LogicalResult discardGuardedOps();

  // In Loops.cpp.
  LogicalResult importLoop(const Frame &frame, Flow control);

  Importer &importer;
  NodeTable &nodes;
  const std::string prefix;
  Frames ownFrames, &frames;
  /// By node. A loop has few of its table's nodes, and so touches few pages.
  llvm::PagedVector<State, 64> states;
  DenseMap<std::pair<int, int>, Value> bound;
  DenseSet<int> boundNodes;
  bool hasMerges = false;

  std::deque<Guard> guards;
  DenseMap<std::pair<Guard *, Value>, Guard *> trueGuards;
  /// With each op's place among those of its guard.
  DenseMap<Operation *, std::pair<Guard *, size_t>> guardOfOp;
  DenseSet<Operation *> copied;
};

} // namespace loco::graphdef

#endif // LOCO_LIB_FORMATS_GRAPHDEF_SCOPE_H
