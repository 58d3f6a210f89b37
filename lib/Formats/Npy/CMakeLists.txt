loco_library(LocoNpy LINK LocoCore)
