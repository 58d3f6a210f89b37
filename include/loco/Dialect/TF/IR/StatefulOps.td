// Ops that have state: variables, tables and random numbers.

#ifndef LOCO_TF_STATEFULOPS_TD
#define LOCO_TF_STATEFULOPS_TD

include "loco/Dialect/TF/IR/TFBase.td"

def TF_VarHandleOp : TF_Op<"VarHandleOp", "The variable of this name, which all graphs share",
    Rule<"declared">> {
  let arguments = (ins StrAttr:$shared_name);
  let results = (outs TF_Handle:$output);
}

def TF_ReadVariableOp : TF_Op<"ReadVariableOp", "A variable's value", Rule<"declared">,
                              [MemoryEffects<[MemRead]>]> {
  let arguments = (ins TF_Handle:$resource);
}

def TF_AssignVariableOp
    : Loco_PlainOp<TF_Dialect, "AssignVariableOp", "Sets a variable", [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins TF_Handle:$resource, Loco_Tensor:$value);
}

def TF_HashTableV2Op : TF_Op<"HashTableV2", "The table of this number, which all graphs share",
    Rule<"declared">> {
  let arguments = (ins Loco_I32Attr:$table_id, Loco_ElementTypeAttr:$key_dtype,
                       Loco_ElementTypeAttr:$value_dtype);
  let results = (outs TF_Handle:$output);
}

def TF_LookupTableFindV2Op : TF_Op<"LookupTableFindV2", "The value of each key, or the default",
                                   OwnRule, [MemoryEffects<[MemRead]>]> {
  let arguments = (ins TF_Handle:$table_handle, Loco_Tensor:$keys, Loco_Tensor:$default_value);
}

def TF_LookupTableImportV2Op
    : Loco_PlainOp<TF_Dialect, "LookupTableImportV2", "Fills a table", [MemoryEffects<[MemWrite]>]> {
  let arguments = (ins TF_Handle:$table_handle, Loco_Tensor:$keys, Loco_Tensor:$values);
}

def TF_LookupTableSizeV2Op
    : TF_Op<"LookupTableSizeV2", "The number of entries", OwnRule, [MemoryEffects<[MemRead]>]> {
  let arguments = (ins TF_Handle:$table_handle);
}

defvar seeded = (ins Loco_Int64<0>:$seed, Loco_Int64<0>:$seed2);

let arguments = !con((ins TF_Indices:$shape, Loco_ElementTypeAttr:$dtype), seeded) in {
def TF_RandomUniformOp : TF_Op<"RandomUniform", "Random floats in [0, 1)",
    Rule<"resultFromDims", ["shape", "dtype"]>, [Loco_Stateful]>;
def TF_RandomStandardNormalOp : TF_Op<"RandomStandardNormal", "Normally distributed floats",
    Rule<"resultFromDims", ["shape", "dtype"]>, [Loco_Stateful]>;
}

def TF_RandomUniformIntOp : TF_Op<"RandomUniformInt", "Random integers from `minval` up to `maxval`",
                                  OwnRule, [Loco_Stateful]> {
  let arguments = !con((ins TF_Indices:$shape, TF_Indices:$minval, TF_Indices:$maxval), seeded);
}

def TF_MultinomialOp
    : TF_Op<"Multinomial", "Draws classes by their logits", OwnRule, [Loco_Stateful]> {
  let arguments = !con((ins Loco_Floats:$logits, TF_Indices:$num_samples,
                            TF_TypeChoice:$output_dtype), seeded);
}

#endif // LOCO_TF_STATEFULOPS_TD
