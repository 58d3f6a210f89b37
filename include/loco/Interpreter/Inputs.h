// Made-up inputs for a graph.

#ifndef LOCO_INTERPRETER_INPUTS_H
#define LOCO_INTERPRETER_INPUTS_H

#include "loco/Core/Graph.h"
#include "loco/Core/Tensor.h"

namespace loco {

struct Draw {
  uint64_t seed = 0;
  /// The range of floats. Integers of up to 16 bits take any value, and wider ones, which tend to
  /// be indices, 0 or 1.
  double lowest = -1, highest = 1;
  /// What a dynamic dimension becomes.
  int64_t dynamicSize = 1;
};

/// The values depend on the draw and the input's index alone, on every machine.
FailureOr<Tensor> randomInput(PullOp pull, const Draw &draw);
FailureOr<SmallVector<Tensor>> randomInputs(GraphOp graph, const Draw &draw);

} // namespace loco

#endif // LOCO_INTERPRETER_INPUTS_H
