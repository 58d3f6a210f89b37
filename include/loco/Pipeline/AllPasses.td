// Every pass, for the reference.

include "loco/Conversion/CircleToTFLite/Passes.td"
include "loco/Conversion/LocoToCircle/Passes.td"
include "loco/Conversion/TFToCircle/Passes.td"
include "loco/Conversion/TFToLoco/Passes.td"
include "loco/Dialect/Circle/Transforms/Passes.td"
include "loco/Transforms/Passes.td"
