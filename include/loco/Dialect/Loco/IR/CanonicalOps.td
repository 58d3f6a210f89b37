// The canonical ops of the loco dialect, apart from pull, push and const.

#ifndef LOCO_LOCO_CANONICALOPS_TD
#define LOCO_LOCO_CANONICALOPS_TD

include "loco/Core/Dialect.td"
include "loco/Core/Enums.td"
include "loco/Dialect/Loco/IR/CanonicalEnums.td"

// Lowering swaps such a value for a plain tensor before it reaches the users, so C++ sees a Value.
class Loco_In<string domain, string word>
    : Type<CPred<"::llvm::isa<::loco::" # domain # "Type>($_self)">, word>;

def Loco_Feature : Loco_In<"Feature", "feature">;
def Loco_Filter : Loco_In<"Filter", "filter">;
def Loco_DepthwiseFilter : Loco_In<"DepthwiseFilter", "depthwise filter">;
def Loco_Bias : Loco_In<"Bias", "bias">;
def Loco_Matrix : Loco_In<"Matrix", "matrix">;
def Loco_AnyDomain : Type<CPred<"::loco::tensorOf($_self)">, "value of any domain">;

class Loco_Counted<int count> : ConfinedAttr<DenseI64ArrayAttr, [DenseArrayCount<count>]>;
class Loco_Pair<string fallback> : DefaultValuedAttr<Loco_Counted<2>, fallback>;

class Loco_CanonicalOp<string mnemonic, string brief, Type result, Rule rule = OwnRule,
                       list<Trait> traits = []>
    : Loco_NodeOp<Loco_Dialect, mnemonic, brief, rule, traits # [Pure]> {
  let cppNamespace = "::loco::canonical";
  let results = (outs result:$output);
  let hasCanonicalizer = 1;
}

//===----------------------------------------------------------------------===//
// Element by element, in any domain
//===----------------------------------------------------------------------===//

def Loco_KeepsDomain : PredOpTrait<"the operands and the result are of one domain",
                                   CPred<"::loco::canonical::isOfOneDomain(&$_op)">>;

class Loco_UnaryOp<string mnemonic, string brief>
    : Loco_CanonicalOp<mnemonic, brief, Loco_AnyDomain, OwnRule, [Loco_KeepsDomain]> {
  let arguments = (ins Loco_AnyDomain:$input);
}

def Loco_ForwardOp : Loco_UnaryOp<"forward", "A copy of the input">;
def Loco_ReluOp : Loco_UnaryOp<"relu", "`max(x, 0)`">;
def Loco_Relu6Op : Loco_UnaryOp<"relu6", "Clamps to [0, 6]">;
def Loco_TanhOp : Loco_UnaryOp<"tanh", "Hyperbolic tangent">;
def Loco_EltwiseSqrtOp : Loco_UnaryOp<"eltwise_sqrt", "Square root">;

class Loco_BinaryOp<string mnemonic, string brief>
    : Loco_CanonicalOp<mnemonic, brief, Loco_AnyDomain, OwnRule, [Loco_KeepsDomain]> {
  let description = "The operands have one domain, shape and element type: nothing broadcasts.";
  let arguments = (ins Loco_AnyDomain:$lhs, Loco_AnyDomain:$rhs);
}

def Loco_EltwiseAddOp : Loco_BinaryOp<"eltwise_add", "Sum">;
def Loco_EltwiseSubOp : Loco_BinaryOp<"eltwise_sub", "Difference">;
def Loco_EltwiseMulOp : Loco_BinaryOp<"eltwise_mul", "Product">;
def Loco_EltwiseDivOp : Loco_BinaryOp<"eltwise_div", "Quotient">;
def Loco_EltwiseMaxOp : Loco_BinaryOp<"eltwise_max", "The larger">;

//===----------------------------------------------------------------------===//
// Between tensors and the domains with named axes
//===----------------------------------------------------------------------===//

multiclass Loco_Codec<string stem, Type domain, string letters, string example> {
  let description = "`layout` has a letter for each axis of the tensor, in order: " # letters
                    # ". An example is `layout = \"" # example # "\"`." in {
    def EncodeOp : Loco_CanonicalOp<stem # "_encode",
        "Names the axes of a tensor, which makes it a " # domain.summary, domain> {
      let arguments = (ins Loco_Tensor:$input, StrAttr:$layout);
    }
    def DecodeOp : Loco_CanonicalOp<stem # "_decode",
        "Lays out a " # domain.summary # " as a tensor", Loco_Tensor> {
      let arguments = (ins domain:$input, StrAttr:$layout);
    }
  }
}

