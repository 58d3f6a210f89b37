// The loops of TF1, which are cycles of Enter, Merge, Switch, NextIteration and Exit nodes.

#ifndef LOCO_LIB_FORMATS_GRAPHDEF_FRAMES_H
#define LOCO_LIB_FORMATS_GRAPHDEF_FRAMES_H

#include "NodeTable.h"

#include <map>

namespace loco::graphdef {

/// Whether `name` is `op`, or its twin that passes on references.
inline bool isOp(StringRef name, StringRef op) {
  return name == op || (name.starts_with("Ref") && name.drop_front(3) == op);
}

/// The nodes of one loop.
struct Frame {
  struct Carried {
    int enter, merge, next;
    SmallVector<int, 1> switches, exits;
  };
  int condition;
  SmallVector<Carried> carried;
  /// The Enter nodes of values that stay the same.
  SmallVector<int> invariants;
  /// The inputs of all Enter nodes.
  SmallVector<Edge> inputs;
  SmallVector<int> members;
};

class Frames {
public:
  explicit Frames(NodeTable &nodes) : nodes(nodes) {}

  /// The loop that `exit` leaves; null after an error.
  const Frame *of(int exit, int depth = 0);

private:
  FailureOr<Frame> discover(int condition, int depth);
  /// The node of input `position`, if it is `op`.
  std::optional<int> inputThatIs(int node, size_t position, StringRef op);

  NodeTable &nodes;
  /// By LoopCond node: the names of frames need not be unique.
  std::map<int, Frame> frames;
};

} // namespace loco::graphdef

#endif // LOCO_LIB_FORMATS_GRAPHDEF_FRAMES_H
