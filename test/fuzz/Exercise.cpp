// Most faults of a reader show only in the code that trusts what it has read.

#include "Fuzz.h"

#include "loco/Interpreter/Inputs.h"
#include "loco/Interpreter/Interpreter.h"
#include "loco/Report/Inspection.h"
#include "loco/Support/Diagnostics.h"

using namespace loco;

static constexpr int64_t kMostBytes = 1 << 18, kMostMultiplyAdds = 1 << 20, kMostRounds = 16;

static bool hasOnlySmallTensors(ModuleOp module) {
  const auto isLarge = [](Type type) {
    const TensorType tensor = tensorOf(type);
    return tensor && tensor.hasRank() &&
           llvm::accumulate(tensor.getShape(), 1.0, [](double count, int64_t dim) {
             return count * static_cast<double>(std::max<int64_t>(dim, 1));
           }) > kMostBytes;
  };
  return !module
              ->walk([&](Operation *op) {
                return llvm::any_of(op->getResultTypes(), isLarge) ? WalkResult::interrupt()
                                                                   : WalkResult::advance();
              })
              .wasInterrupted();
}

static LogicalResult saveAndReload(ModuleOp module, StringRef path) {
  if (failed(saveModel(module, path, outputFormat(path).value_or(Format::Text))))
    return failure();
  const ModelDiagnosticHandler handler(module.getContext(), path);
  if (!loadModel(module.getContext(), path))
    llvm::reportFatalInternalError("loco cannot read the " + path + " that it has written");
  return success();
}

static void runOnce(ModuleOp module) {
  const GraphOp graph = mainGraph(module);
  if (!graph || failed(verifyPortsAreComplete(graph)))
    return;
  Interpreter interpreter(module);
  interpreter.limitIterations(kMostRounds);
  if (const FailureOr<SmallVector<Tensor>> inputs = randomInputs(graph, {}); succeeded(inputs))
    std::ignore = interpreter.run(graph, *inputs);
}

LogicalResult fuzz::exercise(MLIRContext *context, StringRef path, const LoadOptions &options) {
  const OwningOpRef<ModuleOp> module = loadModel(context, path, options);
  Inspection inspection;
  if (!module || failed(lowerTo(*module, Stage::Circle)) ||
      failed(inspection.describeModel(*module)))
    return failure();
  printJson(inspection, llvm::nulls());
  if (!hasOnlySmallTensors(*module))
    return success();
  const ModelCost cost = costOf(*module);
  if (cost.multiplyAdds <= kMostMultiplyAdds)
    runOnce(*module);

  // One format for each input is quicker than all four, and mutations soon reach the others.
  constexpr std::array kOutputs{"out.circle", "out.tflite", "out.mlir", "out.mlirbc"};
  const StringRef output = kOutputs[(cost.layers.size() + cost.parameters) % kOutputs.size()];
  const auto target = output == "out.tflite" ? circle::Target::TFLite : circle::Target::Circle;
  return success(succeeded(optimize(*module, {target})) &&
                 succeeded(saveAndReload(*module, output)));
}
