// The lowerings of the canonical ops that have no window, and the pass.

#include "loco/Conversion/LocoToCircle/LocoToCircle.h"

#include "Windows.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Dialect/Loco/IR/CanonicalOps.h"
#include "loco/Interfaces/Evaluate.h"

namespace loco {
#define GEN_PASS_DEF_LOCOTOCIRCLEPASS
#include "loco/Conversion/LocoToCircle/Passes.h.inc"
} // namespace loco

using namespace loco;
using namespace loco::canonical;

static Value transpose(GraphBuilder &builder, Value input, ArrayRef<int64_t> permutation) {
  if (llvm::is_sorted(permutation))
    return input;
  if (const Constant weights = Constant::of(input); weights && weights.canRearrange())
    return builder.constant(weights.transposed(permutation));
  return builder.add<circle::TransposeOp>(input, builder.ints(permutation));
}

template <typename EncodeOp, typename DecodeOp>
static void addCodec(Lowerings &lowerings, Domain domain) {
  const StringRef listed = lettersOf(domain);
  lowerings.add<EncodeOp>([listed](EncodeOp op, GraphBuilder &builder) {
    return transpose(builder, op.getInput(), permutationBetween(op.getLayout(), listed));
  });
  lowerings.add<DecodeOp>([listed](DecodeOp op, GraphBuilder &builder) {
    return transpose(builder, op.getInput(), permutationBetween(listed, op.getLayout()));
  });
}

/// For ops that differ in name alone.
template <typename From, typename To>
static void addRenaming(Lowerings &lowerings) {
  lowerings.add<From>(
      [](Operation *op, GraphBuilder &builder) { return builder.add<To>(op->getOperands()); });
}

/// How many axes of `value` follow `axis`; none if that depends on an unknown rank.
static std::optional<int64_t> axesAfter(TypedValue<TensorType> value, int64_t axis) {
  if (axis < 0)
    return -1 - axis;
  return value.getType().hasRank() ? std::optional(value.getType().getRank() - 1 - axis)
                                   : std::nullopt;
}

static Value lowerBiasAdd(TensorBiasAddOp op, GraphBuilder &builder) {
  const std::optional<int64_t> trailing = axesAfter(op.getValue(), op.getAxis());
  if (!trailing)
    return builder.refuse("the rank of what the bias is added to must be known");
  Value bias = op.getBias();
  if (*trailing != 0) {
    Shape dims(*trailing + 1, 1);
    dims.front() = -1;
    bias = builder.add<circle::ReshapeOp>(bias, builder.ints(dims));
  }
  return builder.add<circle::AddOp>(op.getValue(), bias);
}

static Value lowerPad(TensorConstantPadOp op, GraphBuilder &builder) {
  Shape amounts;
  for (auto [front, back] : llvm::zip_equal(op.getFront(), op.getBack()))
    amounts.append({front, back});
  const Value paddings = builder.ints(amounts, {std::ssize(op.getFront()), 2});
  const Constant fill = Constant::of(op.getConstant());
  if (fill && !isQuantized(fill.type()) &&
      llvm::all_of(fill.tensor().bytes(), [](char byte) { return byte == 0; }))
    return builder.add<circle::PadOp>(op.getInput(), paddings);
  return builder.add<circle::PadV2Op>(op.getInput(), paddings, op.getConstant());
}

/// A tile, unlike a broadcast, needs none of the other dimensions.
static Value lowerBroadcast(TensorBroadcastOp op, GraphBuilder &builder) {
  const TensorType input = op.getInput().getType();
  if (!input.hasRank())
    return builder.refuse("the rank of what is broadcast must be known");
  Shape multiples(input.getRank(), 1);
  for (auto [axis, size] : llvm::zip_equal(op.getAxes(), op.getSizes()))
    multiples[axis < 0 ? axis + input.getRank() : axis] = size;
  return builder.add<circle::TileOp>(op.getInput(), builder.ints(multiples));
}

static Value lowerSoftmax(TensorSoftmaxOp op, GraphBuilder &builder) {
  const std::optional<int64_t> trailing = axesAfter(op.getInput(), op.getAxis());
  if (trailing == 0)
    return builder.add<circle::SoftmaxOp>(op.getInput());
  if (!op.getInput().getType().hasRank())
    return builder.refuse("the rank of a softmax along an inner axis must be known");
  auto swap = llvm::to_vector<6>(llvm::seq(op.getInput().getType().getRank()));
  std::swap(swap.back(), swap.rbegin()[*trailing]);
  return transpose(builder, builder.add<circle::SoftmaxOp>(transpose(builder, op.getInput(), swap)),
                   swap);
}

