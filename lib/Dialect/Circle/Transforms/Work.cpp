// Linear ops change places with their neighbours, or merge, where that is fewer multiply-adds.

#include "Activations.h"
#include "Rewrites.h"
#include "Sliding.h"
#include "Terms.h"

using namespace loco;
using namespace loco::circle;

/// With fewer multiply-adds for each element than this, an op that is added to save some costs
/// more.
static constexpr int64_t kLeastWork = 32;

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

/// As a depthwise convolution: XNNPACK takes neither a strided slice nor a strided pool of one
/// cell.
static Value pickPixels(Rewriter &rewriter, Value value, Pair stride) {
  const int64_t channels = lastDim(value);
  const Value ones = rewriter.filled(1, rewriter.getF32Type(), {1, 1, 1, channels});
  return rewriter.make<DepthwiseConv2DOp>(value, ones,
                                          rewriter.filled(0, rewriter.getF32Type(), {channels}),
                                          Padding::Valid, stride[0], stride[1], 1);
}

/// Only the pixels of `value` whose coordinates are multiples of `stride`.
static Value subsample(Rewriter &rewriter, Value value, Pair stride, int depth, bool isSole) {
  Operation *op = value.getDefiningOp();
  if (!isSole || skippableWork(value, depth) == 0)
    return pickPixels(rewriter, value, stride);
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
  return isa_and_present<AveragePool2DOp, ResizeBilinearOp, ResizeNearestNeighborOp>(op) &&
         isPlainF32(op->getOperand(0)) && keepsElements(op);
}

/// Swaps a 1x1 convolution with an average pool or a resize, so that the convolution meets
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

/// The 1x1 convolution or the layer that gives `value`, if a mean over `axes` may come before it.
static Operation *commutingLayer(Value value, ArrayRef<int64_t> axes) {
  Operation *op = value.getDefiningOp();
  if (!value.hasOneUse() || !isPlainArithmetic(op))
    return nullptr;
  auto dense = dyn_cast<FullyConnectedOp>(op);
  const bool commutes = dense ? dense.getKeepNumDims() && isPlainF32(dense.getWeights())
                              : mixesOnlyChannels(op) && axes.equals({1, 2});
  return commutes ? op : nullptr;
}

/// mean(layer(x) + y) -> layer(mean(x)) + mean(y), with or without `y`: the layer then meets one
/// row.
static bool hoistMean(MeanOp op, Rewriter &rewriter) {
  const std::optional<Ints> axes = reducedAxes(op);
  const Value input = op.getInput();
  if (!axes || axes->empty() || axes->back() == rankOf(input) - 1 || !isPlainF32(op) ||
      !isReshapeTarget(op) || rankOf(op) < 2 || estimatedElements(op) >= estimatedElements(input))
    return false;
  SmallVector<Value, 2> terms{input};
  auto sum = solePlain<AddOp>(input);
  if (sum && sum.getLhs().getType() == sum.getType() && sum.getRhs().getType() == sum.getType())
    terms = sum->getOperands();
  auto pays = [&](Value term) {
    Operation *layer = commutingLayer(term, *axes);
    return layer && lastDim(layer->getOperand(1)) >= kLeastWork;
  };
  auto meanOf = [&](Value term) {
    if (!pays(term))
      return remakeOn(rewriter, op, term);
    Operation *layer = term.getDefiningOp();
    const bool needsAxes = isa<Conv2DOp>(layer) && !op.getKeepDims();
    const Value mean =
        rewriter.make<MeanOp>(layer->getOperand(0), op.getAxes(), op.getKeepDims() || needsAxes);
    const Value result = remakeOn(rewriter, layer, mean);
    return needsAxes ? makeReshape(rewriter, result, dimsOf(op)) : result;
  };
  return llvm::any_of(terms, pays) && rewriter.replaceWith(op, [&] {
    const Value first = meanOf(terms.front());
    return terms.size() == 1 ? first : rewriter.make<AddOp>(first, meanOf(terms.back()));
  });
}

//===----------------------------------------------------------------------===//
// Two linear layers are one
//===----------------------------------------------------------------------===//

