// Kernels that pick or place elements by index. An index out of range is an error.

#ifndef LOCO_KERNELS_INDEXING_H
#define LOCO_KERNELS_INDEXING_H

#include "loco/Kernels/Common.h"

namespace loco::kernels {

/// The slices of `input` at `indices` of `axis`, which the caller knows to be in range.
Tensor take(const Tensor &input, int64_t axis, ArrayRef<int64_t> indices);
Error gather(const Tensor &input, const Tensor &indices, int64_t axis, int64_t batchDims,
             Tensor &out);
Error gatherNd(const Tensor &input, const Tensor &indices, Tensor &out);
Error scatterNd(const Tensor &indices, const Tensor &updates, Tensor &out);
Error sparseToDense(const Tensor &indices, const Tensor &values, const Tensor &fallback,
                    Tensor &out);
void updateSlice(const Tensor &input, const Tensor &update, ArrayRef<int64_t> begins, Tensor &out);
Error reverseSequence(const Tensor &input, ArrayRef<int64_t> lengths, int64_t sequenceAxis,
                      int64_t batchAxis, Tensor &out);

/// The coordinates of the elements that are not zero, as i64.
llvm::Expected<Tensor> where(const Tensor &condition);
/// Replaces `distinct`, and fills `positions`.
Error unique(const Tensor &input, Tensor &distinct, Tensor &positions);

} // namespace loco::kernels

#endif // LOCO_KERNELS_INDEXING_H
