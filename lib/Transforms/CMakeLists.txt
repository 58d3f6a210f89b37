loco_passes(Transforms LocoTransforms)
loco_library(LocoTransforms LINK LocoShape MLIRFuncDialect MLIRPass)
