// Options that only Circle operators have.

#ifndef LOCO_CIRCLE_CIRCLEENUMS_TD
#define LOCO_CIRCLE_CIRCLEENUMS_TD

include "loco/Core/OpBase.td"

class Circle_Enum<string name, list<string> words> : Loco_Enum<name, words> {
  let cppNamespace = "::loco::circle";
}

def Circle_WeightsFormat
    : Circle_Enum<"WeightsFormat", ["DEFAULT", "SHUFFLED4x16INT8", "SHUFFLED16x1FLOAT32"]>;
def Circle_LstmKernel : Circle_Enum<"LstmKernel", ["FULL", "BASIC"]>;
def Circle_Projection : Circle_Enum<"Projection", ["UNKNOWN", "SPARSE", "DENSE"]>;
def Circle_Combiner : Circle_Enum<"Combiner", ["SUM", "MEAN", "SQRTN"]>;
def Circle_RopeMode : Circle_Enum<"RopeMode", ["GPT_NEOX", "GPT_J"]>;
def Circle_WindowFunction : Circle_Enum<"WindowFunction",
    ["UNSUPPORTED", "ADD", "MUL", "MINIMUM", "MAXIMUM", "ALL", "ANY"]>;

#endif // LOCO_CIRCLE_CIRCLEENUMS_TD
