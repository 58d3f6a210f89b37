// Operators that pick or place elements by index.

#ifndef LOCO_CIRCLE_INDEXINGOPS_TD
#define LOCO_CIRCLE_INDEXINGOPS_TD

include "loco/Dialect/Circle/IR/CircleBase.td"

def Circle_SliceOp : Circle_Op<"slice", "Slice", "A box of the input; a size of -1 takes the rest",
    Rule<"slice", ["input", "begins", "sizes"]>> {
  let arguments = (ins Loco_Tensor:$input, Circle_Indices:$begins, Circle_Indices:$sizes);
}

def Circle_StridedSliceOp : Circle_Op<"strided_slice", "StridedSlice", "NumPy's basic indexing",
    Rule<"stridedSlice", ["input", "begins", "ends", "strides", "begin_mask", "end_mask",
                          "ellipsis_mask", "new_axis_mask", "shrink_axis_mask", "offset"]>> {
  let description = [{
    Bit `i` of a mask applies to entry `i` of the three vectors. With `offset`, `ends` counts from
    `begins`.
  }];
  let arguments = (ins Loco_Tensor:$input, Circle_Indices:$begins, Circle_Indices:$ends,
      Circle_Indices:$strides, Loco_Int32<0>:$begin_mask, Loco_Int32<0>:$end_mask,
      Loco_Int32<0>:$ellipsis_mask, Loco_Int32<0>:$new_axis_mask, Loco_Int32<0>:$shrink_axis_mask,
      Loco_Flag<>:$offset);
}

def Circle_DynamicUpdateSliceOp : Circle_Op<"dynamic_update_slice", "DynamicUpdateSlice",
    "Replaces a box of the input, moved to lie within it",
    Rule<"updateSlice", ["input", "update", "begins"]>> {
  let arguments = (ins Loco_Tensor:$input, Loco_Tensor:$update, Circle_Indices:$begins);
}

def Circle_ReverseSequenceOp : Circle_Op<"reverse_sequence", "ReverseSequence",
    "Reverses the first `lengths[b]` steps of each sequence",
    Rule<"reverseSequence", ["input", "lengths", "seq_dim", "batch_dim"]>> {
  let arguments = (ins Loco_Tensor:$input, Circle_Indices:$lengths, Loco_I32Attr:$seq_dim,
                       Loco_Int32<0>:$batch_dim);
}

def Circle_GatherOp : Circle_Op<"gather", "Gather", "Picks slices along an axis",
    Rule<"gather", ["input", "indices", "axis", "batch_dims"]>> {
  let arguments = (ins Loco_Tensor:$input, Circle_Indices:$indices, Loco_Int32<0>:$axis,
                       Loco_Int32<0>:$batch_dims);
}

def Circle_GatherNdOp : Circle_Op<"gather_nd", "GatherNd", "Picks slices by their coordinates",
    Rule<"gatherNd", ["input", "indices"]>> {
  let arguments = (ins Loco_Tensor:$input, Circle_Indices:$indices);
}

def Circle_ScatterNdOp : Circle_Op<"scatter_nd", "ScatterNd",
    "Adds slices into zeros at their coordinates",
    Rule<"scatterNd", ["indices", "updates", "shape"]>> {
  let arguments = (ins Circle_Indices:$indices, Loco_Tensor:$updates, Circle_Indices:$shape);
}

def Circle_SparseToDenseOp : Circle_Op<"sparse_to_dense", "SparseToDense",
    "Puts values at their coordinates, and `fallback` elsewhere",
    Rule<"sparseToDense", ["indices", "shape", "values", "fallback"]>> {
  let arguments = (ins Circle_Indices:$indices, Circle_Indices:$shape, Loco_Tensor:$values,
                       Loco_Tensor:$fallback, Loco_Flag<>:$validate_indices);
}

def Circle_WhereOp : Circle_Op<"where", "Where", "The coordinates of the elements that are not zero",
    Rule<"where", ["condition"]>> {
  let arguments = (ins Loco_Tensor:$condition);
}

def Circle_UniqueOp : Circle_Op<"unique", "Unique",
    "The distinct elements of a vector, and where each element is among them",
    Rule<"unique", ["input", "idx_out_type"]>> {
  let arguments = (ins Loco_Tensor:$input, Loco_ElementTypeAttr:$idx_out_type);
  let results = (outs Loco_Tensor:$output, Loco_Tensor:$indices);
}

def Circle_EmbeddingLookupOp : Circle_Op<"embedding_lookup", "",
    "Picks rows of a table, which may be quantized", Rule<"embeddingLookup", ["ids", "table"]>> {
  let arguments = (ins Circle_Indices:$ids, Circle_Weights:$table);
}

def Circle_EmbeddingLookupSparseOp : Circle_Op<"embedding_lookup_sparse", "EmbeddingLookupSparse",
    "Combines weighted rows of a table", Rule<"embeddingLookupSparse", ["dense_shape", "table"]>> {
  let arguments = (ins Circle_Indices:$ids, Circle_Indices:$indices, Circle_Indices:$dense_shape,
      Loco_Floats:$weights, Circle_Weights:$table, Loco_EnumAttr<Circle_Combiner>:$combiner);
}

def Circle_HashtableLookupOp : Circle_Op<"hashtable_lookup", "",
    "Picks rows by sorted keys, and says which were found",
    Rule<"hashtableLookup", ["wanted", "keys", "values"]>> {
  let arguments = (ins Circle_Indices:$wanted, Circle_Indices:$keys, Loco_Tensor:$values);
  let results = (outs Loco_Tensor:$output, Loco_Tensor:$hits);
}

def Circle_LshProjectionOp
    : Circle_Op<"lsh_projection", "LSHProjection", "Locality-sensitive hashing", OwnRule> {
  let arguments = (ins Loco_Floats:$seeds, Loco_Tensor:$input, Optional<Loco_TensorOrNone>:$weights,
                       Loco_EnumAttr<Circle_Projection>:$type);
}

def Circle_SkipGramOp : Circle_Op<"skip_gram", "SkipGram", "The skip-grams of a sentence", OwnRule> {
  let arguments = (ins Loco_Strings:$input, Loco_I32Attr:$ngram_size, Loco_I32Attr:$max_skip_size,
                       Loco_Flag<>:$include_all_ngrams);
}

def Circle_ConcatEmbeddingsOp : Circle_Op<"concat_embeddings", "ConcatEmbeddings",
    "Joins embeddings; no runtime defines it, so the result is as declared", Rule<"declared">> {
  let arguments = (ins Variadic<Loco_TensorOrNone>:$inputs, Loco_I32Attr:$num_channels,
                       OptionalAttr<DenseI32ArrayAttr>:$num_columns_per_channel,
                       OptionalAttr<DenseI32ArrayAttr>:$embedding_dim_per_channel);
}

#endif // LOCO_CIRCLE_INDEXINGOPS_TD
