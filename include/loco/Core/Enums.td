// Options that several dialects, rules and kernels share.

#ifndef LOCO_CORE_ENUMS_TD
#define LOCO_CORE_ENUMS_TD

include "loco/Core/OpBase.td"

def Loco_Padding : Loco_Enum<"Padding", ["SAME", "VALID"]>;
def Loco_Activation
    : Loco_Enum<"Activation", ["NONE", "RELU", "RELU_N1_TO_1", "RELU6", "TANH", "SIGN_BIT"]>;
def Loco_MirrorMode : Loco_Enum<"MirrorMode", ["REFLECT", "SYMMETRIC"]>;

def Loco_PaddingAttr : Loco_EnumAttr<Loco_Padding>;
def Loco_ActivationAttr : Loco_EnumAttr<Loco_Activation>;
def Loco_MirrorModeAttr : Loco_EnumAttr<Loco_MirrorMode>;

#endif // LOCO_CORE_ENUMS_TD
