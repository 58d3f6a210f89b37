// Ops that reduce or rank.

#include "Families.h"

using namespace loco;
using namespace loco::lowering;

/// The largest or the smallest of no numbers is the other end of their type. Kernels lack narrow
/// types, so `extreme` is found in a wider one, whose end must not wrap around or overflow.
static Term withinOwnType(Term x, bool isLargest, function_ref<Term(Term)> extreme) {
  constexpr double kLargestHalf = 65504;
  const bool isHalf = x.dtype() == DType::F16;
  if (!isHalf && x.dtype() != DType::I8 && x.dtype() != DType::I16)
    return extreme(x);
  const double highest =
      isHalf ? kLargestHalf : static_cast<double>(llvm::maxIntN(bitWidth(x.dtype())));
  const double lowest = isHalf ? -highest : -highest - 1;
  const Term wide = extreme(x.cast(isHalf ? DType::F32 : DType::I32));
  return (isLargest ? maximum(wide, lowest) : minimum(wide, highest)).cast(x.element());
}

template <typename To, typename From>
static void addReducer(Lowerings &lowerings) {
  define<2, From>(lowerings, [](From op, Term x, Term axes) {
    if (axes.dim(0) == 0)
      return x;
    auto reduce = [&](Term input) { return input.apply<To>(axes.asInts(), op.getKeepDims()); };
    const bool mayBeEmpty = !x.type().hasStaticShape() || x.type().getNumElements() == 0;
    return isa<tf::MaxOp, tf::MinOp>(op) && isInteger(x.dtype()) && mayBeEmpty
               ? withinOwnType(x, isa<tf::MaxOp>(op), reduce)
               : reduce(x);
  });
}

template <typename To, typename Extreme>
static Term lowerArg(Operation *op, Term x, Term axis) {
  const Type element = tensorOf(op->getResultTypes().front()).getElementType();
  const Type native = dtypeOf(element) == DType::I64 ? element : x.builder().getI32Type();
  axis = axis.asInts();
  if (x.dtype() != DType::I64)
    return x.apply<To>(axis, native).cast(element);
  const Term isExtreme = equal(x, x.apply<Extreme>(axis, true));
  return isExtreme.cast(DType::I32).apply<circle::ArgMaxOp>(axis, native).cast(element);
}

static Term lowerBiasAddGrad(tf::BiasAddGradOp op, Term x) {
  Shape axes = llvm::to_vector<6>(llvm::seq(x.rank()));
  llvm::erase(axes, tf::isChannelsFirst(op.getDataFormat()) ? 1 : x.rank() - 1);
  return x.sum(axes);
}

static Replacement lowerTopK(tf::TopKV2Op op, Term x, Term k) {
  GraphBuilder &builder = x.builder();
  auto results = builder.addMany<circle::TopKV2Op>(builder.unknownTypes(2), x, k.asInts());
  results[1] = x.with(results[1]).cast(op.getIndices().getType().getElementType());
  return results;
}

/// The kernel for sorted ids allows no gaps.
static Term lowerSegmentSum(Operation *, Term x, Term ids) {
  ids = ids.asInts();
  const Term count = maximum(ids.apply<circle::ReduceMaxOp>(x.ints(0), false), -1) + 1;
  return x.apply<circle::UnsortedSegmentSumOp>(ids, count);
}

template <typename To>
static Term lowerUnsorted(Operation *op, Term x, Term ids, Term count) {
  ids = ids.asClampedInts();
  auto reduce = [&](Term input) { return input.apply<To>(ids, count.asInts()); };
  return isa<tf::UnsortedSegmentMaxOp, tf::UnsortedSegmentMinOp>(op)
             ? withinOwnType(x, isa<tf::UnsortedSegmentMaxOp>(op), reduce)
             : reduce(x);
}

static Replacement lowerSuppression(Operation *op, Term boxes, Term scores, Term most, Term overlap,
                                    Term least) {
  GraphBuilder &builder = boxes.builder();
  const bool isPadded = cast<BoolAttr>(*op->getInherentAttr("pad_to_max_output_size")).getValue();
  constexpr int64_t kPlenty = 1 << 16;
  most = most.asInts();
  if (!isPadded && most.knownInts().value_or(Ints{kPlenty}) >= Ints{kPlenty})
    most = minimum(most, boxes.size(0));
  // The kernel also drops a box whose overlap equals the threshold, and drops boxes in soft mode.
  using Limits = std::numeric_limits<float>;
  overlap = overlap * (1 + Limits::epsilon()) + Limits::min();
  SmallVector<Value, 1> results;
  if (auto soft = dyn_cast<tf::NonMaxSuppressionV5Op>(op)) {
    const Term sigma = boxes.with(soft.getSoftNmsSigma());
    results = builder.addMany<circle::NonMaxSuppressionV5Op>(
        builder.unknownTypes(3), boxes, scores, most, select(0 < sigma, 2, overlap), least, sigma);
  } else {
    results = builder.addMany<circle::NonMaxSuppressionV4Op>(builder.unknownTypes(2), boxes, scores,
                                                             most, overlap, least);
  }
  if (!isPadded)
    for (Value &result : llvm::drop_end(results))
      result = boxes.with(result).takeFront(boxes.with(results.back()));
  return results;
}

void lowering::addReductionLowerings(Lowerings &all) {
  addReducer<circle::MeanOp, tf::MeanOp>(all);
  addReducer<circle::SumOp, tf::SumOp>(all);
  addReducer<circle::ReduceProdOp, tf::ProdOp>(all);
  addReducer<circle::ReduceMaxOp, tf::MaxOp>(all);
  addReducer<circle::ReduceMinOp, tf::MinOp>(all);
  addReducer<circle::ReduceAnyOp, tf::AnyOp>(all);
  addReducer<circle::ReduceAllOp, tf::AllOp>(all);
  define<2, tf::ArgMaxOp>(all, lowerArg<circle::ArgMaxOp, circle::ReduceMaxOp>);
  define<2, tf::ArgMinOp>(all, lowerArg<circle::ArgMinOp, circle::ReduceMinOp>);
  define<1, tf::L2LossOp>(all,
                          [](Operation *, Term x) { return (x * x).reshape({-1}).sum(0) * 0.5; });
  define<1, tf::BiasAddGradOp>(all, lowerBiasAddGrad);
  define<2, tf::CumsumOp>(all, [](tf::CumsumOp op, Term x, Term axis) {
    return x.apply<circle::CumsumOp>(axis.asInts(), op.getExclusive(), op.getReverse());
  });
  define<2, tf::TopKV2Op>(all, lowerTopK);
  define<2, tf::SegmentSumOp>(all, lowerSegmentSum);
  define<3, tf::UnsortedSegmentSumOp>(all, lowerUnsorted<circle::UnsortedSegmentSumOp>);
  define<3, tf::UnsortedSegmentProdOp>(all, lowerUnsorted<circle::UnsortedSegmentProdOp>);
  define<3, tf::UnsortedSegmentMaxOp>(all, lowerUnsorted<circle::UnsortedSegmentMaxOp>);
  define<3, tf::UnsortedSegmentMinOp>(all, lowerUnsorted<circle::UnsortedSegmentMinOp>);
  define<5, tf::NonMaxSuppressionV4Op, tf::NonMaxSuppressionV5Op>(all, lowerSuppression);
}
