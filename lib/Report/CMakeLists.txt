loco_library(LocoReport PCH circle LINK LocoCircleDialect LocoCOpDialect)
