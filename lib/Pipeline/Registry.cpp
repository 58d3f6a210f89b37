#include "Parts.h"

#include "loco/Conversion/CircleToTFLite/CircleToTFLite.h"
#include "loco/Dialect/COp/IR/COpOps.h"
#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Transforms/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Transforms/Passes.h"

using namespace loco;

void loco::registerDialects(DialectRegistry &registry) {
  registry.insert<LocoDialect, circle::CircleDialect, cop::COpDialect, func::FuncDialect>();
  registerTensorFlow(registry);
  registerCanonical(registry);
  registerKernels(registry);
}

void loco::registerPasses() {
  registerCanonicalizerPass();
  registerCSEPass();
  registerLocoTransformsPasses();
  registerCircleToTFLitePasses();
  registerTensorFlowPasses();
  registerOptimizerPasses();
}

std::unique_ptr<MLIRContext> loco::makeContext() {
  DialectRegistry registry;
  registerDialects(registry);
  auto context = std::make_unique<MLIRContext>(registry, MLIRContext::Threading::DISABLED);
  // The constructor leaves the locks and the second cache of its uniquers on.
  context->disableMultithreading();
  context->loadDialect<LocoDialect, circle::CircleDialect, cop::COpDialect>();
  return context;
}
