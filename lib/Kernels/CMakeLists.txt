loco_library(LocoKernels LINK LocoShape)
