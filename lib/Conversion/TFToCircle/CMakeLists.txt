loco_passes(Conversion/TFToCircle TFToCircle)
loco_library(LocoTFToCircle PCH tf LINK LocoCircleDialect LocoCOpDialect LocoTFTransforms)
