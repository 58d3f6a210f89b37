// The version of an operator from which runtimes support each type and option.

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Formats/Circle/CircleFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace loco;
using namespace loco::circle;
using enum DType;

namespace {

/// These operators need `version` if this operand has this element type.
struct TypeRule {
  /// Between spaces.
  StringLiteral operators;
  DType type;
  int32_t version;
  unsigned operand = 0;
};

} // namespace

static constexpr std::array kTypeRules = std::to_array<TypeRule>({
    {"abs add arg_max arg_min average_pool_2d batch_matmul batch_to_space_nd concatenation "
     "depth_to_space dequantize equal exp floor_mod gather gelu greater greater_equal "
     "l2_normalization less less_equal log log_softmax logistic max_pool_2d maximum mean minimum "
     "mirror_pad mul not_equal pack pad padv2 reduce_max reduce_min reduce_prod relu relu6 "
     "resize_bilinear resize_nearest_neighbor rsqrt slice softmax space_to_batch_nd space_to_depth "
     "split_v sqrt squared_difference strided_slice sub sum tanh topk_v2 transpose unpack",
     I8, 2},
    {"broadcast_to conv_2d depthwise_conv_2d floor_div reverse_v2 svdf tile", I8, 3},
    {"fully_connected", I8, 4},
    {"abs gelu relu unpack", U8, 2},
    {"exp floor_mod leaky_relu log reduce_prod sqrt", I16, 2},
    {"abs average_pool_2d batch_matmul broadcast_to concatenation dequantize floor_div gather_nd "
     "greater_equal less logistic max_pool_2d mean mirror_pad pack pad padv2 reduce_max reduce_min "
     "relu relu6 rsqrt softmax tanh topk_v2",
     I16, 3},
    {"batch_to_space_nd conv_2d dynamic_update_slice gather maximum minimum mul not_equal "
     "resize_bilinear resize_nearest_neighbor slice space_to_batch_nd unpack",
     I16, 4},
    {"depthwise_conv_2d equal lstm transpose unidirectional_sequence_lstm", I16, 5},
    {"fully_connected", I16, 7},
    {"sign", I32, 2},
    {"abs", I32, 5},
    {"range", I64, 2},
    {"add sub", I64, 4},
    {"mul", I64, 5},
    {"concatenation pack", U32, 4},
    {"slice", U32, 6},
    {"mul strided_slice", U32, 7},
    {"reverse_v2", Bool, 2},
    {"arg_max arg_min gather strided_slice transpose unpack", Bool, 3},
    {"gather_nd pad padv2", Bool, 5},
    {"gather_nd squeeze tile", String, 2},
    {"equal not_equal slice", String, 3},
    {"strided_slice", String, 5},
    {"floor_div", F32, 2},
    {"dequantize dynamic_update_slice", F16, 3},
    {"unpack", F16, 5},
    {"add", F16, 6},
    {"mul", F16, 8},
    {"unpack", BF16, 5},
    {"dynamic_update_slice", BF16, 6},
    {"transpose", BF16, 8},
    {"mul", C64, 6},
    {"concatenation dynamic_update_slice", I4, 5},
    {"cast dequantize", I4, 6},
    {"gather slice transpose", I4, 7},
    {"dequantize", I2, 7},
    {"dequantize", U4, 8},
    // Weights, indices, and data that does not come first.
    {"bidirectional_sequence_lstm bidirectional_sequence_rnn conv_2d rnn split svdf transpose_conv "
     "unidirectional_sequence_rnn",
     I8, 2, 1},
    {"fill fully_connected", I8, 3, 1},
    {"embedding_lookup", I4, 4, 1},
    {"conv_2d depthwise_conv_2d", I4, 7, 1},
    {"fully_connected", I4, 10, 1},
    {"embedding_lookup", I2, 5, 1},
    {"fully_connected", I2, 14, 1},
    {"fill topk_v2", I16, 3, 1},
    {"gather_nd split", I16, 4, 1},
    {"gather", I16, 6, 1},
    {"split", I32, 3, 1},
    {"select_v2", U32, 2, 1},
    {"select", U32, 4, 1},
    {"fill", Bool, 2, 1},
    {"fill", String, 2, 1},
    {"fill", F16, 4, 1},
    {"unidirectional_sequence_lstm", I8, 2, 2},
    {"lstm sparse_to_dense", I8, 3, 2},
    {"sparse_to_dense", U8, 3, 2},
    {"dynamic_update_slice sparse_to_dense", I64, 2, 2},
});

