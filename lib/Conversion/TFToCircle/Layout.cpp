// Ops that reshape, reorder, join, pad or create tensors.

#include "Families.h"

using namespace loco;
using namespace loco::lowering;

static SmallVector<Term> termsOf(Term any, ValueRange values) {
  return llvm::map_to_vector(values, [&](Value value) { return any.with(value); });
}

/// `freeIndices` has the next index for the inputs of each graph that has had a placeholder.
static Value lowerPlaceholder(tf::PlaceholderOp op, GraphBuilder &builder,
                              DenseMap<Operation *, int64_t> &freeIndices) {
  auto graph = dyn_cast<GraphOp>(op->getParentOp());
  if (!graph)
    return builder.refuse("a placeholder must be in a loco.graph");
  const auto [entry, isFirst] = freeIndices.try_emplace(graph, 0);
  if (isFirst)
    for (PullOp pull : graph.getOps<PullOp>())
      entry->second = std::max(entry->second, pull.getIndex().value_or(-1) + 1);
  return PullOp::create(builder, builder.getLoc(), op.getType(), entry->second++);
}

static Term lowerReshape(Operation *, Term x, Term dims) {
  dims = dims.asInts();
  return x.reshapeTo(dims.hasRank() && dims.rank() == 0 ? dims.reshape({1}) : dims);
}

static Term lowerSqueeze(tf::SqueezeOp op, Term x) {
  const auto axes = llvm::to_vector_of<int32_t>(tf::squeezedAxes(op.getSqueezeDimsAttr()));
  return x.apply<circle::SqueezeOp>(x.builder().getDenseI32ArrayAttr(axes));
}

static Term lowerTranspose(Operation *, Term x, Term permutation) {
  std::optional<Ints> known = permutation.knownInts();
  if (!known)
    return x.apply<circle::TransposeOp>(permutation.asInts());
  for (int64_t &axis : *known)
    axis += axis < 0 ? std::ssize(*known) : 0;
  return x.transpose(*known);
}

static Term lowerReverse(Operation *, Term x, Term axes) {
  const std::optional<Ints> known = axes.knownInts();
  if (!known)
    return x.refuse("the axes must be constants");
  // The kernel takes only adjacent axes.
  for (const int64_t axis : *known)
    x = x.apply<circle::ReverseV2Op>(x.ints(axis < 0 ? axis + x.rank() : axis));
  return x;
}

static Term lowerRoll(Operation *, Term x, Term shifts, Term axes) {
  const std::optional<Ints> known = axes.knownInts();
  const int64_t rank = x.rank();
  if (!known || !shifts.type().hasStaticShape() ||
      shifts.type().getNumElements() != std::ssize(*known) ||
      llvm::any_of(*known, [&](int64_t axis) { return axis < -rank || axis >= rank; }))
    return x.refuse("the axes must be constants within the rank, with one shift for each");
  // TensorFlow keeps only the low 32 bits.
  shifts = shifts.cast(DType::I32).reshape({-1});
  for (auto [index, axis] : llvm::enumerate(*known)) {
    const Term size = x.size(axis), places = size.iota();
    // The shift is reduced first, so that the difference cannot overflow.
    const Term period = maximum(size, 1);
    const Term shift =
        shifts.gather(x.scalar(static_cast<int64_t>(index))).apply<circle::FloorModOp>(period);
    x = x.gather((places - shift).apply<circle::FloorModOp>(period), axis < 0 ? axis + rank : axis);
  }
  return x;
}

static Term lowerConcat(tf::ConcatV2Op op, Term first) {
  const int64_t axis = first.constantAxis(first.with(op.getAxis()));
  SmallVector<Term> parts = termsOf(first, op.getValues());
  llvm::erase_if(parts, [&](Term part) { return part.dim(axis) == 0; });
  return parts.empty() ? first : concat(parts, axis);
}

static Replacement lowerUnpack(tf::UnpackOp op, Term x) {
  GraphBuilder &builder = x.builder();
  return builder.addMany<circle::UnpackOp>(builder.unknownTypes(op.getNumResults()), x,
                                           static_cast<int32_t>(op.getNum()),
                                           static_cast<int32_t>(op.getAxis()));
}

static Replacement lowerSplit(tf::SplitOp op, Term axis, Term x) {
  if (op.getNumResults() == 1)
    return {{x.value()}};
  GraphBuilder &builder = x.builder();
  return builder.addMany<circle::SplitOp>(builder.unknownTypes(op.getNumResults()), axis.asInts(),
                                          x, static_cast<int32_t>(op.getNumSplit()));
}

