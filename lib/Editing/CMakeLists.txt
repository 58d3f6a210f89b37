loco_library(LocoEditing PCH circle LINK LocoCircleDialect LocoFormats)
