// Operators that work element by element.

#ifndef LOCO_CIRCLE_ELEMENTWISEOPS_TD
#define LOCO_CIRCLE_ELEMENTWISEOPS_TD

include "loco/Dialect/Circle/IR/CircleBase.td"

class Circle_UnaryOp<string mnemonic, string options, string brief, Type type, dag attrs = (ins),
                     string rule = "unary">
    : Circle_Op<mnemonic, options, brief, Rule<rule, ["input"]>> {
  let arguments = !con((ins type:$input), attrs);
}

def Circle_AbsOp : Circle_UnaryOp<"abs", "Abs", "Absolute value", Loco_Reals>;
def Circle_CeilOp : Circle_UnaryOp<"ceil", "", "Rounds up", Circle_Activations>;
def Circle_CosOp : Circle_UnaryOp<"cos", "Cos", "Cosine", Circle_Activations>;
def Circle_EluOp : Circle_UnaryOp<"elu", "", "`x` if positive, else `exp(x) - 1`", Circle_Activations>;
def Circle_ExpOp : Circle_UnaryOp<"exp", "Exp", "Exponential", Circle_Activations>;
def Circle_FloorOp : Circle_UnaryOp<"floor", "", "Rounds down", Circle_Activations>;
def Circle_GeluOp : Circle_UnaryOp<"gelu", "Gelu", "Gaussian error linear unit, by erf or by tanh",
    Circle_Activations, (ins Loco_Flag<>:$approximate)>;
def Circle_HardSwishOp
    : Circle_UnaryOp<"hard_swish", "HardSwish", "`x * relu6(x + 3) / 6`", Circle_Activations>;
def Circle_LeakyReluOp : Circle_UnaryOp<"leaky_relu", "LeakyRelu",
    "`x` if positive, else `alpha * x`", Circle_Activations, (ins Loco_F32Attr:$alpha)>;
def Circle_LogOp : Circle_UnaryOp<"log", "", "Natural logarithm", Circle_Activations>;
def Circle_LogicalNotOp : Circle_UnaryOp<"logical_not", "LogicalNot", "Negation", Loco_Bools>;
def Circle_LogisticOp : Circle_UnaryOp<"logistic", "", "`1 / (1 + exp(-x))`", Circle_Activations>;
def Circle_NegOp : Circle_UnaryOp<"neg", "Neg", "`-x`", Loco_Numbers>;
def Circle_ReluOp : Circle_UnaryOp<"relu", "", "`max(x, 0)`", Loco_Reals>;
def Circle_Relu6Op : Circle_UnaryOp<"relu6", "", "Clamps to [0, 6]", Loco_Reals>;
def Circle_Relu0To1Op : Circle_UnaryOp<"relu_0_to_1", "", "Clamps to [0, 1]", Loco_Reals>;
def Circle_ReluN1To1Op : Circle_UnaryOp<"relu_n1_to_1", "", "Clamps to [-1, 1]", Loco_Reals>;
def Circle_RoundOp : Circle_UnaryOp<"round", "", "Rounds, halves to even", Loco_Reals>;
def Circle_RsqrtOp : Circle_UnaryOp<"rsqrt", "", "`1 / sqrt(x)`", Circle_Activations>;
def Circle_SignOp : Circle_UnaryOp<"sign", "Sign", "-1, 0 or 1", Loco_Reals>;
def Circle_SinOp : Circle_UnaryOp<"sin", "", "Sine", Circle_Activations>;
def Circle_SqrtOp : Circle_UnaryOp<"sqrt", "", "Square root", Circle_Activations>;
def Circle_SquareOp : Circle_UnaryOp<"square", "Square", "`x * x`", Loco_Numbers>;
def Circle_TanhOp : Circle_UnaryOp<"tanh", "", "Hyperbolic tangent", Circle_Activations>;
def Circle_ZerosLikeOp
    : Circle_UnaryOp<"zeros_like", "ZerosLike", "Zeros of the input's type", Loco_Tensor>;

