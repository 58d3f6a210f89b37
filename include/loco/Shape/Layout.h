// Rules of ops that reshape, reorder, join, pad or create tensors.

#ifndef LOCO_SHAPE_LAYOUT_H
#define LOCO_SHAPE_LAYOUT_H

#include "loco/Shape/Common.h"

namespace loco::shape {

LogicalResult shapeOf(Inference &inference, Value input, Type element);
LogicalResult rankOf(Inference &inference, Value input);
LogicalResult sizeOf(Inference &inference, Value input, Type element);

/// One of `dims` may be -1, and any may be unknown.
LogicalResult reshapeTo(Inference &inference, Value input, ArrayRef<int64_t> dims);
LogicalResult reshape(Inference &inference, Value input, Value dims);
/// No `axes` drops every dimension of 1. A listed axis of unknown size is taken to be 1.
LogicalResult squeeze(Inference &inference, Value input, ArrayRef<int64_t> axes);
LogicalResult expandDims(Inference &inference, Value input, Value axis);
LogicalResult transposeBy(Inference &inference, Value input, ArrayRef<int64_t> permutation);
LogicalResult transpose(Inference &inference, Value input, Value permutation);

/// `axis` may be unknown.
LogicalResult concat(Inference &inference, ValueRange inputs, int64_t axis);
LogicalResult pack(Inference &inference, ValueRange inputs, int64_t axis);
LogicalResult unpack(Inference &inference, Value input, int64_t count, int64_t axis);
LogicalResult split(Inference &inference, Value axis, Value input, int64_t count);
LogicalResult splitBySizes(Inference &inference, Value input, Value sizes, Value axis,
                           int64_t count);

/// `amounts` holds the front and the back of each axis in turn.
LogicalResult padBy(Inference &inference, Value input, ArrayRef<int64_t> amounts);
LogicalResult pad(Inference &inference, Value input, Value amounts, Value fill = nullptr);
LogicalResult mirrorPad(Inference &inference, Value input, Value amounts, MirrorMode mode);
LogicalResult tile(Inference &inference, Value input, Value multiples);
LogicalResult broadcastTo(Inference &inference, Value input, Value dims);
LogicalResult broadcastArgs(Inference &inference, Value lhs, Value rhs);
LogicalResult dilate(Inference &inference, Value input, Value dilations);

LogicalResult fill(Inference &inference, Value dims, Value value);
LogicalResult range(Inference &inference, Value start, Value limit, Value delta);
/// Random numbers of the declared type, f32 by default.
LogicalResult random(Inference &inference, Value dims);
LogicalResult multinomial(Inference &inference, Value logits, Value samples);
LogicalResult oneHot(Inference &inference, Value indices, Value depth, Value on, Value off,
                     int64_t axis);
LogicalResult matrixDiag(Inference &inference, Value diagonal);
LogicalResult matrixSetDiag(Inference &inference, Value input, Value diagonal);

/// Channels come last in these.
LogicalResult depthToSpace(Inference &inference, Value input, int64_t block);
LogicalResult spaceToDepth(Inference &inference, Value input, int64_t block);
LogicalResult spaceToBatch(Inference &inference, Value input, Value blocks, Value paddings);
LogicalResult batchToSpace(Inference &inference, Value input, Value blocks, Value crops);

} // namespace loco::shape

#endif // LOCO_SHAPE_LAYOUT_H