static ArrayRef<const TypeRule *> typeRulesOf(Operation *op) {
  static const auto byOperator = [] {
    llvm::StringMap<SmallVector<const TypeRule *>> rules;
    for (const TypeRule &rule : kTypeRules)
      for (const StringRef name : llvm::split(rule.operators, ' '))
        rules[name].push_back(&rule);
    return rules;
  }();
  const auto found = byOperator.find(op->getName().stripDialect());
  return found == byOperator.end() ? ArrayRef<const TypeRule *>() : found->second;
}

static DType dtype(Value value) { return dtypeOf(value.getType()); }

static int64_t rankOf(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type ? type.getRank() : 0;
}

static bool isPerAxis(Value value) {
  const QuantType quantization = quantizationOf(value.getType());
  return quantization && quantization.isPerAxis();
}

/// Float activations with 8-bit weights.
static bool isHybrid(Operation *op, unsigned weights = 1) {
  return dtype(op->getOperand(0)) == F32 && dtype(op->getOperand(weights)) == I8;
}

static bool broadcastsPastRank4(Operation *op) {
  const Value lhs = op->getOperand(0), rhs = op->getOperand(1);
  return lhs.getType() != rhs.getType() && std::max(rankOf(lhs), rankOf(rhs)) > 4;
}

/// The highest of the versions whose condition holds.
static int32_t highest(std::initializer_list<std::pair<bool, int32_t>> needs) {
  int32_t version = 1;
  for (auto [holds, needed] : needs)
    version = holds ? std::max(version, needed) : version;
  return version;
}

static bool isGrouped(Conv2DOp op) {
  if (rankOf(op.getInput()) != 4 || rankOf(op.getFilter()) != 4)
    return false;
  const int64_t channels = op.getInput().getType().getDimSize(3);
  return isKnown(channels) && channels != op.getFilter().getType().getDimSize(3);
}

static int32_t versionOfMul(MulOp op) {
  const QuantType a = quantizationOf(op.getLhs().getType()),
                  b = quantizationOf(op.getRhs().getType()), result = quantizationOf(op.getType());
  return highest(
      {{a && b && result && a.getScales()[0] * b.getScales()[0] >= result.getScales()[0], 3},
       {dtype(op.getLhs()) == I16 && !a, 7}});
}

static int32_t versionOfFullyConnected(FullyConnectedOp op) {
  const bool isWide = dtype(op.getInput()) == I16;
  return highest({{op.getWeightsFormat() == WeightsFormat::Shuffled4x16int8, 2},
                  {op.getKeepNumDims(), 5},
                  {!op.getBias(), 6},
                  {op.getWeights().getDefiningOp<EncodedConstOp>() != nullptr, 8},
                  {isHybrid(op) && op.getAsymmetricQuantizeInputs(), 9},
                  {isWide && op.getQuantizedBiasTypeAttr(), 11},
                  {isHybrid(op) && isPerAxis(op.getWeights()), 12},
                  {isWide && dtype(op.getWeights()) == I4, 13}});
}

static int32_t versionOfCast(CastOp op) {
  auto has = [&](DType type) { return dtype(op.getInput()) == type || dtype(op) == type; };
  return highest({{has(U32), 2},
                  {has(I8), 3},
                  {has(U16), 4},
                  {has(F16) || has(F64), 5},
                  {has(BF16), 7},
                  {has(I2) || has(U4), 8}});
}

