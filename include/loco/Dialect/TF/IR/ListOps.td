// Lists of tensors. A list has the type of its items stacked along a new first axis.

#ifndef LOCO_TF_LISTOPS_TD
#define LOCO_TF_LISTOPS_TD

include "loco/Dialect/TF/IR/TFBase.td"

def TF_TensorListReserveOp : TF_Op<"TensorListReserve", "A list of items that are not yet set",
    Rule<"reserveList", ["element_shape", "num_elements", "element_dtype"]>> {
  let description = [{
    `identical_element_shapes` promises that all items have one shape, as a TensorArray can.
  }];
  let arguments = (ins TF_Indices:$element_shape, TF_Indices:$num_elements,
                       Loco_ElementTypeAttr:$element_dtype, Loco_Flag<>:$identical_element_shapes);
}

def TF_TensorListFromTensorOp : TF_Op<"TensorListFromTensor", "The list of a tensor's rows",
    Rule<"unary", ["tensor"]>> {
  let arguments = (ins Loco_Tensor:$tensor);
}

let arguments = (ins Loco_Tensor:$list) in {
def TF_TensorListStackOp : TF_Op<"TensorListStack", "The items, stacked", Rule<"unary", ["list"]>>;
def TF_TensorListConcatOp : TF_Op<"TensorListConcat", "The items, joined along their first axis",
    Rule<"concatList", ["list"]>>;
}

def TF_TensorListLengthOp : TF_Op<"TensorListLength", "The number of items",
    Rule<"listLength", ["list"]>> {
  let arguments = (ins Loco_Tensor:$list);
}

def TF_TensorListGatherOp : TF_Op<"TensorListGather", "One item, or several stacked", OwnRule> {
  let arguments = (ins Loco_Tensor:$list, TF_Indices:$indices);
}

def TF_TensorListSetItemOp : TF_Op<"TensorListSetItem", "The list with one item replaced",
    Rule<"writeList", ["list", "item", "resize_if_index_out_of_bounds"]>> {
  let arguments = (ins Loco_Tensor:$list, TF_Indices:$index, Loco_Tensor:$item,
                       Loco_Flag<>:$resize_if_index_out_of_bounds);
}

def TF_TensorListScatterIntoExistingListOp : TF_Op<"TensorListScatterIntoExistingList",
    "The list with some items replaced by the rows of a tensor",
    Rule<"writeList", ["list", "tensor", "resize_if_index_out_of_bounds"]>> {
  let arguments = (ins Loco_Tensor:$list, Loco_Tensor:$tensor, TF_Indices:$indices,
                       Loco_Flag<"true">:$resize_if_index_out_of_bounds);
}

#endif // LOCO_TF_LISTOPS_TD
