// Ops that reshape, reorder, join, pad or create tensors.

#ifndef LOCO_TF_LAYOUTOPS_TD
#define LOCO_TF_LAYOUTOPS_TD

include "loco/Dialect/TF/IR/TFBase.td"

def TF_ConstOp : TF_Op<"Const", "A constant tensor", OwnRule> {
  let description = "For graphs written by hand: the importer makes a `loco.const`.";
  let arguments = (ins TypedAttrInterface:$value);
  let hasVerifier = 1;
}

def TF_PlaceholderOp : TF_Op<"Placeholder", "The next input of the graph", Rule<"declared">, []> {
  let description = "For graphs written by hand: the importer makes a `loco.pull`.";
}

let arguments = (ins Loco_Tensor:$input, TF_TypeChoice:$out_type) in {
def TF_ShapeOp : TF_Op<"Shape", "The input's dimensions", OwnRule>;
def TF_SizeOp : TF_Op<"Size", "The number of elements", OwnRule>;
}

def TF_RankOp : TF_Op<"Rank", "The number of axes", Rule<"rankOf", ["input"]>> {
  let arguments = (ins Loco_Tensor:$input);
}

def TF_ReshapeOp : TF_Op<"Reshape", "The same elements in another shape",
    Rule<"reshape", ["tensor", "shape"]>> {
  let arguments = (ins Loco_Tensor:$tensor, TF_Indices:$shape);
}

def TF_SqueezeOp : TF_Op<"Squeeze", "Drops the listed axes of size 1, or all such axes", OwnRule,
                         [Pure, Loco_Squeezes]> {
  let description = [{
    `squeeze_dims` is written as `array<i64: 0, 2>` or as `[0, 2]`.

    ```mlir
    %y = tf.Squeeze %x {squeeze_dims = [0]} : (tensor<1x3x1xf32>) -> tensor<3x1xf32>
    ```
  }];
  let arguments = (ins Loco_Tensor:$input,
                       OptionalAttr<AnyAttrOf<[DenseI64ArrayAttr, I64ArrayAttr]>>:$squeeze_dims);
}

def TF_ExpandDimsOp : TF_Op<"ExpandDims", "Inserts an axis of size 1",
    Rule<"expandDims", ["input", "dim"]>> {
  let arguments = (ins Loco_Tensor:$input, TF_Indices:$dim);
}

def TF_TransposeOp : TF_Op<"Transpose", "Axis `i` of the result is axis `perm[i]` of `x`",
    Rule<"transpose", ["x", "perm"]>> {
  let arguments = (ins Loco_Tensor:$x, TF_Indices:$perm);
}

def TF_InvertPermutationOp : TF_Op<"InvertPermutation", "The permutation that undoes `x`",
    Rule<"alongLastAxis", ["x"]>> {
  let arguments = (ins TF_Indices:$x);
}

def TF_ReverseV2Op
    : TF_Op<"ReverseV2", "Reverses the listed axes", Rule<"alongAxes", ["tensor", "axis"]>> {
  let arguments = (ins Loco_Tensor:$tensor, TF_Indices:$axis);
}

def TF_RollOp : TF_Op<"Roll", "Rotates elements along axes", Rule<"unary", ["input"]>> {
  let arguments = (ins Loco_Tensor:$input, TF_Indices:$shift, TF_Indices:$axis);
}

def TF_ConcatV2Op : TF_Op<"ConcatV2", "Joins tensors along an axis", OwnRule> {
  let arguments = (ins Variadic<Loco_Tensor>:$values, TF_Indices:$axis);
}

def TF_PackOp : TF_Op<"Pack", "Stacks tensors along a new axis", Rule<"pack", ["values", "axis"]>> {
  let arguments = (ins Variadic<Loco_Tensor>:$values, Loco_Int64<0>:$axis);
}

let results = (outs Variadic<Loco_Tensor>:$outputs) in {
def TF_UnpackOp : TF_Op<"Unpack", "One result for each index of an axis",
    Rule<"unpack", ["value", "num", "axis"]>> {
  let arguments = (ins Loco_Tensor:$value, Loco_I64Attr:$num, Loco_Int64<0>:$axis);
}

def TF_SplitOp : TF_Op<"Split", "Cuts an axis into equal parts",
    Rule<"split", ["split_dim", "value", "num_split"]>> {
  let arguments = (ins TF_Indices:$split_dim, Loco_Tensor:$value, Loco_I64Attr:$num_split);
}

def TF_SplitVOp : TF_Op<"SplitV", "Cuts an axis into parts of given sizes, of which one may be -1",
    Rule<"splitBySizes", ["value", "size_splits", "split_dim", "num_split"]>> {
  let arguments = (ins Loco_Tensor:$value, TF_Indices:$size_splits, TF_Indices:$split_dim,
                       Loco_I64Attr:$num_split);
}
}

