// Rules of convolutions, pooling and resizing. Features are channels-last and filters are
// [out, spatial..., in]; a dialect with other layouts permutes shapes around the Shape functions.

#ifndef LOCO_SHAPE_WINDOW_H
#define LOCO_SHAPE_WINDOW_H

#include "loco/Shape/Common.h"

namespace loco::shape {

/// How a window moves, with one entry for each spatial axis.
struct Window {
  Shape strides;
  /// Empty for all 1.
  Shape dilations = {};
  Padding padding = Padding::Valid;
  /// The front and back of each axis in turn, added to the input; empty for none.
  Shape explicitPads = {};
};

/// What SAME adds to the front and the back of an axis.
std::pair<int64_t, int64_t> samePadding(int64_t input, int64_t size, int64_t stride,
                                        int64_t dilation = 1);

/// The shape of `input` after a window of `sizes` has slid over it. A remainder is dropped.
FailureOr<Shape> slideWindow(Inference &inference, ArrayRef<int64_t> input, ArrayRef<int64_t> sizes,
                             const Window &window);
/// The filter's input channels may divide the feature's, which makes groups.
FailureOr<Shape> convolve(Inference &inference, ArrayRef<int64_t> input, ArrayRef<int64_t> filter,
                          const Window &window);
/// Checks the shape `output`, of which anything may be unknown, and completes it.
FailureOr<Shape> convolveTransposed(Inference &inference, ArrayRef<int64_t> output,
                                    ArrayRef<int64_t> input, ArrayRef<int64_t> filter,
                                    const Window &window);

LogicalResult conv2D(Inference &inference, Value input, Value filter, Value bias, Padding padding,
                     int64_t strideH, int64_t strideW, int64_t dilationH, int64_t dilationW);
/// The filter is [1, height, width, channels * multiplier].
LogicalResult depthwiseConv2D(Inference &inference, Value input, Value filter, Value bias,
                              Padding padding, int64_t strideH, int64_t strideW, int64_t dilationH,
                              int64_t dilationW);
LogicalResult transposeConv2D(Inference &inference, Value outputShape, Value filter, Value input,
                              Value bias, Padding padding, int64_t strideH, int64_t strideW);
/// The filter is [depth, height, width, in, out].
LogicalResult conv3D(Inference &inference, Value input, Value filter, Value bias,
                     const Window &window);
/// The filter is [depth, height, width, out, in].
LogicalResult transposeConv3D(Inference &inference, Value outputShape, Value filter, Value input,
                              Value bias, const Window &window);
LogicalResult pool2D(Inference &inference, Value input, Padding padding, int64_t strideH,
                     int64_t strideW, int64_t height, int64_t width);
LogicalResult resize(Inference &inference, Value input, Value size, Type element);
/// `resize` that keeps the element type.
LogicalResult resizeAlike(Inference &inference, Value input, Value size);

} // namespace loco::shape

#endif // LOCO_SHAPE_WINDOW_H
