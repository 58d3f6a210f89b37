// Loading TensorFlow models, and lowering them.

#include "Parts.h"

#include "loco/Dialect/TF/IR/TFOps.h"
#include "loco/Support/Diagnostics.h"

using namespace loco;

void loco::registerTensorFlow(DialectRegistry &registry) { registry.insert<tf::TFDialect>(); }
void loco::registerTensorFlowPasses() {}

OwningOpRef<ModuleOp> loco::loadTensorFlow(MLIRContext *context, StringRef path, Format format,
                                           const LoadOptions &options) {
  emitModelError(context) << "TensorFlow models cannot be read";
  return nullptr;
}

LogicalResult loco::lowerTo(ModuleOp module, Stage stage) { return success(); }
