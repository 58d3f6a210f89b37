// The canonical ops and the default pipeline.

#include "Parts.h"

#include "loco/Conversion/LocoToCircle/LocoToCircle.h"
#include "loco/Conversion/TFToLoco/TFToLoco.h"
#include "loco/Dialect/Loco/IR/CanonicalOps.h"

using namespace loco;

void loco::registerCanonical(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *, LocoDialect *dialect) {
    canonical::addOps(*dialect);
    addFoldingByLowering(*dialect);
  });
}

void loco::registerOptimizerPasses() {
  registerTFToLocoPasses();
  registerLocoToCirclePasses();
}

LogicalResult loco::optimize(ModuleOp module, const OptimizeOptions &options) { return success(); }
