// Options that only canonical ops have.

#ifndef LOCO_LOCO_CANONICALENUMS_TD
#define LOCO_LOCO_CANONICALENUMS_TD

include "loco/Core/OpBase.td"

let cppNamespace = "::loco::canonical" in {
def Loco_Convention : Loco_Enum<"Convention", ["FULL", "VALID"]>;
def Loco_ReduceFunction : Loco_Enum<"ReduceFunction", ["MEAN"]>;
}

#endif // LOCO_LOCO_CANONICALENUMS_TD
