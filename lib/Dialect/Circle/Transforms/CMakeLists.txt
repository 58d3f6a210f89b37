loco_passes(Dialect/Circle/Transforms CircleTransforms)
loco_library(LocoCircleTransforms PCH circle
  LINK LocoCircleDialect LocoCOpDialect LocoTransforms)
