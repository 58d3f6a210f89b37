// Operators that reshape, reorder, join, pad or create tensors.

#ifndef LOCO_CIRCLE_LAYOUTOPS_TD
#define LOCO_CIRCLE_LAYOUTOPS_TD

include "loco/Dialect/Circle/IR/CircleBase.td"

def Circle_ShapeOp : Circle_Op<"shape", "Shape", "The input's dimensions",
    Rule<"shapeOf", ["input", "out_type"]>> {
  let arguments = (ins Loco_Tensor:$input, Loco_ElementTypeAttr:$out_type);
}

def Circle_RankOp : Circle_Op<"rank", "Rank", "The number of axes", Rule<"rankOf", ["input"]>> {
  let arguments = (ins Loco_Tensor:$input);
}

def Circle_ReshapeOp : Circle_Op<"reshape", "Reshape", "The same elements in another shape", OwnRule> {
  let description = [{
    The operand `shape` counts if it is a vector, and else `new_shape`. One dimension may be -1.
  }];
  let arguments = (ins Loco_Tensor:$input, Optional<Loco_TensorOrNone>:$shape,
                       OptionalAttr<DenseI32ArrayAttr>:$new_shape);
  let builders = [OpBuilder<(ins "::mlir::TypeRange":$types, "::mlir::Value":$input,
                                 "::mlir::Value":$shape), [{
    build($_builder, $_state, types, input, shape, nullptr);
  }]>];
}

def Circle_SqueezeOp : Circle_Op<"squeeze", "Squeeze",
    "Drops the listed axes of size 1, or all such axes", OwnRule, [Pure, Loco_Squeezes]> {
  let arguments = (ins Loco_Tensor:$input, OptionalAttr<DenseI32ArrayAttr>:$squeeze_dims);
}

def Circle_ExpandDimsOp : Circle_Op<"expand_dims", "ExpandDims", "Inserts an axis of size 1",
    Rule<"expandDims", ["input", "axis"]>> {
  let arguments = (ins Loco_Tensor:$input, Circle_Indices:$axis);
}

def Circle_TransposeOp : Circle_Op<"transpose", "Transpose",
    "Axis `i` of the result is axis `perm[i]` of the input", Rule<"transpose", ["input", "perm"]>> {
  let arguments = (ins Loco_Tensor:$input, Circle_Indices:$perm);
}

def Circle_ReverseV2Op : Circle_Op<"reverse_v2", "ReverseV2", "Reverses the listed axes",
    Rule<"alongAxes", ["input", "axes"]>> {
  let arguments = (ins Loco_Tensor:$input, Circle_Indices:$axes);
}

def Circle_ConcatenationOp : Circle_Op<"concatenation", "Concatenation",
    "Joins tensors along an axis", Rule<"concat", ["inputs", "axis"]>> {
  let arguments = !con((ins Variadic<Loco_Tensor>:$inputs, Loco_I32Attr:$axis), fused);
}

def Circle_PackOp : Circle_Op<"pack", "Pack", "Stacks tensors along a new axis", OwnRule> {
  let arguments = (ins Variadic<Loco_Tensor>:$inputs, Loco_I32Attr:$values_count,
                       Loco_Int32<0>:$axis);
}

let results = (outs Variadic<Loco_Tensor>:$outputs) in {
def Circle_UnpackOp : Circle_Op<"unpack", "Unpack", "One result for each index of an axis",
    Rule<"unpack", ["input", "num", "axis"]>> {
  let arguments = (ins Loco_Tensor:$input, Loco_I32Attr:$num, Loco_Int32<0>:$axis);
}

def Circle_SplitOp : Circle_Op<"split", "Split", "Cuts an axis into equal parts",
    Rule<"split", ["axis", "input", "num_splits"]>> {
  let arguments = (ins Circle_Indices:$axis, Loco_Tensor:$input, Loco_I32Attr:$num_splits);
}

def Circle_SplitVOp : Circle_Op<"split_v", "SplitV",
    "Cuts an axis into parts of given sizes, of which one may be -1",
    Rule<"splitBySizes", ["input", "sizes", "axis", "num_splits"]>> {
  let arguments = (ins Loco_Tensor:$input, Circle_Indices:$sizes, Circle_Indices:$axis,
                       Loco_I32Attr:$num_splits);
}
}

def Circle_PadOp : Circle_Op<"pad", "Pad", "Pads with zeros; `paddings` is [rank, 2]",
    Rule<"pad", ["input", "paddings", "fill"]>> {
  // TFLite has one kernel for this and `padv2`, so it takes a third operand here too.
  let arguments = (ins Loco_Tensor:$input, Loco_Integers:$paddings,
                       Optional<Loco_TensorOrNone>:$fill);
  let builders = [OpBuilder<(ins "::mlir::TypeRange":$types, "::mlir::Value":$input,
                                 "::mlir::Value":$paddings), [{
    build($_builder, $_state, types, input, paddings, nullptr);
  }]>];
}

