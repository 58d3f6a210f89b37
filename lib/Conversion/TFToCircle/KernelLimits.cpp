// The element types and ranks that the kernels of TFLite take, and the ways around the others.
// An op on constants has been folded before it gets here, whatever its type.

#include "Families.h"

using namespace loco;
using namespace loco::lowering;

using enum DType;

namespace {

class DTypes {
public:
  constexpr DTypes(std::initializer_list<DType> types) {
    for (const DType type : types)
      bits |= 1U << static_cast<unsigned>(type);
  }
  constexpr bool has(DType type) const { return ((bits >> static_cast<unsigned>(type)) & 1) != 0; }
  constexpr DTypes operator|(DTypes other) const {
    other.bits |= bits;
    return other;
  }

private:
  uint32_t bits = 0;
};

struct Kernel {
  DTypes types;
  /// Whether it only copies elements, so that any type of their size will do.
  bool moves = false;
  /// The operands that hold data: this one and, if `spans`, those after it.
  unsigned first = 0;
  bool spans = false;
  int64_t mostAxes = INT64_MAX;
  /// An operand among those that holds indices instead.
  unsigned indices = UINT_MAX;
};

constexpr DTypes kFloat{F32}, kWords{F32, I32}, kWide{F32, I32, I64}, kBytes{I8, U8};
constexpr DTypes kNumbers = kWide | kBytes | DTypes{I16}, kPlain = kNumbers | DTypes{Bool};

} // namespace

static Value refuseFor(Operation *op, GraphBuilder &builder, const Twine &what) {
  return builder.refuse("TFLite has no kernel for " + op->getName().stripDialect().upper() +
                        " on " + what);
}

/// A copy of `op` on other operands.
static SmallVector<Value, 1> redo(Operation *op, GraphBuilder &builder, ValueRange operands) {
  Operation *copy = builder.clone(*op);
  copy->setLoc(builder.getLoc());
  copy->setOperands(operands);
  for (Value result : copy->getResults())
    result.setType(unknownTensor(builder.getContext()));
  return builder.settle(copy);
}

/// Computes in a type that holds all values of the op's own, or that has their size.
static Replacement changeType(Operation *op, GraphBuilder &builder, const Kernel &kernel) {
  const Type own = tensorOf(op->getOperand(kernel.first).getType()).getElementType();
  const DType dtype = dtypeOf(own);
  const int bits = bitWidth(dtype);
  DType other = Unknown;
  if (dtype == F16 || dtype == BF16)
    other = F32;
  else if ((isInteger(dtype) || dtype == Bool) && bits < 32 && kernel.types.has(I32))
    other = I32;
  else if (dtype == U32 && kernel.types.has(I64))
    other = I64;
  const bool reinterprets = other == Unknown && kernel.moves && (bits == 32 || bits == 64);
  if (reinterprets)
    other = bits == 64 ? I64 : F32;
  if (!kernel.types.has(other))
    return {SmallVector<Value, 1>(op->getNumResults(), refuseFor(op, builder, describe(own)))};

  const Type element = elementType(builder.getContext(), other);
  SmallVector<Value> operands(op->getOperands());
  for (unsigned index = kernel.first; index < (kernel.spans ? operands.size() : kernel.first + 1);
       ++index) {
    const Term term(builder, operands[index]);
    if (index != kernel.indices && isPresent(term))
      operands[index] = reinterprets ? term.bitcast(element) : term.widen(element);
  }
  SmallVector<Value, 1> results = redo(op, builder, operands);
  for (auto [value, type] : llvm::zip_equal(results, op->getResultTypes())) {
    const Term term(builder, value);
    if (term.dtype() != dtypeOf(type))
      value = reinterprets ? term.bitcast(own) : term.cast(dtypeOf(type));
  }
  return results;
}

/// Broadcasts explicitly, and computes on vectors.
static Replacement flatten(Operation *op, GraphBuilder &builder) {
  auto operands =
      llvm::map_to_vector(op->getOperands(), [&](Value value) { return Term(builder, value); });
  Term dims = operands.front().shape();
  for (const Term operand : llvm::drop_begin(operands))
    dims = dims.apply<circle::BroadcastArgsOp>(operand.shape());
  const auto vectors = llvm::map_to_vector(
      operands, [&](Term term) { return term.broadcastTo(dims).reshape({-1}).value(); });
  return {{dims.with(redo(op, builder, vectors).front()).reshapeTo(dims).value()}};
}

