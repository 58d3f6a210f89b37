// Optimising with a check that the model still computes the same values.

#ifndef LOCO_PIPELINE_VERIFY_H
#define LOCO_PIPELINE_VERIFY_H

#include "loco/Interpreter/Difference.h"
#include "loco/Pipeline/Pipeline.h"

namespace loco {

/// Does what `optimize` does, and runs the model before and after on seeded random inputs. If an
/// output changes, it fails and names the rewrite that is to blame; it also fails for a model that
/// cannot run. It replaces the action handler of the module's context.
LogicalResult optimizeAndVerify(ModuleOp module, const OptimizeOptions &options,
                                double tolerance = kDefaultTolerance);

} // namespace loco

#endif // LOCO_PIPELINE_VERIFY_H
