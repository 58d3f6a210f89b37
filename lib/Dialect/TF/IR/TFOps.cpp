// The rules of the ops whose operands need arranging, or whose attributes have defaults to fill in.

#include "loco/Dialect/TF/IR/TFOps.h"

#include "loco/Shape/Einsum.h"
#include "loco/Shape/Rules.h"

using namespace loco;
using namespace loco::tf;

/// The type that an attribute chooses, or else the written one, or else TensorFlow's default.
static Type chosen(Inference &inference, std::optional<Type> choice, DType fallback,
                   size_t result = 0) {
  return choice ? *choice : inference.declaredElement(inference.element(fallback), result);
}

/// Runs `rule` on the side, and gives its results as `adjust` changes them.
static LogicalResult adjusted(Inference &inference, function_ref<LogicalResult(Inference &)> rule,
                              function_ref<Type(size_t, TensorType)> adjust) {
  Inference inner(inference.context(), std::nullopt, {}, inference.facts());
  if (failed(rule(inner)))
    return rule(inference);
  for (auto [index, type] : llvm::enumerate(inner.results()))
    (void)inference.result(adjust(index, cast<TensorType>(type)));
  return success();
}

LogicalResult tf::ConstOp::verify() {
  return Constant::verify(getValue().getType(), getValue(), [&] { return emitOpError(); });
}

LogicalResult tf::ConstOp::infer(Inference &inference, Adaptor op) {
  auto type = dyn_cast<RankedTensorType>(op.getValue().getType());
  if (!type)
    return inference.fail("the value must be a tensor");
  (void)inference.result(type);
  if (const Constant value(type, op.getValue()); inference.wantsInts() && value.hasData())
    inference.setInts(value.tensor().toInts());
  return success();
}

LogicalResult CastOp::infer(Inference &inference, Adaptor op) {
  return shape::castTo(inference, op.getX(), op.getDstT());
}

LogicalResult BitcastOp::infer(Inference &inference, Adaptor op) {
  return shape::bitcastTo(inference, op.getX(), op.getType());
}

LogicalResult StridedSliceOp::infer(Inference &inference, Adaptor op) {
  return shape::stridedSlice(inference, op.getInput(), op.getBegin(), op.getEnd(), op.getStrides(),
                             beginMaskOf(op), op.getEndMask(), op.getEllipsisMask(),
                             op.getNewAxisMask(), op.getShrinkAxisMask());
}

LogicalResult ComplexOp::infer(Inference &inference, Adaptor op) {
  const FailureOr<Type> part = shape::commonElement(inference, op.getOperands());
  if (failed(part))
    return failure();
  return shape::broadcast(inference, op.getOperands(),
                          isa<FloatType>(*part) ? ComplexType::get(*part) : *part);
}

LogicalResult ClipByValueOp::infer(Inference &inference, Adaptor op) {
  const FailureOr<Type> element = shape::commonElement(inference, op.getOperands());
  return failed(element) ? failure() : shape::broadcast(inference, op.getOperands(), *element);
}

LogicalResult BiasAddOp::infer(Inference &inference, Adaptor op) {
  return shape::biasAdd(inference, op.getValue(), op.getBias(),
                        isChannelsFirst(op.getDataFormat()) ? 1 : -1);
}

LogicalResult BiasAddGradOp::infer(Inference &inference, Adaptor op) {
  const TensorType type = inference.type(op.getOutBackprop());
  if (!type.hasRank())
    return inference.result({kUnknown}, type.getElementType());
  if (type.getRank() < 2)
    return inference.fail("the operand must have at least two axes, but is ", type);
  return inference.result(
      type.getDimSize(isChannelsFirst(op.getDataFormat()) ? 1 : type.getRank() - 1),
      type.getElementType());
}

LogicalResult DequantizeOp::infer(Inference &inference, Adaptor op) {
  return inference.result(
      withElement(inference.type(op.getInput()), chosen(inference, op.getDtype(), DType::F32)));
}

LogicalResult ShapeOp::infer(Inference &inference, Adaptor op) {
  return shape::shapeOf(inference, op.getInput(), chosen(inference, op.getOutType(), DType::I32));
}

LogicalResult SizeOp::infer(Inference &inference, Adaptor op) {
  return shape::sizeOf(inference, op.getInput(), chosen(inference, op.getOutType(), DType::I32));
}

