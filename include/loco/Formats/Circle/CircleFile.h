// Reading and writing Circle and TFLite files, with nothing lost.

#ifndef LOCO_FORMATS_CIRCLE_CIRCLEFILE_H
#define LOCO_FORMATS_CIRCLE_CIRCLEFILE_H

#include "loco/Core/Graph.h"
#include "loco/Dialect/Circle/IR/Target.h"

#include "mlir/IR/OwningOpRef.h"

namespace loco::circle {

/// The format whose identifier a file's bytes have.
std::optional<Target> identify(StringRef bytes);

/// Reads either format, as its identifier says. The weights stay in the mapped file.
OwningOpRef<ModuleOp> readModelFile(MLIRContext *context, StringRef path);

/// Writes a module of `circle` and `cop` ops. A tensor has one name, so this first adds a copy for
/// each output that needs a second.
LogicalResult writeModelFile(ModuleOp module, StringRef path, Target target);

/// Whether `op` is an operator that TFLite does not have.
bool isCircleOnly(Operation *op);

/// The oldest version of the op's operator that supports its types and options.
int32_t requiredVersion(Operation *op);

/// Runs `change`, and then forgets each version that a file gave an op if the change made the op
/// need a later one. A version that was too low before stays: runtimes have been loading it.
LogicalResult raiseVersionsAfter(ModuleOp module, function_ref<LogicalResult()> change);

} // namespace loco::circle

#endif // LOCO_FORMATS_CIRCLE_CIRCLEFILE_H