/// The constant weights of an ungrouped convolution or a plain layer that has them to itself, and
/// whose bias is constant too; or null.
static Constant ownWeightsOf(Operation *op) {
  auto dense = dyn_cast<FullyConnectedOp>(op);
  const Value weights = op->getOperand(1),
              bias = op->getNumOperands() > 2 ? op->getOperand(2) : Value();
  const bool isPlain = dense ? dense.getWeightsFormat() == WeightsFormat::Default
                             : lastDim(weights) == lastDim(op->getOperand(0));
  if (!isPlain || !weights.hasOneUse() || !isPlainF32(weights) || estimatedElements(weights) == 0 ||
      (isPresent(bias) && !(Constant::of(bias) && isPlainF32(bias))))
    return {};
  return Constant::of(weights);
}

static Tensor biasOf(Operation *layer, const Constant &weights) {
  const Constant bias =
      layer->getNumOperands() > 2 ? Constant::of(layer->getOperand(2)) : Constant();
  return bias ? bias.tensor() : Tensor::zeros(weights.type().clone({weights.shape().front()}));
}

/// Adds to each row of `sums` the rows of `rows`, weighted by that row of the matrix `mix`.
static void addMixedRows(MutableArrayRef<float> sums, const Tensor &mix, ArrayRef<float> rows) {
  const size_t count = mix.dim(-1), length = rows.size() / count;
  for (auto [index, weight] : llvm::enumerate(mix.values<float>()))
    for (auto [sum, value] : llvm::zip_equal(sums.slice(index / count * length, length),
                                             rows.slice(index % count * length, length)))
      sum += weight * value;
}

/// A layer with no activation, and then a 1x1 convolution or another layer -> one, if that has
/// fewer weights.
static bool composeLayers(Operation *second, Rewriter &rewriter) {
  // Keeps the conversion itself quick.
  constexpr int64_t kMostMultiplyAdds = 1 << 24;
  Operation *first = second->getOperand(0).getDefiningOp();
  if (!first || first->getName() != second->getName() || !first->hasOneUse() ||
      !isPlainArithmetic(first) || !isPlainF32(second->getResult(0)) ||
      (isa<Conv2DOp>(second) && !mixesOnlyChannels(second)))
    return false;
  const Constant inner = ownWeightsOf(first), outer = ownWeightsOf(second);
  if (!inner || !outer || outer.shape().back() != inner.shape().front() ||
      !isRanked(first->getResult(0)) || !hasRank(second->getResult(0), rankOf(first->getResult(0))))
    return false;
  Shape dims(inner.shape());
  dims.front() = outer.shape().front();
  if (dims.front() > kMostMultiplyAdds / inner.size() ||
      ShapedType::getNumElements(dims) >= inner.size() + outer.size())
    return false;
  return rewriter.replaceWith(second, [&] {
    const Tensor mix = outer.tensor();
    Tensor weights = Tensor::zeros(inner.type().clone(dims));
    addMixedRows(weights.mutableValues<float>(), mix, inner.tensor().values<float>());
    SmallVector<float> bias(biasOf(second, outer).values<float>());
    addMixedRows(bias, mix, biasOf(first, inner).values<float>());
    auto activate = [&](Operation *op) { setActivation(op, activationOf(second)); };
    return rewriter
        .remake(first,
                {first->getOperand(0), rewriter.constant(Constant::from(weights)),
                 rewriter.floats(bias, {dims.front()})},
                activate)
        ->getResult(0);
  });
}

void circle::addWorkRewrites(RewriteList &list) {
  list.add<Conv2DOp>("hoist-stride", hoistStride, Phase::Refine);
  list.add<Conv2DOp, AveragePool2DOp, ResizeBilinearOp, ResizeNearestNeighborOp>(
      "swap-pointwise", swapPointwise, Phase::Refine);
  list.add<MeanOp>("hoist-mean", hoistMean, Phase::Refine);
  list.add<Conv2DOp, FullyConnectedOp>("compose-layers", composeLayers, Phase::Refine);
}
