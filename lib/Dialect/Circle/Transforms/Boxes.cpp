#include "Boxes.h"

#include "loco/Shape/Indexing.h"

using namespace loco;
using namespace loco::circle;

bool Box::cutsOnly(int64_t axis) const {
  return llvm::all_of(llvm::seq(std::ssize(begins)),
                      [&](int64_t other) { return other == axis || takesAll(other); });
}

static std::optional<Box> boxOfSlice(SliceOp op) {
  const std::optional<Ints> begins = constantInts(op.getBegins()),
                            sizes = constantInts(op.getSizes());
  if (!begins || !sizes)
    return std::nullopt;
  for (auto [dim, begin, size] : llvm::zip(dimsOf(op.getInput()), *begins, *sizes))
    if (!isKnown(dim) && (begin != 0 || size != -1))
      return std::nullopt;
  return Box{op.getInput(), *begins, Shape(dimsOf(op))};
}

static std::optional<Box> boxOfStridedSlice(StridedSliceOp op) {
  const std::optional<Ints> begins = constantInts(op.getBegins()),
                            ends = constantInts(op.getEnds()),
                            steps = constantInts(op.getStrides());
  if (!begins || !ends || !steps)
    return std::nullopt;
  // A dynamic axis is taken whole if it is so at the largest size that it can have.
  constexpr int64_t kLargest = INT32_MAX;
  const ArrayRef<int64_t> dims = dimsOf(op.getInput());
  Shape largest(dims);
  llvm::replace(largest, kUnknown, kLargest);
  std::optional<shape::ResolvedSlice> slice =
      shape::resolveStridedSlice(largest, *begins, *ends, *steps,
                                 {op.getBeginMask(), op.getEndMask(), op.getEllipsisMask(),
                                  op.getNewAxisMask(), op.getShrinkAxisMask(), op.getOffset()});
  if (!slice)
    return std::nullopt;
  for (auto [dim, size, step] : llvm::zip_equal(dims, slice->sizes, slice->steps)) {
    if ((step != 1 && size != 1) || size == 0 || (!isKnown(dim) && size != kLargest))
      return std::nullopt;
    size = isKnown(dim) ? size : kUnknown;
  }
  return Box{op.getInput(), slice->begins, slice->sizes};
}

static std::optional<Box> boxOfPart(OpResult part, Value input, Value axisOperand) {
  const std::optional<Ints> written = constantInts(axisOperand);
  if (!written || !isStatic(input) || !llvm::all_of(part.getOwner()->getResults(), isStatic))
    return std::nullopt;
  const int64_t axis = fromFront(written->front(), rankOf(input));
  Box box{input, Shape(rankOf(input), 0), Shape(dimsOf(part))};
  for (const Value earlier : part.getOwner()->getResults().take_front(part.getResultNumber()))
    box.begins[axis] += dimsOf(earlier)[axis];
  return box;
}

std::optional<Box> circle::boxOf(Value value) {
  Operation *op = value.getDefiningOp();
  if (!isa_and_present<SliceOp, StridedSliceOp, SplitOp, SplitVOp>(op) ||
      op->getNumResults() > kReach)
    return std::nullopt;
  const Value input = op->getOperand(isa<SplitOp>(op) ? 1 : 0);
  if (!isRanked(input) || !isRanked(value) || !haveOneElementType(input, value))
    return std::nullopt;
  if (auto slice = dyn_cast<SliceOp>(op))
    return boxOfSlice(slice);
  if (auto slice = dyn_cast<StridedSliceOp>(op))
    return boxOfStridedSlice(slice);
  return boxOfPart(cast<OpResult>(value), input, op->getOperand(isa<SplitOp>(op) ? 0 : 2));
}