def TF_PadOp
    : TF_Op<"Pad", "Pads with zeros; `paddings` is [rank, 2]", Rule<"pad", ["input", "paddings"]>> {
  let arguments = (ins Loco_Tensor:$input, TF_Indices:$paddings);
}

def TF_PadV2Op
    : TF_Op<"PadV2", "Pads with a value", Rule<"pad", ["input", "paddings", "constant_values"]>> {
  let arguments = (ins Loco_Tensor:$input, TF_Indices:$paddings, Loco_Tensor:$constant_values);
}

def TF_MirrorPadOp : TF_Op<"MirrorPad", "Pads with a mirror image",
    Rule<"mirrorPad", ["input", "paddings", "mode"]>> {
  let arguments = (ins Loco_Tensor:$input, TF_Indices:$paddings, Loco_MirrorModeAttr:$mode);
}

def TF_TileOp
    : TF_Op<"Tile", "Repeats the input along each axis", Rule<"tile", ["input", "multiples"]>> {
  let arguments = (ins Loco_Tensor:$input, TF_Indices:$multiples);
}

def TF_BroadcastToOp
    : TF_Op<"BroadcastTo", "Broadcasts to a shape", Rule<"broadcastTo", ["input", "shape"]>> {
  let arguments = (ins Loco_Tensor:$input, TF_Indices:$shape);
}

def TF_BroadcastArgsOp : TF_Op<"BroadcastArgs", "The shape that two shapes broadcast to",
    Rule<"broadcastArgs", ["s0", "s1"]>> {
  let arguments = (ins TF_Indices:$s0, TF_Indices:$s1);
}

def TF_FillOp : TF_Op<"Fill", "A tensor of one repeated value", Rule<"fill", ["dims", "value"]>> {
  let arguments = (ins TF_Indices:$dims, Loco_Tensor:$value);
}

def TF_RangeOp : TF_Op<"Range", "The numbers from `start` up to `limit`",
    Rule<"range", ["start", "limit", "delta"]>> {
  let arguments = (ins Loco_Reals:$start, Loco_Reals:$limit, Loco_Reals:$delta);
}

def TF_LinSpaceOp : TF_Op<"LinSpace", "`num` evenly spaced numbers from `start` to `stop`", OwnRule> {
  let arguments = (ins Loco_Floats:$start, Loco_Floats:$stop, TF_Indices:$num);
}

def TF_OneHotOp : TF_Op<"OneHot", "Marks each index along a new axis",
    Rule<"oneHot", ["indices", "depth", "on_value", "off_value", "axis"]>> {
  let arguments = (ins Loco_Integers:$indices, TF_Indices:$depth, Loco_Tensor:$on_value,
                       Loco_Tensor:$off_value, Loco_Int64<-1>:$axis);
}

def TF_MatrixDiagOp : TF_Op<"MatrixDiag", "Diagonal matrices", Rule<"matrixDiag", ["diagonal"]>> {
  let arguments = (ins Loco_Tensor:$diagonal);
}

def TF_MatrixSetDiagOp : TF_Op<"MatrixSetDiag", "Replaces the diagonals of matrices",
    Rule<"matrixSetDiag", ["input", "diagonal"]>> {
  let arguments = (ins Loco_Tensor:$input, Loco_Tensor:$diagonal);
}

def TF_MatrixBandPartOp : TF_Op<"MatrixBandPart", "Zeroes all but a band around each diagonal",
    Rule<"unary", ["input"]>> {
  let arguments = (ins Loco_Tensor:$input, TF_Indices:$num_lower, TF_Indices:$num_upper);
}

let arguments = !con((ins Loco_Tensor:$input, Loco_I64Attr:$block_size), formatted) in {
def TF_DepthToSpaceOp : TF_Op<"DepthToSpace", "Turns channels into square blocks of pixels", OwnRule>;
def TF_SpaceToDepthOp : TF_Op<"SpaceToDepth", "Turns square blocks of pixels into channels", OwnRule>;
}

def TF_SpaceToBatchNDOp : TF_Op<"SpaceToBatchND",
    "Pads, then deals the pixels of each block out to the batch",
    Rule<"spaceToBatch", ["input", "block_shape", "paddings"]>> {
  let arguments = (ins Loco_Tensor:$input, TF_Indices:$block_shape, TF_Indices:$paddings);
}

def TF_BatchToSpaceNDOp : TF_Op<"BatchToSpaceND",
    "Interleaves the batch into blocks of pixels, then crops",
    Rule<"batchToSpace", ["input", "block_shape", "crops"]>> {
  let arguments = (ins Loco_Tensor:$input, TF_Indices:$block_shape, TF_Indices:$crops);
}

#endif // LOCO_TF_LAYOUTOPS_TD
