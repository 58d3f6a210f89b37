// Lists, variables, tables and random numbers.

#include "Families.h"

using namespace loco;
using namespace loco::lowering;

/// Dimensions of the items that are not yet known are 1, until the first item is written.
static Term lowerReserve(tf::TensorListReserveOp op, Term, Term length) {
  const TensorType type = op.getType();
  if (!type.hasRank())
    return length.refuse("the rank of the list's items must be known");
  SmallVector<Term> dims{length.asInts().reshape({})};
  for (const int64_t dim : type.getShape().drop_front())
    dims.push_back(length.scalar(isKnown(dim) ? dim : 1));
  if (!type.getElementType().isIntOrFloat())
    return length.refuse("a list of " + describe(type.getElementType()) + " is not supported");
  const Term sizes = length.vector(dims);
  return sizes.apply<circle::FillOp>(length.builder().filled(0, type.getElementType()));
}

/// `list` with at least `length` items, if that is given, of the shape of those in `rows`.
static Term makeRoom(Term list, Term rows, std::optional<Term> length) {
  const int64_t rank = list.rank();
  if (rank != rows.rank() || rank == 0)
    return list.refuse("the items of a list must have one rank");
  if (length)
    list = list.pad(0, list.scalar(0), maximum(*length - list.size(0), 0));
  if (llvm::all_of(llvm::seq<int64_t>(1, rank), [&](int64_t axis) {
        return isKnown(rows.dim(axis)) && rows.dim(axis) == list.dim(axis);
      }))
    return list;
  auto dims = llvm::map_to_vector(
      llvm::seq(rank), [&](int64_t axis) { return (axis == 0 ? list : rows).size(axis); });
  return list.broadcastTo(list.vector(dims));
}

static Term lowerSetItem(tf::TensorListSetItemOp op, Term list, Term index, Term item) {
  index = index.asInts().reshape({});
  const Term row = item.expand(0);
  list = makeRoom(list, row,
                  op.getResizeIfIndexOutOfBounds() ? std::optional(index + 1) : std::nullopt);
  SmallVector<Term> begins(std::max<int64_t>(row.rank(), 1), list.scalar(0));
  begins.front() = index;
  return list.apply<circle::DynamicUpdateSliceOp>(row, list.vector(begins));
}

static Term lowerScatter(tf::TensorListScatterIntoExistingListOp op, Term list, Term rows,
                         Term indices) {
  indices = indices.asInts();
  const std::optional<Ints> known = indices.knownInts();
  const bool grows = op.getResizeIfIndexOutOfBounds();
  const int64_t count = rows.dim(0), length = list.dim(0);
  if (known && isKnown(length) && (grows ? length <= count : length == count) &&
      llvm::equal(*known, llvm::seq(count)))
    return rows;
  std::optional<Term> needed;
  if (grows)
    needed = maximum(indices.apply<circle::ReduceMaxOp>(list.ints(0), false), -1) + 1;
  return replaceRows(makeRoom(list, rows, needed), indices, rows);
}

static Term lowerListConcat(Operation *, Term list) {
  SmallVector<Term> dims{list.size(0, 2)};
  for (int64_t axis = 2; axis < list.rank(); ++axis)
    dims.push_back(list.size(axis));
  return list.reshapeTo(list.vector(dims));
}

static Value lowerTable(tf::HashTableV2Op op, GraphBuilder &builder) {
  const std::pair types{dtypeOf(op.getKeyDtype()), dtypeOf(op.getValueDtype())};
  if (types != std::pair(DType::I64, DType::String) &&
      types != std::pair(DType::String, DType::I64))
    return builder.refuse("a table must map i64 to strings, or strings to i64");
  return builder.addTyped<circle::HashtableOp>(
      RankedTensorType::get({1}, op.getType().getElementType()), op.getTableId(), op.getKeyDtype(),
      op.getValueDtype());
}

