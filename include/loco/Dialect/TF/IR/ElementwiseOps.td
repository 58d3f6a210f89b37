// Ops that work element by element.

#ifndef LOCO_TF_ELEMENTWISEOPS_TD
#define LOCO_TF_ELEMENTWISEOPS_TD

include "loco/Dialect/TF/IR/TFBase.td"

class TF_UnaryOp<string mnemonic, string brief, Type type = Loco_Floats, string rule = "unary",
                 dag attrs = (ins)> : TF_Op<mnemonic, brief, Rule<rule, ["x"]>> {
  let arguments = !con((ins type:$x), attrs);
}

def TF_IdentityOp : TF_UnaryOp<"Identity", "The operand", Loco_Tensor, "identity">;
def TF_StopGradientOp : TF_UnaryOp<"StopGradient", "The operand", Loco_Tensor, "identity">;

def TF_AbsOp : TF_UnaryOp<"Abs", "Absolute value", Loco_Reals>;
def TF_AcosOp : TF_UnaryOp<"Acos", "Inverse cosine">;
def TF_AcoshOp : TF_UnaryOp<"Acosh", "Inverse hyperbolic cosine">;
def TF_AsinOp : TF_UnaryOp<"Asin", "Inverse sine">;
def TF_AsinhOp : TF_UnaryOp<"Asinh", "Inverse hyperbolic sine">;
def TF_AtanOp : TF_UnaryOp<"Atan", "Inverse tangent">;
def TF_AtanhOp : TF_UnaryOp<"Atanh", "Inverse hyperbolic tangent">;
def TF_CeilOp : TF_UnaryOp<"Ceil", "Rounds up">;
def TF_CosOp : TF_UnaryOp<"Cos", "Cosine">;
def TF_CoshOp : TF_UnaryOp<"Cosh", "Hyperbolic cosine">;
def TF_EluOp : TF_UnaryOp<"Elu", "`x` if positive, else `exp(x) - 1`">;
def TF_ErfOp : TF_UnaryOp<"Erf", "The error function">;
def TF_ErfcOp : TF_UnaryOp<"Erfc", "`1 - erf(x)`">;
def TF_ExpOp : TF_UnaryOp<"Exp", "Exponential", Loco_Numbers>;
def TF_Expm1Op : TF_UnaryOp<"Expm1", "`exp(x) - 1`">;
def TF_FloorOp : TF_UnaryOp<"Floor", "Rounds down">;
def TF_LeakyReluOp : TF_UnaryOp<"LeakyRelu", "`x` if positive, else `alpha * x`", Loco_Floats,
                                "unary", (ins Loco_Float<"0.2F">:$alpha)>;
def TF_LogOp : TF_UnaryOp<"Log", "Natural logarithm">;
def TF_Log1pOp : TF_UnaryOp<"Log1p", "`log(1 + x)`">;
def TF_LogicalNotOp : TF_UnaryOp<"LogicalNot", "Negation", Loco_Bools>;
def TF_NegOp : TF_UnaryOp<"Neg", "`-x`", Loco_Numbers>;
def TF_OnesLikeOp : TF_UnaryOp<"OnesLike", "Ones of the operand's type", Loco_Tensor>;
def TF_ReciprocalOp : TF_UnaryOp<"Reciprocal", "`1 / x`">;
def TF_ReluOp : TF_UnaryOp<"Relu", "`max(x, 0)`", Loco_Reals>;
def TF_Relu6Op : TF_UnaryOp<"Relu6", "Clamps to [0, 6]", Loco_Reals>;
def TF_RoundOp : TF_UnaryOp<"Round", "Rounds, halves to even", Loco_Reals>;
def TF_RsqrtOp : TF_UnaryOp<"Rsqrt", "`1 / sqrt(x)`">;
def TF_SeluOp : TF_UnaryOp<"Selu", "Scaled exponential linear unit">;
def TF_SigmoidOp : TF_UnaryOp<"Sigmoid", "`1 / (1 + exp(-x))`">;
def TF_SignOp : TF_UnaryOp<"Sign", "-1, 0 or 1", Loco_Reals>;
def TF_SinOp : TF_UnaryOp<"Sin", "Sine">;
def TF_SinhOp : TF_UnaryOp<"Sinh", "Hyperbolic sine">;
def TF_SoftplusOp : TF_UnaryOp<"Softplus", "`log(1 + exp(x))`">;
def TF_SoftsignOp : TF_UnaryOp<"Softsign", "`x / (1 + abs(x))`">;
def TF_SqrtOp : TF_UnaryOp<"Sqrt", "Square root">;
def TF_SquareOp : TF_UnaryOp<"Square", "`x * x`", Loco_Numbers>;
def TF_TanOp : TF_UnaryOp<"Tan", "Tangent">;
def TF_TanhOp : TF_UnaryOp<"Tanh", "Hyperbolic tangent">;
def TF_ZerosLikeOp : TF_UnaryOp<"ZerosLike", "Zeros of the operand's type", Loco_Tensor>;