static Replacement lowerSplitV(tf::SplitVOp op, Term x, Term sizes, Term axis) {
  GraphBuilder &builder = x.builder();
  sizes = sizes.asInts();
  return builder.addMany<circle::SplitVOp>(builder.unknownTypes(op.getNumResults()), x, sizes,
                                           axis.asInts(), static_cast<int32_t>(op.getNumSplit()));
}

static Term lowerPad(Operation *op, Term x, Term amounts) {
  if (const std::optional<Ints> known = amounts.knownInts();
      known && llvm::count(*known, 0) == std::ssize(*known))
    return x;
  amounts = amounts.asInts();
  if (auto mirror = dyn_cast<tf::MirrorPadOp>(op))
    return x.apply<circle::MirrorPadOp>(amounts, mirror.getMode());
  return isa<tf::PadOp>(op) ? x.apply<circle::PadOp>(amounts.value())
                            : x.apply<circle::PadV2Op>(amounts, op->getOperand(2));
}

static Term lowerFill(Operation *, Term dims, Term value) {
  dims = dims.asInts();
  return (dims.hasRank() && dims.rank() == 0 ? dims.reshape({1}) : dims)
      .apply<circle::FillOp>(value.reshape({}));
}

static Term lowerLinSpace(Operation *, Term start, Term stop, Term count) {
  count = count.asInts();
  const Term gaps = maximum(count - 1, 1).cast(start.element());
  const Term shares = count.iota().cast(start.element()) / gaps;
  return start + shares * (stop - start);
}

static Term lowerOneHot(tf::OneHotOp op, Term indices, Term depth, Term on, Term off) {
  // The kernel takes i64, but looks only at the lower half.
  indices = indices.asClampedInts();
  return indices.apply<circle::OneHotOp>(depth.asInts(), on, off,
                                         static_cast<int32_t>(op.getAxis()));
}

static Term lowerBandPart(Operation *, Term x, Term lower, Term upper) {
  const Term rows = x.size(-2), columns = x.size(-1);
  const Term row = rows.iota().expand(1), below = row - columns.iota();
  // A negative count keeps the whole triangle.
  auto reach = [](Term count, Term all) { return select(count.asInts() < 0, all, count.asInts()); };
  const Term isHighEnough = below <= reach(lower, rows);
  const Term isLowEnough = -reach(upper, columns) <= below;
  return select(both(isHighEnough, isLowEnough), x, 0);
}

template <typename To, typename From>
static Term lowerBlocks(From op, Term x) {
  const auto block = static_cast<int32_t>(op.getBlockSize());
  if (!tf::isChannelsFirst(op.getDataFormat()))
    return x.apply<To>(block);
  return x.transpose({0, 2, 3, 1}).apply<To>(block).transpose({0, 3, 1, 2});
}

/// Whether the kernels, which move blocks of all axes between the batch and the channels, fit.
static bool hasImageBlocks(Term x, Term blocks) {
  return !x.hasRank() || ((x.rank() == 3 || x.rank() == 4) && blocks.dim(0) == x.rank() - 2);
}

/// Moves the blocks of one axis to the batch, or back.
static Term moveBlocks(Term x, int64_t axis, int64_t block, bool toBatch) {
  const int64_t rank = x.rank();
  auto dims = llvm::map_to_vector(llvm::seq(rank), [&](int64_t each) { return x.size(each); });
  if (x.builder().failed())
    return x;
  const Term count = x.scalar(block), inner = x.size(axis + 1, rank);
  if (toBatch) {
    dims[axis] = dims[axis].apply<circle::FloorDivOp>(count);
    x = x.reshapeTo(x.vector({x.size(0, axis) * dims[axis], count, inner})).transpose({1, 0, 2});
    dims[0] = dims[0] * count;
  } else {
    x = x.reshapeTo(x.vector({count, x.scalar(-1), inner})).transpose({1, 0, 2});
    dims[0] = dims[0].apply<circle::FloorDivOp>(count);
    dims[axis] = dims[axis] * count;
  }
  return x.reshapeTo(x.vector(dims));
}

static Term lowerSpaceToBatch(Operation *, Term x, Term blocks, Term paddings) {
  blocks = blocks.asInts();
  paddings = paddings.asInts();
  if (hasImageBlocks(x, blocks))
    return x.apply<circle::SpaceToBatchNdOp>(blocks, paddings);
  const std::optional<Ints> sizes = blocks.knownInts(), amounts = paddings.knownInts();
  if (!sizes || !amounts)
    return x.refuse("the blocks and paddings must be constants at this rank");
  for (int64_t axis = std::ssize(*sizes); axis > 0; --axis)
    x = moveBlocks(
        x.pad(axis, x.scalar((*amounts)[2 * axis - 2]), x.scalar((*amounts)[2 * axis - 1])), axis,
        (*sizes)[axis - 1], true);
  return x;
}