def Circle_RealOp : Circle_UnaryOp<"real", "", "Real part", Loco_Complexes, (ins), "realPart">;
def Circle_ImagOp : Circle_UnaryOp<"imag", "", "Imaginary part", Loco_Complexes, (ins), "realPart">;
def Circle_ComplexAbsOp
    : Circle_UnaryOp<"complex_abs", "", "Magnitude", Loco_Complexes, (ins), "realPart">;

def Circle_CastOp : Circle_UnaryOp<"cast", "Cast", "Converts to the result's element type",
    Loco_Tensor, (ins OptionalAttr<Loco_ElementTypeAttr>:$in_data_type,
                      OptionalAttr<Loco_ElementTypeAttr>:$out_data_type), "castToDeclared"> {
  let description = "Runtimes go by the tensors' types, and ignore the two attributes.";
}
def Circle_BitcastOp : Circle_UnaryOp<"bitcast", "Bitcast",
    "Reads the same bytes as the result's element type", Loco_Numbers, (ins), "bitcastToDeclared">;
def Circle_QuantizeOp : Circle_UnaryOp<"quantize", "Quantize",
    "Quantizes, or requantizes, to the result's element type", Loco_Reals, (ins), "castToDeclared">;
def Circle_DequantizeOp : Circle_UnaryOp<"dequantize", "Dequantize",
    "Converts quantized or half-precision numbers to floats", Circle_Weights, (ins), "dequantize">;
def Circle_DensifyOp
    : Circle_UnaryOp<"densify", "Densify", "Expands a sparse constant", Loco_Reals>;
def Circle_FakeQuantOp : Circle_UnaryOp<"fake_quant", "FakeQuant",
    "Rounds floats to the grid of `num_bits` between `min` and `max`", Loco_Floats,
    (ins Loco_F32Attr:$min, Loco_F32Attr:$max, Loco_I32Attr:$num_bits, Loco_Flag<>:$narrow_range)>;
def Circle_BucketizeOp : Circle_UnaryOp<"bucketize", "Bucketize",
    "The number of boundaries at or below each element", Loco_Reals,
    (ins OptionalAttr<DenseF32ArrayAttr>:$boundaries), "bucketize">;

// The operands broadcast as in NumPy.
class Circle_BinaryOp<string mnemonic, string options, string brief, Type type,
                      string rule = "binary", dag attrs = (ins), list<string> ruleAttrs = []>
    : Circle_Op<mnemonic, options, brief, Rule<rule, ["lhs", "rhs"] # ruleAttrs>> {
  let arguments = !con((ins type:$lhs, type:$rhs), attrs);
}

class Circle_FusedOp<string mnemonic, string options, string brief, string rule, dag attrs>
    : Circle_BinaryOp<mnemonic, options, brief, Loco_Numbers, rule, attrs,
                      ["fused_activation_function"]>;

defvar additive = !con(fused, (ins Loco_Flag<"true">:$pot_scale_int16));

def Circle_AddOp : Circle_FusedOp<"add", "Add", "Sum", "add", additive>;
def Circle_SubOp : Circle_FusedOp<"sub", "Sub", "Difference", "subtract", additive>;
def Circle_MulOp : Circle_FusedOp<"mul", "Mul", "Product", "multiply", fused>;
def Circle_DivOp : Circle_BinaryOp<"div", "Div", "Quotient; that of integers is truncated",
    Loco_Numbers, "binary", fused>;
def Circle_FloorDivOp : Circle_BinaryOp<"floor_div", "FloorDiv", "Quotient, rounded down",
    Loco_Reals, "floorDivide">;
def Circle_FloorModOp : Circle_BinaryOp<"floor_mod", "FloorMod",
    "Remainder with the divisor's sign", Loco_Reals, "floorModulo">;
def Circle_MaximumOp
    : Circle_BinaryOp<"maximum", "MaximumMinimum", "The larger", Loco_Reals, "maximum">;
