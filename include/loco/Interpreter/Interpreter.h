// Runs the graphs of a model that is lowered to the circle dialect.

#ifndef LOCO_INTERPRETER_INTERPRETER_H
#define LOCO_INTERPRETER_INTERPRETER_H

#include "loco/Core/Graph.h"
#include "loco/Core/Tensor.h"

namespace loco {

/// Prepares each graph and packs its weights on first use, and keeps variables from run to run.
///
/// The module must not change meanwhile. Several interpreters may run one module on different
/// threads, if multithreading is enabled in its context.
class Interpreter {
public:
  /// Sees each input and each computed tensor, of called graphs too, in the order of execution.
  using Observer = function_ref<void(Value, const Tensor &)>;

  explicit Interpreter(ModuleOp module);
  ~Interpreter();

  /// Takes the inputs, and gives the outputs, by index. Quantized inputs are their stored numbers.
  FailureOr<SmallVector<Tensor>> run(GraphOp graph, ArrayRef<Tensor> inputs,
                                     Observer observer = {});

  /// Returns variables, tables and recurrent layers to their state before the first run.
  void reset();

  /// Makes a run fail once its loops have gone round `count` times in all.
  void limitIterations(int64_t count);

private:
  class Machine;
  std::unique_ptr<Machine> machine;
};

} // namespace loco

#endif // LOCO_INTERPRETER_INTERPRETER_H
