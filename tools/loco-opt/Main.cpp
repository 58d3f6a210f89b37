// MLIR's opt driver, with loco's dialects and passes, and its care for inputs and outputs.

#include "Command.h"

#include "loco/Formats/MLIR.h"
#include "loco/Support/Diagnostics.h"
#include "loco/Support/Files.h"

#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/InitLLVM.h"

using namespace loco;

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
  auto run = [&](raw_ostream &out) {
    return MlirOptMain(out, std::move(*source), registry, config);
  };
  return asMainReturnCode(output == "-" || output == "/dev/null"
                              ? run(output == "-" ? llvm::outs() : llvm::nulls())
                              : writeFile(&files, output, run));
}
