// Kernels that reorder, join, pad or create tensors. They move elements of any whole number of
// bytes.

#ifndef LOCO_KERNELS_LAYOUT_H
#define LOCO_KERNELS_LAYOUT_H

#include "loco/Core/Enums.h"
#include "loco/Kernels/Common.h"

namespace loco::kernels {

void broadcastTo(const Tensor &input, Tensor &out);
/// Fills `out` with the stored number that stands for zero.
void fillWithZero(Tensor &out);
void transpose(const Tensor &input, ArrayRef<int64_t> permutation, Tensor &out);
Tensor transposed(const Tensor &input, ArrayRef<int64_t> permutation);
void reverse(const Tensor &input, ArrayRef<int64_t> axes, Tensor &out);
void tile(const Tensor &input, ArrayRef<int64_t> multiples, Tensor &out);

/// Along each axis of a tensor, `sizes` elements from `begins`, `steps` apart.
struct Box {
  Shape begins, sizes, steps;
  /// With steps of 1.
  static Box at(ArrayRef<int64_t> begins, ArrayRef<int64_t> sizes) {
    return {Shape(begins), Shape(sizes), Shape(sizes.size(), 1)};
  }
};

/// Copies a box of `input` to all of `out`.
void readBox(const Tensor &input, const Box &box, Tensor &out);
/// Copies all of `input` to a box of `out`.
void writeBox(const Tensor &input, const Box &box, Tensor &out);

/// Joins along `axis` of `out`, which the inputs may lack.
void concatenate(ArrayRef<Tensor> inputs, int64_t axis, Tensor &out);
/// Cuts along `axis` of `input`, which the results may lack.
void split(const Tensor &input, int64_t axis, MutableArrayRef<Tensor> outs);

/// `amounts` holds the front and the back of each axis in turn. With no `fill`, pads with zero.
void pad(const Tensor &input, ArrayRef<int64_t> amounts, const Tensor &fill, Tensor &out);
void mirrorPad(const Tensor &input, ArrayRef<int64_t> amounts, MirrorMode mode, Tensor &out);
void dilate(const Tensor &input, ArrayRef<int64_t> dilations, const Tensor &fill, Tensor &out);

void depthToSpace(const Tensor &input, int64_t block, Tensor &out);
void spaceToDepth(const Tensor &input, int64_t block, Tensor &out);
void spaceToBatch(const Tensor &input, ArrayRef<int64_t> blocks, ArrayRef<int64_t> paddings,
                  Tensor &out);
void batchToSpace(const Tensor &input, ArrayRef<int64_t> blocks, ArrayRef<int64_t> crops,
                  Tensor &out);

Error range(const Tensor &start, const Tensor &delta, Tensor &out);
/// `axis` is one of `out`.
void oneHot(const Tensor &indices, const Tensor &on, const Tensor &off, int64_t axis, Tensor &out);
/// Overwrites the diagonals of `matrices`.
void setDiagonals(const Tensor &diagonals, Tensor &matrices);

} // namespace loco::kernels

#endif // LOCO_KERNELS_LAYOUT_H
