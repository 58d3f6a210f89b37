// Kernels that reduce or rank.

#ifndef LOCO_KERNELS_REDUCTION_H
#define LOCO_KERNELS_REDUCTION_H

#include "loco/Kernels/Common.h"

namespace loco::kernels {

/// The extremes of bools are "any" and "all".
enum class Reduction : uint8_t { Maximum, Mean, Minimum, Product, Sum };

/// Works on the stored numbers. `out` may lack the reduced axes.
Error reduce(Reduction kind, const Tensor &input, ArrayRef<int64_t> axes, Tensor &out);
/// The strides that map each element of a tensor of `shape` to the result that it is reduced into.
Shape reducedStrides(ArrayRef<int64_t> shape, ArrayRef<int64_t> axes);

/// The first index of the maximum or the minimum.
Error argExtreme(Reduction kind, const Tensor &input, int64_t axis, Tensor &out);
Error cumulativeSum(const Tensor &input, int64_t axis, bool exclusive, bool reverse, Tensor &out);
/// Equal elements keep their order.
Error topK(const Tensor &input, Tensor &values, Tensor &indices);
/// Reduces the slices of `input` that have the same id. A negative id drops its slice.
Error reduceSegments(Reduction kind, const Tensor &input, const Tensor &ids, Tensor &out);

} // namespace loco::kernels

#endif // LOCO_KERNELS_REDUCTION_H
