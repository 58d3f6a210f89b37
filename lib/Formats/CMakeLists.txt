loco_library(LocoFormats LINK LocoTransforms)
loco_add_subdirectories()
