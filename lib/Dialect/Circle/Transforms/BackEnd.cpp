// What onert needs of a Circle file.

#include "Activations.h"
#include "Rewrites.h"

using namespace loco;
using namespace loco::circle;

/// The element type of a bias for `op`; null if its quantization does not tell.
static Type biasElement(Value input, Value filter) {
  MLIRContext *context = input.getContext();
  if (dtypeOf(input.getType()) == DType::F32)
    return Float32Type::get(context);
  const QuantType inputGrid = quantizationOf(input.getType()),
                  filterGrid = quantizationOf(filter.getType());
  if (!inputGrid || !filterGrid)
    return nullptr;
  const auto scales = llvm::map_to_vector(
      filterGrid.getScales(), [&](float scale) { return scale * inputGrid.getScales().front(); });
  const bool isWide = dtypeOf(input.getType()) == DType::I16;
  return QuantType::get(elementType(context, isWide ? DType::I64 : DType::I32), scales,
                        SmallVector<int64_t>(scales.size(), 0));
}

/// onert takes no operand of -1 in a convolution.
static bool addZeroBias(Operation *op, Rewriter &rewriter) {
  const bool isTransposed = isa<TransposeConvOp>(op);
  const unsigned index = isTransposed ? 3 : 2;
  const bool isOmitted = op->getNumOperands() == index;
  if (isOmitted ? isTransposed : isPresent(op->getOperand(index)))
    return false;
  const Type element = biasElement(op->getOperand(isTransposed ? 2 : 0), op->getOperand(1));
  const int64_t channels = lastDim(op->getResult(0));
  return element && isKnown(channels) && rewriter.apply(op, [&] {
    rewriter.setConstant(op, index,
                         Constant::from(Tensor::zeros(RankedTensorType::get({channels}, element))));
  });
}

/// onert drops an activation that is fused into a concatenation or a transposed convolution.
static bool splitActivation(Operation *op, Rewriter &rewriter) {
  const Activation activation = activationOf(op);
  return activation != Activation::None && isClamp(activation) && rewriter.replaceWith(op, [&] {
    auto clear = [](Operation *copy) { setActivation(copy, Activation::None); };
    return makeActivation(rewriter, rewriter.remake(op, op->getOperands(), clear)->getResult(0),
                          activation);
  });
}

static bool narrowPaddings(Operation *op, Rewriter &rewriter) {
  const Value paddings = op->getOperand(1);
  const std::optional<Ints> amounts = constantInts(paddings);
  return amounts && dtypeOf(paddings.getType()) == DType::I64 && rewriter.apply(op, [&] {
    rewriter.setOperand(op, 1, rewriter.ints(*amounts, dimsOf(paddings)));
  });
}

void circle::addBackEndRewrites(RewriteList &list) {
  list.add<Conv2DOp, DepthwiseConv2DOp, TransposeConvOp>("add-zero-bias", addZeroBias,
                                                         Phase::Finish)
      .target = Target::Circle;
  list.add<ConcatenationOp, TransposeConvOp>("split-activation", splitActivation, Phase::Finish)
      .target = Target::Circle;
  list.add<PadOp, PadV2Op>("narrow-paddings", narrowPaddings, Phase::Finish).target =
      Target::Circle;
}
