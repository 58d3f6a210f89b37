#include "Runner.h"

#include "loco/Pipeline/Verify.h"
#include "loco/Report/Statistics.h"
#include "loco/Support/Diagnostics.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace loco;

namespace {

class Convert : public Command {
public:
  Exit run(MLIRContext &context) override;

private:
  LogicalResult compile(ModuleOp module, Format format);

  cl::opt<std::string> model{cl::Positional, cl::Required, shown(), cl::desc("MODEL")};
  cl::opt<std::string> output{"o", cl::Required, shown(), cl::value_desc("OUT"),
                              cl::desc("A .circle, .tflite, .mlir or .mlirbc file to write")};
  cl::opt<bool> onlyLower{"O0", shown(), cl::desc("Lowers without optimising")};
  cl::opt<Stage> emit{"emit", shown(), cl::init(Stage::Circle),
                      cl::desc("The stage that a .mlir or .mlirbc output shows"),
                      cl::values(clEnumValN(Stage::TF, "tf", "as imported"),
                                 clEnumValN(Stage::Loco, "loco", "with canonical ops"),
                                 clEnumValN(Stage::Circle, "circle", "as exported (default)"))};
  cl::list<std::string> disabled{"disable", shown(), cl::value_desc("REWRITE"), cl::CommaSeparated,
                                 cl::desc("Leaves out a rewrite of the default pipeline")};
  cl::list<std::string> enabled{"enable", shown(), cl::value_desc("REWRITE"), cl::CommaSeparated,
                                cl::desc("Adds a rewrite that is off by default")};
  cl::opt<bool> quiet{"quiet", shown(), cl::desc("Prints no summary of what optimising gained")};
  cl::opt<bool> verify{
      "verify", shown(),
      cl::desc(
          "Runs the model before and after optimising, and writes nothing if its outputs differ")};
  ToleranceFlag tolerance{shown()};
  ModelFlags modelFlags;
};

const CommandRegistration<Convert>
    registration("convert", "Converts and optimises a model",
                 "loco convert net.pb -o net.circle --input image=1x224x224x3xf32 --output logits");

} // namespace

/// The bytes of a file, or of all files in a folder.
static int64_t sizeOnDisk(StringRef path) {
  namespace fs = llvm::sys::fs;
  uint64_t total = 0, size = 0;
  if (!fs::is_directory(path))
    return fs::file_size(path, size) ? 0 : static_cast<int64_t>(size);
  std::error_code error;
  for (fs::recursive_directory_iterator entry(path, error, /*follow_symlinks=*/false), end;
       !error && entry != end; entry.increment(error))
    total += fs::is_regular_file(entry->path()) && !fs::file_size(entry->path(), size) ? size : 0;
  return static_cast<int64_t>(total);
}

static void printSummary(const ModelCost &before, int64_t sizeBefore, const ModelCost &after,
                         int64_t sizeAfter) {
  llvm::errs() << llvm::formatv("operators {0} -> {1}, size {2} -> {3}, multiply-adds {4} -> {5}, "
                                "peak memory {6} -> {7}\n",
                                before.layers.size(), after.layers.size(), formatBytes(sizeBefore),
                                formatBytes(sizeAfter), formatCount(before.multiplyAdds),
                                formatCount(after.multiplyAdds), formatBytes(before.peakBytes),
                                formatBytes(after.peakBytes))
                      .str();
}

LogicalResult Convert::compile(ModuleOp module, Format format) {
  if (failed(lowerTo(module, emit)))
    return failure();
  if (onlyLower || emit != Stage::Circle)
    return saveModel(module, output, format);
  // The output may replace the input.
  const int64_t sizeBefore = sizeOnDisk(model);
  const ModelCost before = quiet ? ModelCost() : costOf(module);
  const OptimizeOptions options{format == Format::Circle ? circle::Target::Circle
                                                         : circle::Target::TFLite,
                                disabled, enabled};
  if (failed(verify ? optimizeAndVerify(module, options, tolerance.value)
                    : optimize(module, options)) ||
      failed(saveModel(module, output, format)))
    return failure();
  if (!quiet)
    printSummary(before, sizeBefore, costOf(module), sizeOnDisk(output));
  return success();
}

Exit Convert::run(MLIRContext &context) {
  const std::optional<Format> format = outputFormat(output);
  if (!format)
    return wrongUsage("the output '" + output + "' must end in .circle, .tflite, .mlir or .mlirbc");
  if (emit != Stage::Circle && (format == Format::Circle || format == Format::TFLite))
    return wrongUsage("--emit chooses the stage of a .mlir or .mlirbc output");
  if (verify && (onlyLower || emit != Stage::Circle))
    return wrongUsage("--verify checks the optimiser, which -O0 and --emit leave out");
  const std::optional<LoadOptions> options = modelFlags.parse(context);
  if (!options || !tolerance.check())
    return Exit::WrongUsage;

  const ModelDiagnosticHandler handler(&context, model);
  const ModuleOp module = keepUntilExit(loadModel(&context, model, *options));
  return module ? exitFor(compile(module, *format)) : Exit::Refused;
}
