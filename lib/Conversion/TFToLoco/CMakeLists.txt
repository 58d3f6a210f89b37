loco_passes(Conversion/TFToLoco TFToLoco)
loco_library(LocoTFToLoco LINK LocoCanonicalOps LocoTFDialect)
