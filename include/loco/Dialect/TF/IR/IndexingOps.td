// Ops that pick or place elements by index.

#ifndef LOCO_TF_INDEXINGOPS_TD
#define LOCO_TF_INDEXINGOPS_TD

include "loco/Dialect/TF/IR/TFBase.td"

def TF_SliceOp : TF_Op<"Slice", "A box of the input; a size of -1 takes the rest",
    Rule<"slice", ["input", "begin", "size"]>> {
  let arguments = (ins Loco_Tensor:$input, TF_Indices:$begin, TF_Indices:$size);
}

def TF_StridedSliceOp : TF_Op<"StridedSlice", "NumPy's basic indexing", OwnRule> {
  let arguments = (ins Loco_Tensor:$input, Loco_Integers:$begin, Loco_Integers:$end,
      Loco_Integers:$strides, Loco_Int64<0>:$begin_mask, Loco_Int64<0>:$end_mask,
      Loco_Int64<0>:$ellipsis_mask, Loco_Int64<0>:$new_axis_mask, Loco_Int64<0>:$shrink_axis_mask);
}

def TF_XlaDynamicUpdateSliceOp : TF_Op<"XlaDynamicUpdateSlice",
    "Replaces a box of the input, moved to lie within it",
    Rule<"updateSlice", ["input", "update", "indices"]>> {
  let arguments = (ins Loco_Tensor:$input, Loco_Tensor:$update, TF_Indices:$indices);
}

def TF_ReverseSequenceOp : TF_Op<"ReverseSequence", "Reverses the first steps of each sequence",
    Rule<"reverseSequence", ["input", "seq_lengths", "seq_dim", "batch_dim"]>> {
  let arguments = (ins Loco_Tensor:$input, TF_Indices:$seq_lengths, Loco_I64Attr:$seq_dim,
                       Loco_Int64<0>:$batch_dim);
}

def TF_GatherV2Op : TF_Op<"GatherV2", "Picks slices along an axis", OwnRule> {
  let arguments = (ins Loco_Tensor:$params, Loco_Integers:$indices, TF_Indices:$axis,
                       Loco_Int64<0>:$batch_dims);
}

def TF_GatherNdOp : TF_Op<"GatherNd", "Picks slices by their coordinates",
    Rule<"gatherNd", ["params", "indices"]>> {
  let arguments = (ins Loco_Tensor:$params, Loco_Integers:$indices);
}

def TF_ScatterNdOp : TF_Op<"ScatterNd", "Adds slices into zeros at their coordinates",
    Rule<"scatterNd", ["indices", "updates", "shape"]>> {
  let arguments = (ins TF_Indices:$indices, Loco_Tensor:$updates, TF_Indices:$shape);
}

let arguments = (ins Loco_Tensor:$tensor, TF_Indices:$indices, Loco_Tensor:$updates) in {
def TF_TensorScatterAddOp : TF_Op<"TensorScatterAdd", "Adds slices at their coordinates",
    Rule<"unary", ["tensor"]>>;
def TF_TensorScatterSubOp : TF_Op<"TensorScatterSub", "Subtracts slices at their coordinates",
    Rule<"unary", ["tensor"]>>;
def TF_TensorScatterUpdateOp : TF_Op<"TensorScatterUpdate", "Replaces slices at their coordinates",
    Rule<"unary", ["tensor"]>>;
}

def TF_SparseToDenseOp : TF_Op<"SparseToDense",
    "Puts values at their coordinates, and `default_value` elsewhere",
    Rule<"sparseToDense", ["sparse_indices", "output_shape", "sparse_values", "default_value"]>> {
  let arguments = (ins TF_Indices:$sparse_indices, TF_Indices:$output_shape,
                       Loco_Tensor:$sparse_values, Loco_Tensor:$default_value);
}

def TF_WhereOp : TF_Op<"Where", "The coordinates of the elements that are not zero",
    Rule<"where", ["input"]>> {
  let arguments = (ins Loco_Tensor:$input);
}

def TF_UniqueOp : TF_Op<"Unique",
    "The distinct elements of a vector, and where each element is among them", OwnRule> {
  let arguments = (ins Loco_Tensor:$x, TF_TypeChoice:$out_idx);
  let results = (outs Loco_Tensor:$y, Loco_Tensor:$idx);
}

#endif // LOCO_TF_INDEXINGOPS_TD
