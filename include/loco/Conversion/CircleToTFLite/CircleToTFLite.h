// Decomposing the operators that only Circle has.

#ifndef LOCO_CONVERSION_CIRCLETOTFLITE_CIRCLETOTFLITE_H
#define LOCO_CONVERSION_CIRCLETOTFLITE_CIRCLETOTFLITE_H

#include "loco/Core/Graph.h"

#include "mlir/Pass/Pass.h"

namespace loco {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "loco/Conversion/CircleToTFLite/Passes.h.inc"

/// What --circle-to-tflite does. Ops that have no decomposition stay, for the writer to refuse.
LogicalResult decomposeForTFLite(ModuleOp module);

} // namespace loco

#endif // LOCO_CONVERSION_CIRCLETOTFLITE_CIRCLETOTFLITE_H
