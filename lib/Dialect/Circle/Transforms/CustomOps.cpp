// Older converters wrote some TensorFlow ops as custom operators, with the node's attributes as
// their options. Those that have a builtin by now become it.

#include "Matching.h"
#include "Rewrites.h"

#include "loco/Dialect/COp/IR/Options.h"
#include "loco/Shape/Rules.h"

using namespace loco;
using namespace loco::circle;

/// The values of the options `flags`. None unless the others are types and counts, because an
/// option that TensorFlow's op does not have marks another op of the same name.
static std::optional<SmallVector<bool, 2>> flagsOf(cop::CallOp op, ArrayRef<StringRef> flags = {}) {
  const std::optional<llvm::StringMap<double>> options = cop::storedOptionsOf(op);
  if (!options)
    return std::nullopt;
  SmallVector<bool, 2> values(flags.size());
  for (const auto &[key, number] : *options) {
    if (const auto *flag = llvm::find(flags, key); flag != flags.end())
      values[flag - flags.begin()] = number != 0;
    else if (!llvm::is_contained<StringRef>({"T", "Tidx", "Tlen", "num_split"}, key))
      return std::nullopt;
  }
  return values;
}

/// Replaces `op` with an `OpT` on its operands and `attributes`, if `rule` bears that out.
template <typename OpT, typename... Attributes>
static bool resolveAs(cop::CallOp op, Rewriter &rewriter,
                      function_ref<LogicalResult(Inference &)> rule, Attributes... attributes) {
  Facts facts;
  Inference inference(op.getContext(), std::nullopt, op.getResultTypes(), facts);
  if (failed(rule(inference)) || failed(inference.meetDeclared()))
    return false;
  return rewriter.apply(op, [&] {
    if constexpr (std::is_same_v<OpT, SplitVOp>)
      rewriter.replace(op,
                       rewriter.makeMany<OpT>(op.getResultTypes(), op->getOperand(0),
                                              op->getOperand(1), op->getOperand(2), attributes...));
    else
      rewriter.replace(op, rewriter.makeMany<OpT>(op.getResultTypes(), op->getOperand(0),
                                                  op->getOperand(1), attributes...));
  });
}

static bool resolveCustomOp(cop::CallOp op, Rewriter &rewriter) {
  const StringRef code = op.getOp();
  auto isIndices = [](Value value) {
    return llvm::is_contained({DType::I32, DType::I64}, dtypeOf(value.getType()));
  };
  auto isPlain = [&](Value value) {
    return isPlainF32(value) || (isIndices(value) && !isQuantized(value.getType()));
  };
  if (op->getNumOperands() != (code == "SplitV" ? 3 : 2) ||
      !llvm::all_of(op->getOperands(), isPlain))
    return false;
  const Value a = op->getOperand(0), b = op->getOperand(1);
  if ((code == "Add" || code == "AddV2") && flagsOf(op))
    return resolveAs<AddOp>(op, rewriter, [&](Inference &in) { return shape::binary(in, a, b); });
  if (code == "BroadcastTo" && isIndices(b) && flagsOf(op))
    return resolveAs<BroadcastToOp>(op, rewriter,
                                    [&](Inference &in) { return shape::broadcastTo(in, a, b); });
  if (code == "SplitV" && isIndices(b) && isIndices(op->getOperand(2)) && flagsOf(op)) {
    const auto count = static_cast<int32_t>(op->getNumResults());
    auto rule = [&](Inference &in) {
      return shape::splitBySizes(in, a, b, op->getOperand(2), count);
    };
    return resolveAs<SplitVOp>(op, rewriter, rule, count);
  }
  std::optional<SmallVector<bool, 2>> flags;
  if (code == "MatMul")
    flags = flagsOf(op, {"transpose_a", "transpose_b"});
  else if (code == "BatchMatMul" || code == "BatchMatMulV2")
    flags = flagsOf(op, {"adj_x", "adj_y"});
  if (!flags || !isPlainF32(a) || !isPlainF32(b))
    return false;
  auto rule = [&](Inference &in) {
    return shape::batchMatMul(in, a, b, flags->front(), flags->back());
  };
  return resolveAs<BatchMatMulOp>(op, rewriter, rule, flags->front(), flags->back());
}

void circle::addCustomOpRewrites(RewriteList &list) {
  list.add<cop::CallOp>("resolve-custom-ops", resolveCustomOp);
}
