#include "Permute.h"

#include "Boxes.h"

using namespace loco;
using namespace loco::circle;

MutableArrayRef<OpOperand> circle::dataOperandsOf(Operation *op) {
  if (isBroadcasting(op) || isa<ConcatenationOp, AddNOp>(op))
    return op->getOpOperands();
  return op->getOpOperands().slice(isa<SplitOp>(op) ? 1 : 0, 1);
}

/// Whether every runtime transposes `value`.
static bool isTransposable(Value value) {
  const Constant constant = Constant::of(value);
  return isRanked(value) && haveOneElementType(value, value) &&
         (!constant || constant.canRearrange()) &&
         llvm::is_contained(
             {DType::F32, DType::I32, DType::I64, DType::I16, DType::I8, DType::U8, DType::Bool},
             dtypeOf(value.getType()));
}

static bool dropsAxes(Operation *op) {
  return isa<ArgMaxOp, ArgMinOp>(op) || (isReduction(op) && !keepsDims(op));
}

/// Whether the options of `op` can be written for another layout.
static bool hasPermutableOptions(Operation *op, ArrayRef<int64_t> permutation) {
  if (isUnaryElementwise(op) || isBroadcasting(op) || isa<ConcatenationOp, AddNOp>(op))
    return true;
  // Quantized sums have special kernels for some axes, which round differently.
  if (isReduction(op) || isa<ArgMaxOp, ArgMinOp>(op))
    return reducedAxes(op) &&
           !(isa<MeanOp, SumOp, ReduceProdOp>(op) && isQuantized(op->getOperand(0).getType()));
  return llvm::TypeSwitch<Operation *, bool>(op)
      .Case<PadOp, PadV2Op, MirrorPadOp, TileOp, CumsumOp>(
          [&](auto) { return constantInts(op->getOperand(1)).has_value(); })
      .Case<SplitOp, SplitVOp>([](auto split) { return constantInts(split.getAxis()).has_value(); })
      .Case<SliceOp, StridedSliceOp>([](Value slice) {
        const std::optional<Box> box = boxOf(slice);
        return box && dimsOf(slice).equals(box->sizes) && isReshapeTarget(slice);
      })
      .Case<SoftmaxOp, LogSoftmaxOp>(
          [&](auto) { return permutation.back() == std::ssize(permutation) - 1; })
      .Default(false);
}

bool circle::canPermute(Operation *op, ArrayRef<int64_t> permutation) {
  // Each neighbour of an op asks this, so the answer has to take bounded time.
  constexpr unsigned kMostValues = 256;
  if (!op || op->getNumOperands() == 0 || op->getNumOperands() > kMostValues ||
      op->getNumResults() > kMostValues || !hasPermutableOptions(op, permutation) ||
      !llvm::all_of(op->getResults(), isTransposable))
    return false;
  const int64_t rank = std::ssize(permutation);
  const Value full = dropsAxes(op) ? op->getOperand(0) : op->getResult(0);
  return hasRank(full, rank) && llvm::all_of(dataOperandsOf(op), [&](OpOperand &operand) {
           const Value value = operand.get();
           return isTransposable(value) && (rankOf(value) == rank || isReshapeTarget(value));
         });
}

Ints circle::resultPermutation(Operation *op, ArrayRef<int64_t> permutation) {
  if (!dropsAxes(op))
    return Ints(permutation);
  const Ints dropped = *reducedAxes(op);
  Ints remaining;
  for (const int64_t axis : permutation)
    if (!llvm::is_contained(dropped, axis))
      remaining.push_back(axis -
                          llvm::count_if(dropped, [&](int64_t gone) { return gone < axis; }));
  return remaining;
}

static Value permuteOperand(Value value, ArrayRef<int64_t> permutation, Rewriter &rewriter) {
  if (rankOf(value) == std::ssize(permutation))
    return makeTranspose(rewriter, value, permutation);
  if (isStatic(value) && estimatedElements(value) == 1)
    return value;
  Shape dims(permutation.size() - rankOf(value), 1);
  llvm::append_range(dims, dimsOf(value));
  const Constant constant = Constant::of(value);
  return makeTranspose(rewriter,
                       constant ? rewriter.constant(constant.reshaped(dims))
                                : makeReshape(rewriter, value, dims),
                       permutation);
}

/// `list`, which has the same number of entries for each axis, in the order of `permutation`.
static Ints reordered(ArrayRef<int64_t> list, ArrayRef<int64_t> permutation) {
  const size_t width = list.size() / permutation.size();
  Ints result;
  for (const int64_t axis : permutation)
    llvm::append_range(result, list.slice(axis * width, width));
  return result;
}

static ResultRange remakePermuted(Operation *op, ArrayRef<int64_t> permutation,
                                  Rewriter &rewriter) {
  const Ints position = inverseOf(permutation);
  auto moved = [&](int64_t axis) { return position[fromFront(axis, std::ssize(position))]; };
  SmallVector<Value, 4> operands(op->getOperands());
  for (OpOperand &operand : dataOperandsOf(op))
    operands[operand.getOperandNumber()] = permuteOperand(operand.get(), permutation, rewriter);

  if (isa<SliceOp, StridedSliceOp>(op)) {
    Box box = *boxOf(op->getResult(0));
    llvm::replace(box.sizes, kUnknown, int64_t{-1});
    const Value begins = rewriter.ints(reordered(box.begins, permutation));
    return rewriter.makeMany<SliceOp>(TypeRange(unknownTensor(op->getContext())), operands.front(),
                                      begins, rewriter.ints(reordered(box.sizes, permutation)));
  }
  if (isa<PadOp, PadV2Op, MirrorPadOp, TileOp>(op)) {
    operands[1] =
        rewriter.ints(reordered(*constantInts(operands[1]), permutation), dimsOf(operands[1]));
  } else if (isReduction(op) || isa<ArgMaxOp, ArgMinOp, CumsumOp, SplitOp, SplitVOp>(op)) {
    Value &axes = operands[isa<SplitOp>(op) ? 0 : operands.size() - 1];
    Ints list = llvm::map_to_vector<6>(*constantInts(axes), moved);
    llvm::sort(list);
    axes = rewriter.ints(list, dimsOf(axes));
  }
  auto moveAxis = [&](Operation *copy) {
    if (auto concat = dyn_cast<ConcatenationOp>(copy))
      concat.setAxis(moved(concat.getAxis()));
  };
  return rewriter.remake(op, operands, moveAxis)->getResults();
}

void circle::permute(Operation *op, ArrayRef<int64_t> permutation, Rewriter &rewriter) {
  rewriter.moveTo(op);
  const Ints back = inverseOf(resultPermutation(op, permutation));
  rewriter.replace(
      op, llvm::map_to_vector<1>(remakePermuted(op, permutation, rewriter), [&](Value result) {
        return llvm::is_sorted(back) ? result : makeTranspose(rewriter, result, back);
      }));
}
