// Convolutions and pools take over the padding, dilation and cropping around them.

#include "Activations.h"
#include "Boxes.h"
#include "Rewrites.h"
#include "Sliding.h"

#include "loco/Shape/Window.h"

using namespace loco;
using namespace loco::circle;

/// Whether what `pad` fills with counts for nothing in `op`, as the cells of SAME padding do.
static bool isNeutralFill(Operation *pad, Operation *op) {
  if (!isa<MaxPool2DOp>(op))
    return padsWithZero(pad);
  if (padsWithZero(pad))
    return isNonNegative(pad->getOperand(0));
  return uniformValue(pad->getOperand(2)).value_or(0) <= std::numeric_limits<float>::lowest();
}

/// VALID conv(pad(x)) -> SAME conv(x), if the windows then lie in the same places.
static bool fusePad(Operation *op, Rewriter &rewriter) {
  Operation *pad = op->getOperand(0).getDefiningOp();
  const std::optional<Ints> amounts = padAmounts(pad);
  std::optional<Sliding> window = amounts ? Sliding::of(op) : std::nullopt;
  if (!window || window->padding != Padding::Valid || !isNeutralFill(pad, op) ||
      llvm::any_of(Ints{0, 1, 6, 7}, [&](int64_t index) { return (*amounts)[index] != 0; }))
    return false;
  const Value input = pad->getOperand(0);
  for (const int axis : {0, 1}) {
    const int64_t stride = window->stride[axis], front = (*amounts)[2 + (2 * axis)],
                  back = (*amounts)[3 + (2 * axis)];
    const int64_t size = stride == 1 ? 1 : dimsOf(input)[axis + 1];
    if (!isKnown(size))
      return false;
    const int64_t slack = size + front + back - window->span(axis);
    if (slack < 0 || (slack / stride) + 1 != llvm::divideCeilSigned(size, stride) ||
        front != shape::samePadding(size, window->size[axis], stride, window->dilation[axis]).first)
      return false;
  }
  return rewriter.apply(op, [&] {
    window->padding = Padding::Same;
    window->store(op);
    rewriter.setOperand(op, 0, input);
  });
}

/// The axis of size 1 that `reshape` puts before or after the one spatial axis of `narrow`.
static std::optional<int> insertedAxis(Value narrow, Value wide) {
  if (!hasRank(narrow, 3) || !hasRank(wide, 4) || !isReshapeTarget(narrow) ||
      !haveOneElementType(narrow, wide))
    return std::nullopt;
  for (const int axis : {0, 1}) {
    Shape dims(dimsOf(narrow));
    dims.insert(dims.begin() + 1 + axis, 1);
    if (dimsOf(wide).equals(dims))
      return axis;
  }
  return std::nullopt;
}

