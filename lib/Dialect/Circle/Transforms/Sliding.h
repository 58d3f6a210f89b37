// Convolutions and pools, seen alike.

#ifndef LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_SLIDING_H
#define LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_SLIDING_H

#include "Matching.h"

namespace loco::circle {

using Pair = std::array<int64_t, 2>;

/// The options of a convolution or a pool, by height and width.
struct Sliding {
  Pair size, stride, dilation;
  Padding padding;

  /// None for another op, or if the ranks or the filter's size are not known.
  static std::optional<Sliding> of(Operation *op);
  void store(Operation *op) const;

  bool isPointwise() const { return size == Pair{1, 1}; }
  bool isStrided() const { return stride != Pair{1, 1}; }
  int64_t span(int axis) const { return ((size[axis] - 1) * dilation[axis]) + 1; }
};

/// `model` on `input`, with its other operands and what `adjust` changes.
Value remakeOn(Rewriter &rewriter, Operation *model, Value input,
               function_ref<void(Operation *)> adjust = nullptr);
/// `conv` with `window`, on `input` with `pads` (top, bottom, left, right) of zeros around it.
Value remakePadded(Rewriter &rewriter, Operation *conv, Value input, ArrayRef<int64_t> pads,
                   Sliding window);

} // namespace loco::circle

#endif // LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_SLIDING_H