static int32_t versionOfLayer(Operation *op) {
  return llvm::TypeSwitch<Operation *, int32_t>(op)
      .Case([](Conv2DOp conv) {
        return highest({{isHybrid(conv) && isPerAxis(conv.getFilter()), 5},
                        {isGrouped(conv), 6},
                        {dtype(conv) == I16 && conv.getQuantizedBiasTypeAttr(), 8}});
      })
      .Case([](DepthwiseConv2DOp conv) {
        return highest({{conv.getDilationHFactor() != 1 || conv.getDilationWFactor() != 1, 2},
                        {isHybrid(conv), isPerAxis(conv.getFilter()) ? 6 : 4}});
      })
      .Case([](TransposeConvOp conv) {
        return highest({{isPresent(conv.getBias()), 3},
                        {conv.getFusedActivationFunction() != Activation::None, 4},
                        {dtype(conv) == I16 && conv.getQuantizedBiasTypeAttr(), 5}});
      })
      .Case<FullyConnectedOp>(versionOfFullyConnected)
      .Case<BatchMatMulOp, SvdfOp>([](auto layer) {
        return highest({{isHybrid(layer) && layer.getAsymmetricQuantizeInputs(), 4}});
      })
      .Case<RnnOp, UnidirectionalSequenceRnnOp, BidirectionalSequenceRnnOp,
            BidirectionalSequenceLstmOp>([](auto layer) {
        return highest({{isHybrid(layer) && layer.getAsymmetricQuantizeInputs(), 3}});
      })
      .Case([](LstmOp lstm) {
        return highest({{lstm.getKernelType() == LstmKernel::Basic, 2},
                        {isHybrid(lstm, 2) && lstm.getAsymmetricQuantizeInputs(), 4}});
      })
      .Case([](UnidirectionalSequenceLstmOp lstm) {
        return highest({{isHybrid(lstm, 2) && lstm.getAsymmetricQuantizeInputs(), 3},
                        {lstm.getDiagonalRecurrentTensors(), 4}});
      })
      .Case([](EmbeddingLookupOp lookup) { return highest({{isPerAxis(lookup.getTable()), 4}}); })
      .Case([](ResizeBilinearOp resize) { return highest({{resize.getHalfPixelCenters(), 3}}); })
      .Case([](ResizeNearestNeighborOp resize) {
        return highest({{resize.getHalfPixelCenters() || resize.getAlignCorners(), 3}});
      })
      .Default(1);
}

static int32_t versionOfElementwise(Operation *op) {
  return llvm::TypeSwitch<Operation *, int32_t>(op)
      .Case([](AddOp add) {
        return highest({{dtype(add) == I16 && !add.getPotScaleInt16(), 3},
                        {dtype(add) == I16 && !isQuantized(add.getType()), 5}});
      })
      .Case([](SubOp sub) {
        return highest(
            {{broadcastsPastRank4(sub), 3}, {dtype(sub) == I16 && !sub.getPotScaleInt16(), 5}});
      })
      .Case<MulOp>(versionOfMul)
      .Case([](DivOp div) { return highest({{broadcastsPastRank4(div), 2}}); })
      .Case<MaximumOp, MinimumOp>([&](auto) { return highest({{broadcastsPastRank4(op), 3}}); })
      .Case([](AbsOp abs) {
        return highest({{dtype(abs) == I16 && !isQuantized(abs.getType()), 4}});
      })
      .Case([](SelectOp select) { return highest({{rankOf(select) == 5, 3}}); })
      .Case<CastOp>(versionOfCast)
      .Case([](FakeQuantOp quant) { return highest({{quant.getNarrowRange(), 2}}); })
      .Case([](DequantizeOp back) { return highest({{isPerAxis(back.getInput()), 5}}); })
      .Case([](QuantizeOp to) {
        return highest({{dtype(to) == I16, 2},
                        {isPerAxis(to), 3},
                        {dtype(to) == I4, 4},
                        {dtype(to) == U4, 5}});
      })
      .Default(1);
}

static int32_t versionOfLayout(Operation *op) {
  const int64_t rank = op->getNumOperands() ? rankOf(op->getOperand(0)) : 0;
  return llvm::TypeSwitch<Operation *, int32_t>(op)
      .Case([&](TransposeOp) { return highest({{rank > 4, 4}, {rank > 5, 6}, {rank > 6, 8}}); })
      .Case([&](SliceOp) { return highest({{rank > 4, 5}}); })
      .Case([&](StridedSliceOp slice) {
        return highest({{rank > 4, 4},
                        {slice.getEllipsisMask() || slice.getNewAxisMask(), 6},
                        {slice.getOffset(), 8}});
      })
      .Case<PadOp, PadV2Op>([&](auto) { return highest({{rank > 4, 4}}); })
      .Case<SpaceToBatchNdOp, BatchToSpaceNdOp>([&](auto) { return highest({{rank != 4, 3}}); })
      .Case([](GatherOp gather) { return highest({{gather.getBatchDims() != 0, 5}}); })
      .Case([](WhereOp where) { return highest({{dtype(where.getCondition()) != Bool, 2}}); })
      .Case([](BroadcastToOp) { return 2; }) // Its first version was withdrawn.
      .Default(1);
}

int32_t circle::requiredVersion(Operation *op) {
  if (!isa<BuiltinOpInterface>(op))
    return 1;
  int32_t version = std::max({versionOfLayer(op), versionOfElementwise(op), versionOfLayout(op)});
  for (const TypeRule *rule : typeRulesOf(op))
    if (rule->operand < op->getNumOperands() && dtype(op->getOperand(rule->operand)) == rule->type)
      version = std::max(version, rule->version);
  return version;
}
