// The algebra of slices, splits, concatenations and pads.

#include "Boxes.h"
#include "Rewrites.h"

using namespace loco;
using namespace loco::circle;

/// Replaces the slice `op` with `box`, which holds the same elements.
static bool replaceWithBox(Operation *op, const Box &box, Rewriter &rewriter) {
  const Value output = op->getResult(0);
  const bool keepsAxes = dimsOf(output).equals(box.sizes) &&
                         (isStatic(output) || isa<SliceOp>(op) || isReshapeTarget(output));
  if (box.cutsOnly(-1)) {
    if (keepsAxes)
      return rewriter.bypass(op, box.input);
    return isReshapeTarget(output) && rewriter.replaceWith(op, [&] {
      return makeReshape(rewriter, box.input, dimsOf(output));
    });
  }
  constexpr int64_t kMostSlicedAxes = 5;
  if (!keepsAxes || rankOf(output) > kMostSlicedAxes)
    return false;
  Shape sizes = box.sizes;
  llvm::replace(sizes, kUnknown, int64_t{-1});
  return rewriter.replaceWith(op, [&] {
    return rewriter.make<SliceOp>(box.input, rewriter.ints(box.begins), rewriter.ints(sizes));
  });
}

/// A slice of everything -> its input, or a reshape of that.
static bool removeWholeSlice(Operation *op, Rewriter &rewriter) {
  const std::optional<Box> box = boxOf(op->getResult(0));
  return box && box->cutsOnly(-1) && replaceWithBox(op, *box, rewriter);
}

/// Moves `box` into `source`, which starts at `origin` of the box's input, if it lies within that.
static std::optional<Box> within(Box box, Value source, ArrayRef<int64_t> origin) {
  if (!haveOneElementType(source, box.input) || !hasRank(source, std::ssize(origin)))
    return std::nullopt;
  for (auto [begin, size, start, dim] :
       llvm::zip_equal(box.begins, box.sizes, origin, dimsOf(source))) {
    begin -= start;
    if (isKnown(size) != isKnown(dim) ||
        (isKnown(dim) ? begin < 0 || begin + size > dim : begin != 0))
      return std::nullopt;
  }
  box.input = source;
  return box;
}

/// The same elements as a box of an earlier value: through a slice, a pad or a concatenation.
static std::optional<Box> traceBack(const Box &box) {
  Operation *producer = box.input.getDefiningOp();
  if (isa_and_present<SliceOp, StridedSliceOp>(producer)) {
    const std::optional<Box> outer = boxOf(box.input);
    if (!outer || !isStatic(outer->input) || !dimsOf(box.input).equals(outer->sizes))
      return std::nullopt;
    return within(box, outer->input, llvm::map_to_vector(outer->begins, std::negate()));
  }
  Shape origin(box.begins.size(), 0);
  if (const std::optional<Ints> amounts = padAmounts(producer); amounts && isStatic(box.input)) {
    for (auto [axis, start] : llvm::enumerate(origin))
      start = (*amounts)[2 * axis];
    return within(box, producer->getOperand(0), origin);
  }
  auto concat = dyn_cast_if_present<ConcatenationOp>(producer);
  constexpr int64_t kMostParts = 64;
  if (!concat || activationOf(concat) != Activation::None || concat->getNumOperands() > kMostParts)
    return std::nullopt;
  const int64_t axis = fromFront(concat.getAxis(), rankOf(concat));
  for (const Value part : concat.getInputs()) {
    if (!isRanked(part) || !isKnown(dimsOf(part)[axis]) || !isKnown(box.sizes[axis]))
      break;
    if (std::optional<Box> found = within(box, part, origin))
      return found;
    origin[axis] += dimsOf(part)[axis];
  }
  return std::nullopt;
}

static bool mergeSlices(Operation *op, Rewriter &rewriter) {
  if (!isa_and_present<SliceOp, StridedSliceOp, PadOp, PadV2Op, ConcatenationOp>(
          op->getOperand(0).getDefiningOp()))
    return false;
  const std::optional<Box> box = boxOf(op->getResult(0));
  const std::optional<Box> earlier = box ? traceBack(*box) : std::nullopt;
  return earlier && replaceWithBox(op, *earlier, rewriter);
}

/// split_v into equal parts -> split, which more back ends have.
static bool evenSplit(SplitVOp op, Rewriter &rewriter) {
  const std::optional<Ints> sizes = constantInts(op.getSizes()), axis = constantInts(op.getAxis());
  if (!sizes || !axis || !llvm::all_equal(*sizes) || sizes->front() < 1 ||
      !llvm::is_contained({DType::F32, DType::I8, DType::U8, DType::I16, DType::I32},
                          dtypeOf(op.getInput().getType())))
    return false;
  return rewriter.apply(op, [&] {
    rewriter.replace(op, rewriter.makeMany<SplitOp>(op.getResultTypes(), rewriter.ints(*axis, {}),
                                                    op.getInput(), op.getNumSplits()));
  });
}

