// Reads a model, runs a pass of its own that turns each ReLU into a ReLU6, and writes TFLite.

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Pipeline/Pipeline.h"
#include "loco/Support/Diagnostics.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"

using namespace loco;

namespace {
struct CapRelu : PassWrapper<CapRelu, OperationPass<GraphOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CapRelu)

  void runOnOperation() override {
    getOperation().walk([](circle::ReluOp relu) {
      IRRewriter(relu).replaceOpWithNewOp<circle::Relu6Op>(relu, relu.getInput());
    });
  }
};
} // namespace

int main(int argc, char **argv) {
  if (argc != 3) {
    llvm::errs() << "usage: cap-relu MODEL OUT.tflite\n";
    return 2;
  }
  const std::unique_ptr<MLIRContext> context = makeContext();
  const ModelDiagnosticHandler handler(context.get(), argv[1]);
  const OwningOpRef<ModuleOp> module = loadModel(context.get(), argv[1]);
  PassManager passes(context.get());
  passes.addNestedPass<GraphOp>(std::make_unique<CapRelu>());
  return !module || failed(lowerTo(*module, Stage::Circle)) || failed(passes.run(*module)) ||
         failed(optimize(*module, {circle::Target::TFLite})) ||
         failed(saveModel(*module, argv[2], Format::TFLite));
}
