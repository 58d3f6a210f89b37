# Most code that reads tf ops also makes circle ops. This is the first folder to need both.
loco_precompiled_header(tf ${mlir_headers} loco/Dialect/Circle/IR/CircleOps.h
                        loco/Dialect/TF/IR/TFOps.h)

loco_passes(Conversion/TFToCircle TFToCircle)
loco_library(LocoTFToCircle PCH tf LINK LocoCircleDialect LocoCOpDialect LocoTFTransforms)
