// Matrix products take over the reshapes and transposes around them.

#include "Matrices.h"

#include "Rewrites.h"
#include "Terms.h"

#include "loco/Shape/Common.h"

using namespace loco;
using namespace loco::circle;

static bool isOrdinary(FullyConnectedOp op) {
  return op && op.getWeightsFormat() == WeightsFormat::Default && op->getNumResults() == 1 &&
         isStatic(op.getWeights());
}

/// batch_matmul(x, constant matrix) -> fully_connected(x), which takes a bias and an activation.
static bool matMulToDense(BatchMatMulOp op, Rewriter &rewriter) {
  const Constant rhs = Constant::of(op.getRhs());
  if (!rhs || op.getAdjointLhs() || !isPlainArithmetic(op) || !isPlainF32(op.getRhs()) ||
      !isRanked(op.getLhs()) || rankOf(op.getRhs()) > rankOf(op.getLhs()) || rhs.size() == 0 ||
      shape::product(rhs.shape().drop_back(2)) != 1)
    return false;
  return rewriter.replaceWith(op, [&] {
    const Constant matrix = rhs.reshaped(rhs.shape().take_back(2));
    const Value weights =
        rewriter.constant(op.getAdjointRhs() ? matrix : matrix.transposed({1, 0}));
    return rewriter.make<FullyConnectedOp>(op.getLhs(), weights, rewriter.none(),
                                           rankOf(op.getLhs()) != 2, Activation::None,
                                           WeightsFormat::Default, false, nullptr);
  });
}

/// batch_matmul(a, transpose(b)) -> batch_matmul(a, b) with the other `adjoint_rhs`.
static bool absorbAdjoint(BatchMatMulOp op, Rewriter &rewriter) {
  auto transpose = op.getRhs().getDefiningOp<TransposeOp>();
  std::optional<Ints> order = permutationOf(transpose);
  if (!order || !isPlainF32(transpose))
    return false;
  std::swap(order->back(), order->rbegin()[1]);
  return llvm::is_sorted(*order) && rewriter.apply(op, [&] {
    op.setAdjointRhs(!op.getAdjointRhs());
    rewriter.setOperand(op, 1, transpose.getInput());
  });
}

/// fully_connected(reshape(x)) -> fully_connected(x), which flattens its input anyway.
static bool absorbInputReshape(FullyConnectedOp op, Rewriter &rewriter) {
  auto reshape = op.getInput().getDefiningOp<ReshapeOp>();
  if (!reshape || !isOrdinary(op) || !keepsElements(reshape) || rankOf(reshape.getInput()) < 2 ||
      rankOf(reshape.getInput()) > kMostBroadcastAxes ||
      (op.getKeepNumDims() && rankOf(reshape) != 2))
    return false;
  return rewriter.apply(op, [&] {
    op.setKeepNumDims(false);
    rewriter.setOperand(op, 0, reshape.getInput());
  });
}

/// reshape(fully_connected(x)) -> fully_connected(x), if one of its two result shapes is wanted.
static bool absorbOutputReshape(ReshapeOp op, Rewriter &rewriter) {
  auto dense = soleProducer<FullyConnectedOp>(op.getInput());
  if (!isOrdinary(dense) || !keepsElements(op) || !isRanked(dense.getInput()) ||
      lastDim(op) != lastDim(op.getInput()) || !isKnown(lastDim(op)))
    return false;
  const bool keeps = isReshapeTarget(op) &&
                     lastDim(dense.getInput()) == lastDim(dense.getWeights()) &&
                     dimsOf(op).drop_back() == dimsOf(dense.getInput()).drop_back();
  // From then on, flatten-dense takes `keep_num_dims` apart again.
  const bool mayKeep = rewriter.target() == Target::TFLite || rewriter.phase() < Phase::Refine;
  if (!(keeps && mayKeep) && rankOf(op) != 2)
    return false;
  return rewriter.replaceWith(op, [&] {
    auto setShape = [&](Operation *copy) {
      cast<FullyConnectedOp>(copy).setKeepNumDims(rankOf(op) != 2);
    };
    return rewriter.remake(dense, dense->getOperands(), setShape)->getResult(0);
  });
}

