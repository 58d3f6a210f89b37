#ifndef LOCO_CORE_TYPES_TD
#define LOCO_CORE_TYPES_TD

include "loco/Core/Dialect.td"
include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/BuiltinAttributeInterfaces.td"

class Loco_Type<string name, string word, string brief> : TypeDef<Loco_Dialect, name> {
  let mnemonic = word;
  let summary = brief;
}

def Loco_UnknownType : Loco_Type<"Unknown", "unknown", "An element type that is not yet known">;
def Loco_StringType : Loco_Type<"String", "string", "A string of bytes">;
def Loco_ResourceType : Loco_Type<"Resource", "resource", "A handle to a variable or a table">;
def Loco_VariantType : Loco_Type<"Variant", "variant", "A value of any kind, such as a list">;

def Loco_BlockType : Loco_Type<"BlockCoded", "block", "Numbers coded in blocks, as in GGML"> {
  let parameters = (ins "::mlir::StringAttr":$format);
  let assemblyFormat = "`<` $format `>`";
}

def Loco_QuantType : Loco_Type<"Quant", "quant", "An element type with quantization parameters"> {
  let description = [{
    A stored number `q` stands for `scale * (q - zero_point)`, with one pair for the tensor or one
    for each index of `axis`. The type holds whatever a file says, also where MLIR's `quant` types
    would refuse it: a scale of zero, 64-bit storage, or a recorded range beside or without a
    scale. `details` holds blockwise and custom schemes, with the tensors that they refer to.

    ```mlir
    !loco.quant<i8, scale [0.5, 0.25], zero_point [0, 0], axis 3>
    !loco.quant<f32, min [-1.0], max [1.0]>
    ```
  }];
  let parameters = (ins "::mlir::Type":$storage,
                        "::mlir::DenseF32ArrayAttr":$scaleArray,
                        "::mlir::DenseI64ArrayAttr":$zeroPointArray,
                        "int32_t":$axis,
                        "::mlir::DenseF32ArrayAttr":$minArray,
                        "::mlir::DenseF32ArrayAttr":$maxArray,
                        "::mlir::DictionaryAttr":$details);
  let builders = [
    TypeBuilderWithInferredContext<(ins "::mlir::Type":$storage,
        "::llvm::ArrayRef<float>":$scales, "::llvm::ArrayRef<int64_t>":$zeroPoints,
        CArg<"int32_t", "0">:$axis, CArg<"::llvm::ArrayRef<float>", "{}">:$min,
        CArg<"::llvm::ArrayRef<float>", "{}">:$max, CArg<"::mlir::DictionaryAttr", "{}">:$details)>
  ];
  let hasCustomAssemblyFormat = 1;
  let extraClassDeclaration = [{
    ::llvm::ArrayRef<float> getScales() const { return getScaleArray(); }
    ::llvm::ArrayRef<int64_t> getZeroPoints() const { return getZeroPointArray(); }
    ::llvm::ArrayRef<float> getMin() const { return getMinArray(); }
    ::llvm::ArrayRef<float> getMax() const { return getMaxArray(); }
    bool isPerAxis() const { return getScales().size() > 1; }
  }];
}

class Loco_DomainType<string name, string word, string axes>
    : Loco_Type<name, word, "A value with the named axes " # axes> {
  let parameters = (ins "::mlir::RankedTensorType":$tensor);
  let hasCustomAssemblyFormat = 1;
}

def Loco_FeatureType : Loco_DomainType<"Feature", "feature", "count, height, width and depth">;
def Loco_FilterType : Loco_DomainType<"Filter", "filter", "count, height, width and depth">;
def Loco_DepthwiseFilterType
    : Loco_DomainType<"DepthwiseFilter", "depthwise_filter", "height, width, depth and multiplier">;
def Loco_BiasType : Loco_DomainType<"Bias", "bias", "length">;
def Loco_MatrixType : Loco_DomainType<"Matrix", "matrix", "height and width">;

def Loco_ViewAttr : AttrDef<Loco_Dialect, "View", [TypedAttrInterface]> {
  let mnemonic = "view";
  let summary = "A large constant that is computed only when it is read";
  let description = [{
    Walks `source` from element `offset` with `dims` and `strides`, multiplies each element by one
    factor for each axis whose entry in `scales` is not empty, and gives the result `type`.
  }];
  let parameters = (ins AttributeSelfTypeParameter<"", "::mlir::RankedTensorType">:$type,
                        "::mlir::DenseResourceElementsAttr":$source,
                        "int64_t":$offset,
                        "::mlir::DenseI64ArrayAttr":$dims,
                        "::mlir::DenseI64ArrayAttr":$strides,
                        "::mlir::ArrayAttr":$scales);
  let assemblyFormat = "`<` $source `,` struct($offset, $dims, $strides, $scales) `>`";
}

#endif // LOCO_CORE_TYPES_TD
