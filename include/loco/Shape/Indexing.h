// Rules of ops that pick or place elements by index.

#ifndef LOCO_SHAPE_INDEXING_H
#define LOCO_SHAPE_INDEXING_H

#include "loco/Shape/Common.h"

namespace loco::shape {

struct SliceMasks {
  int64_t begin = 0, end = 0, ellipsis = 0, newAxis = 0, shrink = 0;
  /// Whether `end` counts from `begin`.
  bool endIsOffset = false;
};

/// A strided slice with its masks, negative indices and clamping worked out.
struct ResolvedSlice {
  /// One entry for each axis of the input; any may be unknown.
  Shape begins, sizes, steps;
  /// The result's: `sizes` less the shrunk axes, plus the new ones.
  Shape shape;
};

FailureOr<ResolvedSlice> resolveStridedSlice(Inference &inference, ArrayRef<int64_t> input,
                                             ArrayRef<int64_t> begins, ArrayRef<int64_t> ends,
                                             ArrayRef<int64_t> steps, SliceMasks masks);
/// The same for a caller that has checked the op; none if it is invalid.
std::optional<ResolvedSlice> resolveStridedSlice(ArrayRef<int64_t> input, ArrayRef<int64_t> begins,
                                                 ArrayRef<int64_t> ends, ArrayRef<int64_t> steps,
                                                 SliceMasks masks);

LogicalResult stridedSlice(Inference &inference, Value input, Value begins, Value ends, Value steps,
                           int64_t beginMask, int64_t endMask, int64_t ellipsisMask,
                           int64_t newAxisMask, int64_t shrinkMask, bool endIsOffset = false);
LogicalResult slice(Inference &inference, Value input, Value begins, Value sizes);
LogicalResult updateSlice(Inference &inference, Value input, Value update, Value begins);
LogicalResult reverseSequence(Inference &inference, Value input, Value lengths,
                              int64_t sequenceAxis, int64_t batchAxis);

/// `axis` may be unknown.
LogicalResult gather(Inference &inference, Value table, Value indices, int64_t axis,
                     int64_t batchDims);
LogicalResult gatherNd(Inference &inference, Value table, Value indices);
LogicalResult scatterNd(Inference &inference, Value indices, Value updates, Value dims);
LogicalResult sparseToDense(Inference &inference, Value indices, Value dims, Value values,
                            Value fallback);
LogicalResult where(Inference &inference, Value condition);
LogicalResult unique(Inference &inference, Value input, Type indexElement);

LogicalResult embeddingLookup(Inference &inference, Value ids, Value table);
LogicalResult embeddingLookupSparse(Inference &inference, Value denseShape, Value table);
LogicalResult hashtableLookup(Inference &inference, Value wanted, Value keys, Value values);

} // namespace loco::shape

#endif // LOCO_SHAPE_INDEXING_H
