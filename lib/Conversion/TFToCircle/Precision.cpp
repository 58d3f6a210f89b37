// Kernels compute in f32, so an op on half-precision numbers is widened as a whole: it then rounds
// once, as in TensorFlow, however many steps it takes.

#include "Families.h"

#include "mlir/IR/IRMapping.h"

using namespace loco;
using namespace loco::lowering;

static bool isHalf(Type type) {
  return dtypeOf(type) == DType::F16 || dtypeOf(type) == DType::BF16;
}

static Replacement computeInF32(Operation *op, GraphBuilder &builder) {
  if (llvm::none_of(op->getOperandTypes(), isHalf))
    return std::nullopt;
  IRMapping wide;
  for (const Value operand : op->getOperands())
    if (isHalf(operand.getType()) && !wide.contains(operand))
      wide.map(operand, Term(builder, operand).widen(builder.getF32Type()).value());
  Operation *copy = builder.clone(*op, wide);
  copy->setLoc(builder.getLoc());
  for (Value result : copy->getResults())
    if (isHalf(result.getType()))
      result.setType(withElement(cast<TensorType>(result.getType()), builder.getF32Type()));
  SmallVector<Value, 1> results = builder.settle(copy);
  for (auto [value, type] : llvm::zip_equal(results, op->getResultTypes()))
    if (isHalf(type))
      value = Term(builder, value).cast(dtypeOf(type));
  return results;
}

void lowering::addPrecisionLowerings(Lowerings &lowerings) {
  using namespace tf;
  lowerings.add<AcosOp, AcoshOp, AddNOp, AsinOp, AsinhOp, AtanOp, AtanhOp, LinSpaceOp,
                QuantizeAndDequantizeV2Op, Xlog1pyOp, BatchMatMulV2Op, Conv2DBackpropInputOp,
                Conv3DBackpropInputV2Op, Conv3DOp, AvgPool3DOp, MaxPool3DOp, CoshOp, EinsumOp,
                ErfOp, ErfcOp, Expm1Op, FakeQuantWithMinMaxArgsOp, FusedBatchNormOp,
                FusedBatchNormV3Op, IsFiniteOp, IsInfOp, L2LossOp, Log1pOp, MatMulOp,
                NonMaxSuppressionV4Op, NonMaxSuppressionV5Op, SeluOp, SigmoidGradOp, SinhOp,
                SoftplusOp, SoftsignOp, SquaredDifferenceOp, TanOp, TanhGradOp, XlogyOp>(
      computeInF32);
}
