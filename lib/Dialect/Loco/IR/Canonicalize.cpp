// What --canonicalize does to the canonical ops. The driver itself removes the dead ones.

#include "loco/Dialect/Loco/IR/CanonicalOps.h"
#include "loco/Interfaces/Evaluate.h"
#include "loco/Support/Names.h"
#include "loco/Transforms/Passes.h"

using namespace loco;
using namespace loco::canonical;

/// Lets the users of `op` read `value`. An output that went by the name of `op` keeps that name.
static LogicalResult bypass(Operation *op, Value value, PatternRewriter &rewriter) {
  for (Operation *user : op->getUsers())
    if (auto push = dyn_cast<PushOp>(user); push && !portName(push).empty())
      push->setLoc(namedLoc(op->getContext(), portName(push)));
  refineType(op->getResult(0), value.getType());
  rewriter.replaceOp(op, value);
  return success();
}

/// op(constants) -> constant
template <typename OpT>
static LogicalResult foldConstants(OpT op, PatternRewriter &rewriter) {
  const auto operands = llvm::map_to_vector(op->getOperands(), Constant::of);
  const EvaluateInterface *evaluator = EvaluateInterface::of(op);
  if (!evaluator || !llvm::all_of(operands, [](const Constant &operand) { return !!operand; }))
    return failure();
  const Constant result = evaluator->foldToView(op, operands);
  if (!result)
    return failure();
  return bypass(op, ConstOp::create(rewriter, op.getLoc(), result.type(), result.attr()), rewriter);
}

/// forward(x) -> x
static LogicalResult removeForward(ForwardOp op, PatternRewriter &rewriter) {
  return bypass(op, op.getInput(), rewriter);
}

static StringRef layoutOf(Operation *codec) {
  auto layout = codec->getAttrOfType<StringAttr>("layout");
  return layout ? layout.getValue() : lettersOf(Domain::Bias);
}

/// decode(encode(x)) -> x, or its transpose if the layouts differ.
template <typename EncodeOp, typename DecodeOp>
static LogicalResult cancelEncode(DecodeOp decode, PatternRewriter &rewriter) {
  auto encode = decode.getInput().template getDefiningOp<EncodeOp>();
  if (!encode)
    return failure();
  if (layoutOf(encode) == layoutOf(decode))
    return bypass(decode, encode.getInput(), rewriter);
  rewriter.replaceOpWithNewOp<TensorTransposeOp>(
      decode, decode.getType(), encode.getInput(),
      permutationBetween(layoutOf(encode), layoutOf(decode)));
  return success();
}

/// encode(decode(x)) -> x, if the layouts are equal.
template <typename EncodeOp, typename DecodeOp>
static LogicalResult cancelDecode(EncodeOp encode, PatternRewriter &rewriter) {
  auto decode = encode.getInput().template getDefiningOp<DecodeOp>();
  if (!decode || layoutOf(encode) != layoutOf(decode))
    return failure();
  return bypass(encode, decode.getInput(), rewriter);
}

static FeatureDecodeOp soleDecode(Value value) {
  return value.hasOneUse() ? value.getDefiningOp<FeatureDecodeOp>() : nullptr;
}

/// op(decode(x), rest) -> decode(op(x, rest)), so that the decode may meet the next encode.
template <typename FeatureOp>
static LogicalResult sinkDecode(Operation *op, FeatureDecodeOp decode, PatternRewriter &rewriter) {
  SmallVector<Value, 2> operands(op->getOperands());
  operands.front() = decode.getInput();
  const Value feature = FeatureOp::create(rewriter, stepLoc(op->getLoc()),
                                          TypeRange(operands.front().getType()), operands);
  rewriter.replaceOpWithNewOp<FeatureDecodeOp>(op, op->getResultTypes(), feature,
                                               decode.getLayout());
  return success();
}

template <typename OpT>
static LogicalResult sinkDecodeBelowUnary(OpT op, PatternRewriter &rewriter) {
  const FeatureDecodeOp decode = soleDecode(op.getInput());
  return decode ? sinkDecode<OpT>(op, decode, rewriter) : failure();
}

static LogicalResult sinkDecodeBelowBias(TensorBiasAddOp op, PatternRewriter &rewriter) {
  FeatureDecodeOp decode = soleDecode(op.getValue());
  if (!decode)
    return failure();
  const int64_t axis = op.getAxis() < 0 ? op.getAxis() + domainRank(Domain::Feature) : op.getAxis();
  if (static_cast<int64_t>(decode.getLayout().find('C')) != axis)
    return rewriter.notifyMatchFailure(op, "the bias does not run along the depth");
  return sinkDecode<FeatureBiasAddOp>(op, decode, rewriter);
}

/// Of two reshapes in a row the second stays, and one that keeps a static shape goes.
static LogicalResult simplifyReshape(FixedReshapeOp op, PatternRewriter &rewriter) {
  if (auto inner = op.getInput().getDefiningOp<FixedReshapeOp>()) {
    rewriter.modifyOpInPlace(op, [&] { op.getInputMutable().assign(inner.getInput()); });
    return success();
  }
  const TensorType input = op.getInput().getType();
  if (input.hasStaticShape() && (input.getShape() == op.getShape() || input == op.getType()))
    return bypass(op, op.getInput(), rewriter);
  return failure();
}

#define LOCO_PATTERNS(Op, ...)                                                                     \
  void Op::getCanonicalizationPatterns(RewritePatternSet &patterns, MLIRContext *) {               \
    for (auto *pattern : {__VA_ARGS__})                                                            \
      patterns.add(pattern);                                                                       \
  }
#define LOCO_CODEC_PATTERNS(Name)                                                                  \
  LOCO_PATTERNS(Name##EncodeOp, &cancelDecode<Name##EncodeOp, Name##DecodeOp>)                     \
  LOCO_PATTERNS(Name##DecodeOp, &cancelEncode<Name##EncodeOp, Name##DecodeOp>)
#define LOCO_UNARY_PATTERNS(Op) LOCO_PATTERNS(Op, &foldConstants<Op>, &sinkDecodeBelowUnary<Op>)
#define LOCO_FOLDS(Op) LOCO_PATTERNS(Op, &foldConstants<Op>)

LOCO_CODEC_PATTERNS(Feature)
LOCO_CODEC_PATTERNS(Filter)
LOCO_CODEC_PATTERNS(DepthwiseFilter)
LOCO_CODEC_PATTERNS(Bias)
LOCO_CODEC_PATTERNS(Matrix)
LOCO_UNARY_PATTERNS(ReluOp)
LOCO_UNARY_PATTERNS(Relu6Op)
LOCO_UNARY_PATTERNS(TanhOp)
LOCO_UNARY_PATTERNS(EltwiseSqrtOp)
LOCO_PATTERNS(ForwardOp, &removeForward)
LOCO_PATTERNS(TensorBiasAddOp, &sinkDecodeBelowBias)
LOCO_PATTERNS(FixedReshapeOp, &foldConstants<FixedReshapeOp>, &simplifyReshape)
LOCO_FOLDS(EltwiseAddOp)
LOCO_FOLDS(EltwiseSubOp)
LOCO_FOLDS(EltwiseMulOp)
LOCO_FOLDS(EltwiseDivOp)
LOCO_FOLDS(EltwiseMaxOp)
LOCO_FOLDS(TensorConcatOp)
LOCO_FOLDS(TensorConstantPadOp)
LOCO_FOLDS(TensorReduceOp)
LOCO_FOLDS(TensorSoftmaxOp)
LOCO_FOLDS(TensorTransposeOp)
