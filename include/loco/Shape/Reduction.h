// Rules of ops that reduce or rank.

#ifndef LOCO_SHAPE_REDUCTION_H
#define LOCO_SHAPE_REDUCTION_H

#include "loco/Shape/Common.h"

namespace loco::shape {

/// Any of `axes` may be unknown.
LogicalResult reduceOver(Inference &inference, Value input, ArrayRef<int64_t> axes, bool keepDims);
LogicalResult reduce(Inference &inference, Value input, Value axes, bool keepDims);
/// `reduce`, and the product of a small integer vector.
LogicalResult reduceProduct(Inference &inference, Value input, Value axes, bool keepDims);
LogicalResult argExtreme(Inference &inference, Value input, Value axis, Type indexElement);
LogicalResult topK(Inference &inference, Value input, Value k);
LogicalResult segmentReduce(Inference &inference, Value input, Value ids);
LogicalResult unsortedSegmentReduce(Inference &inference, Value input, Value ids, Value count);
LogicalResult reduceWindow(Inference &inference, Value input, Value window, Value strides,
                           Value dilations);
/// The selected indices, padded to `most`; their scores if `sigma` is given; and their number.
LogicalResult nonMaxSuppression(Inference &inference, Value boxes, Value scores, Value most,
                                Value sigma = nullptr);

} // namespace loco::shape

#endif // LOCO_SHAPE_REDUCTION_H
