// From the tf dialect straight to the circle dialect.

#ifndef LOCO_CONVERSION_TFTOCIRCLE_TFTOCIRCLE_H
#define LOCO_CONVERSION_TFTOCIRCLE_TFTOCIRCLE_H

#include "loco/Transforms/GraphBuilder.h"

#include "mlir/Pass/Pass.h"

namespace loco {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "loco/Conversion/TFToCircle/Passes.h.inc"

/// Lowers the tf ops of `module` in one sweep. Those of `lowerings` are tried first.
LogicalResult lowerTensorFlow(ModuleOp module, Lowerings lowerings = {});

} // namespace loco

#endif // LOCO_CONVERSION_TFTOCIRCLE_TFTOCIRCLE_H
