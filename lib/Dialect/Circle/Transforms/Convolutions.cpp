// Convolutions and pools take over the padding, dilation and cropping around them, and change
// places with their neighbours where that is less work.

#include "Activations.h"
#include "Boxes.h"
#include "Rewrites.h"

#include "loco/Shape/Window.h"

using namespace loco;
using namespace loco::circle;

namespace {
using Pair = std::array<int64_t, 2>;

/// The options of a convolution or a pool, by height and width.
struct Sliding {
  Pair size, stride, dilation;
  Padding padding;

  /// None for another op, or if the ranks or the filter's size are not known.
  static std::optional<Sliding> of(Operation *op);
  void store(Operation *op) const;

  bool isPointwise() const { return size == Pair{1, 1}; }
  bool isStrided() const { return stride != Pair{1, 1}; }
  int64_t span(int axis) const { return ((size[axis] - 1) * dilation[axis]) + 1; }
};
} // namespace

std::optional<Sliding> Sliding::of(Operation *op) {
  if (!isa_and_present<Conv2DOp, DepthwiseConv2DOp, MaxPool2DOp, AveragePool2DOp>(op) ||
      !hasRank(op->getOperand(0), 4) || !hasRank(op->getResult(0), 4))
    return std::nullopt;
  return llvm::TypeSwitch<Operation *, std::optional<Sliding>>(op)
      .Case<Conv2DOp, DepthwiseConv2DOp>([](auto conv) -> std::optional<Sliding> {
        if (!isStatic(conv.getFilter()))
          return std::nullopt;
        return Sliding{{dimsOf(conv.getFilter())[1], dimsOf(conv.getFilter())[2]},
                       {conv.getStrideH(), conv.getStrideW()},
                       {conv.getDilationHFactor(), conv.getDilationWFactor()},
                       conv.getPadding()};
      })
      .Case<MaxPool2DOp, AveragePool2DOp>([](auto pool) {
        return Sliding{{pool.getFilterHeight(), pool.getFilterWidth()},
                       {pool.getStrideH(), pool.getStrideW()},
                       {1, 1},
                       pool.getPadding()};
      });
}

void Sliding::store(Operation *op) const {
  llvm::TypeSwitch<Operation *>(op).Case<Conv2DOp, DepthwiseConv2DOp, MaxPool2DOp, AveragePool2DOp>(
      [&](auto typed) {
        typed.setPadding(padding);
        typed.setStrideH(stride[0]);
        typed.setStrideW(stride[1]);
        if constexpr (requires { typed.getFilter(); }) {
          typed.setDilationHFactor(dilation[0]);
          typed.setDilationWFactor(dilation[1]);
        }
      });
}

/// `model` on `input`, with its other operands and what `adjust` changes.
static Value remakeOn(Rewriter &rewriter, Operation *model, Value input,
                      function_ref<void(Operation *)> adjust = nullptr) {
  SmallVector<Value, 3> operands(model->getOperands());
  operands.front() = input;
  return rewriter.remake(model, operands, adjust)->getResult(0);
}

/// `conv` with `window`, on `input` with `pads` (top, bottom, left, right) of zeros around it.
static Value remakePadded(Rewriter &rewriter, Operation *conv, Value input, ArrayRef<int64_t> pads,
                          Sliding window) {
  if (llvm::count(pads, 0) != 4)
    input = rewriter.make<PadOp>(
        input, rewriter.ints({0, 0, pads[0], pads[1], pads[2], pads[3], 0, 0}, {4, 2}));
  window.padding = Padding::Valid;
  return remakeOn(rewriter, conv, input, [&](Operation *op) { window.store(op); });
}

//===----------------------------------------------------------------------===//
// Padding, dilation, groups and cropping
//===----------------------------------------------------------------------===//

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

//===----------------------------------------------------------------------===//
// Strides move up
//===----------------------------------------------------------------------===//

static bool isAlongSpace(Value operand) {
  return !isRanked(operand) ||
         !llvm::all_of(dimsOf(operand).drop_back(rankOf(operand) != 0).take_back(2),
                       [](int64_t dim) { return dim == 1; });
}

/// The multiply-adds for each element of `value` that are spent on it alone, in convolutions that
/// could skip pixels.
static int64_t skippableWork(Value value, int depth) {
  Operation *op = value.getDefiningOp();
  if (!op || !isPlainF32(value))
    return 0;
  if (isa<Conv2DOp, DepthwiseConv2DOp>(op)) {
    const std::optional<Sliding> window = Sliding::of(op);
    const bool canSkip = window && !window->isStrided() && isPlainF32(op->getOperand(1)) &&
                         areKnown(dimsOf(op->getOperand(0)).drop_front());
    return canSkip ? estimatedElements(op->getOperand(1)) / std::max<int64_t>(lastDim(value), 1)
                   : 0;
  }
  if (depth == 0 || !(isUnaryElementwise(op) || isBroadcasting(op)))
    return 0;
  int64_t work = 0;
  for (const Value operand : op->getOperands()) {
    if (!isAlongSpace(operand))
      continue;
    if (operand.getType() != value.getType())
      return 0;
    work += operand.hasOneUse() ? skippableWork(operand, depth - 1) : 0;
  }
  return work;
}

