// The verifiers, and the rules of the ops whose operands need arranging.

#include "loco/Dialect/Circle/IR/CircleOps.h"

#include "loco/Shape/Rules.h"

using namespace loco;
using namespace loco::circle;

LogicalResult SquaredDifferenceOp::verify() {
  const Type operand = storageType(getLhs().getType()), result = storageType(getType());
  if (operand != result && !isa<UnknownType>(operand) && !isa<UnknownType>(result))
    return emitOpError("gives ") << describe(result) << " from operands of " << describe(operand);
  return success();
}

LogicalResult PreluOp::infer(Inference &inference, Adaptor op) {
  // With 16-bit activations the slopes may have 8 bits.
  if (!isQuantized(inference.type(op.getInput())))
    return shape::binary(inference, op.getInput(), op.getAlpha());
  return shape::broadcast(inference, op.getOperands(), inference.element(op.getInput()));
}

template <typename Adaptor>
static shape::Window windowOf(Adaptor &op) {
  return {{op.getStrideD(), op.getStrideH(), op.getStrideW()},
          {op.getDilationDFactor(), op.getDilationHFactor(), op.getDilationWFactor()},
          op.getPadding()};
}

LogicalResult Conv3DOp::infer(Inference &inference, Adaptor op) {
  return shape::conv3D(inference, op.getInput(), op.getFilter(), op.getBias(), windowOf(op));
}

LogicalResult Conv3DTransposeOp::infer(Inference &inference, Adaptor op) {
  return shape::transposeConv3D(inference, op.getOutputShape(), op.getFilter(), op.getInput(),
                                op.getBias(), windowOf(op));
}

LogicalResult FullyConnectedOp::infer(Inference &inference, Adaptor op) {
  if (failed(shape::fullyConnected(inference, op.getInput(), op.getWeights(), op.getBias(),
                                   op.getKeepNumDims())))
    return failure();
  if (op.getWeightsFormat() == WeightsFormat::Shuffled4x16int8 && inference.declared().size() == 2)
    return inference.result(inference.declared().back());
  return success();
}

LogicalResult ReshapeOp::infer(Inference &inference, Adaptor op) {
  if (isPresent(op.getShape())) {
    const TensorType dims = inference.type(op.getShape());
    if (!dims.hasRank() || (dims.getRank() == 1 && isInteger(dtypeOf(dims))))
      return shape::reshape(inference, op.getInput(), op.getShape());
  }
  Shape dims = llvm::to_vector_of<int64_t, 6>(op.getNewShape().value_or(ArrayRef<int32_t>()));
  if (dims == Shape{0}) // How the first converter wrote a scalar.
    dims.clear();
  return shape::reshapeTo(inference, op.getInput(), dims);
}

LogicalResult SqueezeOp::infer(Inference &inference, Adaptor op) {
  return shape::squeeze(
      inference, op.getInput(),
      llvm::to_vector_of<int64_t>(op.getSqueezeDims().value_or(ArrayRef<int32_t>())));
}

LogicalResult PackOp::infer(Inference &inference, Adaptor op) {
  if (op.getValuesCount() != std::ssize(op.getInputs()))
    return inference.fail("values_count is ", op.getValuesCount(), ", but there are ",
                          op.getInputs().size(), " operands");
  return shape::pack(inference, op.getInputs(), op.getAxis());
}

LogicalResult LshProjectionOp::infer(Inference &inference, Adaptor op) {
  const FailureOr<Shape> seeds = shape::dimsOfRank(inference, op.getSeeds(), 2, "seeds");
  if (failed(seeds))
    return failure();
  return inference.result(op.getType() == Projection::Sparse ? seeds->front()
                                                             : shape::product(*seeds),
                          inference.element(DType::I32));
}

LogicalResult SkipGramOp::infer(Inference &inference, Adaptor) {
  return inference.result({kUnknown}, inference.element(DType::String));
}

LogicalResult HashtableFindOp::infer(Inference &inference, Adaptor op) {
  return inference.result(
      withElement(inference.type(op.getKeys()), inference.element(op.getFallback())));
}

/// Checks that there are as many `operands` as one of `counts`, and that the `needed` are present.
static LogicalResult checkOperands(Inference &inference, ValueRange operands,
                                   ArrayRef<int64_t> counts, ArrayRef<int> needed) {
  if (!llvm::is_contained(counts, std::ssize(operands)))
    return inference.fail("the op has ", operands.size(), " operands, but takes one of ", counts);
  for (const int index : needed)
    if (!isPresent(operands[index]) || !isTensorOf(inference.type(operands[index]),
                                                   {DType::F16, DType::F32, DType::I4, DType::I8,
                                                    DType::U8, DType::I16, DType::I32, DType::I64}))
      return inference.fail("operand ", index, " must be a tensor of floats or quantized numbers");
  return success();
}

static LogicalResult inferFullLstm(Inference &inference, ValueRange inputs) {
  // The input gate, peepholes, projection and layer norm are optional.
  if (failed(checkOperands(inference, inputs, {20, 24}, {0, 2, 3, 4, 6, 7, 8, 13, 14, 15, 18, 19})))
    return failure();
  return shape::lstm(inference, inputs[0], inputs[4], inputs[8]);
}

LogicalResult LstmOp::infer(Inference &inference, Adaptor op) {
  const ValueRange inputs = op.getInputs();
  if (op.getKernelType() == LstmKernel::Full)
    return inferFullLstm(inference, inputs);
  if (failed(checkOperands(inference, inputs, {5}, {0, 1, 2, 3, 4})))
    return failure();
  return shape::basicLstm(inference, inputs[0], inputs[2], inputs[4]);
}

LogicalResult UnidirectionalSequenceLstmOp::infer(Inference &inference, Adaptor op) {
  return inferFullLstm(inference, op.getInputs());
}

LogicalResult BidirectionalSequenceLstmOp::infer(Inference &inference, Adaptor op) {
  const ValueRange inputs = op.getInputs();
  if (failed(checkOperands(inference, inputs, {48}, {0, 4, 8, 21, 25, 35, 36, 37, 38})))
    return failure();
  return shape::bidirectional(inference, inputs[0], inputs[8], inputs[25], op.getMergeOutputs());
}

LogicalResult BidirectionalSequenceRnnOp::infer(Inference &inference, Adaptor op) {
  const ValueRange inputs = op.getInputs();
  if (failed(checkOperands(inference, inputs, {12}, {0, 1, 2, 3, 4, 5, 6, 7, 8})))
    return failure();
  return shape::bidirectional(inference, inputs[0], inputs[2], inputs[6], op.getMergeOutputs());
}
