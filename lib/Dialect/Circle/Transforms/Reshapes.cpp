// The algebra of reshapes, transposes, broadcasts and reductions.

#include "Matching.h"
#include "Rewrites.h"

#include "loco/Shape/Common.h"

using namespace loco;
using namespace loco::circle;

static bool replaceWithReshape(Operation *op, Value input, Rewriter &rewriter) {
  const Value output = op->getResult(0);
  return isReshapeTarget(output) && haveOneElementType(input, output) &&
         rewriter.replaceWith(op, [&] { return makeReshape(rewriter, input, dimsOf(output)); });
}

/// An op that only adds or drops axes of size 1 -> reshape, which merges with its neighbours.
static bool unitAxesToReshape(Operation *op, Rewriter &rewriter) {
  const Value input = op->getOperand(0);
  if (op->getNumResults() != 1 || (isa<PackOp>(op) && op->getNumOperands() != 1))
    return false;
  if (isReduction(op)) {
    const std::optional<Ints> axes = reducedAxes(op);
    if (!axes || isQuantized(input.getType()) ||
        llvm::any_of(*axes, [&](int64_t axis) { return dimsOf(input)[axis] != 1; }))
      return false;
  }
  return replaceWithReshape(op, input, rewriter);
}

/// A transpose that moves only axes of size 1 -> reshape, which copies nothing.
static bool transposeToReshape(TransposeOp op, Rewriter &rewriter) {
  const std::optional<Ints> order = permutationOf(op);
  return order && keepsOrder(dimsOf(op.getInput()), *order) &&
         replaceWithReshape(op, op.getInput(), rewriter);
}

/// reshape(x, computed shape) -> reshape(x, constant shape), so that the computation may go.
static bool fixReshape(ReshapeOp op, Rewriter &rewriter) {
  return isPresent(op.getShape()) && !op.getShape().getDefiningOp<ConstOp>() &&
         replaceWithReshape(op, op.getInput(), rewriter);
}

/// reshape(reshape(x)) -> reshape(x)
static bool mergeReshapes(ReshapeOp op, Rewriter &rewriter) {
  Operation *inner = op.getInput().getDefiningOp();
  if (!isa_and_present<ReshapeOp, SqueezeOp, ExpandDimsOp>(inner) ||
      !haveOneElementType(inner->getOperand(0), op.getInput()))
    return false;
  return rewriter.apply(op, [&] { rewriter.setOperand(op, 0, inner->getOperand(0)); });
}

/// transpose(transpose(x, p), q) -> transpose(x, r), where r[i] = p[q[i]].
static bool mergeTransposes(TransposeOp op, Rewriter &rewriter) {
  auto inner = op.getInput().getDefiningOp<TransposeOp>();
  const std::optional<Ints> first = permutationOf(inner);
  const std::optional<Ints> second = first ? permutationOf(op) : std::nullopt;
  if (!second)
    return false;
  const Ints both = llvm::map_to_vector<6>(*second, [&](int64_t axis) { return (*first)[axis]; });
  if (llvm::is_sorted(both) && rewriter.bypass(op, inner.getInput()))
    return true;
  return rewriter.replaceWith(op, [&] { return makeTranspose(rewriter, inner.getInput(), both); });
}

namespace {
/// An axis of a strided walk over a tensor.
struct Run {
  int64_t size, stride;
};
using Walk = SmallVector<Run, 6>;
} // namespace

/// Adds `run` as the innermost axis, and keeps the axes as few as possible.
static void extend(Walk &walk, Run run) {
  if (!walk.empty() && walk.back().stride == run.size * run.stride)
    walk.back() = {walk.back().size * run.size, run.stride};
  else if (run.size != 1)
    walk.push_back(run);
}

/// The part of `walk` that makes up each of `dims`; none if an axis ends within an element of a
/// run.
static std::optional<SmallVector<Walk>> regroup(Walk walk, ArrayRef<int64_t> dims) {
  SmallVector<Walk> parts;
  Run *next = walk.begin();
  for (int64_t dim : dims) {
    Walk &part = parts.emplace_back();
    while (dim != 1) {
      const int64_t size = std::min(dim, next->size);
      if (std::max(dim, next->size) % size != 0)
        return std::nullopt;
      dim /= size;
      next->size /= size;
      part.push_back({size, next->size * next->stride});
      next += static_cast<int>(next->size == 1);
    }
  }
  return parts;
}

