// Rules of matrix products, transforms and normalisations.

#ifndef LOCO_SHAPE_LINEAR_H
#define LOCO_SHAPE_LINEAR_H

#include "loco/Shape/Common.h"

namespace loco::shape {

LogicalResult matMul(Inference &inference, Value lhs, Value rhs, bool transposeLhs,
                     bool transposeRhs);
LogicalResult batchMatMul(Inference &inference, Value lhs, Value rhs, bool transposeLhs,
                          bool transposeRhs);
/// The weights are [out, in]. Unless `keepDims`, the input is first flattened to [-1, in].
LogicalResult fullyConnected(Inference &inference, Value input, Value weights, Value bias,
                             bool keepDims);
/// Checks that an optional `bias` has one element for each of `channels`, and may refine that.
LogicalResult checkBias(Inference &inference, Value bias, int64_t &channels);
LogicalResult rfft2D(Inference &inference, Value input, Value lengths);
/// A normalisation with an optional scale and shift for each index of the last axis.
LogicalResult normalize(Inference &inference, Value input, Value scale, Value shift = nullptr);
LogicalResult bcqFullyConnected(Inference &inference, Value input, Value clusters);
LogicalResult bcqGather(Inference &inference, Value indices, Value clusters, int64_t hiddenSize,
                        int64_t axis);

} // namespace loco::shape

#endif // LOCO_SHAPE_LINEAR_H