def Circle_MinimumOp
    : Circle_BinaryOp<"minimum", "MaximumMinimum", "The smaller", Loco_Reals, "minimum">;
def Circle_PowOp : Circle_BinaryOp<"pow", "Pow", "`lhs` to the power of `rhs`", Loco_Reals>;
def Circle_Atan2Op
    : Circle_BinaryOp<"atan2", "ATan2", "The angle of the point (`rhs`, `lhs`)", Loco_Floats>;
def Circle_BitwiseXorOp
    : Circle_BinaryOp<"bitwise_xor", "BitwiseXor", "Exclusive or of bits", Loco_Integers>;
def Circle_RightShiftOp
    : Circle_BinaryOp<"right_shift", "RightShift", "`lhs` shifted by `rhs` bits", Loco_Integers>;
def Circle_LogicalAndOp : Circle_BinaryOp<"logical_and", "LogicalAnd", "Both", Loco_Bools>;
def Circle_LogicalOrOp : Circle_BinaryOp<"logical_or", "LogicalOr", "Either", Loco_Bools>;

def Circle_SquaredDifferenceOperand : AnyTypeOf<[
    Loco_TensorOf<["F16", "BF16", "F32", "F64", "I32", "I64"] # complexTypes, "">,
    Type<And<[Loco_TensorOf<["I8"], "">.predicate, CPred<"::loco::isQuantized($_self)">]>>],
    "tensor of f16, bf16, f32, f64, i32, i64, complex or quantized i8", "::mlir::TensorType">;

def Circle_SquaredDifferenceOp : Circle_BinaryOp<"squared_difference", "SquaredDifference",
    "`(lhs - rhs)^2`", Circle_SquaredDifferenceOperand> {
  let description = "Both operands and the result have one element type.";
  let results = (outs Circle_SquaredDifferenceOperand:$output);
  let hasVerifier = 1;
}

def Circle_PreluOp : Circle_Op<"prelu", "", "`input` if positive, else `alpha * input`", OwnRule> {
  let arguments = (ins Circle_Activations:$input, Circle_Activations:$alpha);
}

class Circle_CompareOp<string mnemonic, string options, string brief, Type type = Loco_Reals>
    : Circle_BinaryOp<mnemonic, options, brief, type, "compare">;

def Circle_EqualOp : Circle_CompareOp<"equal", "Equal", "`lhs == rhs`", Loco_Tensor>;
def Circle_NotEqualOp : Circle_CompareOp<"not_equal", "NotEqual", "`lhs != rhs`", Loco_Tensor>;
def Circle_LessOp : Circle_CompareOp<"less", "Less", "`lhs < rhs`">;
def Circle_LessEqualOp : Circle_CompareOp<"less_equal", "LessEqual", "`lhs <= rhs`">;
def Circle_GreaterOp : Circle_CompareOp<"greater", "Greater", "`lhs > rhs`">;
def Circle_GreaterEqualOp : Circle_CompareOp<"greater_equal", "GreaterEqual", "`lhs >= rhs`">;

def Circle_AddNOp
    : Circle_Op<"add_n", "AddN", "The sum of tensors of one shape", Rule<"allAlike", ["inputs"]>> {
  let arguments = (ins Variadic<Loco_Numbers>:$inputs);
}

class Circle_ChoiceOp<string mnemonic, string options, string brief, string rule>
    : Circle_Op<mnemonic, options, brief, Rule<rule, ["condition", "on_true", "on_false"]>> {
  let arguments = (ins Loco_Bools:$condition, Loco_Tensor:$on_true, Loco_Tensor:$on_false);
}

def Circle_SelectOp : Circle_ChoiceOp<"select", "Select",
    "Chooses elements, or whole rows if the condition is a vector", "selectRows">;
def Circle_SelectV2Op
    : Circle_ChoiceOp<"select_v2", "SelectV2", "Chooses elements, with broadcasting", "select">;

#endif // LOCO_CIRCLE_ELEMENTWISEOPS_TD
