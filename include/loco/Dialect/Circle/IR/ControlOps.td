// Operators that run other graphs or programs. They have whatever effects those have.

#ifndef LOCO_CIRCLE_CONTROLOPS_TD
#define LOCO_CIRCLE_CONTROLOPS_TD

include "loco/Dialect/Circle/IR/CircleBase.td"

class Circle_CallingOp<string mnemonic, string options, string brief, Rule rule>
    : Circle_Op<mnemonic, options, brief, rule, [Loco_CallsGraphs]> {
  let results = (outs Variadic<Loco_Tensor>:$outputs);
}

def Circle_IfOp : Circle_CallingOp<"if", "If", "Runs one of two graphs on the inputs",
    Rule<"ifElse", ["condition", "then_graph_attr", "else_graph_attr", "inputs"]>> {
  let arguments = (ins Loco_Bools:$condition, Variadic<Loco_Tensor>:$inputs,
                       FlatSymbolRefAttr:$then_graph, FlatSymbolRefAttr:$else_graph);
}

def Circle_WhileOp : Circle_CallingOp<"while", "While",
    "Replaces the values with what `body_graph` makes of them, while `cond_graph` gives true",
    Rule<"loop", ["cond_graph_attr", "body_graph_attr", "inputs"]>> {
  let arguments = (ins Variadic<Loco_Tensor>:$inputs, FlatSymbolRefAttr:$cond_graph,
                       FlatSymbolRefAttr:$body_graph);
}

def Circle_CallOp
    : Circle_CallingOp<"call", "Call", "Runs a graph", Rule<"call", ["graph_attr", "inputs"]>> {
  let arguments = (ins Variadic<Loco_Tensor>:$inputs, FlatSymbolRefAttr:$graph);
}

def Circle_CallOnceOp : Circle_EffectOp<"call_once", "CallOnce",
    "Runs a graph on the first inference only", [Loco_CallsGraphs]> {
  let arguments = (ins FlatSymbolRefAttr:$init_graph);
}

def Circle_CompositeOp : Circle_CallingOp<"stablehlo_composite", "StableHLOComposite",
    "A named operation that a back end may know, and the graph that computes it",
    Rule<"call", ["decomposition_graph_attr", "inputs"]>> {
  let arguments = (ins Variadic<Loco_Tensor>:$inputs, FlatSymbolRefAttr:$decomposition_graph,
      OptionalAttr<StrAttr>:$name, OptionalAttr<DenseI8ArrayAttr>:$composite_attributes,
      Loco_Int32<0>:$version);
}

def Circle_StablehloOp : Loco_NodeOp<Circle_Dialect, "stablehlo", "Any other STABLEHLO operator",
    Rule<"declared">, [Loco_CallsGraphs]> {
  let description = [{
    `op` is the operator's name after `STABLEHLO_`, in lower case, and `options` holds the fields
    of its options table. The results are as declared.

    ```mlir
    %t = circle.stablehlo %x {op = "transpose", options = {permutation = array<i64: 1, 0>}}
        : (tensor<2x3xf32>) -> tensor<3x2xf32>
    ```
  }];
  let arguments = (ins Variadic<Loco_TensorOrNone>:$inputs, StrAttr:$op,
                       OptionalAttr<DictionaryAttr>:$options);
  let results = (outs Variadic<Loco_Tensor>:$outputs);
}

let results = (outs Variadic<Loco_Tensor>:$outputs) in {
def Circle_RunModelOp : Circle_Op<"run_model", "RunModel",
    "Runs the model in the file `location`, with results as declared (Circle only)",
    Rule<"declared">, []> {
  let arguments = (ins Variadic<Loco_Tensor>:$inputs, OptionalAttr<StrAttr>:$location,
                       OptionalAttr<StrAttr>:$signature);
}

def Circle_DelegateOp : Circle_Op<"delegate", "",
    "A part of the graph that a delegate has taken over, with results as declared",
    Rule<"declared">, []> {
  let arguments = (ins Variadic<Loco_TensorOrNone>:$inputs);
}
}

#endif // LOCO_CIRCLE_CONTROLOPS_TD