def TF_IsFiniteOp : TF_UnaryOp<"IsFinite", "Neither infinite nor NaN", Loco_Floats, "predicate">;
def TF_IsInfOp : TF_UnaryOp<"IsInf", "Whether infinite", Loco_Floats, "predicate">;
def TF_IsNanOp : TF_UnaryOp<"IsNan", "Whether not a number", Loco_Floats, "predicate">;

def TF_AngleOp : TF_UnaryOp<"Angle", "The argument of complex numbers", Loco_Complexes, "realPart">;
def TF_ComplexAbsOp : TF_UnaryOp<"ComplexAbs", "Magnitude", Loco_Complexes, "realPart">;
def TF_ConjOp : TF_UnaryOp<"Conj", "Complex conjugate", Loco_Complexes>;
def TF_ImagOp : TF_UnaryOp<"Imag", "Imaginary part", Loco_Complexes, "realPart">;
def TF_RealOp : TF_UnaryOp<"Real", "Real part", Loco_Complexes, "realPart">;

def TF_BucketizeOp : TF_UnaryOp<"Bucketize", "The number of boundaries at or below each element",
    Loco_Reals, "bucketize", (ins DefaultValuedAttr<DenseF32ArrayAttr, "{}">:$boundaries)>;

def TF_CastOp : TF_Op<"Cast", "Converts to `DstT`", OwnRule> {
  let arguments = (ins Loco_Tensor:$x, Loco_ElementTypeAttr:$DstT, Loco_Flag<>:$Truncate);
}

def TF_BitcastOp
    : TF_Op<"Bitcast", "Reads the same bytes as `type`", OwnRule> {
  let arguments = (ins Loco_Numbers:$x, Loco_ElementTypeAttr:$type);
}

// The operands broadcast as in NumPy.
class TF_BinaryOp<string mnemonic, string brief, Type type = Loco_Numbers, string rule = "binary">
    : TF_Op<mnemonic, brief, Rule<rule, ["x", "y"]>> {
  let arguments = (ins type:$x, type:$y);
}

def TF_AddOp : TF_BinaryOp<"Add", "Sum", Loco_Numbers, "add">;
def TF_AddV2Op : TF_BinaryOp<"AddV2", "Sum", Loco_Numbers, "add">;
def TF_SubOp : TF_BinaryOp<"Sub", "Difference", Loco_Numbers, "subtract">;
def TF_MulOp : TF_BinaryOp<"Mul", "Product", Loco_Numbers, "multiply">;
def TF_RealDivOp : TF_BinaryOp<"RealDiv", "Quotient">;
def TF_DivOp : TF_BinaryOp<"Div", "Quotient; that of integers is truncated">;
def TF_DivNoNanOp : TF_BinaryOp<"DivNoNan", "`x / y`, or 0 where `y` is", Loco_Floats>;
def TF_MulNoNanOp : TF_BinaryOp<"MulNoNan", "`x * y`, or 0 where `y` is", Loco_Floats>;
def TF_XdivyOp : TF_BinaryOp<"Xdivy", "`x / y`, or 0 where `x` is", Loco_Floats>;
def TF_XlogyOp : TF_BinaryOp<"Xlogy", "`x * log(y)`, or 0 where `x` is", Loco_Floats>;
def TF_Xlog1pyOp : TF_BinaryOp<"Xlog1py", "`x * log(1 + y)`, or 0 where `x` is", Loco_Floats>;
def TF_FloorDivOp : TF_BinaryOp<"FloorDiv", "Quotient, rounded down", Loco_Reals, "floorDivide">;
def TF_FloorModOp : TF_BinaryOp<"FloorMod", "Remainder with the sign of `y`", Loco_Reals, "floorModulo">;
def TF_ModOp : TF_BinaryOp<"Mod", "Remainder with the sign of `x`", Loco_Reals>;
def TF_MaximumOp : TF_BinaryOp<"Maximum", "The larger", Loco_Reals, "maximum">;
def TF_MinimumOp : TF_BinaryOp<"Minimum", "The smaller", Loco_Reals, "minimum">;
def TF_PowOp : TF_BinaryOp<"Pow", "`x` to the power of `y`", Loco_Reals>;
def TF_SquaredDifferenceOp : TF_BinaryOp<"SquaredDifference", "`(x - y)^2`">;
def TF_Atan2Op : TF_BinaryOp<"Atan2", "The angle of the point (`y`, `x`)", Loco_Floats>;
def TF_BitwiseXorOp : TF_BinaryOp<"BitwiseXor", "Exclusive or of bits", Loco_Integers>;
def TF_RightShiftOp : TF_BinaryOp<"RightShift", "`x` shifted by `y` bits", Loco_Integers>;
def TF_LogicalAndOp : TF_BinaryOp<"LogicalAnd", "Both", Loco_Bools>;
def TF_LogicalOrOp : TF_BinaryOp<"LogicalOr", "Either", Loco_Bools>;

