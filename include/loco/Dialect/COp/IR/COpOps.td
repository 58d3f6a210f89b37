#ifndef LOCO_COP_COPOPS_TD
#define LOCO_COP_COPOPS_TD

include "loco/Core/OpBase.td"

def COp_Dialect : Dialect {
  let name = "cop";
  let cppNamespace = "::loco::cop";
  let summary = "Custom operators";
  let description = "Operators that loco does not know, and carries through every stage.";
  let dependentDialects = ["::loco::LocoDialect"];
}

def COp_CallOp
    : Loco_NodeOp<COp_Dialect, "call", "Calls a custom operator", OwnRule, [Loco_Stateful]> {
  let description = [{
    Becomes a CUSTOM operator with the code `op`. Its results are as declared, and their element
    types must be known. `attrs` is written as a FlexBuffers map; `bytes`, which a call read from a
    model file has instead, is written as it is.

    ```mlir
    %y = cop.call %x {op = "MyScale", attrs = {factor = 2.0 : f32}}
        : (tensor<1x8xf32>) -> tensor<1x8xf32>
    ```
  }];
  let arguments = (ins Variadic<Loco_TensorOrNone>:$inputs, StrAttr:$op,
                       OptionalAttr<DictionaryAttr>:$attrs, OptionalAttr<TypedAttrInterface>:$bytes);
  let results = (outs Variadic<Loco_Tensor>:$outputs);
  let hasVerifier = 1;
}

#endif // LOCO_COP_COPOPS_TD
