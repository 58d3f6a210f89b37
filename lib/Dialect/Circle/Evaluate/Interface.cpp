// What constant folding asks of the circle dialect.

#include "Table.h"

#include "loco/Interfaces/Evaluate.h"
#include "loco/Support/Limits.h"

using namespace loco;
using namespace loco::circle;

/// A large f32 constant times one factor, or one for each index of an axis.
static Constant scaledView(const Constant &large, const Constant &factors) {
  const int64_t missing = std::ssize(large.shape()) - std::ssize(factors.shape());
  if (large.size() <= Constant::kMostDenseElements || factors.size() >= large.size() ||
      large.dtype() != DType::F32 || missing < 0)
    return {};
  int64_t axis = 0;
  if (factors.size() != 1) {
    const auto *found = llvm::find(factors.shape(), factors.size());
    axis = missing + (found - factors.shape().begin());
    if (found == factors.shape().end() || large.shape()[axis] != factors.size())
      return {};
  }
  return large.scaled(axis, factors.tensor().values<float>());
}

static Constant rearrangedView(Operation *op, ArrayRef<Constant> operands,
                               ArrayRef<int64_t> shape) {
  const Constant &input = operands[0];
  // The rule has not read such long lists, so the type is merely the declared one.
  if (llvm::any_of(operands.drop_front(),
                   [](const Constant &list) { return list && list.size() > limits::kResults; }))
    return {};
  if (isa<ReshapeOp, SqueezeOp, ExpandDimsOp>(op))
    return input.reshaped(shape);
  SmallVector<Tensor, 4> values{Tensor()};
  for (const Constant &operand : operands.drop_front())
    values.push_back(operand.tensor());
  if (isa<TransposeOp>(op))
    return input.transposed(llvm::map_to_vector(values[1].toInts(), [&](int64_t axis) {
      return kernels::fromFront(axis, std::ssize(shape));
    }));
  const kernels::Box box = boxOf(op, input.shape(), values, shape);
  if (!areKnown(box.sizes))
    return {};
  return input.sliced(box.begins, box.sizes, box.steps).reshaped(shape);
}

namespace {

class CircleEvaluateInterface : public EvaluateInterface {
public:
  using EvaluateInterface::EvaluateInterface;

  FailureOr<SmallVector<Tensor, 1>> evaluate(Operation *op, ArrayRef<Tensor> operands,
                                             std::optional<Location> loc) const override {
    SmallVector<Tensor, 4> copies(operands);
    return Evaluator(op).run(copies, loc);
  }

  /// XNNPACK misreads a layer of which only the weights, or only the bias, are half-precision.
  bool mayFold(Operation *op) const override {
    return !isa<DequantizeOp>(op) || dtypeOf(op->getOperand(0).getType()) != DType::F16;
  }

  Constant foldToView(Operation *op, ArrayRef<Constant> operands) const override {
    if (!isa<MulOp, ReshapeOp, SqueezeOp, ExpandDimsOp, TransposeOp, SliceOp, StridedSliceOp>(op))
      return {};
    // The caller has refined the type, so the rule has accepted these operands.
    auto type = dyn_cast<RankedTensorType>(op->getResultTypes()[0]);
    if (!type || !type.hasStaticShape() || !operands[0].canRearrange())
      return {};
    Constant view;
    if (auto mul = dyn_cast<MulOp>(op)) {
      const bool isLhsLarge = operands[0].size() > operands[1].size();
      if (mul.getFusedActivationFunction() == Activation::None)
        view = scaledView(operands[!isLhsLarge], operands[isLhsLarge]);
    } else {
      view = rearrangedView(op, operands, type.getShape());
    }
    return view ? Constant(type, view.attr()) : view;
  }
};

} // namespace

void circle::registerEvaluateInterface(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, CircleDialect *dialect) {
    dialect->addInterfaces<CircleEvaluateInterface>();
  });
}
