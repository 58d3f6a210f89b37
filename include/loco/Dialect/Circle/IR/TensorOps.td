// Tensors of a file that are neither inputs, plain constants nor results of operators.

#ifndef LOCO_CIRCLE_TENSOROPS_TD
#define LOCO_CIRCLE_TENSOROPS_TD

include "loco/Dialect/Circle/IR/CircleBase.td"

class Circle_TensorOp<string mnemonic, string brief, list<Trait> traits>
    : Loco_NodeOp<Circle_Dialect, mnemonic, brief, Rule<"declared">, traits> {
  let results = (outs Loco_Tensor:$output);
}

// Allocating keeps CSE from merging two that look alike.
let results = (outs Res<Loco_Tensor, "", [MemAlloc]>:$output) in {
def Circle_VariableOp : Circle_TensorOp<"variable",
    "The state of a recurrent layer, which starts as zeros and lasts between inferences", []> {
  let description = "`data` holds the bytes that some files store for it.";
  let arguments = (ins OptionalAttr<TypedAttrInterface>:$data);
}

def Circle_UndefinedOp
    : Circle_TensorOp<"undefined", "A tensor that has no data and that no operator writes", []>;
}

def Circle_EncodedConstOp : Circle_TensorOp<"encoded_const",
    "A constant whose bytes are not its elements in order", [Pure]> {
  let description = [{
    `data` holds the bytes of a sparse or compressed tensor. `sparsity` has the fields of the
    file's SparsityParameters: `traversal_order`, `block_map` and `dim_metadata`.
  }];
  let arguments = (ins TypedAttrInterface:$data, OptionalAttr<DictionaryAttr>:$sparsity);
}

#endif // LOCO_CIRCLE_TENSOROPS_TD
