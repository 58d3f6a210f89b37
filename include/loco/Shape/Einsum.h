// Einstein summation.

#ifndef LOCO_SHAPE_EINSUM_H
#define LOCO_SHAPE_EINSUM_H

#include "loco/Shape/Common.h"

namespace loco::shape {

/// An equation with one label for each axis. A letter is its code, and the axes of an ellipsis
/// count up to -1.
struct Equation {
  SmallVector<Shape, 2> inputs;
  Shape output;
};

/// None if `text` is no equation for operands of these ranks.
std::optional<Equation> parseEquation(StringRef text, ArrayRef<int64_t> ranks);

LogicalResult einsum(Inference &inference, ValueRange inputs, StringRef equation);

} // namespace loco::shape

#endif // LOCO_SHAPE_EINSUM_H
