// The one way in which ops are computed: by folding, running, verifying and calibrating.

#ifndef LOCO_INTERFACES_EVALUATE_H
#define LOCO_INTERFACES_EVALUATE_H

#include "loco/Core/Constant.h"

#include "mlir/IR/DialectInterface.h"

namespace loco {

/// Implemented by a dialect whose ops have kernels. An absent operand is null.
class EvaluateInterface : public DialectInterface::Base<EvaluateInterface> {
public:
  explicit EvaluateInterface(Dialect *dialect) : Base(dialect) {}

  /// The interface of the op's dialect, or null.
  static const EvaluateInterface *of(Operation *op) {
    return op->getDialect() ? op->getDialect()->getRegisteredInterface<EvaluateInterface>()
                            : nullptr;
  }

  /// Computes an op that has no state. Fails if there is no kernel for these operands or they are
  /// invalid, and says so at `loc` if there is one.
  virtual FailureOr<SmallVector<Tensor, 1>> evaluate(Operation *op, ArrayRef<Tensor> operands,
                                                     std::optional<Location> loc) const = 0;

  /// False for an op that runtimes need to see even if its operands are constants.
  virtual bool mayFold(Operation *op) const { return true; }

  /// The op's only result as a view of an operand, if it merely rearranges or scales that; or null.
  virtual Constant foldToView(Operation *op, ArrayRef<Constant> operands) const = 0;
};

} // namespace loco

#endif // LOCO_INTERFACES_EVALUATE_H
