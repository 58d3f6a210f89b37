// Runs passes on MLIR text or bytecode.

#include "Command.h"

#include "loco/Formats/MLIR.h"
#include "loco/Support/Diagnostics.h"
#include "loco/Support/Files.h"

#include "mlir/IR/AsmState.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "llvm/Support/FileSystem.h"

using namespace loco;

namespace {

class Opt : public Command {
public:
  Opt();
  Exit run(MLIRContext &context) override;

private:
  LogicalResult runPasses(MLIRContext &context, llvm::raw_pwrite_stream &out);
  LogicalResult runStockDriver(MLIRContext &context, raw_ostream &out);

  cl::opt<std::string> input{cl::Positional, shown(), cl::init("-"), cl::desc("FILE")};
  cl::opt<std::string> output{"o", shown(), cl::init("-"), cl::value_desc("OUT"),
                              cl::desc("The .mlir or .mlirbc file to write (default: stdout)")};
  DialectRegistry registry;
  MlirOptMainConfig config;
  /// The flags of mlir-opt that only its own driver knows what to do with.
  SmallVector<cl::Option *> stockFlags;
};

} // namespace

Opt::Opt() {
  static constexpr StringLiteral kEverydayFlags[] = {"allow-unregistered-dialect",
                                                     "emit-bytecode",
                                                     "mlir-elide-elementsattrs-if-larger",
                                                     "mlir-elide-resource-strings-if-larger",
                                                     "mlir-print-ir-after-all",
                                                     "mlir-timing",
                                                     "o",
                                                     "pass-pipeline"};
  registerDialects(registry);
  registerPasses();
  MlirOptMainConfig::registerCLOptions(registry);
  registerAsmPrinterCLOptions();
  registerMLIRContextCLOptions();
  registerPassManagerCLOptions();
  registerDefaultTimingManagerCLOptions();
  for (cl::Option *flag : llvm::make_second_range(cl::getRegisteredOptions())) {
    // The passes are the values of one option that has no name.
    if (!flag->hasArgStr() || llvm::is_contained(kEverydayFlags, flag->ArgStr))
      flag->Categories = {&shown().Category};
    else
      stockFlags.push_back(flag);
  }
}

/// The stock driver would copy the weights, and search each of their bytes for expected errors.
LogicalResult Opt::runPasses(MLIRContext &context, llvm::raw_pwrite_stream &out) {
  context.allowUnregisteredDialects(config.shouldAllowUnregisteredDialects());
  const ModuleOp module = keepUntilExit(readMLIR(&context, input));
  PassManager passes(&context, ModuleOp::getOperationName(), PassManager::Nesting::Implicit);
  applyDefaultTimingPassManagerCLOptions(passes);
  return success(module && succeeded(applyPassManagerCLOptions(passes)) &&
                 succeeded(config.setupPassPipeline(passes)) && succeeded(passes.run(module)) &&
                 succeeded(writeMLIR(module, out, config.shouldEmitBytecode())));
}

LogicalResult Opt::runStockDriver(MLIRContext &context, raw_ostream &out) {
  if (config.shouldShowDialects() || config.shouldListPasses())
    return MlirOptMain(out, llvm::MemoryBuffer::getMemBuffer(""), registry, config);
  FailureOr<std::unique_ptr<llvm::MemoryBuffer>> source = openMLIR(&context, input);
  return failed(source) ? failure() : MlirOptMain(out, std::move(*source), registry, config);
}

Exit Opt::run(MLIRContext &context) {
  config = MlirOptMainConfig::createFromCLOptions();
  if (outputFormat(output) == Format::Bytecode)
    config.emitBytecode(true);
  const ModelDiagnosticHandler handler(&context, input);
  const auto write = [&](llvm::raw_pwrite_stream &out) {
    return llvm::any_of(stockFlags, std::mem_fn(&cl::Option::getNumOccurrences))
               ? runStockDriver(context, out)
               : runPasses(context, out);
  };
  if (output == "/dev/null") {
    llvm::raw_null_ostream nowhere;
    return exitFor(write(nowhere));
  }
  if (output == "-") {
    llvm::buffer_ostream seekable(llvm::outs());
    return exitFor(config.shouldEmitBytecode() ? write(seekable) : write(llvm::outs()));
  }
  uint64_t size = 0;
  std::ignore = llvm::sys::fs::file_size(input, size);
  return exitFor(writeFile(&context, output, write, static_cast<int64_t>(size)));
}

int main(int argc, const char **argv) {
  return static_cast<int>(runCommand(
      describeCommand<Opt>("loco-opt", "Runs passes on MLIR; the flags of mlir-opt work too",
                           "loco-opt net.mlir --infer-shapes --circle-optimize -o better.mlir"),
      {argv, static_cast<size_t>(argc)}));
}