/// batch_to_space(conv(space_to_batch(x))) -> dilated conv(pad(x)), in one or two dimensions.
static bool recognizeDilation(BatchToSpaceNdOp op, Rewriter &rewriter) {
  auto squeeze = soleProducer<ReshapeOp>(op.getInput());
  const Value convolved = squeeze ? squeeze.getInput() : op.getInput();
  Operation *conv = convolved.getDefiningOp();
  std::optional<Sliding> window = Sliding::of(conv);
  if (!window || !isa<Conv2DOp, DepthwiseConv2DOp>(conv) || !convolved.hasOneUse() ||
      window->isStrided() || window->dilation != Pair{1, 1} || window->padding != Padding::Valid)
    return false;
  auto expand = squeeze ? conv->getOperand(0).getDefiningOp<ReshapeOp>() : nullptr;
  auto deal = (expand ? expand.getInput() : conv->getOperand(0)).getDefiningOp<SpaceToBatchNdOp>();
  // A hybrid kernel quantizes each image of the batch by itself.
  if (!deal || !keepsElements(deal) || !keepsElements(op) ||
      (isPlainF32(convolved) && !isPlainF32(conv->getOperand(1))))
    return false;
  std::optional<Ints> blocks = constantInts(deal.getBlockShape()),
                      pads = constantInts(deal.getPaddings());
  const std::optional<Ints> crops = constantInts(op.getCrops());
  if (!blocks || !pads || !crops || blocks != constantInts(op.getBlockShape()))
    return false;
  for (auto [pad, crop] : llvm::zip_equal(*pads, *crops))
    if (pad -= crop; pad < 0)
      return false;
  Shape wide(dimsOf(deal.getInput()));
  if (squeeze) {
    const std::optional<int> axis = expand ? insertedAxis(deal, expand) : std::nullopt;
    if (!axis || axis != insertedAxis(squeeze, convolved) || blocks->size() != 1 ||
        !isReshapeTarget(deal.getInput()) || !isReshapeTarget(op))
      return false;
    wide.insert(wide.begin() + 1 + *axis, 1);
    blocks->insert(blocks->begin() + *axis, 1);
    pads->insert(pads->begin() + (2 * *axis), 2, 0);
  }
  return blocks->size() == 2 && rewriter.replaceWith(op, [&] {
    llvm::copy(*blocks, window->dilation.begin());
    const Value input = squeeze ? makeReshape(rewriter, deal.getInput(), wide) : deal.getInput();
    const Value dilated = remakePadded(rewriter, conv, input, *pads, *window);
    return squeeze ? makeReshape(rewriter, dilated, dimsOf(op)) : dilated;
  });
}

/// A convolution with a group for each channel -> depthwise, whose kernels are much faster.
static bool groupsToDepthwise(Conv2DOp op, Rewriter &rewriter) {
  const Constant filter = Constant::of(op.getFilter());
  const int64_t channels = lastDim(op.getInput());
  if (!filter || filter.shape().back() != 1 || !isKnown(channels) || channels < 2 ||
      !isPlainF32(op.getFilter()) || !isPlainF32(op) || !isPresent(op.getBias()))
    return false;
  return rewriter.replaceWith(op, [&] {
    return rewriter.make<DepthwiseConv2DOp>(
        op.getInput(), rewriter.constant(filter.transposed({3, 1, 2, 0})), op.getBias(),
        op.getPadding(), op.getStrideH(), op.getStrideW(), filter.shape().front() / channels,
        op.getDilationHFactor(), op.getDilationWFactor(), op.getFusedActivationFunction());
  });
}

/// slice(VALID transpose_conv(x)) -> SAME transpose_conv(x), if that crops just as much.
static bool fuseCrop(Operation *op, Rewriter &rewriter) {
  auto conv = soleProducer<TransposeConvOp>(op->getOperand(0));
  const std::optional<Box> box = conv ? boxOf(op->getResult(0)) : std::nullopt;
  if (!box || conv.getPadding() != Padding::Valid || !isStatic(conv) ||
      !isStatic(conv.getInput()) || !isStatic(conv.getFilter()) ||
      !dimsOf(op->getResult(0)).equals(box->sizes) || !box->takesAll(0) || !box->takesAll(3))
    return false;
  for (const int axis : {1, 2}) {
    const int64_t stride = axis == 1 ? conv.getStrideH() : conv.getStrideW(),
                  size = box->sizes[axis];
    if (llvm::divideCeilSigned(size, stride) != dimsOf(conv.getInput())[axis] ||
        box->begins[axis] != shape::samePadding(size, dimsOf(conv.getFilter())[axis], stride).first)
      return false;
  }
  return rewriter.replaceWith(op, [&] {
    return remakeOn(rewriter, conv, rewriter.ints(box->sizes),
                    [](Operation *same) { cast<TransposeConvOp>(same).setPadding(Padding::Same); });
  });
}

void circle::addConvolutionRewrites(RewriteList &list) {
  list.add<Conv2DOp, DepthwiseConv2DOp, MaxPool2DOp>("fuse-pad", fusePad);
  list.add<BatchToSpaceNdOp>("recognize-dilation", recognizeDilation);
  list.add<Conv2DOp>("make-depthwise", groupsToDepthwise);
  list.add<SliceOp, StridedSliceOp>("fuse-crop", fuseCrop);
}