/// transpose(reshape(transpose(x))) -> one transpose between two reshapes, or just a reshape.
static bool mergeTransposesAroundReshape(TransposeOp op, Rewriter &rewriter) {
  auto reshape = op.getInput().getDefiningOp<ReshapeOp>();
  auto inner = reshape ? reshape.getInput().getDefiningOp<TransposeOp>() : nullptr;
  const std::optional<Ints> first = permutationOf(inner);
  const std::optional<Ints> second = first ? permutationOf(op) : std::nullopt;
  if (!second || !isStatic(inner) || !isStatic(op) || !isReshapeTarget(op) ||
      !keepsElements(reshape))
    return false;
  const Value input = inner.getInput();
  const Shape strides = stridesOf(dimsOf(input));
  Walk walk;
  for (const int64_t axis : *first)
    extend(walk, {dimsOf(input)[axis], strides[axis]});
  const std::optional<SmallVector<Walk>> parts = regroup(std::exchange(walk, {}), dimsOf(reshape));
  if (!parts)
    return false;
  for (const int64_t axis : *second)
    for (const Run run : (*parts)[axis])
      extend(walk, run);
  if (walk.size() <= 1)
    return replaceWithReshape(op, input, rewriter);
  if (std::ssize(walk) > kMostBroadcastAxes || !reshape->hasOneUse() || !inner->hasOneUse())
    return false;

  Shape dims(walk.size()), order;
  for (const Run run : walk) {
    order.push_back(llvm::count_if(walk, [&](Run other) { return other.stride > run.stride; }));
    dims[order.back()] = run.size;
  }
  return rewriter.replaceWith(op, [&] {
    return makeReshape(rewriter, makeTranspose(rewriter, makeReshape(rewriter, input, dims), order),
                       dimsOf(op));
  });
}

/// The shape in which a constant meets the input of `reshape` as it now meets the result.
static std::optional<Shape> dimsBefore(ReshapeOp reshape, Value constant) {
  if (!Constant::of(constant) || !Constant::of(constant).canRearrange() ||
      !broadcastsInto(constant, reshape))
    return std::nullopt;
  const int64_t count = estimatedElements(constant);
  if (count == 1)
    return Shape();
  if (count == lastDim(constant) && count == lastDim(reshape.getInput()))
    return Shape{count};
  return std::nullopt;
}

/// op(reshape(x), c) -> reshape(op(x, c)), so that the op meets what it fuses with and the reshape
/// the next one.
static bool sinkReshape(Operation *op, Rewriter &rewriter) {
  if (op->getNumOperands() == 0 || op->getNumOperands() > 2)
    return false;
  auto reshape = soleProducer<ReshapeOp>(op->getOperand(0));
  if (!reshape)
    reshape = soleProducer<ReshapeOp>(op->getOperands().back());
  if (!reshape || !(isUnaryElementwise(op) || isBroadcasting(op)) || !keepsElements(reshape) ||
      !isReshapeTarget(reshape) || rankOf(reshape.getInput()) > kMostBroadcastAxes ||
      !haveOneElementType(op->getResult(0), op->getResult(0)) || Constant::of(reshape.getInput()) ||
      isa<PreluOp>(op))
    return false;
  // Where a reshape copies, it should copy the narrower elements.
  if (estimatedBytes(op->getResult(0)) > estimatedBytes(reshape))
    return false;
  auto twinOf = [&](Value operand) -> Value {
    auto twin = soleProducer<ReshapeOp>(operand);
    const bool isAlike = twin && keepsElements(twin) && isStatic(twin.getInput()) &&
                         dimsOf(twin.getInput()) == dimsOf(reshape.getInput()) &&
                         dimsOf(twin) == dimsOf(reshape);
    return twin == reshape || isAlike ? twin.getInput() : Value();
  };
  if (!llvm::all_of(op->getOperands(),
                    [&](Value operand) { return twinOf(operand) || dimsBefore(reshape, operand); }))
    return false;
  return rewriter.replaceWith(op, [&] {
    const auto operands = llvm::map_to_vector<2>(op->getOperands(), [&](Value operand) {
      const Value twin = twinOf(operand);
      if (twin)
        return twin;
      const Shape dims = *dimsBefore(reshape, operand);
      return dimsOf(operand).equals(dims) ? operand
                                          : rewriter.constant(Constant::of(operand).reshaped(dims));
    });
    return makeReshape(rewriter, rewriter.remake(op, operands)->getResult(0), dimsOf(reshape));
  });
}

/// What `value` repeats, or puts axes of size 1 in front of; or null.
static Value broadcastSource(Value value) {
  Operation *op = value.getDefiningOp();
  if (!isa_and_present<BroadcastToOp, TileOp, ReshapeOp>(op) || !keepsElements(op) ||
      !isStatic(value) || !broadcastsInto(op->getOperand(0), value))
    return nullptr;
  return op->getOperand(0);
}

