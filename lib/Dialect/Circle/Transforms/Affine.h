// Scales and shifts, and the linear ops that can take them over.

#ifndef LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_AFFINE_H
#define LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_AFFINE_H

#include "Matching.h"

namespace loco::circle {

/// One finite number for a whole tensor, or one for each index of one of its axes.
struct Channelwise {
  SmallVector<float, 1> values;
  /// How many axes follow the one that `values` run along.
  int64_t trailing = 0;

  /// None unless `constant` is such an f32 constant, and does not make `partner` larger.
  static std::optional<Channelwise> of(Value constant, Value partner);
  static Channelwise uniform(float value) { return {{value}}; }

  bool isUniform() const { return values.size() == 1; }
  bool is(float value) const { return isUniform() && values.front() == value; }
  bool isPositive() const { return *llvm::min_element(values) > 0; }
  float largestMagnitude() const;
  float operator[](size_t index) const { return values[isUniform() ? 0 : index]; }

  /// `function` of each pair of numbers; none if the axes differ or a result is not finite.
  std::optional<Channelwise> combine(const Channelwise &other,
                                     function_ref<float(float, float)> function) const;
  /// None also if a product underflows.
  std::optional<Channelwise> times(const Channelwise &other) const;
  std::optional<Channelwise> plus(const Channelwise &other) const;

  Constant asConstant(MLIRContext *context) const;
};

/// `input * scale + shift`, before the fused activation of the op that it describes.
struct Affine {
  Value input;
  Channelwise scale = Channelwise::uniform(1), shift = Channelwise::uniform(0);

  /// None unless `op` is f32 arithmetic of one value with a channelwise constant.
  static std::optional<Affine> of(Operation *op);

  bool scales() const { return !scale.is(1); }
  bool shifts() const { return !shift.is(0); }
  /// Whether both run along the last axis, or are uniform.
  bool isOnLastAxis() const { return scale.trailing == 0 && shift.trailing == 0; }
  /// This after `inner`.
  std::optional<Affine> after(const Affine &inner) const;
};

/// A convolution, a fully connected layer or a normalisation: f32 results whose last axis has a
/// weight, and mostly a bias, for each index.
class Linear {
public:
  static std::optional<Linear> of(Operation *op);

  /// The operand that the weights apply to.
  OpOperand &input() const { return op->getOpOperand(isa<TransposeConvOp>(op) ? 2 : 0); }

  /// Whether the op can also do what `affine` does to its result, before any activation.
  bool takesAfter(const Affine &affine) const;
  void absorbAfter(const Affine &affine, Rewriter &rewriter) const;

  /// Whether the op can also do what `affine` does to its input.
  bool takesBefore(const Affine &affine) const;
  void absorbBefore(const Affine &affine, Rewriter &rewriter) const;

private:
  Constant weights() const { return Constant::of(op->getOperand(1)); }
  unsigned biasIndex() const { return isa<TransposeConvOp>(op) ? 3 : 2; }
  /// Null if there is none.
  Value bias() const;
  bool canScaleWeights(const Channelwise &scale) const;
  bool canChangeBias() const;
  void changeBias(const Channelwise &scale, const Channelwise &shift, Rewriter &rewriter) const;
  bool readsPadding() const;

  Operation *op = nullptr;
  int64_t channels = 0;
};

} // namespace loco::circle

#endif // LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_AFFINE_H
