// Slices of any spelling, as boxes of their input.

#ifndef LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_BOXES_H
#define LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_BOXES_H

#include "Matching.h"

namespace loco::circle {

/// Neighbouring elements of `input`, in their order. Along a dynamic axis it takes all, and its
/// size there is unknown. The op that gives it may also add or drop axes of size 1.
struct Box {
  Value input;
  Shape begins, sizes;

  bool takesAll(size_t axis) const {
    return begins[axis] == 0 && sizes[axis] == dimsOf(input)[axis];
  }
  /// Whether it takes all of every axis other than `axis`.
  bool cutsOnly(int64_t axis) const;
};

/// The box that `value` is, if it is a slice, a strided slice or one part of a split.
std::optional<Box> boxOf(Value value);

} // namespace loco::circle

#endif // LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_BOXES_H
