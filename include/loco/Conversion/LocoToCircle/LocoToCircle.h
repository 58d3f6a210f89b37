// From the canonical ops to the circle dialect.

#ifndef LOCO_CONVERSION_LOCOTOCIRCLE_LOCOTOCIRCLE_H
#define LOCO_CONVERSION_LOCOTOCIRCLE_LOCOTOCIRCLE_H

#include "loco/Transforms/GraphBuilder.h"

#include "mlir/Pass/Pass.h"

namespace loco {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "loco/Conversion/LocoToCircle/Passes.h.inc"

/// Adds a lowering for every canonical op. A value of another domain than tensors becomes a tensor
/// with the named axes in their listed order.
void addLocoToCircleLowerings(Lowerings &lowerings);

/// Lets canonical ops on constants fold, by lowering them to circle ops that do.
void addFoldingByLowering(LocoDialect &dialect);

} // namespace loco

#endif // LOCO_CONVERSION_LOCOTOCIRCLE_LOCOTOCIRCLE_H
