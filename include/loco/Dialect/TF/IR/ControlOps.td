// Ops that run other graphs. They have whatever effects those have.

#ifndef LOCO_TF_CONTROLOPS_TD
#define LOCO_TF_CONTROLOPS_TD

include "loco/Dialect/TF/IR/TFBase.td"

class TF_CallingOp<string mnemonic, string brief, Rule rule>
    : TF_Op<mnemonic, brief, rule, [Loco_CallsGraphs]> {
  let results = (outs Variadic<Loco_Tensor>:$outputs);
}

def TF_IfOp : TF_CallingOp<"If", "Runs one of two graphs on the inputs", OwnRule> {
  let description = "A scalar `cond` holds unless it is zero, and any other unless it is empty.";
  let arguments = (ins Loco_Tensor:$cond, Variadic<Loco_Tensor>:$inputs,
                       FlatSymbolRefAttr:$then_branch, FlatSymbolRefAttr:$else_branch);
}

def TF_WhileOp : TF_CallingOp<"While",
    "Replaces the values with what `body` makes of them, while `cond` gives true",
    Rule<"loop", ["cond_attr", "body_attr", "inputs"]>> {
  let arguments = (ins Variadic<Loco_Tensor>:$inputs, FlatSymbolRefAttr:$cond,
                       FlatSymbolRefAttr:$body);
}

#endif // LOCO_TF_CONTROLOPS_TD
