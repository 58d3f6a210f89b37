// What other rewrites need to know of activations.

#ifndef LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_ACTIVATIONS_H
#define LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_ACTIVATIONS_H

#include "Matching.h"

namespace loco::circle {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

struct Interval {
  double low = -kInfinity, high = kInfinity;
  bool operator==(const Interval &) const = default;
  Interval operator&(Interval other) const {
    return {std::max(low, other.low), std::min(high, other.high)};
  }
};

struct Clamp {
  Value input;
  Interval bounds;
};

/// None unless `op` is a ReLU of some kind, or the maximum or minimum with one number.
std::optional<Clamp> clampOf(Operation *op);
std::optional<Interval> boundsOf(Activation activation);
/// Whether `activation` is none, or a clamp: kernels ignore the others when they are fused.
inline bool isClamp(Activation activation) { return boundsOf(activation).has_value(); }
bool isNonNegative(Value value);
/// `input` through an op of its own for `activation`, which is not SIGN_BIT.
Value makeActivation(Rewriter &rewriter, Value input, Activation activation);

} // namespace loco::circle

#endif // LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_ACTIVATIONS_H
