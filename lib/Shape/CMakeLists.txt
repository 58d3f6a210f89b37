loco_library(LocoShape LINK LocoCore)
