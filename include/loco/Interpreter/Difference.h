// How far two tensors are apart.

#ifndef LOCO_INTERPRETER_DIFFERENCE_H
#define LOCO_INTERPRETER_DIFFERENCE_H

#include "loco/Core/Tensor.h"

namespace loco {

/// The share of a tensor's largest magnitude that float arithmetic in another order stays within.
constexpr double kDefaultTolerance = 2e-4;

struct Difference {
  /// Real numbers, quantized or not, may differ by `tolerance` of the largest finite magnitude in
  /// `expected`. All else must be equal, and a NaN equals a NaN.
  static Difference between(const Tensor &expected, const Tensor &actual, double tolerance);

  bool isWithinTolerance() const { return conflict.empty() && outliers == 0; }
  double relativeError() const { return largestError == 0 ? 0 : largestError / magnitude; }
  /// One line, with no full stop.
  std::string summary() const;

  /// Why the values cannot be compared; empty if they can.
  std::string conflict;
  double largestError = 0, magnitude = 0;
  /// The number of values, and of those beyond the tolerance.
  int64_t count = 0, outliers = 0;
};

/// The numbers that a tensor stands for, with two for a complex one; none if it holds no numbers.
std::optional<SmallVector<double>> realValues(const Tensor &tensor);

} // namespace loco

#endif // LOCO_INTERPRETER_DIFFERENCE_H
