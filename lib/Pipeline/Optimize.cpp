// The default pipeline.

#include "Parts.h"

using namespace loco;

void loco::registerCanonical(DialectRegistry &registry) {}
void loco::registerOptimizerPasses() {}

LogicalResult loco::optimize(ModuleOp module, const OptimizeOptions &options) { return success(); }