defm Loco_Feature : Loco_Codec<"feature", Loco_Feature,
    "N for count, H for height, W for width and C for depth", "NCHW">;
defm Loco_Filter : Loco_Codec<"filter", Loco_Filter,
    "O for count (output channels), H for height, W for width and I for depth", "HWIO">;
defm Loco_DepthwiseFilter : Loco_Codec<"depthwise_filter", Loco_DepthwiseFilter,
    "H for height, W for width, C for depth and M for multiplier", "HWCM">;
defm Loco_Matrix : Loco_Codec<"matrix", Loco_Matrix, "H for height (rows) and W for width", "WH">;

def Loco_BiasEncodeOp : Loco_CanonicalOp<"bias_encode", "Makes a vector a bias", Loco_Bias> {
  let arguments = (ins Loco_Tensor:$input);
}

def Loco_BiasDecodeOp : Loco_CanonicalOp<"bias_decode", "Makes a bias a vector", Loco_Tensor> {
  let arguments = (ins Loco_Bias:$input);
}

//===----------------------------------------------------------------------===//
// Windows
//===----------------------------------------------------------------------===//

defvar padded = (ins DefaultValuedAttr<Loco_Counted<4>, "{0, 0, 0, 0}">:$pad,
                     Loco_Pair<"{1, 1}">:$stride);
defvar sliding = !con(padded,
    (ins DefaultValuedAttr<Loco_PaddingAttr, "::loco::Padding::Valid">:$padding));
defvar slidingText = [{
    `pad` is top, bottom, left and right; pairs are vertical, then horizontal. Each spatial axis
    gives `(size + both pads - window) / stride + 1`, rounded down. `padding = "SAME"` stands for
    the pads that give `ceil(size / stride)`, also where the size is dynamic, and excludes `pad`.
}];

def Loco_Conv2DOp : Loco_CanonicalOp<"conv2d", "Convolution", Loco_Feature> {
  let description = slidingText # [{
    If the filter's depth is a fraction of the feature's, the convolution is grouped.

    ```mlir
    %y = loco.conv2d %x, %w {stride = array<i64: 2, 2>, padding = "SAME"}
        : (!loco.feature<?x8x8x3xf32>, !loco.filter<16x3x3x3xf32>) -> !loco.feature<?x4x4x16xf32>
    ```
  }];
  let arguments = !con((ins Loco_Feature:$ifm, Loco_Filter:$ker), sliding,
                       (ins Loco_Pair<"{1, 1}">:$dilation));
  let hasCanonicalizer = 0;
}

def Loco_DepthwiseConv2DOp
    : Loco_CanonicalOp<"depthwise_conv2d", "Convolves each channel by itself", Loco_Feature> {
  let description = slidingText # [{
    Channel `c` and multiplier `m` give the result's channel `c * multiplier + m`.
  }];
  let arguments = !con((ins Loco_Feature:$ifm, Loco_DepthwiseFilter:$ker), sliding,
                       (ins Loco_Pair<"{1, 1}">:$dilation));
  let hasCanonicalizer = 0;
}

def Loco_TransposedConv2DOp
    : Loco_CanonicalOp<"transposed_conv2d", "The transpose of a convolution", Loco_Feature> {
  let description = [{
    Each spatial axis gives `stride * (size - 1) + kernel - both pads + remainder`. The remainder,
    which is less than the stride, is the part at the far edge that the convolution did not reach.
    The filter's depth is the feature's, and its count is the result's depth.
  }];
  let arguments = !con((ins Loco_Feature:$ifm, Loco_Filter:$ker), padded,
                       (ins Loco_Pair<"{0, 0}">:$remainder));
  let hasCanonicalizer = 0;
}

defvar pooled = !con((ins Loco_Counted<2>:$window), sliding);

def Loco_MaxPool2DOp
    : Loco_CanonicalOp<"max_pool2d", "The maximum of each window's cells inside the feature",
                       Loco_Feature> {
  let description = slidingText;
  let arguments = !con((ins Loco_Feature:$ifm), pooled);
  let hasCanonicalizer = 0;
}