static Replacement fit(Operation *op, GraphBuilder &builder, const Kernel &kernel,
                       bool broadcasts) {
  const Type data = op->getOperand(kernel.first).getType();
  const DType dtype = dtypeOf(data);
  if (!kernel.types.has(dtype) && dtype != Unknown && !isQuantized(data))
    return changeType(op, builder, kernel);
  auto rankOf = [](Type type) {
    return cast<TensorType>(type).hasRank() ? cast<TensorType>(type).getRank() : 0;
  };
  const int64_t rank = std::max(rankOf(data), rankOf(op->getResultTypes().front()));
  if (rank <= kernel.mostAxes)
    return std::nullopt;
  if (!broadcasts)
    return {SmallVector<Value, 1>(
        op->getNumResults(),
        refuseFor(op, builder, "more than " + Twine(kernel.mostAxes) + " axes"))};
  const bool areAlike = llvm::all_of(op->getOperandTypes(), [&](Type type) {
    const auto first = cast<TensorType>(op->getOperand(0).getType()), each = cast<TensorType>(type);
    return first.hasStaticShape() && each.hasRank() && first.getShape() == each.getShape();
  });
  return areAlike ? std::nullopt : flatten(op, builder);
}

template <typename... Ops>
static void limit(Lowerings &lowerings, Kernel kernel, bool broadcasts = false) {
  lowerings.add<Ops...>(
      [=](Operation *op, GraphBuilder &builder) { return fit(op, builder, kernel, broadcasts); });
}

template <typename... Ops>
static void limitBinary(Lowerings &lowerings, DTypes types, int64_t mostAxes) {
  limit<Ops...>(lowerings, {.types = types, .spans = true, .mostAxes = mostAxes}, true);
}

/// Formulas for integers, for the ops whose kernels lack them.
static void addIntegerFormulas(Lowerings &all) {
  auto onIntegers = [&]<typename OpT>(std::type_identity<OpT>, DTypes native,
                                      Term (*formula)(Term)) {
    define<1, OpT>(all, [=](Operation *, Term x) -> Value {
      return isInteger(x.dtype()) && !native.has(x.dtype()) && !isQuantized(x.type())
                 ? formula(x).value()
                 : Value();
    });
  };
  using std::type_identity;
  onIntegers(type_identity<circle::AbsOp>(), {I32}, [](Term x) { return maximum(x, -x); });
  onIntegers(type_identity<circle::ReluOp>(), {}, [](Term x) { return maximum(x, 0); });
  onIntegers(type_identity<circle::Relu6Op>(), {}, [](Term x) { return clamp(x, 0, 6); });
  onIntegers(type_identity<circle::RoundOp>(), {}, [](Term x) { return x; });
  onIntegers(type_identity<circle::SignOp>(), {I32},
             [](Term x) { return clamp(x, isUnsigned(x.dtype()) ? 0 : -1, 1); });
  onIntegers(type_identity<circle::SquareOp>(), {}, [](Term x) { return x * x; });
}

/// The kernels that cut an axis lack i64, but the one that gathers has it.
static Replacement gatherParts(Operation *op, GraphBuilder &builder) {
  auto unpack = dyn_cast<circle::UnpackOp>(op);
  const Term x(builder, op->getOperand(unpack ? 0 : 1));
  const std::optional<Ints> axis =
      unpack ? Ints{unpack.getAxis()} : builder.knownIntsOf(op->getOperand(0));
  if (bitWidth(x.dtype()) != 64 || !axis)
    return std::nullopt;
  const int64_t along = axis->front() < 0 ? axis->front() + x.rank() : axis->front(),
                count = op->getNumResults();
  const Term length =
      unpack ? x.scalar(1) : x.size(along).apply<circle::FloorDivOp>(x.scalar(count));
  return llvm::map_to_vector<1>(llvm::seq(count), [&](int64_t part) -> Value {
    return x.gather(unpack ? x.scalar(part) : length.iota() + length * static_cast<double>(part),
                    along);
  });
}

/// The kernel gathers strings from vectors only, so their places are gathered first.
static Value gatherStrings(circle::GatherOp op, Term table, Term indices) {
  if (table.dtype() != String || !table.hasRank() || table.rank() == 1)
    return nullptr;
  const Term all = table.size(0, table.rank()).iota();
  const Term places = all.reshapeTo(table.shape())
                          .apply<circle::GatherOp>(indices, op.getAxis(), op.getBatchDims());
  return table.reshape({-1}).gather(places.reshape({-1})).reshapeTo(places.shape());
}

static Value checkCast(circle::CastOp op, GraphBuilder &builder) {
  constexpr DTypes kCastable = kPlain | DTypes{U16, U32, F16, F64, C64, Unknown};
  for (const Type type : {Type(op.getInput().getType()), Type(op.getType())})
    if (!kCastable.has(dtypeOf(type)))
      return refuseFor(op, builder, describe(storageType(type)));
  return nullptr;
}