Shape tf::squeezedAxes(Attribute squeezeDims) {
  if (auto dense = dyn_cast_if_present<DenseI64ArrayAttr>(squeezeDims))
    return Shape(dense.asArrayRef());
  Shape axes;
  if (auto list = dyn_cast_if_present<ArrayAttr>(squeezeDims))
    for (const IntegerAttr axis : list.getAsRange<IntegerAttr>())
      axes.push_back(axis.getInt());
  return axes;
}

LogicalResult SqueezeOp::infer(Inference &inference, Adaptor op) {
  return shape::squeeze(inference, op.getInput(), squeezedAxes(op.getSqueezeDimsAttr()));
}

LogicalResult ConcatV2Op::infer(Inference &inference, Adaptor op) {
  return shape::concat(inference, op.getValues(), inference.scalar(op.getAxis()));
}

LogicalResult GatherV2Op::infer(Inference &inference, Adaptor op) {
  return shape::gather(inference, op.getParams(), op.getIndices(), inference.scalar(op.getAxis()),
                       op.getBatchDims());
}

LogicalResult TensorListGatherOp::infer(Inference &inference, Adaptor op) {
  return shape::gather(inference, op.getList(), op.getIndices(), 0, 0);
}

LogicalResult UniqueOp::infer(Inference &inference, Adaptor op) {
  return shape::unique(inference, op.getX(), chosen(inference, op.getOutIdx(), DType::I32, 1));
}

LogicalResult ArgMaxOp::infer(Inference &inference, Adaptor op) {
  return shape::argExtreme(inference, op.getInput(), op.getDimension(),
                           chosen(inference, op.getOutputType(), DType::I64));
}

LogicalResult ArgMinOp::infer(Inference &inference, Adaptor op) {
  return shape::argExtreme(inference, op.getInput(), op.getDimension(),
                           chosen(inference, op.getOutputType(), DType::I64));
}

LogicalResult L2LossOp::infer(Inference &inference, Adaptor op) {
  return inference.result({}, inference.element(op.getT()));
}

LogicalResult TopKV2Op::infer(Inference &inference, Adaptor op) {
  const Type indices = chosen(inference, op.getIndexType(), DType::I32, 1);
  return adjusted(
      inference, [&](Inference &inner) { return shape::topK(inner, op.getInput(), op.getK()); },
      [&](size_t index, TensorType type) {
        return index == 1 ? withElement(type, indices) : type;
      });
}

template <typename Adaptor>
static LogicalResult inferSuppression(Inference &inference, Adaptor op, Value sigma) {
  return adjusted(
      inference,
      [&](Inference &inner) {
        return shape::nonMaxSuppression(inner, op.getBoxes(), op.getScores(), op.getMaxOutputSize(),
                                        sigma);
      },
      [&](size_t, TensorType type) -> Type {
        const bool isCut = type.hasRank() && type.getRank() == 1 && !op.getPadToMaxOutputSize();
        return isCut ? type.clone({kUnknown}) : type;
      });
}

LogicalResult NonMaxSuppressionV4Op::infer(Inference &inference, Adaptor op) {
  return inferSuppression(inference, op, nullptr);
}

LogicalResult NonMaxSuppressionV5Op::infer(Inference &inference, Adaptor op) {
  return inferSuppression(inference, op, op.getSoftNmsSigma());
}

LogicalResult MultinomialOp::infer(Inference &inference, Adaptor op) {
  const Type element = chosen(inference, op.getOutputDtype(), DType::I64);
  return adjusted(
      inference,
      [&](Inference &inner) {
        return shape::multinomial(inner, op.getLogits(), op.getNumSamples());
      },
      [&](size_t, TensorType type) { return withElement(type, element); });
}

LogicalResult RandomUniformIntOp::infer(Inference &inference, Adaptor op) {
  return shape::resultFromDims(inference, op.getShape(), inference.element(op.getMinval()));
}

LogicalResult LinSpaceOp::infer(Inference &inference, Adaptor op) {
  return inference.result(inference.scalar(op.getNum()), inference.element(op.getStart()));
}

LogicalResult EinsumOp::infer(Inference &inference, Adaptor op) {
  return shape::einsum(inference, op.getInputs(), op.getEquation());
}

LogicalResult IfOp::infer(Inference &inference, Adaptor op) {
  return shape::branch(inference, {op.getThenBranchAttr(), op.getElseBranchAttr()}, op.getInputs());
}

LogicalResult LookupTableFindV2Op::infer(Inference &inference, Adaptor op) {
  return inference.result(
      withElement(inference.type(op.getKeys()), inference.element(op.getDefaultValue())));
}

LogicalResult LookupTableSizeV2Op::infer(Inference &inference, Adaptor) {
  return inference.result({}, inference.element(DType::I64));
}
