// A graph as a list of steps that read and write numbered slots.

#ifndef LOCO_LIB_INTERPRETER_PROGRAM_H
#define LOCO_LIB_INTERPRETER_PROGRAM_H

#include "loco/Core/Graph.h"
#include "loco/Dialect/Circle/Evaluate/Evaluator.h"

namespace loco {

struct Step {
  Operation *op;
  circle::Evaluator evaluator;
  SmallVector<unsigned, 3> operands;
  SmallVector<unsigned, 1> results;
  /// The slots that no later step reads.
  SmallVector<unsigned, 2> dead;
  /// Whether it reads constants alone, and so has to run only once.
  bool isConstant = false;
};

struct Program {
  enum class Lifetime : uint8_t { Run, Constant, State };
  struct Slot {
    Value value;
    Lifetime lifetime = Lifetime::Run;
    Tensor tensor = {};
  };

  static FailureOr<std::unique_ptr<Program>> compile(GraphOp graph);
  /// Zeroes the state of the recurrent layers, and starts the random numbers anew.
  void resetState();

  std::vector<Slot> slots;
  std::vector<Step> steps;
  SmallVector<unsigned> inputs, outputs;
  bool isRunning = false;
};

} // namespace loco

#endif // LOCO_LIB_INTERPRETER_PROGRAM_H