/// How many axes of the input of `op` come before those that it flattens into one row.
static std::optional<size_t> rowAxes(FullyConnectedOp op) {
  const ArrayRef<int64_t> dims = dimsOf(op.getInput());
  for (size_t leading = 0; leading < dims.size(); ++leading)
    if (shape::product(dims.drop_front(leading)) == lastDim(op.getWeights()))
      return leading;
  return std::nullopt;
}

bool circle::absorbsPermutation(FullyConnectedOp op, ArrayRef<int64_t> permutation) {
  const Constant weights = isOrdinary(op) ? Constant::of(op.getWeights()) : Constant();
  if (!weights || !weights.canRearrange() || weights.size() == 0 || op.getKeepNumDims() ||
      !op.getWeights().hasOneUse() || !isRanked(op.getInput()))
    return false;
  const std::optional<size_t> leading = rowAxes(op);
  return leading && llvm::equal(permutation.take_front(*leading), llvm::seq<int64_t>(*leading));
}

/// fully_connected(transpose(x), w) -> fully_connected(x, reordered w), as after an NCHW flatten.
static bool absorbTranspose(FullyConnectedOp op, Rewriter &rewriter) {
  auto transpose = op.getInput().getDefiningOp<TransposeOp>();
  const std::optional<Ints> order = permutationOf(transpose);
  if (!order || !absorbsPermutation(op, *order))
    return false;
  return rewriter.apply(op, [&] {
    const Constant weights = Constant::of(op.getWeights());
    const auto leading = static_cast<int64_t>(*rowAxes(op));
    Shape dims{weights.shape().front()}, inverse(order->size() - leading + 1, 0);
    for (const int64_t axis : llvm::seq(leading, rankOf(transpose))) {
      inverse[(*order)[axis] - leading + 1] = std::ssize(dims);
      dims.push_back(dimsOf(transpose)[axis]);
    }
    rewriter.setConstant(op, 1,
                         weights.reshaped(dims).transposed(inverse).reshaped(weights.shape()));
    rewriter.setOperand(op, 0, transpose.getInput());
  });
}

/// fully_connected(x, v, a) + fully_connected(x, w, b) -> fully_connected(x, v + w, a + b)
static bool mergeDenseLayers(AddOp op, Rewriter &rewriter) {
  auto a = solePlain<FullyConnectedOp>(op.getLhs()), b = solePlain<FullyConnectedOp>(op.getRhs());
  auto hasOwnWeights = [](FullyConnectedOp layer) {
    return isOrdinary(layer) && Constant::of(layer.getWeights()) &&
           isPlainF32(layer.getWeights()) && layer.getWeights().hasOneUse() &&
           (!isPresent(layer.getBias()) ||
            (Constant::of(layer.getBias()) && hasRank(layer.getBias(), 1)));
  };
  if (!hasOwnWeights(a) || !hasOwnWeights(b) || a.getInput() != b.getInput() || !isPlainF32(op) ||
      a.getWeights().getType() != b.getWeights().getType() ||
      a.getKeepNumDims() != b.getKeepNumDims())
    return false;
  return rewriter.replaceWith(op, [&] {
    Value bias = isPresent(a.getBias()) ? a.getBias() : b.getBias();
    if (isPresent(a.getBias()) && isPresent(b.getBias()))
      bias = rewriter.make<AddOp>(a.getBias(), b.getBias());
    const Value weights = rewriter.make<AddOp>(a.getWeights(), b.getWeights());
    auto activate = [&](Operation *copy) { setActivation(copy, activationOf(op)); };
    return rewriter.remake(a, {a.getInput(), weights, bias ? bias : rewriter.none()}, activate)
        ->getResult(0);
  });
}

void circle::addMatrixRewrites(RewriteList &list) {
  list.add<BatchMatMulOp>("make-dense", matMulToDense);
  list.add<BatchMatMulOp>("absorb-transpose", absorbAdjoint);
  list.add<FullyConnectedOp>("absorb-transpose", absorbTranspose);
  list.add<FullyConnectedOp>("absorb-reshape", absorbInputReshape);
  list.add<ReshapeOp>("absorb-reshape", absorbOutputReshape);
  list.add<AddOp>("merge-dense-layers", mergeDenseLayers);
}