template <typename To, typename From>
static Term lowerRandom(From op, Term dims) {
  GraphBuilder &builder = dims.builder();
  if (dtypeOf(op.getDtype()) != DType::F32)
    return dims.refuse("random numbers must be f32, not " + describe(op.getDtype()));
  return dims.with(builder.addTyped<To>(op.getType(), dims.asInts(), op.getSeed(), op.getSeed2()));
}

static Term lowerRandomInts(tf::RandomUniformIntOp op, Term dims, Term low, Term high) {
  // A random float has no more values than this.
  constexpr int64_t kWidest = 1 << 23;
  const Term range = high - low;
  // A range that is too wide for its type wraps around.
  if (const std::optional<Ints> known = range.knownInts();
      known && (known > Ints{kWidest} || (known < Ints{0} && low.knownInts() < high.knownInts())))
    return dims.refuse("the range of random integers can be at most " + Twine(kWidest));
  GraphBuilder &builder = dims.builder();
  const Term share = dims.with(builder.addTyped<circle::RandomUniformOp>(
      withElement(op.getType(), builder.getF32Type()), dims.asInts(), op.getSeed(), op.getSeed2()));
  const Term drawn = (share * range.cast(DType::F32)).cast(low.element()) + low;
  return minimum(drawn, high - 1);
}

template <typename To>
static Replacement lowerEffect(Operation *op, GraphBuilder &builder) {
  return builder.addMany<To>(TypeRange(), op->getOperands());
}

void lowering::addStateLowerings(Lowerings &all) {
  define<2, tf::TensorListReserveOp>(all, lowerReserve);
  define<1, tf::TensorListFromTensorOp, tf::TensorListStackOp>(
      all, [](Operation *, Term list) { return list; });
  define<1, tf::TensorListConcatOp>(all, lowerListConcat);
  define<1, tf::TensorListLengthOp>(all, [](Operation *, Term list) { return list.size(0); });
  define<2, tf::TensorListGatherOp>(
      all, [](Operation *, Term list, Term indices) { return list.gather(indices); });
  define<3, tf::TensorListSetItemOp>(all, lowerSetItem);
  define<3, tf::TensorListScatterIntoExistingListOp>(all, lowerScatter);

  all.add<tf::VarHandleOp>([](tf::VarHandleOp op, GraphBuilder &builder) {
    return builder.addTyped<circle::VarHandleOp>(op.getType(), builder.getStringAttr(""),
                                                 op.getSharedNameAttr());
  });
  all.add<tf::ReadVariableOp>([](tf::ReadVariableOp op, GraphBuilder &builder) {
    return builder.addTyped<circle::ReadVariableOp>(op.getType(), op.getResource());
  });
  all.add<tf::AssignVariableOp>(lowerEffect<circle::AssignVariableOp>);
  all.add<tf::HashTableV2Op>(lowerTable);
  all.add<tf::LookupTableImportV2Op>(lowerEffect<circle::HashtableImportOp>);
  define<3, tf::LookupTableFindV2Op>(all, [](Operation *, Term table, Term keys, Term fallback) {
    return table.apply<circle::HashtableFindOp>(keys, fallback);
  });
  define<1, tf::LookupTableSizeV2Op>(all, [](Operation *, Term table) {
    GraphBuilder &builder = table.builder();
    return table
        .with(builder.addTyped<circle::HashtableSizeOp>(
            RankedTensorType::get({1}, builder.getI64Type()), table))
        .reshape({});
  });

  define<1, tf::RandomUniformOp>(all, lowerRandom<circle::RandomUniformOp, tf::RandomUniformOp>);
  define<1, tf::RandomStandardNormalOp>(
      all, lowerRandom<circle::RandomStandardNormalOp, tf::RandomStandardNormalOp>);
  define<3, tf::RandomUniformIntOp>(all, lowerRandomInts);
  define<2, tf::MultinomialOp>(all, [](tf::MultinomialOp op, Term logits, Term count) {
    logits = logits.cast(DType::F32);
    return logits.builder().addTyped<circle::MultinomialOp>(op.getType(), logits, count.asInts(),
                                                            op.getSeed(), op.getSeed2());
  });
}
