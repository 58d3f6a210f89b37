// The canonical ops and the default pipeline.

#include "Parts.h"

#include "loco/Conversion/LocoToCircle/LocoToCircle.h"
#include "loco/Conversion/TFToLoco/TFToLoco.h"
#include "loco/Dialect/Circle/Transforms/Optimizer.h"
#include "loco/Dialect/Loco/IR/CanonicalOps.h"
#include "loco/Formats/Circle/CircleFile.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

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
  circle::registerCircleTransformsPasses();
  PassPipelineRegistration<>("loco-to-optimized-circle",
                             "Lowers the canonical ops, and optimises the result for Circle",
                             [](OpPassManager &passes) {
                               passes.addPass(createLocoToCirclePass());
                               passes.addPass(circle::createCircleOptimizePass());
                             });
}

LogicalResult loco::optimize(ModuleOp module, const OptimizeOptions &options) {
  return circle::raiseVersionsAfter(module, [&] {
    return circle::optimize(module, options.target, {{}, options.disabled, options.enabled});
  });
}
