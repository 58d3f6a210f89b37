// Ops that pick or place elements by index.

#include "Families.h"

using namespace loco;
using namespace loco::lowering;

namespace {

/// A strided slice with one entry for each axis, and so with no ellipsis and no new axes.
struct PlainSlice {
  /// The entry of the op's vectors for each axis; one past the last takes the whole axis.
  Shape entries;
  uint32_t beginMask = 0, endMask = 0, shrinkMask = 0;
  /// Where the result has new axes, in rising order.
  Shape newAxes;
};

} // namespace

static PlainSlice plainSliceOf(tf::StridedSliceOp op, int64_t rank, int64_t count) {
  auto isSet = [](int64_t mask, int64_t entry) { return ((mask >> entry) & 1) != 0; };
  auto isNamed = [&](int64_t entry) {
    return !isSet(op.getEllipsisMask() | op.getNewAxisMask(), entry);
  };
  const int64_t unnamed = rank - llvm::count_if(llvm::seq(count), isNamed);
  PlainSlice slice;
  int64_t resultAxis = 0;
  auto addAxis = [&](int64_t entry) {
    const uint32_t bit = 1U << slice.entries.size();
    const bool isWhole = entry == count, shrinks = !isWhole && isSet(op.getShrinkAxisMask(), entry);
    slice.beginMask |= isWhole || isSet(tf::beginMaskOf(op), entry) ? bit : 0;
    slice.endMask |= isWhole || (!shrinks && isSet(op.getEndMask(), entry)) ? bit : 0;
    slice.shrinkMask |= shrinks ? bit : 0;
    slice.entries.push_back(entry);
    resultAxis += shrinks ? 0 : 1;
  };
  for (int64_t entry = 0; entry < count; ++entry) {
    if (isNamed(entry))
      addAxis(entry);
    else if (!isSet(op.getEllipsisMask(), entry))
      slice.newAxes.push_back(resultAxis++);
    else
      llvm::for_each(llvm::seq(unnamed), [&](int64_t) { addAxis(count); });
  }
  while (std::ssize(slice.entries) < rank)
    addAxis(count);
  return slice;
}

/// The `entries` of `vector`, in which `rest` follows the last element.
static Term pick(Term vector, ArrayRef<int64_t> entries, int64_t rest) {
  if (std::optional<Ints> known = vector.knownInts()) {
    known->push_back(rest);
    return vector.ints(
        llvm::map_to_vector(entries, [&](int64_t entry) { return (*known)[entry]; }));
  }
  if (llvm::equal(entries, llvm::seq(vector.dim(0))))
    return vector;
  return concat({vector, vector.ints(rest)}, 0).gather(vector.ints(entries));
}

static Term lowerStridedSlice(tf::StridedSliceOp op, Term x, Term begins, Term ends, Term steps) {
  begins = begins.asClampedInts();
  ends = ends.asClampedInts();
  steps = steps.asInts();
  const int64_t count = steps.dim(0);
  if (!x.hasRank() || !isKnown(count) || begins.dim(0) != count || ends.dim(0) != count)
    return x.apply<circle::StridedSliceOp>(begins, ends, steps, tf::beginMaskOf(op),
                                           op.getEndMask(), op.getEllipsisMask(),
                                           op.getNewAxisMask(), op.getShrinkAxisMask());

  const PlainSlice slice = plainSliceOf(op, x.rank(), count);
  begins = pick(begins, slice.entries, 0);
  ends = pick(ends, slice.entries, 0);
  steps = pick(steps, slice.entries, 1);
  const auto all = llvm::maskTrailingOnes<uint32_t>(x.rank());
  if (slice.beginMask != all || slice.endMask != all || steps.knownInts() != Ints(x.rank(), 1))
    x = x.apply<circle::StridedSliceOp>(begins, ends, steps, slice.beginMask, slice.endMask, 0, 0,
                                        slice.shrinkMask);
  if (!slice.newAxes.empty() && op.getType().hasStaticShape())
    return x.reshape(op.getType().getShape());
  for (const int64_t axis : slice.newAxes)
    x = x.expand(axis);
  return x;
}

static Term lowerGather(tf::GatherV2Op op, Term table, Term indices, Term axis) {
  const int64_t along = table.constantAxis(axis);
  const int64_t batch =
      op.getBatchDims() < 0 ? op.getBatchDims() + indices.rank() : op.getBatchDims();
  return table.apply<circle::GatherOp>(indices.asIndices(), static_cast<int32_t>(along),
                                       static_cast<int32_t>(batch));
}

