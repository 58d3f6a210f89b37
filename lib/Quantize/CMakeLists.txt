loco_library(LocoQuantize PCH circle LINK LocoInterpreter LocoNpy LocoReport LocoTransforms)
