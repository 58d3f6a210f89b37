// What rules are written with. A rule checks its operands, says what is wrong, and gives all that
// is known of the results and no more. Rules know no dialect. An optional operand may be null or
// `loco.none`.

#ifndef LOCO_SHAPE_COMMON_H
#define LOCO_SHAPE_COMMON_H

#include "loco/Core/Inference.h"

namespace loco::shape {

/// Arithmetic in which anything unknown, or an overflow, gives `kUnknown`.
int64_t plus(int64_t a, int64_t b);
int64_t minus(int64_t a, int64_t b);
int64_t times(int64_t a, int64_t b);
int64_t product(ArrayRef<int64_t> dims);

/// Makes `dim` what it and `other` say together; false if they differ.
bool unify(int64_t &dim, int64_t other);

/// The dimensions of `operand`, which must have this rank. `role` names it in the message.
FailureOr<Shape> dimsOfRank(Inference &inference, Value operand, int64_t rank, StringRef role);

/// `axis` counted from the front, if it is within `rank`.
FailureOr<int64_t> resolveAxis(Inference &inference, int64_t axis, int64_t rank);

/// The elements of `operand`, of which there must be `count`; unknown ones if that is not known.
FailureOr<Ints> intsOfLength(Inference &inference, Value operand, int64_t count, StringRef role);

/// NumPy's broadcasting; none if the shapes conflict.
std::optional<Shape> broadcastShapes(ArrayRef<int64_t> a, ArrayRef<int64_t> b);

/// The element type of `operands`, which must all be stored alike.
FailureOr<Type> commonElement(Inference &inference, ValueRange operands);

/// The element type of what is computed from `operand`: its own, but quantized arithmetic may
/// give whatever quantized type is declared.
Type computedElement(Inference &inference, Value operand);

/// A result whose dimensions are the elements of `dims`.
LogicalResult resultFromDims(Inference &inference, Value dims, Type element);

/// Results that only the op's author can know.
LogicalResult declared(Inference &inference);

} // namespace loco::shape

#endif // LOCO_SHAPE_COMMON_H