/// op(broadcast(x), y) -> op(x, y), where y has the axes that x lacks.
static bool removeBroadcast(Operation *op, Rewriter &rewriter) {
  const Value output = op->getResult(0);
  for (const int side : {0, 1}) {
    const Value source = broadcastSource(op->getOperand(side)), other = op->getOperand(1 - side);
    // Some integer kernels round in another way when they broadcast.
    if (!source || !isStatic(output) || !isStatic(other) || rankOf(output) > kMostBroadcastAxes ||
        isQuantized(output.getType()))
      continue;
    if (shape::broadcastShapes(dimsOf(source), dimsOf(other)) == Shape(dimsOf(output)))
      return rewriter.apply(op, [&] { rewriter.setOperand(op, side, source); });
  }
  return false;
}

static Value remakeReduction(Rewriter &rewriter, Operation *model, Value input,
                             ArrayRef<int64_t> axes, bool keepDims) {
  auto setFlag = [&](Operation *op) {
    op->setAttr("keep_dims", BoolAttr::get(op->getContext(), keepDims));
  };
  return rewriter.remake(model, {input, rewriter.ints(axes)}, setFlag)->getResult(0);
}

/// mean(mean(x, a), b) -> mean(x, a and b), and likewise for the other reductions.
static bool mergeReductions(Operation *op, Rewriter &rewriter) {
  Operation *inner = op->getOperand(0).getDefiningOp();
  if (!inner || inner->getName() != op->getName() || !inner->hasOneUse() ||
      (isa<MeanOp>(op) ? !isPlainF32(op->getResult(0)) : isQuantized(op->getResultTypes()[0])))
    return false;
  const std::optional<Ints> first = reducedAxes(inner), second = reducedAxes(op);
  if (!first || !second ||
      (keepsDims(inner) != keepsDims(op) && !isReshapeTarget(op->getResult(0))))
    return false;
  auto remaining = llvm::to_vector(llvm::seq(rankOf(inner->getOperand(0))));
  if (!keepsDims(inner))
    llvm::erase_if(remaining, [&](int64_t axis) { return llvm::is_contained(*first, axis); });
  Ints both = *first;
  for (const int64_t axis : *second)
    if (!llvm::is_contained(both, remaining[axis]))
      both.push_back(remaining[axis]);
  llvm::sort(both);
  return rewriter.replaceWith(op, [&] {
    const Value merged = remakeReduction(rewriter, op, inner->getOperand(0), both, keepsDims(op));
    return keepsDims(inner) == keepsDims(op)
               ? merged
               : makeReshape(rewriter, merged, dimsOf(op->getResult(0)));
  });
}

/// reshape(mean(x)) -> mean(x), where the reshape only restores or drops the reduced axes.
static bool absorbReshapeInReduction(ReshapeOp op, Rewriter &rewriter) {
  Operation *reduction = op.getInput().getDefiningOp();
  // The quantized mean has a kernel for each setting, and they round differently.
  if (!reduction || !isReduction(reduction) || !reduction->hasOneUse() || !keepsElements(op) ||
      !isReshapeTarget(op) || isQuantized(op.getType()))
    return false;
  const std::optional<Ints> axes = reducedAxes(reduction);
  if (!axes)
    return false;
  const Value input = reduction->getOperand(0);
  Shape toggled;
  for (auto [axis, dim] : llvm::enumerate(dimsOf(input)))
    if (!llvm::is_contained(*axes, axis))
      toggled.push_back(dim);
    else if (!keepsDims(reduction))
      toggled.push_back(1);
  return dimsOf(op).equals(toggled) && rewriter.replaceWith(op, [&] {
    return remakeReduction(rewriter, reduction, input, *axes, !keepsDims(reduction));
  });
}

void circle::addReshapeRewrites(RewriteList &list) {
  list.add<SqueezeOp, ExpandDimsOp, PackOp, UnpackOp, MeanOp, SumOp, ReduceMaxOp, ReduceMinOp,
           ReduceProdOp>("make-reshape", unitAxesToReshape);
  list.add<ReshapeOp>("make-reshape", fixReshape);
  // Until the layouts are chosen, such a transpose tells which one its neighbours prefer.
  list.add<TransposeOp>("make-reshape", transposeToReshape, Phase::Refine);
  list.add<ReshapeOp>("merge-reshapes", mergeReshapes);
  list.add<TransposeOp>("merge-transposes", mergeTransposes);
  list.add<TransposeOp>("merge-transposes", mergeTransposesAroundReshape);
  list.add("sink-reshape", sinkReshape);
  list.add<AddOp, SubOp, MulOp, DivOp, MaximumOp, MinimumOp, SquaredDifferenceOp>(
      "remove-broadcast", removeBroadcast);
  list.add<MeanOp, SumOp, ReduceMaxOp, ReduceMinOp, ReduceProdOp, ReduceAnyOp, ReduceAllOp>(
      "merge-reductions", mergeReductions);
  list.add<ReshapeOp>("merge-reductions", absorbReshapeInReduction);
}