def Loco_AvgPool2DOp : Loco_CanonicalOp<"avg_pool2d", "The mean of each window", Loco_Feature> {
  let description = slidingText # [{
    The convention FULL divides by the window's area, and VALID by its cells inside the feature.
  }];
  let arguments = !con((ins Loco_Feature:$ifm, Loco_EnumAttr<Loco_Convention>:$convention), pooled);
  let hasCanonicalizer = 0;
}

//===----------------------------------------------------------------------===//
// Biases, tensors and matrices
//===----------------------------------------------------------------------===//

def Loco_TensorBiasAddOp : Loco_CanonicalOp<"tensor_bias_add", "Adds a bias along an axis",
    Loco_Tensor, Rule<"biasAdd", ["value", "bias", "axis"]>> {
  let description = "Here and in the other tensor ops, a negative axis counts from the end.";
  let arguments = (ins Loco_Tensor:$value, Loco_Bias:$bias, Loco_I64Attr:$axis);
}

def Loco_FeatureBiasAddOp
    : Loco_CanonicalOp<"feature_bias_add", "Adds a bias along the depth", Loco_Feature> {
  let arguments = (ins Loco_Feature:$value, Loco_Bias:$bias);
  let hasCanonicalizer = 0;
}

def Loco_FixedReshapeOp : Loco_CanonicalOp<"fixed_reshape", "The same elements in another shape",
    Loco_Tensor> {
  let description = "The dimensions are positive, but one may be -1 to take what the others leave.";
  let arguments = (ins Loco_Tensor:$input, DenseI64ArrayAttr:$shape);
}

def Loco_TensorConcatOp : Loco_CanonicalOp<"tensor_concat", "Joins tensors along an axis",
    Loco_Tensor, Rule<"concat", ["inputs", "axis"]>> {
  let description = "It takes any number, because a chain of pairs would copy each many times.";
  let arguments = (ins Variadic<Loco_Tensor>:$inputs, Loco_I64Attr:$axis);
}

def Loco_TensorConstantPadOp : Loco_CanonicalOp<"tensor_constant_pad",
    "Pads the front and the back of each axis with the one element of `constant`", Loco_Tensor> {
  let arguments = (ins Loco_Tensor:$input, Loco_Tensor:$constant, DenseI64ArrayAttr:$front,
                       DenseI64ArrayAttr:$back);
}

def Loco_TensorBroadcastOp : Loco_CanonicalOp<"tensor_broadcast",
    "Grows each of `axes` from 1 to its entry in `sizes`", Loco_Tensor> {
  let arguments = (ins Loco_Tensor:$input, DenseI64ArrayAttr:$axes, DenseI64ArrayAttr:$sizes);
  let hasCanonicalizer = 0;
}

def Loco_TensorReduceOp : Loco_CanonicalOp<"tensor_reduce", "Reduces over axes", Loco_Tensor,
    Rule<"reduceOver", ["input", "axes", "keep_dims"]>> {
  let description = "The axes get size 1, or go if `keep_dims` is false.";
  let arguments = (ins Loco_Tensor:$input, DenseI64ArrayAttr:$axes,
                       Loco_EnumAttr<Loco_ReduceFunction>:$func, Loco_Flag<"true">:$keep_dims);
}

def Loco_TensorSoftmaxOp : Loco_CanonicalOp<"tensor_softmax", "Softmax along an axis", Loco_Tensor> {
  let arguments = (ins Loco_Tensor:$input, Loco_I64Attr:$axis);
}

def Loco_TensorTransposeOp : Loco_CanonicalOp<"tensor_transpose",
    "Axis `i` of the result is axis `perm[i]` of the input", Loco_Tensor,
    Rule<"transposeBy", ["input", "perm"]>> {
  let arguments = (ins Loco_Tensor:$input, DenseI64ArrayAttr:$perm);
}

def Loco_MatMulOp : Loco_CanonicalOp<"mat_mul", "Matrix product", Loco_Matrix> {
  let arguments = (ins Loco_Matrix:$lhs, Loco_Matrix:$rhs);
  let hasCanonicalizer = 0;
}

#endif // LOCO_LOCO_CANONICALOPS_TD
