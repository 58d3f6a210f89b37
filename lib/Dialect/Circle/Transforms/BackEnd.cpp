// What onert needs of a Circle file.

#include "Activations.h"
#include "Rewrites.h"

#include "loco/Support/Limits.h"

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
  if (op->getNumOperands() == 3 && isPresent(op->getOperand(2)))
    return false;
  const Type element = biasElement(op->getOperand(0), op->getOperand(1));
  const int64_t channels = lastDim(op->getResult(0));
  return element && isKnown(channels) && rewriter.apply(op, [&] {
    rewriter.setConstant(op, 2,
                         Constant::from(Tensor::zeros(RankedTensorType::get({channels}, element))));
  });
}

/// onert loads a transposed convolution only with three operands.
static bool dropZeroBias(TransposeConvOp op, Rewriter &rewriter) {
  return op.getBias() && (!isPresent(op.getBias()) || uniformValue(op.getBias()) == 0.0) &&
         rewriter.replaceWith(
             op, [&] { return rewriter.remake(op, op->getOperands().drop_back())->getResult(0); });
}

/// onert computes a grouped convolution as if it had no groups, so each becomes a convolution.
static bool splitGroups(Conv2DOp op, Rewriter &rewriter) {
  const int64_t depth = lastDim(op.getInput()), share = lastDim(op.getFilter());
  if (depth < 1 || share < 1 || depth == share || depth / share > limits::kResults ||
      !llvm::all_of(
          op->getOperands(), [](Value operand) { return haveOneElementType(operand, operand); }))
    return false;
  const auto groups = static_cast<int32_t>(depth / share);
  auto partsOf = [&](Value whole, int64_t axis) -> SmallVector<Value> {
    if (!isPresent(whole))
      return SmallVector<Value>(groups, whole);
    const Constant constant = Constant::of(whole);
    if (!constant || !constant.canRearrange()) {
      const SmallVector<Type> types(groups, unknownTensor(op.getContext()));
      return rewriter.makeMany<SplitOp>(types, rewriter.ints(axis, {}), whole, groups);
    }
    Shape begins(constant.shape().size(), 0), sizes(constant.shape());
    sizes[axis] /= groups;
    return llvm::map_to_vector(llvm::seq(groups), [&](int32_t group) {
      begins[axis] = group * sizes[axis];
      return rewriter.constant(constant.sliced(begins, sizes, Shape(sizes.size(), 1)));
    });
  };
  return rewriter.replaceWith(op, [&] {
    SmallVector<SmallVector<Value>, 3> parts;
    for (const Value operand : op->getOperands())
      parts.push_back(partsOf(operand, parts.empty() ? 3 : 0));
    const auto results = llvm::map_to_vector(llvm::seq(groups), [&](int32_t group) -> Value {
      const auto operands =
          llvm::map_to_vector(parts, [&](ArrayRef<Value> all) { return all[group]; });
      return rewriter.remake(op, operands)->getResult(0);
    });
    return rewriter.makeTyped<ConcatenationOp>(op.getType(), results, 3);
  });
}

/// onert ignores `keep_num_dims`, and always gives a matrix.
static bool flattenDense(FullyConnectedOp op, Rewriter &rewriter) {
  const Value output = op.getOutput();
  if (!op.getKeepNumDims() || hasRank(output, 2) || op->getNumResults() != 1)
    return false;
  return rewriter.replaceWith(op, [&] {
    auto flatten = [](Operation *copy) { cast<FullyConnectedOp>(copy).setKeepNumDims(false); };
    const Value rows = rewriter.remake(op, op->getOperands(), flatten)->getResult(0);
    if (isReshapeTarget(output))
      return makeReshape(rewriter, rows, dimsOf(output));
    const Value dims = rewriter.make<ShapeOp>(op.getInput(), rewriter.getI32Type());
    const Value leading = rewriter.make<StridedSliceOp>(dims, rewriter.ints({0}),
                                                        rewriter.ints({-1}), rewriter.ints({1}));
    const Value last = rewriter.ints({isKnown(lastDim(rows)) ? lastDim(rows) : -1});
    return rewriter.make<ReshapeOp>(rows,
                                    rewriter.make<ConcatenationOp>(ValueRange{leading, last}, 0));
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

/// onert can give wrong values for an output that later operators read, but not for a copy of it.
static bool copyOutput(PushOp push, Rewriter &rewriter) {
  const Value value = push.getInput();
  Operation *producer = value.getDefiningOp();
  // A needless copy does no harm, and each output must not look at all the others.
  const bool isOnlyOutput =
      !value.hasNUsesOrMore(kReach) && llvm::all_of(value.getUsers(), llvm::IsaPred<PushOp>);
  if (push->getParentOp() != mainGraph(push->getParentOfType<ModuleOp>()) ||
      producer->getNumOperands() == 0 || isOnlyOutput || !isRanked(value) ||
      !haveOneElementType(value, value))
    return false;
  return rewriter.apply(push, [&] {
    rewriter.detachName(push);
    const Value dims =
        isReshapeTarget(value) ? Value() : rewriter.make<ShapeOp>(value, rewriter.getI32Type());
    rewriter.setOperand(push, 0,
                        dims ? rewriter.make<ReshapeOp>(value, dims)
                             : makeReshape(rewriter, value, dimsOf(value)));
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
  const size_t first = list.all().size();
  list.add<Conv2DOp, DepthwiseConv2DOp>("add-zero-bias", addZeroBias, Phase::Finish);
  list.add<TransposeConvOp>("drop-zero-bias", dropZeroBias, Phase::Finish);
  // Early enough for its reshape to merge with others.
  list.add<FullyConnectedOp>("flatten-dense", flattenDense, Phase::Refine);
  list.add<Conv2DOp>("split-groups", splitGroups, Phase::Finish);
  list.add<ConcatenationOp, TransposeConvOp>("split-activation", splitActivation, Phase::Finish);
  list.add<PushOp>("copy-output", copyOutput, Phase::Finish);
  list.add<PadOp, PadV2Op>("narrow-paddings", narrowPaddings, Phase::Finish);
  for (Rewrite &rewrite : list.all().drop_front(first))
    rewrite.target = Target::Circle;
}
