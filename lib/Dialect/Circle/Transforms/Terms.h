// Sums and products of f32 values, whatever the order and the nesting in which they are written.

#ifndef LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_TERMS_H
#define LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_TERMS_H

#include "Matching.h"

namespace loco::circle {

/// Whether `op` gives plain f32 from such operands, with no fused activation.
bool isPlainArithmetic(Operation *op);

/// The op that gives `value`, if it is such an `OpT` and nothing else reads the value.
template <typename OpT>
OpT solePlain(Value value) {
  auto op = soleProducer<OpT>(value);
  return op && isPlainArithmetic(op) ? op : nullptr;
}

/// An operand of a binary op, and the one number that is the other operand.
struct WithNumber {
  Value value;
  double number;
};

/// None unless `op` has such a number, on the right unless it commutes, and that adds no axis.
std::optional<WithNumber> splitNumber(Operation *op);

struct Product {
  double coefficient = 1;
  SmallVector<Value, 4> factors;

  /// Looks into the multiplications and negations that only `op` needs, but not at its activation.
  static Product of(MulOp op);
};

/// What `value` is the square of, or null.
Value baseOfSquare(Value value);

/// `input * factor`, or `input` if that is as good as 1.
Value makeScaled(Rewriter &rewriter, Value input, double factor);

} // namespace loco::circle

#endif // LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_TERMS_H
