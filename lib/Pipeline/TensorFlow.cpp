// Loading TensorFlow models, and lowering them.

#include "Parts.h"

#include "loco/Conversion/LocoToCircle/LocoToCircle.h"
#include "loco/Conversion/TFToCircle/TFToCircle.h"
#include "loco/Conversion/TFToLoco/TFToLoco.h"
#include "loco/Dialect/COp/IR/COpOps.h"
#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Dialect/TF/IR/TFOps.h"
#include "loco/Formats/SavedModel/SavedModel.h"
#include "loco/Support/Diagnostics.h"
#include "loco/Transforms/Passes.h"

#include "mlir/Pass/PassRegistry.h"

using namespace loco;

void loco::registerTensorFlow(DialectRegistry &registry) { registry.insert<tf::TFDialect>(); }

namespace {

template <Stage Last>
struct LowerPass : PassWrapper<LowerPass<Last>, OperationPass<ModuleOp>> {
  StringRef getArgument() const override {
    return Last == Stage::Loco ? "lower-to-loco" : "lower-to-circle";
  }
  StringRef getDescription() const override {
    return Last == Stage::Loco
               ? "Lowers tf ops to canonical ops, and those that have none to circle ops"
               : "Lowers tf and canonical ops to circle ops in one sweep";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registry.insert<circle::CircleDialect, cop::COpDialect>();
  }
  void runOnOperation() override {
    if (failed(lowerTo(this->getOperation(), Last)))
      this->signalPassFailure();
  }
};

struct PrintOpsPass : PassWrapper<PrintOpsPass, OperationPass<ModuleOp>> {
  StringRef getArgument() const override { return "print-tensorflow-ops"; }
  StringRef getDescription() const override {
    return "Prints the table of supported TensorFlow ops";
  }
  void getDependentDialects(DialectRegistry &registry) const override {
    registerTensorFlow(registry);
  }
  void runOnOperation() override {
    llvm::outs() << "| TensorFlow op | Imported as |\n|---|---|\n";
    for (const auto &[op, becomes] : importedTensorFlowOps(&getContext())) {
      const StringRef quote = StringRef(becomes).contains('.') ? "`" : "";
      llvm::outs() << "| `" << op << "` | " << quote << becomes << quote << " |\n";
    }
  }
};

} // namespace

void loco::registerTensorFlowPasses() {
  PassRegistration<PrintOpsPass>();
  registerTFToCirclePasses();
  PassRegistration<LowerPass<Stage::Loco>>();
  PassRegistration<LowerPass<Stage::Circle>>();
}

OwningOpRef<ModuleOp> loco::loadTensorFlow(MLIRContext *context, StringRef path, Format format,
                                           const LoadOptions &options) {
  const GraphOptions graph{options.ports, options.infoFile, options.customOpFile,
                           options.allowCustom, options.survey};
  if (format == Format::SavedModel)
    return importSavedModel(context, path, {graph, options.signatures, options.tags});
  if (!options.signatures.empty() || !options.tags.empty()) {
    emitModelError(context) << "--signature and --tags are for SavedModels, and this is a GraphDef";
    return nullptr;
  }
  return importGraphDef(context, path, format == Format::GraphDefText, graph);
}

LogicalResult loco::lowerTo(ModuleOp module, Stage stage) {
  if (stage == Stage::TF)
    return success();
  bool hasTF = false, hasCanonical = false;
  for (Block *body : bodiesOf(module))
    for (Operation &op : *body) {
      if (hasTF)
        break;
      hasTF = isa_and_present<tf::TFDialect>(op.getDialect());
      hasCanonical |= isa_and_present<LocoDialect>(op.getDialect()) &&
                      !isa<ConstOp, NoneOp, PullOp, PushOp>(op);
    }
  if (!hasTF && (!hasCanonical || stage == Stage::Loco))
    return success();
  Lowerings lowerings;
  if (stage == Stage::Circle)
    addLocoToCircleLowerings(lowerings);
  if (!hasTF)
    return sweep(module, lowerings);
  addTFToLocoLowerings(lowerings);
  return lowerTensorFlow(module, std::move(lowerings));
}