static Term lowerBatchToSpace(Operation *, Term x, Term blocks, Term crops) {
  blocks = blocks.asInts();
  crops = crops.asInts();
  if (hasImageBlocks(x, blocks))
    return x.apply<circle::BatchToSpaceNdOp>(blocks, crops);
  const std::optional<Ints> sizes = blocks.knownInts(), amounts = crops.knownInts();
  if (!sizes || !amounts)
    return x.refuse("the blocks and crops must be constants at this rank");
  for (int64_t axis = 1; axis <= std::ssize(*sizes); ++axis) {
    const int64_t front = (*amounts)[2 * axis - 2], back = (*amounts)[2 * axis - 1];
    x = moveBlocks(x, axis, (*sizes)[axis - 1], false);
    if (front != 0 || back != 0)
      x = x.slice(axis, front, back == 0 ? std::nullopt : std::optional(-back));
  }
  return x;
}

void lowering::addLayoutLowerings(Lowerings &all) {
  all.add<tf::ConstOp>([](tf::ConstOp op, GraphBuilder &builder) {
    return builder.constant(
        Constant(cast<RankedTensorType>(op.getValue().getType()), op.getValue()));
  });
  all.add<tf::PlaceholderOp>([freeIndices = std::make_shared<DenseMap<Operation *, int64_t>>()](
                                 tf::PlaceholderOp op, GraphBuilder &builder) {
    return lowerPlaceholder(op, builder, *freeIndices);
  });
  define<1, tf::ShapeOp>(all, [](tf::ShapeOp op, Term x) {
    return x.apply<circle::ShapeOp>(op.getType().getElementType());
  });
  define<1, tf::SizeOp>(all, [](tf::SizeOp op, Term x) {
    return x.shape()
        .apply<circle::ReduceProdOp>(x.ints(0), false)
        .cast(op.getType().getElementType());
  });
  rename<circle::RankOp, tf::RankOp>(all);
  define<2, tf::ReshapeOp>(all, lowerReshape);
  define<1, tf::SqueezeOp>(all, lowerSqueeze);
  define<2, tf::ExpandDimsOp>(all, [](Operation *, Term x, Term axis) {
    return x.apply<circle::ExpandDimsOp>(axis.asInts());
  });
  define<2, tf::TransposeOp>(all, lowerTranspose);
  define<1, tf::InvertPermutationOp>(all, [](Operation *, Term x) {
    const Term places = x.size(0).iota().cast(x.element()), dims = x.shape();
    return x.asInts().expand(1).apply<circle::ScatterNdOp>(places, dims);
  });
  define<2, tf::ReverseV2Op>(all, lowerReverse);
  define<3, tf::RollOp>(all, lowerRoll);
  define<1, tf::ConcatV2Op>(all, lowerConcat);
  define<1, tf::PackOp>(all, [](tf::PackOp op, Term first) {
    return pack(termsOf(first, op.getValues()), op.getAxis());
  });
  define<1, tf::UnpackOp>(all, lowerUnpack);
  define<2, tf::SplitOp>(all, lowerSplit);
  define<3, tf::SplitVOp>(all, lowerSplitV);
  define<2, tf::PadOp, tf::PadV2Op, tf::MirrorPadOp>(all, lowerPad);
  define<2, tf::TileOp>(all, [](Operation *, Term x, Term counts) {
    return counts.dim(0) == 0 ? x : x.apply<circle::TileOp>(counts.asInts());
  });
  define<2, tf::BroadcastToOp>(
      all, [](Operation *, Term x, Term dims) { return x.broadcastTo(dims.asInts()); });
  rename<circle::BroadcastArgsOp, tf::BroadcastArgsOp>(all);
  define<2, tf::FillOp>(all, lowerFill);
  rename<circle::RangeOp, tf::RangeOp>(all);
  define<3, tf::LinSpaceOp>(all, lowerLinSpace);
  define<4, tf::OneHotOp>(all, lowerOneHot);
  rename<circle::MatrixDiagOp, tf::MatrixDiagOp>(all);
  rename<circle::MatrixSetDiagOp, tf::MatrixSetDiagOp>(all);
  define<3, tf::MatrixBandPartOp>(all, lowerBandPart);
  define<1, tf::DepthToSpaceOp>(all, lowerBlocks<circle::DepthToSpaceOp, tf::DepthToSpaceOp>);
  define<1, tf::SpaceToDepthOp>(all, lowerBlocks<circle::SpaceToDepthOp, tf::SpaceToDepthOp>);
  define<3, tf::SpaceToBatchNDOp>(all, lowerSpaceToBatch);
  define<3, tf::BatchToSpaceNDOp>(all, lowerBatchToSpace);
}
