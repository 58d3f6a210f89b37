// The circle dialect, and what its ops are declared with.

#ifndef LOCO_CIRCLE_CIRCLEBASE_TD
#define LOCO_CIRCLE_CIRCLEBASE_TD

include "loco/Core/Enums.td"
include "loco/Dialect/Circle/IR/CircleEnums.td"

def Circle_Dialect : Dialect {
  let name = "circle";
  let cppNamespace = "::loco::circle";
  let summary = "The builtin operators of Circle and TFLite";
  let description = [{
    One op for each builtin operator, named as the operator is but in lower case, with the
    operands in the file's order and an attribute for each field of its options table. Features
    are NHWC. Quantized tensors have a `!loco.quant` element type, and `loco.none` stands for an
    operand that the file gives as -1.
  }];
  let dependentDialects = ["::loco::LocoDialect"];
}

def BuiltinOpInterface : OpInterface<"BuiltinOpInterface"> {
  let cppNamespace = "::loco::circle";
  let description = [{An op that is one operator of a model file.}];
  let methods = [
    StaticInterfaceMethod<"The name of the options table in the schema; empty if there is none.",
                          "::llvm::StringRef", "getOptionsTable">
  ];
}

// The mnemonic is the operator's name in the schema, and `options` that of its options table, less
// the word "Options". The reader and the writer match attributes to the table's fields by name.
class Circle_Op<string mnemonic, string options, string brief, Rule rule,
                list<Trait> traits = [Pure]>
    : Loco_NodeOp<Circle_Dialect, mnemonic, brief, rule, traits # [BuiltinOpInterface]> {
  let members = "static ::llvm::StringRef getOptionsTable() { return \""
                # !if(!empty(options), "", options # "Options") # "\"; }\n";
  let results = (outs Loco_Tensor:$output);
}

// An operator that is run for its effect alone.
class Circle_EffectOp<string mnemonic, string options, string brief, list<Trait> traits>
    : Loco_PlainOp<Circle_Dialect, mnemonic, brief, traits # [BuiltinOpInterface]> {
  let extraClassDeclaration =
      "static ::llvm::StringRef getOptionsTable() { return \"" # options # "Options\"; }\n";
}

def Circle_Activations : Loco_TensorOf<floatTypes # ["I8", "U8", "I16"], "floats or narrow integers">;
def Circle_Weights : Loco_TensorOf<floatTypes # integerTypes # ["BlockCoded"], "weights">;
def Circle_Indices : Loco_TensorOf<["I16", "I32", "I64"], "i16, i32 or i64">;
def Circle_Handle : Loco_TensorOf<["Resource", "I32"], "resources">;

defvar fused = (ins
    DefaultValuedAttr<Loco_ActivationAttr, "::loco::Activation::None">:$fused_activation_function);
defvar asymmetricInputs = (ins Loco_Flag<>:$asymmetric_quantize_inputs);
// A file that leaves out an element type means f32.
defvar biasType = (ins OptionalAttr<Loco_ElementTypeAttr>:$quantized_bias_type);

#endif // LOCO_CIRCLE_CIRCLEBASE_TD
