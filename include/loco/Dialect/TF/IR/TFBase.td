// The tf dialect, and what its ops are declared with.

#ifndef LOCO_TF_TFBASE_TD
#define LOCO_TF_TFBASE_TD

include "loco/Core/Enums.td"
include "loco/Dialect/TF/IR/TFEnums.td"

def TF_Dialect : Dialect {
  let name = "tf";
  let cppNamespace = "::loco::tf";
  let summary = "The ops of TensorFlow graphs";
  let description = [{
    One op for one node, under TensorFlow's own names for ops, operands and attributes. Attributes
    that types already state, such as `T` and `N`, are left out. The importer reads every op from
    its declaration here.
  }];
  let dependentDialects = ["::loco::LocoDialect"];
}

class TF_Op<string mnemonic, string brief, Rule rule, list<Trait> traits = [Pure]>
    : Loco_NodeOp<TF_Dialect, mnemonic, brief, rule, traits> {
  let results = (outs Loco_Tensor:$output);
}

def TF_Indices : Loco_TensorOf<["I32", "I64"], "i32 or i64">;
def TF_Handle : Loco_TensorOf<["Resource"], "resources">;

// A list of integers that may be left out.
def TF_IntList : DefaultValuedAttr<DenseI64ArrayAttr, "{}">;
// An element type that may be left out.
def TF_TypeChoice : OptionalAttr<Loco_ElementTypeAttr>;
def TF_PadModeAttr : Loco_EnumAttr<TF_PadMode>;

defvar formatted = (ins DefaultValuedAttr<Loco_EnumAttr<TF_DataFormat>,
                                          "::loco::tf::DataFormat::Nhwc">:$data_format);

#endif // LOCO_TF_TFBASE_TD