static Value lowerMatMul(MatMulOp op, GraphBuilder &builder) {
  if (!Constant::of(op.getRhs()) || dtypeOf(op.getType()) != DType::F32)
    return builder.add<circle::BatchMatMulOp>(op.getLhs(), op.getRhs());
  const Value weights = transpose(builder, op.getRhs(), {1, 0});
  return builder.add<circle::FullyConnectedOp>(ValueRange{op.getLhs(), weights, builder.none()});
}

void loco::addLocoToCircleLowerings(Lowerings &lowerings) {
  addWindowLowerings(lowerings);
  addCodec<FeatureEncodeOp, FeatureDecodeOp>(lowerings, Domain::Feature);
  addCodec<FilterEncodeOp, FilterDecodeOp>(lowerings, Domain::Filter);
  addCodec<DepthwiseFilterEncodeOp, DepthwiseFilterDecodeOp>(lowerings, Domain::DepthwiseFilter);
  addCodec<MatrixEncodeOp, MatrixDecodeOp>(lowerings, Domain::Matrix);
  lowerings.add<ForwardOp, BiasEncodeOp, BiasDecodeOp>(
      [](Operation *op, GraphBuilder &) { return op->getOperand(0); });

  addRenaming<ReluOp, circle::ReluOp>(lowerings);
  addRenaming<Relu6Op, circle::Relu6Op>(lowerings);
  addRenaming<TanhOp, circle::TanhOp>(lowerings);
  addRenaming<EltwiseSqrtOp, circle::SqrtOp>(lowerings);
  addRenaming<EltwiseAddOp, circle::AddOp>(lowerings);
  addRenaming<EltwiseSubOp, circle::SubOp>(lowerings);
  addRenaming<EltwiseMulOp, circle::MulOp>(lowerings);
  addRenaming<EltwiseDivOp, circle::DivOp>(lowerings);
  addRenaming<EltwiseMaxOp, circle::MaximumOp>(lowerings);
  addRenaming<FeatureBiasAddOp, circle::AddOp>(lowerings);

  lowerings.add<TensorBiasAddOp>(lowerBiasAdd);
  lowerings.add<TensorConstantPadOp>(lowerPad);
  lowerings.add<TensorBroadcastOp>(lowerBroadcast);
  lowerings.add<TensorSoftmaxOp>(lowerSoftmax);
  lowerings.add<MatMulOp>(lowerMatMul);
  lowerings.add<FixedReshapeOp>([](FixedReshapeOp op, GraphBuilder &builder) {
    return builder.add<circle::ReshapeOp>(op.getInput(), builder.ints(op.getShape()));
  });
  lowerings.add<TensorConcatOp>([](TensorConcatOp op, GraphBuilder &builder) {
    return builder.add<circle::ConcatenationOp>(op.getInputs(), static_cast<int32_t>(op.getAxis()));
  });
  lowerings.add<TensorReduceOp>([](TensorReduceOp op, GraphBuilder &builder) {
    return builder.add<circle::MeanOp>(op.getInput(), builder.ints(op.getAxes()), op.getKeepDims());
  });
  lowerings.add<TensorTransposeOp>([](TensorTransposeOp op, GraphBuilder &builder) {
    return transpose(builder, op.getInput(), op.getPerm());
  });
}

static const Lowerings &lowerings() {
  static const Lowerings table = [] {
    Lowerings all;
    addLocoToCircleLowerings(all);
    return all;
  }();
  return table;
}

namespace {

struct FoldingByLowering : EvaluateInterface {
  using EvaluateInterface::EvaluateInterface;

  /// Canonical ops have no kernels: a model runs after it is lowered.
  FailureOr<SmallVector<Tensor, 1>> evaluate(Operation *, ArrayRef<Tensor>,
                                             std::optional<Location>) const override {
    return failure();
  }

  /// Lowers `op` on the side, where its operands are the constants of the graph.
  Constant foldToView(Operation *op, ArrayRef<Constant>) const override {
    const ArrayRef<Lowerings::Function> candidates = lowerings().of(op);
    if (candidates.empty() || !isa<TensorType>(op->getResult(0).getType()))
      return {};
    GraphBuilder builder(op->getContext());
    const OwningOpRef<ModuleOp> scratch = ModuleOp::create(op->getLoc());
    builder.setInsertionPointToEnd(ModuleOp(*scratch).getBody());
    const Replacement values = candidates.front()(op, builder);
    return values ? Constant::of(values->front()) : Constant();
  }
};

struct LocoToCircle : loco::impl::LocoToCirclePassBase<LocoToCircle> {
  void runOnOperation() override {
    if (failed(sweep(getOperation(), lowerings())))
      signalPassFailure();
  }
};

} // namespace

void loco::addFoldingByLowering(LocoDialect &dialect) {
  dialect.getContext()->loadDialect<circle::CircleDialect>();
  dialect.addInterface<FoldingByLowering>();
}