def TF_ReluGradOp : TF_BinaryOp<"ReluGrad", "`x` where `y` is positive, else 0", Loco_Floats>;
def TF_SigmoidGradOp : TF_BinaryOp<"SigmoidGrad", "`y * x * (1 - x)`", Loco_Floats>;
def TF_TanhGradOp : TF_BinaryOp<"TanhGrad", "`y * (1 - x * x)`", Loco_Floats>;

def TF_EqualOp : TF_BinaryOp<"Equal", "`x == y`", Loco_Tensor, "compare">;
def TF_NotEqualOp : TF_BinaryOp<"NotEqual", "`x != y`", Loco_Tensor, "compare">;
def TF_LessOp : TF_BinaryOp<"Less", "`x < y`", Loco_Reals, "compare">;
def TF_LessEqualOp : TF_BinaryOp<"LessEqual", "`x <= y`", Loco_Reals, "compare">;
def TF_GreaterOp : TF_BinaryOp<"Greater", "`x > y`", Loco_Reals, "compare">;
def TF_GreaterEqualOp : TF_BinaryOp<"GreaterEqual", "`x >= y`", Loco_Reals, "compare">;

def TF_ComplexOp : TF_Op<"Complex", "`x + y * i`", OwnRule> {
  let arguments = (ins Loco_Floats:$x, Loco_Floats:$y);
}

def TF_AddNOp : TF_Op<"AddN", "The sum of tensors of one shape", Rule<"allAlike", ["inputs"]>> {
  let arguments = (ins Variadic<Loco_Numbers>:$inputs);
}

def TF_ClipByValueOp : TF_Op<"ClipByValue", "Clamps between two bounds", OwnRule> {
  let arguments = (ins Loco_Reals:$t, Loco_Reals:$clip_value_min, Loco_Reals:$clip_value_max);
}

let arguments = (ins Loco_Bools:$condition, Loco_Tensor:$t, Loco_Tensor:$e) in {
def TF_SelectOp : TF_Op<"Select", "Chooses elements, or whole rows if the condition is a vector",
                        Rule<"selectRows", ["condition", "t", "e"]>>;
def TF_SelectV2Op : TF_Op<"SelectV2", "Chooses elements, with broadcasting",
                          Rule<"select", ["condition", "t", "e"]>>;
}

def TF_BiasAddOp : TF_Op<"BiasAdd", "Adds a vector along the last axis, or axis 1 if NCHW", OwnRule> {
  let arguments = !con((ins Loco_Numbers:$value, Loco_Numbers:$bias), formatted);
}

defvar grid = (ins Loco_Int64<8>:$num_bits, Loco_Flag<>:$narrow_range);

def TF_FakeQuantWithMinMaxArgsOp : TF_Op<"FakeQuantWithMinMaxArgs",
    "Rounds to the grid of `num_bits` between `min` and `max`", Rule<"unary", ["inputs"]>> {
  let arguments = !con((ins Loco_Floats:$inputs, Loco_Float<"-6.0F">:$min, Loco_Float<"6.0F">:$max), grid);
}

let arguments = !con((ins Loco_Floats:$inputs, Loco_Floats:$min, Loco_Floats:$max), grid) in {
def TF_FakeQuantWithMinMaxVarsOp : TF_Op<"FakeQuantWithMinMaxVars",
    "Rounds to a grid whose bounds are operands", Rule<"unary", ["inputs"]>>;
def TF_FakeQuantWithMinMaxVarsPerChannelOp : TF_Op<"FakeQuantWithMinMaxVarsPerChannel",
    "Rounds to one grid for each index of the last axis", Rule<"alongLastAxis", ["inputs"]>>;
}

def TF_QuantizeAndDequantizeV2Op : TF_Op<"QuantizeAndDequantizeV2",
    "Rounds to a grid with zero at its middle or its start", Rule<"unary", ["input"]>> {
  let arguments = !con((ins Loco_Floats:$input, Loco_Floats:$input_min, Loco_Floats:$input_max,
      Loco_Flag<"true">:$signed_input, Loco_Flag<>:$range_given,
      DefaultValuedStrAttr<StrAttr, "HALF_TO_EVEN">:$round_mode, Loco_Int64<-1>:$axis), grid);
}

def TF_DequantizeOp : TF_Op<"Dequantize", "Maps integers onto a range of floats", OwnRule> {
  let arguments = (ins Loco_Integers:$input, Loco_Floats:$min_range, Loco_Floats:$max_range,
      DefaultValuedStrAttr<StrAttr, "MIN_COMBINED">:$mode, Loco_Flag<>:$narrow_range,
      Loco_Int64<-1>:$axis, TF_TypeChoice:$dtype);
}

#endif // LOCO_TF_ELEMENTWISEOPS_TD
