// Options that only TensorFlow ops have.

#ifndef LOCO_TF_TFENUMS_TD
#define LOCO_TF_TFENUMS_TD

include "loco/Core/OpBase.td"

let cppNamespace = "::loco::tf" in {
def TF_PadMode : Loco_Enum<"PadMode", ["SAME", "VALID", "EXPLICIT"]>;
def TF_DataFormat : Loco_Enum<"DataFormat", ["NHWC", "NCHW", "NDHWC", "NCDHW"]>;
}

#endif // LOCO_TF_TFENUMS_TD
