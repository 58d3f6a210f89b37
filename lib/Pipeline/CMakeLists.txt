get_property(layers GLOBAL PROPERTY LOCO_LIBRARIES)
loco_library(LocoPipeline LINK ${layers} MLIRTransforms)
