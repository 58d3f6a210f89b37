// Rules of ops that work element by element.

#ifndef LOCO_SHAPE_ELEMENTWISE_H
#define LOCO_SHAPE_ELEMENTWISE_H

#include "loco/Shape/Common.h"

namespace loco::shape {

/// The operand's type, and also what is known of its elements.
LogicalResult identity(Inference &inference, Value input);
LogicalResult unary(Inference &inference, Value input);
/// `unary`, for an op that works along the last axis and so needs one.
LogicalResult alongLastAxis(Inference &inference, Value input);
/// `unary`, along the axis or axes that the operand `axes` holds.
LogicalResult alongAxes(Inference &inference, Value input, Value axes);
LogicalResult predicate(Inference &inference, Value input);
LogicalResult realPart(Inference &inference, Value input);
LogicalResult castTo(Inference &inference, Value input, Type element);
/// A cast to the declared element type.
LogicalResult castToDeclared(Inference &inference, Value input);
LogicalResult dequantize(Inference &inference, Value input);
LogicalResult bitcastTo(Inference &inference, Value input, Type element);
LogicalResult bitcastToDeclared(Inference &inference, Value input);
LogicalResult bucketize(Inference &inference, Value input);

/// `operands` broadcast together.
LogicalResult broadcast(Inference &inference, ValueRange operands, Type element);
/// Two operands of one element type, broadcast together.
LogicalResult binary(Inference &inference, Value lhs, Value rhs);
/// `binary`, and the elements of small integer results.
LogicalResult add(Inference &inference, Value lhs, Value rhs, Activation then = Activation::None);
LogicalResult subtract(Inference &inference, Value lhs, Value rhs,
                       Activation then = Activation::None);
LogicalResult multiply(Inference &inference, Value lhs, Value rhs,
                       Activation then = Activation::None);
LogicalResult floorDivide(Inference &inference, Value lhs, Value rhs);
LogicalResult floorModulo(Inference &inference, Value lhs, Value rhs);
LogicalResult maximum(Inference &inference, Value lhs, Value rhs);
LogicalResult minimum(Inference &inference, Value lhs, Value rhs);
LogicalResult compare(Inference &inference, Value lhs, Value rhs);
/// Operands of one shape and element type, with no broadcasting.
LogicalResult allAlike(Inference &inference, ValueRange inputs);

/// The condition is a scalar, has the values' shape, or is a vector that chooses rows.
LogicalResult selectRows(Inference &inference, Value condition, Value onTrue, Value onFalse);
LogicalResult select(Inference &inference, Value condition, Value onTrue, Value onFalse);

/// Adds the vector `bias` along `axis`.
LogicalResult biasAdd(Inference &inference, Value input, Value bias, int64_t axis);

} // namespace loco::shape

#endif // LOCO_SHAPE_ELEMENTWISE_H