void lowering::addKernelLimits(Lowerings &all) {
  using namespace circle;
  addIntegerFormulas(all);
  all.add<CastOp>(checkCast);
  define<2, GatherOp>(all, gatherStrings);
  all.add<UnpackOp, SplitOp>(gatherParts);

  limit<CeilOp, CosOp, EluOp, ExpOp, FloorOp, LeakyReluOp, LogOp, LogisticOp, ReluOp, Relu6Op,
        RoundOp, RsqrtOp, SinOp, SqrtOp, SquareOp, TanhOp, SoftmaxOp, LogSoftmaxOp,
        LocalResponseNormalizationOp, FakeQuantOp, Rfft2DOp, AveragePool2DOp>(all, {kFloat});
  limit<AbsOp>(all, {kWords});
  limit<NegOp, CumsumOp, MeanOp, SumOp, ReduceProdOp, ReduceMaxOp, ReduceMinOp>(all, {kWide});
  limit<SignOp>(all, {kWords | DTypes{F64}});
  limit<BucketizeOp>(all, {kWide | DTypes{F64}});
  limit<ArgMaxOp, ArgMinOp>(all, {kWords | kBytes | DTypes{Bool}});
  limit<TopKV2Op, UniqueOp>(all, {kNumbers});
  limit<WhereOp>(all, {kWide | kBytes | DTypes{Bool, U32}});
  limit<UnsortedSegmentSumOp, UnsortedSegmentProdOp, UnsortedSegmentMaxOp, UnsortedSegmentMinOp>(
      all, {kWords});
  limit<ScatterNdOp>(all, {.types = kWide | kBytes | DTypes{Bool}, .first = 1});
  limit<RangeOp>(all, {.types = kWide, .spans = true});
  limit<Atan2Op>(all, {.types = {F32, F64}, .spans = true});
  limit<BatchMatMulOp>(all, {.types = kFloat, .spans = true, .mostAxes = 5});
  limit<Conv3DOp, FullyConnectedOp>(all, {kFloat});
  limit<Conv3DTransposeOp, TransposeConvOp>(all, {.types = kFloat, .first = 2});

  limitBinary<AddOp, SubOp, MulOp>(all, kWide, 6);
  limitBinary<DivOp>(all, kWords, 5);
  limitBinary<MaximumOp, MinimumOp>(all, kNumbers, 5);
  limitBinary<FloorDivOp, PowOp, SquaredDifferenceOp>(all, kWords, 4);
  limitBinary<FloorModOp, LessOp, LessEqualOp, GreaterOp, GreaterEqualOp>(all, kWide, 4);
  limitBinary<EqualOp, NotEqualOp>(all, kWide | DTypes{Bool, String}, 4);
  limitBinary<LogicalAndOp, LogicalOrOp>(all, {Bool}, 4);
  limitBinary<BitwiseXorOp, RightShiftOp>(all, {I8, U8, I16, U16, I32, U32}, 4);

  constexpr bool kMoves = true, kSpans = true;
  constexpr DTypes kAll = kPlain | DTypes{String};
  limit<SelectOp>(all, {kPlain, kMoves, 1, kSpans});
  limit<SelectV2Op>(all, {kPlain, kMoves, 1, kSpans, 5}, true);
  limit<ConcatenationOp>(all, {kPlain, kMoves, 0, kSpans});
  limit<PackOp>(all, {kNumbers, kMoves, 0, kSpans});
  limit<UnpackOp>(all, {kWords | kBytes | DTypes{I16, Bool}, kMoves});
  limit<SplitOp>(all, {kWords | kBytes | DTypes{I16}, kMoves, 1});
  limit<SplitVOp, MirrorPadOp, ReverseSequenceOp>(all, {kWide | DTypes{U8, I16}, kMoves});
  limit<SliceOp, StridedSliceOp>(all, {kAll, kMoves, 0, false, 5});
  limit<TransposeOp>(all, {kPlain, kMoves, 0, false, 6});
  limit<GatherOp, GatherNdOp>(all, {kAll, kMoves});
  limit<ReverseV2Op>(all, {kPlain, kMoves});
  limit<TileOp>(all, {kWide | kBytes | DTypes{Bool, String}, kMoves});
  limit<BroadcastToOp>(all, {kPlain, kMoves, 0, false, 8});
  limit<FillOp>(all, {kWide | DTypes{I8, I16, Bool, String}, kMoves, 1});
  limit<OneHotOp>(all, {kWide | kBytes | DTypes{Bool}, kMoves, 2, kSpans});
  limit<SparseToDenseOp>(all, {kWide | kBytes, kMoves, 2, kSpans, 4});
  limit<DepthToSpaceOp, SpaceToDepthOp, SpaceToBatchNdOp, BatchToSpaceNdOp, MatrixDiagOp>(
      all, {kWide | kBytes, kMoves});
  limit<MatrixSetDiagOp>(all, {kWide | kBytes, kMoves, 0, kSpans});
  limit<ResizeNearestNeighborOp>(all, {kFloat | kBytes | DTypes{I16}, kMoves});
  limit<PadOp, PadV2Op>(all, {kNumbers, kMoves, 0, kSpans, 5, /*indices=*/1});
  limit<DynamicUpdateSliceOp>(
      all, {kWide | DTypes{I8, Bool}, kMoves, 0, kSpans, INT64_MAX, /*indices=*/2});
}
