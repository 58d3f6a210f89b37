// MLIR's opt driver, with loco's dialects and passes, and its care for inputs and outputs.

#include "Command.h"

#include "loco/Formats/MLIR.h"
#include "loco/Support/Diagnostics.h"
#include "loco/Support/Files.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/InitLLVM.h"

using namespace loco;

/// MlirOptMain searches every byte of its input for expected diagnostics, weights too.
static LogicalResult runOnBytecode(raw_ostream &out, StringRef path,
                                   const MlirOptMainConfig &config) {
  MLIRContext *context = makeContext().release();
  llvm::BuryPointer(context);
  context->allowUnregisteredDialects(config.shouldAllowUnregisteredDialects());
  const ModelDiagnosticHandler handler(context, path);
  const ModuleOp module = readMLIR(context, path).release();
  PassManager passes(context, ModuleOp::getOperationName(), PassManager::Nesting::Implicit);
  passes.enableVerifier(config.shouldVerifyPasses());
  applyDefaultTimingPassManagerCLOptions(passes);
  return success(module && succeeded(applyPassManagerCLOptions(passes)) &&
                 succeeded(config.setupPassPipeline(passes)) && succeeded(passes.run(module)) &&
                 succeeded(writeMLIR(module, out, config.shouldEmitBytecode())));
}

int main(int argc, char **argv) {
  const llvm::InitLLVM signals(argc, argv);
  DialectRegistry registry;
  registerDialects(registry);
  registerPasses();
  cl::SetVersionPrinter(printVersion);
  const auto [input, output] =
      registerAndParseCLIOptions(argc, argv, "loco's pass driver\n", registry);
  MlirOptMainConfig config = MlirOptMainConfig::createFromCLOptions();
  if (config.shouldShowDialects() || config.shouldListPasses())
    return asMainReturnCode(MlirOptMain(argc, argv, input, output, registry));
  if (outputFormat(output) == Format::Bytecode)
    config.emitBytecode(true);

  MLIRContext files(MLIRContext::Threading::DISABLED);
  const ModelDiagnosticHandler handler(&files, input);
  FailureOr<std::unique_ptr<llvm::MemoryBuffer>> source = openMLIR(&files, input);
  if (failed(source))
    return EXIT_FAILURE;
  const auto size = static_cast<int64_t>((*source)->getBufferSize());
  auto run = [&](raw_ostream &out) {
    return isBytecode(**source) && input != "-"
               ? runOnBytecode(out, input, config)
               : MlirOptMain(out, std::move(*source), registry, config);
  };
  return asMainReturnCode(output == "-" || output == "/dev/null"
                              ? run(output == "-" ? llvm::outs() : llvm::nulls())
                              : writeFile(&files, output, run, size));
}