static Term scatterNd(Term indices, Term updates, Term dims) {
  indices = indices.asInts();
  if (indices.hasRank() && indices.rank() < 2)
    return indices.refuse("the indices must have at least two axes");
  return indices.apply<circle::ScatterNdOp>(updates, dims.asInts());
}

Term lowering::replaceRows(Term table, Term indices, Term rows) {
  const Term length = table.size(0);
  const Term places = rows.size(0).iota() + length;
  const Term written = places.apply<circle::UnsortedSegmentMaxOp>(indices.asInts(), length);
  const Term sources = maximum(written, length.iota());
  return concat({table, rows}, 0).gather(sources);
}

static Term lowerScatterUpdate(Operation *, Term x, Term indices, Term updates) {
  const int64_t depth = indices.dim(-1), rank = x.rank();
  if (!isKnown(depth) || depth < 1 || depth > rank || indices.rank() < 2)
    return x.refuse("the indices must be rows of a known number of coordinates within the rank");
  const auto strides =
      llvm::map_to_vector(llvm::seq(depth), [&](int64_t axis) { return x.size(axis + 1, depth); });
  const Term coordinates = indices.asInts().reshape({-1, depth});
  const Term places = (coordinates * x.vector(strides)).sum(1);
  const Term matrix = x.vector({x.scalar(-1), x.size(depth, rank)}), table = x.reshapeTo(matrix);
  const Term replaced = replaceRows(table, places, updates.reshapeTo(matrix));
  return replaced.reshapeTo(x.shape());
}

static Term lowerReverseSequence(tf::ReverseSequenceOp op, Term x, Term lengths) {
  auto fromFront = [&](int64_t axis) {
    return static_cast<int32_t>(axis < 0 ? axis + x.rank() : axis);
  };
  return x.apply<circle::ReverseSequenceOp>(lengths, fromFront(op.getSeqDim()),
                                            fromFront(op.getBatchDim()));
}

static Replacement lowerUnique(tf::UniqueOp op, Term x) {
  GraphBuilder &builder = x.builder();
  return builder.addMany<circle::UniqueOp>(builder.unknownTypes(2), x,
                                           op.getIdx().getType().getElementType());
}

void lowering::addIndexingLowerings(Lowerings &all) {
  define<3, tf::SliceOp>(all, [](Operation *, Term x, Term begins, Term sizes) {
    begins = begins.asInts();
    return x.apply<circle::SliceOp>(begins, sizes.asInts());
  });
  define<4, tf::StridedSliceOp>(all, lowerStridedSlice);
  define<3, tf::XlaDynamicUpdateSliceOp>(all, [](Operation *, Term x, Term update, Term begins) {
    return x.apply<circle::DynamicUpdateSliceOp>(update, begins.asClampedInts());
  });
  define<2, tf::ReverseSequenceOp>(all, lowerReverseSequence);
  define<3, tf::GatherV2Op>(all, lowerGather);
  define<2, tf::GatherNdOp>(all, [](Operation *, Term table, Term indices) {
    return table.apply<circle::GatherNdOp>(indices.asIndices());
  });
  define<3, tf::ScatterNdOp>(all, [](Operation *, Term indices, Term updates, Term dims) {
    return scatterNd(indices, updates, dims);
  });
  define<3, tf::TensorScatterAddOp>(all, [](Operation *, Term x, Term indices, Term updates) {
    return x + scatterNd(indices, updates, x.shape());
  });
  define<3, tf::TensorScatterSubOp>(all, [](Operation *, Term x, Term indices, Term updates) {
    return x - scatterNd(indices, updates, x.shape());
  });
  define<3, tf::TensorScatterUpdateOp>(all, lowerScatterUpdate);
  define<4, tf::SparseToDenseOp>(
      all, [](Operation *, Term indices, Term dims, Term values, Term fallback) {
        // The kernel takes a scalar value for no more than one index.
        if (values.hasRank() && values.rank() == 0 && indices.hasRank() && indices.rank() != 0)
          values = indices.vector(indices.size(0)).apply<circle::FillOp>(values);
        return indices.apply<circle::SparseToDenseOp>(dims.asInts(), values, fallback, false);
      });
  rename<circle::WhereOp, tf::WhereOp>(all);
  define<1, tf::UniqueOp>(all, lowerUnique);
}