/// Joining all the parts of a split or an unpack, in order and on its axis -> what was split.
static bool rejoin(Operation *op, Rewriter &rewriter) {
  Operation *split = op->getOperand(0).getDefiningOp();
  if (!split || !llvm::equal(split->getResults(), op->getOperands()) ||
      !isRanked(op->getResult(0)) || activationOf(op) != Activation::None)
    return false;
  const int64_t rank = rankOf(op->getResult(0));
  const Value whole =
      split->getNumOperands() == 0 ? Value() : split->getOperand(isa<SplitOp>(split));
  std::optional<Ints> splitAxis;
  if (auto unpack = dyn_cast<UnpackOp>(split); unpack && isa<PackOp>(op))
    splitAxis = {unpack.getAxis()};
  else if (isa<SplitOp, SplitVOp>(split) && isa<ConcatenationOp>(op))
    splitAxis = constantInts(split->getOperand(isa<SplitOp>(split) ? 0 : 2));
  return splitAxis &&
         fromFront(splitAxis->front(), rank) ==
             fromFront(op->getAttrOfType<IntegerAttr>("axis").getInt(), rank) &&
         llvm::all_of(op->getOperands(),
                      [&](Value part) { return haveOneElementType(part, whole); }) &&
         rewriter.bypass(op, whole);
}

/// Puts the parts of an inner concatenation on the same axis in its place, and drops empty parts.
static bool flattenConcatenation(ConcatenationOp op, Rewriter &rewriter) {
  // Without a bound, a long chain would be copied once for each link.
  constexpr size_t kMostParts = 64;
  if (!isRanked(op) || op->getNumOperands() > kMostParts)
    return false;
  const int64_t rank = rankOf(op), axis = fromFront(op.getAxis(), rank);
  auto isAlike = [&](Value part) { return haveOneElementType(part, op); };
  SmallVector<Value> parts;
  for (const Value part : op.getInputs()) {
    auto inner = soleProducer<ConcatenationOp>(part);
    if (inner && fromFront(inner.getAxis(), rank) == axis && isAlike(part) &&
        activationOf(inner) == Activation::None && llvm::all_of(inner.getInputs(), isAlike) &&
        parts.size() + inner->getNumOperands() < kMostParts)
      llvm::append_range(parts, inner.getInputs());
    else if (!isRanked(part) || dimsOf(part)[axis] != 0)
      parts.push_back(part);
  }
  return !parts.empty() && !llvm::equal(parts, op.getInputs()) &&
         rewriter.replaceWith(op, [&] { return rewriter.remake(op, parts)->getResult(0); });
}

/// concat(f(a), f(b)) -> f(concat(a, b)), which is one op for all parts.
static bool sinkUnaryBelowConcatenation(ConcatenationOp op, Rewriter &rewriter) {
  Operation *model = op->getOperand(0).getDefiningOp();
  if (!model || !isUnaryElementwise(model) || op->getNumOperands() < 2 || !isPlainF32(op) ||
      activationOf(op) != Activation::None)
    return false;
  SmallVector<Value> inputs;
  for (const Value part : op.getInputs()) {
    Operation *unary = part.getDefiningOp();
    if (!unary || unary->getName() != model->getName() || !part.hasOneUse() ||
        unary->getPropertiesAsAttribute() != model->getPropertiesAsAttribute() ||
        !isPlainF32(unary->getOperand(0)))
      return false;
    inputs.push_back(unary->getOperand(0));
  }
  return rewriter.replaceWith(op, [&] {
    return rewriter.remake(model, rewriter.remake(op, inputs)->getResults())->getResult(0);
  });
}

/// pad(pad(x)) -> pad(x), and padv2 with zeros -> pad.
static bool simplifyPad(Operation *op, Rewriter &rewriter) {
  std::optional<Ints> amounts = padAmounts(op);
  if (!amounts || !padsWithZero(op))
    return false;
  Value input = op->getOperand(0);
  Operation *inner = input.getDefiningOp();
  if (const std::optional<Ints> more = padAmounts(inner); more && padsWithZero(inner)) {
    llvm::transform(llvm::zip_equal(*amounts, *more), amounts->begin(),
                    [](auto both) { return std::get<0>(both) + std::get<1>(both); });
    input = inner->getOperand(0);
  } else if (isa<PadOp>(op)) {
    return false;
  }
  return rewriter.replaceWith(
      op, [&] { return rewriter.make<PadOp>(input, rewriter.ints(*amounts, {rankOf(input), 2})); });
}

void circle::addSliceRewrites(RewriteList &list) {
  list.add<SliceOp, StridedSliceOp>("remove-identity", removeWholeSlice);
  list.add<SliceOp, StridedSliceOp>("merge-slices", mergeSlices);
  list.add<SplitVOp>("make-split", evenSplit);
  list.add<ConcatenationOp, PackOp>("merge-concatenations", rejoin);
  list.add<ConcatenationOp>("merge-concatenations", flattenConcatenation);
  list.add<ConcatenationOp>("merge-concatenations", sinkUnaryBelowConcatenation);
  list.add<PadOp, PadV2Op>("merge-pads", simplifyPad);
}
