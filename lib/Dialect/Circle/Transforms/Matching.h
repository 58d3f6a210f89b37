// The questions that rewrites ask of values and ops, and the ops that many of them make.

#ifndef LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_MATCHING_H
#define LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_MATCHING_H

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Dialect/Circle/Transforms/Rewriter.h"

namespace loco::circle {

/// How far a rewrite looks from its root, which keeps each match in constant time.
constexpr int kReach = 8;
/// Kernels broadcast up to this rank on every runtime.
constexpr int64_t kMostBroadcastAxes = 4;

inline TensorType typeOf(Value value) { return cast<TensorType>(value.getType()); }
/// Null for `loco.none`.
inline Type elementOf(Value value) {
  auto type = dyn_cast<TensorType>(value.getType());
  return type ? type.getElementType() : Type();
}
/// A float with a recorded range is not plain: that range would no longer hold after a rewrite.
inline bool isPlainF32(Value value) { return isa_and_present<Float32Type>(elementOf(value)); }
inline bool isRanked(Value value) { return isa<RankedTensorType>(value.getType()); }
inline bool isStatic(Value value) { return isRanked(value) && typeOf(value).hasStaticShape(); }
/// These need a ranked value.
inline ArrayRef<int64_t> dimsOf(Value value) { return typeOf(value).getShape(); }
inline int64_t rankOf(Value value) { return typeOf(value).getRank(); }
inline bool hasRank(Value value, int64_t rank) { return isRanked(value) && rankOf(value) == rank; }
/// `kUnknown` if there is none.
inline int64_t lastDim(Value value) {
  return isRanked(value) && rankOf(value) != 0 ? dimsOf(value).back() : kUnknown;
}
inline int64_t fromFront(int64_t axis, int64_t rank) { return axis < 0 ? axis + rank : axis; }
/// A dimension that is not known counts as 1.
int64_t estimatedElements(Value value);
int64_t estimatedBytes(Value value);
bool isOutput(Value value);

/// The op that gives `value`, if it is an `OpT` and nothing else reads the value.
template <typename OpT>
OpT soleProducer(Value value) {
  return value.hasOneUse() ? value.getDefiningOp<OpT>() : nullptr;
}

/// Whether the two have one element type, which does not depend on the layout.
bool haveOneElementType(Value a, Value b);
/// Whether the first operand and the first result of `op` are ranked, and of one element type.
bool keepsElements(Operation *op);
/// Whether broadcasting `small` against `full` gives the shape of `full`, whatever is dynamic.
bool broadcastsInto(Value small, Value full);

/// The elements of a small integer constant.
std::optional<Ints> constantInts(Value value);
/// The one number that fills a constant which is not quantized.
std::optional<double> uniformValue(Value value);
/// Whether the numbers are equal to within the rounding of a few f32 operations.
bool isClose(double a, double b);

/// None for an op that cannot have one.
Activation activationOf(Operation *op);
/// Whether every runtime of `target` applies an activation that is fused into `op`.
bool takesActivation(Operation *op, Target target);
void setActivation(Operation *op, Activation activation);
/// Lets the writer work out the operator's version, because the one of its file may now be too low.
inline void forgetVersion(Operation *op) { op->removeDiscardableAttr("circle.version"); }

/// Ops with one operand, and ops whose operands all broadcast, that work element by element.
bool isUnaryElementwise(Operation *op);
bool isBroadcasting(Operation *op);
bool isReduction(Operation *op);
bool keepsDims(Operation *reduction);
/// The constant axes of a reduction of a ranked input, sorted and counted from the front.
std::optional<Ints> reducedAxes(Operation *reduction);
/// The constant permutation of a transpose of a ranked input; none if `op` is null.
std::optional<Ints> permutationOf(TransposeOp op);
Ints inverseOf(ArrayRef<int64_t> permutation);
/// Whether `permutation` moves only axes of size 1, and so no element of a tensor of `dims`.
bool keepsOrder(ArrayRef<int64_t> dims, ArrayRef<int64_t> permutation);
/// The constant amounts of a `pad` or `padv2` whose element types agree.
std::optional<Ints> padAmounts(Operation *op);
/// Whether `op` is a pad that fills with the real number 0.
bool padsWithZero(Operation *op);

/// Whether a reshape with constant dimensions can give this shape.
bool isReshapeTarget(Value value);
Value makeReshape(Rewriter &rewriter, Value input, ArrayRef<int64_t> dims);
Value makeTranspose(Rewriter &rewriter, Value input, ArrayRef<int64_t> permutation);

} // namespace loco::circle

#endif // LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_MATCHING_H
