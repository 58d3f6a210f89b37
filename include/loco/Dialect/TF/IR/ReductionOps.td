// Ops that reduce or rank.

#ifndef LOCO_TF_REDUCTIONOPS_TD
#define LOCO_TF_REDUCTIONOPS_TD

include "loco/Dialect/TF/IR/TFBase.td"

class TF_ReduceOp<string mnemonic, string brief, Type type = Loco_Reals, string rule = "reduce">
    : TF_Op<mnemonic, brief, Rule<rule, ["input", "reduction_indices", "keep_dims"]>> {
  let arguments = (ins type:$input, TF_Indices:$reduction_indices, Loco_Flag<>:$keep_dims);
}

def TF_MeanOp : TF_ReduceOp<"Mean", "The mean over axes">;
def TF_SumOp : TF_ReduceOp<"Sum", "The sum over axes">;
def TF_ProdOp : TF_ReduceOp<"Prod", "The product over axes", Loco_Reals, "reduceProduct">;
def TF_MaxOp : TF_ReduceOp<"Max", "The maximum over axes">;
def TF_MinOp : TF_ReduceOp<"Min", "The minimum over axes">;
def TF_AnyOp : TF_ReduceOp<"Any", "Whether any is true, over axes", Loco_Bools>;
def TF_AllOp : TF_ReduceOp<"All", "Whether all are true, over axes", Loco_Bools>;

let arguments = (ins Loco_Tensor:$input, Loco_Integers:$dimension, TF_TypeChoice:$output_type) in {
def TF_ArgMaxOp : TF_Op<"ArgMax", "The first index of the maximum", OwnRule>;
def TF_ArgMinOp : TF_Op<"ArgMin", "The first index of the minimum", OwnRule>;
}

def TF_L2LossOp : TF_Op<"L2Loss", "Half the sum of squares", OwnRule> {
  let arguments = (ins Loco_Floats:$t);
}

def TF_BiasAddGradOp : TF_Op<"BiasAddGrad", "The sum over all axes but the channels", OwnRule> {
  let arguments = !con((ins Loco_Reals:$out_backprop), formatted);
}

def TF_CumsumOp : TF_Op<"Cumsum", "Running sums along an axis", Rule<"alongAxes", ["x", "axis"]>> {
  let arguments = (ins Loco_Reals:$x, TF_Indices:$axis, Loco_Flag<>:$exclusive, Loco_Flag<>:$reverse);
}

def TF_TopKV2Op
    : TF_Op<"TopKV2", "The `k` largest along the last axis, and their indices", OwnRule> {
  let arguments = (ins Loco_Reals:$input, Loco_Integers:$k, TF_TypeChoice:$index_type);
  let results = (outs Loco_Tensor:$values, Loco_Tensor:$indices);
}

def TF_SegmentSumOp : TF_Op<"SegmentSum", "Sums rows by their sorted ids",
    Rule<"segmentReduce", ["data", "segment_ids"]>> {
  let arguments = (ins Loco_Reals:$data, TF_Indices:$segment_ids);
}

class TF_UnsortedSegmentOp<string kind, string brief>
    : TF_Op<"UnsortedSegment" # kind, brief # " of the slices with each id",
            Rule<"unsortedSegmentReduce", ["data", "segment_ids", "num_segments"]>> {
  let arguments = (ins Loco_Reals:$data, TF_Indices:$segment_ids, TF_Indices:$num_segments);
}

def TF_UnsortedSegmentSumOp : TF_UnsortedSegmentOp<"Sum", "The sum">;
def TF_UnsortedSegmentProdOp : TF_UnsortedSegmentOp<"Prod", "The product">;
def TF_UnsortedSegmentMaxOp : TF_UnsortedSegmentOp<"Max", "The maximum">;
def TF_UnsortedSegmentMinOp : TF_UnsortedSegmentOp<"Min", "The minimum">;

defvar suppressed = (ins Loco_Floats:$boxes, Loco_Floats:$scores, TF_Indices:$max_output_size,
                         Loco_Floats:$iou_threshold, Loco_Floats:$score_threshold);

def TF_NonMaxSuppressionV4Op
    : TF_Op<"NonMaxSuppressionV4", "Picks the best boxes that overlap little", OwnRule> {
  let arguments = !con(suppressed, (ins Loco_Flag<>:$pad_to_max_output_size));
  let results = (outs Loco_Tensor:$selected_indices, Loco_Tensor:$valid_outputs);
}

def TF_NonMaxSuppressionV5Op
    : TF_Op<"NonMaxSuppressionV5", "The same, but overlap may only lower a box's score", OwnRule> {
  let arguments = !con(suppressed,
                       (ins Loco_Floats:$soft_nms_sigma, Loco_Flag<>:$pad_to_max_output_size));
  let results = (outs Loco_Tensor:$selected_indices, Loco_Tensor:$selected_scores,
                      Loco_Tensor:$valid_outputs);
}

#endif // LOCO_TF_REDUCTIONOPS_TD
