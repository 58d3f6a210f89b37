// Operators that reduce or rank.

#ifndef LOCO_CIRCLE_REDUCTIONOPS_TD
#define LOCO_CIRCLE_REDUCTIONOPS_TD

include "loco/Dialect/Circle/IR/CircleBase.td"

class Circle_ReduceOp<string mnemonic, string brief, Type type = Loco_Reals, string rule = "reduce">
    : Circle_Op<mnemonic, "Reducer", brief, Rule<rule, ["input", "axes", "keep_dims"]>> {
  let arguments = (ins type:$input, Circle_Indices:$axes, Loco_Flag<>:$keep_dims);
}

def Circle_MeanOp : Circle_ReduceOp<"mean", "The mean over axes">;
def Circle_SumOp : Circle_ReduceOp<"sum", "The sum over axes">;
def Circle_ReduceProdOp
    : Circle_ReduceOp<"reduce_prod", "The product over axes", Loco_Reals, "reduceProduct">;
def Circle_ReduceMaxOp : Circle_ReduceOp<"reduce_max", "The maximum over axes", Loco_Tensor>;
def Circle_ReduceMinOp : Circle_ReduceOp<"reduce_min", "The minimum over axes", Loco_Tensor>;
def Circle_ReduceAnyOp : Circle_ReduceOp<"reduce_any", "Whether any is true, over axes", Loco_Bools>;
def Circle_ReduceAllOp : Circle_ReduceOp<"reduce_all", "Whether all are true, over axes", Loco_Bools>;

class Circle_ArgOp<string mnemonic, string options, string brief>
    : Circle_Op<mnemonic, options, brief, Rule<"argExtreme", ["input", "axis", "output_type"]>> {
  let arguments = (ins Loco_Tensor:$input, Circle_Indices:$axis, Loco_ElementTypeAttr:$output_type);
}

def Circle_ArgMaxOp : Circle_ArgOp<"arg_max", "ArgMax", "The first index of the maximum">;
def Circle_ArgMinOp : Circle_ArgOp<"arg_min", "ArgMin", "The first index of the minimum">;

def Circle_CumsumOp : Circle_Op<"cumsum", "Cumsum", "Running sums along an axis",
    Rule<"alongAxes", ["input", "axis"]>> {
  let arguments = (ins Loco_Reals:$input, Circle_Indices:$axis, Loco_Flag<>:$exclusive,
                       Loco_Flag<>:$reverse);
}

def Circle_TopKV2Op : Circle_Op<"topk_v2", "TopKV2",
    "The `k` largest along the last axis, and their indices", Rule<"topK", ["input", "k"]>> {
  let arguments = (ins Loco_Reals:$input, Circle_Indices:$k);
  let results = (outs Loco_Tensor:$values, Loco_Tensor:$indices);
}

def Circle_SegmentSumOp : Circle_Op<"segment_sum", "SegmentSum", "Sums rows by their sorted ids",
    Rule<"segmentReduce", ["input", "ids"]>> {
  let arguments = (ins Loco_Reals:$input, Circle_Indices:$ids);
}

class Circle_UnsortedSegmentOp<string kind, string brief>
    : Circle_Op<"unsorted_segment_" # !tolower(kind), "UnsortedSegment" # kind,
                brief # " of the slices with each id",
                Rule<"unsortedSegmentReduce", ["input", "ids", "count"]>> {
  let arguments = (ins Loco_Reals:$input, Circle_Indices:$ids, Circle_Indices:$count);
}

def Circle_UnsortedSegmentSumOp : Circle_UnsortedSegmentOp<"Sum", "The sum">;
def Circle_UnsortedSegmentProdOp : Circle_UnsortedSegmentOp<"Prod", "The product">;
def Circle_UnsortedSegmentMaxOp : Circle_UnsortedSegmentOp<"Max", "The maximum">;
def Circle_UnsortedSegmentMinOp : Circle_UnsortedSegmentOp<"Min", "The minimum">;

def Circle_ReduceWindowOp : Circle_Op<"reduce_window", "ReduceWindow",
    "Reduces a window that slides over every axis",
    Rule<"reduceWindow", ["input", "window", "strides", "dilations"]>> {
  let arguments = (ins Loco_Tensor:$input, Loco_Tensor:$initial, Circle_Indices:$window,
      Circle_Indices:$strides, Circle_Indices:$dilations,
      Loco_EnumAttr<Circle_WindowFunction>:$reduce_function);
}

defvar suppressed = (ins Loco_Floats:$boxes, Loco_Floats:$scores, Circle_Indices:$most,
                         Loco_Floats:$iou_threshold, Loco_Floats:$score_threshold);

def Circle_NonMaxSuppressionV4Op : Circle_Op<"non_max_suppression_v4", "NonMaxSuppressionV4",
    "Picks the best boxes that overlap little, padded to `most`",
    Rule<"nonMaxSuppression", ["boxes", "scores", "most"]>> {
  let arguments = suppressed;
  let results = (outs Loco_Tensor:$indices, Loco_Tensor:$count);
}

def Circle_NonMaxSuppressionV5Op : Circle_Op<"non_max_suppression_v5", "NonMaxSuppressionV5",
    "The same, but overlap lowers a box's score if `sigma` is positive",
    Rule<"nonMaxSuppression", ["boxes", "scores", "most", "sigma"]>> {
  let arguments = !con(suppressed, (ins Loco_Floats:$sigma));
  let results = (outs Loco_Tensor:$indices, Loco_Tensor:$kept_scores, Loco_Tensor:$count);
}

#endif // LOCO_CIRCLE_REDUCTIONOPS_TD
