// Computes the ops of the circle dialect.

#ifndef LOCO_DIALECT_CIRCLE_EVALUATE_EVALUATOR_H
#define LOCO_DIALECT_CIRCLE_EVALUATE_EVALUATOR_H

#include "loco/Core/Tensor.h"

#include "llvm/ADT/SmallBitVector.h"

#include <any>

namespace loco::circle {

struct Kernel;

/// Gives the circle dialect its `EvaluateInterface`.
void registerEvaluateInterface(DialectRegistry &registry);

/// Computes one op again and again. It runs the op's rule only when the operands' shapes change,
/// and keeps what its kernel prepares, such as packed weights.
class Evaluator {
public:
  /// `constants` marks the operands whose values never change; by default there are none.
  explicit Evaluator(Operation *op, llvm::SmallBitVector constants = {});

  /// Whether the op has a kernel for any element types.
  bool hasKernel() const { return kernel; }

  /// An absent operand is null. A recurrent layer replaces the operands that hold its state.
  /// A failure is reported at `loc`, if there is one.
  FailureOr<SmallVector<Tensor, 1>> run(MutableArrayRef<Tensor> operands,
                                        std::optional<Location> loc);

  void restartRandomNumbers() { draws = 0; }

private:
  friend class Call;

  LogicalResult inferResults(ArrayRef<Tensor> operands, std::optional<Location> loc);

  Operation *op;
  const Kernel *kernel;
  llvm::SmallBitVector constants;
  /// The operands' types when the rule last ran, unless its answer depended on changing values.
  std::optional<SmallVector<RankedTensorType, 3>> operandTypes;
  SmallVector<RankedTensorType, 1> resultTypes;
  std::any prepared;
  /// How far the op has come in its sequence of random numbers.
  uint64_t draws = 0;
};

} // namespace loco::circle

#endif // LOCO_DIALECT_CIRCLE_EVALUATE_EVALUATOR_H
