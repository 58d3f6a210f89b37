loco_library(LocoSupport LINK MLIRIR)