/// Only the pixels of `value` whose coordinates are multiples of `stride`.
static Value subsample(Rewriter &rewriter, Value value, Pair stride, int depth, bool isSole) {
  Operation *op = value.getDefiningOp();
  if (!isSole || skippableWork(value, depth) == 0)
    return rewriter.make<MaxPool2DOp>(value, Padding::Valid, stride[0], stride[1], 1, 1);
  std::optional<Sliding> window = Sliding::of(op);
  if (!window) {
    const auto operands = llvm::map_to_vector<2>(op->getOperands(), [&](Value operand) {
      return isAlongSpace(operand)
                 ? subsample(rewriter, operand, stride, depth - 1, operand.hasOneUse())
                 : operand;
    });
    return rewriter.remake(op, operands)->getResult(0);
  }
  Shape pads;
  for (const int axis : {0, 1}) {
    const int64_t front = window->padding == Padding::Same ? (window->span(axis) - 1) / 2 : 0;
    const int64_t last = (dimsOf(value)[axis + 1] - 1) / stride[axis] * stride[axis];
    const int64_t reach = last + window->span(axis) - front;
    pads.append({front, std::max<int64_t>(reach - dimsOf(op->getOperand(0))[axis + 1], 0)});
  }
  window->stride = stride;
  return remakePadded(rewriter, op, op->getOperand(0), pads, *window);
}

/// Where only strided 1x1 convolutions read a value, the ops before it skip the unread pixels.
static bool hoistStride(Conv2DOp op, Rewriter &rewriter) {
  // Below this, the copies that skipping may need cost more than it saves.
  constexpr int64_t kLeastWork = 32;
  constexpr int kDepth = 4;
  const Value input = op.getInput();
  std::optional<Sliding> window = Sliding::of(op);
  if (!window || !window->isStrided() || !areKnown(dimsOf(input).drop_front()))
    return false;
  SmallVector<Operation *, 2> readers;
  for (OpOperand &use : input.getUses()) {
    const std::optional<Sliding> other = Sliding::of(use.getOwner());
    if (!other || !isa<Conv2DOp>(use.getOwner()) || use.getOperandNumber() != 0 ||
        !other->isPointwise() || other->stride != window->stride ||
        !isPlainF32(use.getOwner()->getOperand(1)) || std::ssize(readers) == kReach)
      return false;
    readers.push_back(use.getOwner());
  }
  return skippableWork(input, kDepth) >= kLeastWork && rewriter.apply(input.getDefiningOp(), [&] {
    const Value pixels = subsample(rewriter, input, window->stride, kDepth, true);
    window->stride = {1, 1};
    for (Operation *reader : readers) {
      window->store(reader);
      rewriter.setOperand(reader, 0, pixels);
    }
  });
}

//===----------------------------------------------------------------------===//
// Mixing channels and mixing pixels commute
//===----------------------------------------------------------------------===//

static bool mixesOnlyChannels(Operation *op) {
  const std::optional<Sliding> window = Sliding::of(op);
  return window && isa<Conv2DOp>(op) && window->isPointwise() && !window->isStrided() &&
         llvm::all_of(op->getOperands().take_front(2), isPlainF32) && isPlainF32(op->getResult(0));
}

/// Whether each pixel of the result is a mean of input pixels, so that a bias passes through.
static bool mixesOnlyPixels(Operation *op) {
  if (!isa_and_present<AveragePool2DOp, ResizeBilinearOp, ResizeNearestNeighborOp, MeanOp>(op) ||
      !isPlainF32(op->getOperand(0)) || !keepsElements(op) || !hasRank(op->getResult(0), 4))
    return false;
  return !isa<MeanOp>(op) || reducedAxes(op) == Ints{1, 2};
}

/// Swaps a 1x1 convolution with an average pool, a mean or a resize, so that the convolution meets
/// fewer pixels, or else the other op fewer channels.
static bool swapPointwise(Operation *second, Rewriter &rewriter) {
  Operation *first = second->getOperand(0).getDefiningOp();
  const bool convIsLast = isa<Conv2DOp>(second);
  Operation *conv = convIsLast ? second : first, *mixer = convIsLast ? first : second;
  if (!mixesOnlyPixels(mixer) || !mixesOnlyChannels(conv) || !first->hasOneUse() ||
      activationOf(first) != Activation::None || !isClamp(activationOf(second)))
    return false;
  const ArrayRef<int64_t> before = dimsOf(first->getOperand(0)),
                          after = dimsOf(second->getResult(0));
  if (!areKnown(before.drop_front()) || !areKnown(after.drop_front()))
    return false;
  const int64_t pixelsBefore = before[1] * before[2], pixelsAfter = after[1] * after[2];
  const Activation activation = activationOf(second);
  const bool pays = convIsLast ? pixelsBefore <= pixelsAfter && after[3] < before[3] &&
                                     (activation == Activation::None || isa<AveragePool2DOp>(mixer))
                               : pixelsAfter < pixelsBefore;
  return pays && rewriter.replaceWith(second, [&] {
    const Value middle = remakeOn(rewriter, second, first->getOperand(0),
                                  [](Operation *op) { setActivation(op, Activation::None); });
    return remakeOn(rewriter, first, middle, [&](Operation *op) { setActivation(op, activation); });
  });
}

void circle::addConvolutionRewrites(RewriteList &list) {
  list.add<Conv2DOp, DepthwiseConv2DOp, MaxPool2DOp>("fuse-pad", fusePad);
  list.add<BatchToSpaceNdOp>("recognize-dilation", recognizeDilation);
  list.add<Conv2DOp>("make-depthwise", groupsToDepthwise);
  list.add<SliceOp, StridedSliceOp>("fuse-crop", fuseCrop);
  list.add<Conv2DOp>("hoist-stride", hoistStride, Phase::Refine);
  list.add<Conv2DOp, AveragePool2DOp, ResizeBilinearOp, ResizeNearestNeighborOp, MeanOp>(
      "swap-pointwise", swapPointwise, Phase::Refine);
}