def Circle_PadV2Op : Circle_Op<"padv2", "PadV2", "Pads with the one element of `fill`",
    Rule<"pad", ["input", "paddings", "fill"]>> {
  let arguments = (ins Loco_Tensor:$input, Loco_Integers:$paddings,
                       Optional<Loco_TensorOrNone>:$fill);
}

def Circle_MirrorPadOp : Circle_Op<"mirror_pad", "MirrorPad",
    "Pads with a mirror image, which repeats the edge if SYMMETRIC",
    Rule<"mirrorPad", ["input", "paddings", "mode"]>> {
  let arguments = (ins Loco_Tensor:$input, Circle_Indices:$paddings, Loco_MirrorModeAttr:$mode);
}

def Circle_TileOp : Circle_Op<"tile", "Tile", "Repeats the input along each axis",
    Rule<"tile", ["input", "multiples"]>> {
  let arguments = (ins Loco_Tensor:$input, Circle_Indices:$multiples);
}

def Circle_BroadcastToOp : Circle_Op<"broadcast_to", "BroadcastTo", "Broadcasts to a shape",
    Rule<"broadcastTo", ["input", "shape"]>> {
  let arguments = (ins Loco_Tensor:$input, Circle_Indices:$shape);
}

def Circle_BroadcastArgsOp : Circle_Op<"broadcast_args", "",
    "The shape that two shapes broadcast to", Rule<"broadcastArgs", ["lhs", "rhs"]>> {
  let arguments = (ins Circle_Indices:$lhs, Circle_Indices:$rhs);
}

def Circle_DilateOp : Circle_Op<"dilate", "Dilate", "Spreads elements apart, with `fill` between",
    Rule<"dilate", ["input", "dilations"]>> {
  let arguments = (ins Loco_Tensor:$input, Circle_Indices:$dilations, Loco_Tensor:$fill);
}

def Circle_FillOp : Circle_Op<"fill", "Fill", "A tensor of one repeated value",
    Rule<"fill", ["dims", "value"]>> {
  let arguments = (ins Circle_Indices:$dims, Loco_Tensor:$value);
}

def Circle_RangeOp : Circle_Op<"range", "Range", "The numbers from `start` up to `limit`",
    Rule<"range", ["start", "limit", "delta"]>> {
  let arguments = (ins Loco_Reals:$start, Loco_Reals:$limit, Loco_Reals:$delta);
}

def Circle_OneHotOp : Circle_Op<"one_hot", "OneHot", "Marks each index along a new axis",
    Rule<"oneHot", ["indices", "depth", "on_value", "off_value", "axis"]>> {
  let arguments = (ins Loco_Integers:$indices, Circle_Indices:$depth, Loco_Tensor:$on_value,
                       Loco_Tensor:$off_value, Loco_I32Attr:$axis);
}

def Circle_MatrixDiagOp : Circle_Op<"matrix_diag", "MatrixDiag", "Diagonal matrices",
    Rule<"matrixDiag", ["diagonal"]>> {
  let arguments = (ins Loco_Tensor:$diagonal);
}

def Circle_MatrixSetDiagOp : Circle_Op<"matrix_set_diag", "MatrixSetDiag",
    "Replaces the diagonals of matrices", Rule<"matrixSetDiag", ["input", "diagonal"]>> {
  let arguments = (ins Loco_Tensor:$input, Loco_Tensor:$diagonal);
}

let arguments = (ins Loco_Tensor:$input, Loco_I32Attr:$block_size) in {
def Circle_DepthToSpaceOp : Circle_Op<"depth_to_space", "DepthToSpace",
    "Turns channels into square blocks of pixels", Rule<"depthToSpace", ["input", "block_size"]>>;
def Circle_SpaceToDepthOp : Circle_Op<"space_to_depth", "SpaceToDepth",
    "Turns square blocks of pixels into channels", Rule<"spaceToDepth", ["input", "block_size"]>>;
}

def Circle_SpaceToBatchNdOp : Circle_Op<"space_to_batch_nd", "SpaceToBatchND",
    "Pads, then deals the pixels of each block out to the batch",
    Rule<"spaceToBatch", ["input", "block_shape", "paddings"]>> {
  let arguments = (ins Loco_Tensor:$input, Circle_Indices:$block_shape, Circle_Indices:$paddings);
}

def Circle_BatchToSpaceNdOp : Circle_Op<"batch_to_space_nd", "BatchToSpaceND",
    "Interleaves the batch into blocks of pixels, then crops",
    Rule<"batchToSpace", ["input", "block_shape", "crops"]>> {
  let arguments = (ins Loco_Tensor:$input, Circle_Indices:$block_shape, Circle_Indices:$crops);
}

#endif // LOCO_CIRCLE_LAYOUTOPS_TD
