// From the tf dialect to the canonical ops.

#ifndef LOCO_CONVERSION_TFTOLOCO_TFTOLOCO_H
#define LOCO_CONVERSION_TFTOLOCO_TFTOLOCO_H

#include "loco/Transforms/GraphBuilder.h"

#include "mlir/Pass/Pass.h"

namespace loco {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "loco/Conversion/TFToLoco/Passes.h.inc"

/// Adds the lowerings of the tf ops that have a canonical form. Those of convolutions and pools
/// never decline; the others do where the canonical op does not fit, so add them before any general
/// lowering.
void addTFToLocoLowerings(Lowerings &lowerings);

} // namespace loco

#endif // LOCO_CONVERSION_TFTOLOCO_TFTOLOCO_H
