loco_library(LocoTFTransforms PCH tf LINK LocoTFDialect LocoTransforms)
