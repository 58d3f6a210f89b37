// The sums of products of a layer, apart from how its numbers are coded.

#ifndef LOCO_LIB_KERNELS_CONTRACTION_H
#define LOCO_LIB_KERNELS_CONTRACTION_H

#include "loco/Kernels/Layer.h"
#include "loco/Kernels/Layout.h"

namespace loco::kernels {

/// Pads the input, so that each window is the same offsets from its corner. Works on f32, or on
/// i16 with sums of i32.
class Contraction {
public:
  /// `filter` is [out, spatial..., in], and `bias` is absent or of the type of the sums.
  Contraction(ArrayRef<int64_t> input, const Tensor &filter, const Tensor &bias,
              ArrayRef<int64_t> out, const LayerOptions &options);

  void multiply(const Tensor &input, Interval range, float *out) const;

  /// Takes the first of some rows of the result, their number and their sums.
  using Sink = function_ref<void(int64_t first, int64_t count, const int32_t *sums)>;
  void multiply(const Tensor &input, Sink sink) const;

  int64_t rowCount() const { return std::ssize(rows); }
  int64_t channels() const { return groups * outputs; }

private:
  void placeWindows(ArrayRef<int64_t> sizes, ArrayRef<int64_t> out, const LayerOptions &options);
  template <typename Input, typename Sum>
  void pack(const Tensor &filter, const Tensor &bias);
  Tensor staged(const Tensor &input) const;
  template <typename Input, typename Sum>
  void multiplyRows(const Tensor &input, int64_t first, int64_t count, Interval range,
                    Sum *out) const;

  Shape inputShape, stagedShape;
  /// Where the input lies in the staged tensor.
  Box place;
  std::vector<int64_t> rows, taps;
  /// The inputs that a tap reads, and the outputs of a group.
  int64_t depth, groups, outputs;
  /// For a depthwise layer, how many outputs read each channel; else 0.
  int64_t multiplier = 0;
  int64_t blockRows;
  Tensor weights, biases;
};

} // namespace loco::kernels

#endif // LOCO_LIB_KERNELS_CONTRACTION_H
