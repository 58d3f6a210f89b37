// Imports a model as MLIR or exports MLIR as a model, and runs no pass on the way.

#include "Command.h"

#include "loco/Formats/MLIR.h"
#include "loco/Support/Diagnostics.h"

using namespace loco;

namespace {

enum class Action : uint8_t {
  ImportGraphDef,
  ImportSavedModel,
  ImportCircle,
  ExportCircle,
  ExportTFLite
};

class Translate : public Command {
public:
  Exit run(MLIRContext &context) override;

private:
  Format inputFormat() const;

  cl::opt<Action> action{
      cl::Required, shown(), cl::desc("What to do"),
      cl::values(
          clEnumValN(Action::ImportGraphDef, "import-graphdef",
                     "Reads a GraphDef; a .pbtxt one as text"),
          clEnumValN(Action::ImportSavedModel, "import-savedmodel", "Reads a SavedModel"),
          clEnumValN(Action::ImportCircle, "import-circle", "Reads a Circle or TFLite model"),
          clEnumValN(Action::ImportCircle, "import-tflite", "The same"),
          clEnumValN(Action::ExportCircle, "export-circle", "Writes circle and cop ops as Circle"),
          clEnumValN(Action::ExportTFLite, "export-tflite", "Writes them as TFLite"))};
  cl::opt<std::string> input{cl::Positional, cl::Required, shown(), cl::desc("FILE")};
  cl::opt<std::string> output{"o", shown(), cl::init("-"), cl::value_desc("OUT"),
                              cl::desc("The file to write; an import prints text without it")};
  ModelFlags modelFlags;
};

} // namespace

Format Translate::inputFormat() const {
  switch (action) {
  case Action::ImportGraphDef:
    return StringRef(input).ends_with_insensitive(".pbtxt") ? Format::GraphDefText
                                                            : Format::GraphDef;
  case Action::ImportSavedModel:
    return Format::SavedModel;
  case Action::ImportCircle:
    return Format::Circle;
  default:
    return Format::Text;
  }
}

Exit Translate::run(MLIRContext &context) {
  const bool exports = inputFormat() == Format::Text;
  if (exports && output == "-")
    return wrongUsage("an export needs -o with the file to write");
  std::optional<LoadOptions> options = modelFlags.parse(context);
  if (!options)
    return Exit::WrongUsage;
  options->format = inputFormat();

  const ModelDiagnosticHandler handler(&context, input);
  const ModuleOp module = keepUntilExit(loadModel(&context, input, *options));
  if (!module)
    return Exit::Refused;
  if (exports)
    return exitFor(saveModel(module, output,
                             action == Action::ExportCircle ? Format::Circle : Format::TFLite));
  if (output == "-")
    return exitFor(writeMLIR(module, llvm::outs(), /*asBytecode=*/false));
  return exitFor(saveModel(
      module, output, outputFormat(output) == Format::Bytecode ? Format::Bytecode : Format::Text));
}

int main(int argc, const char **argv) {
  return static_cast<int>(
      runCommand(describeCommand<Translate>(
                     "loco-translate", "Translates between model files and MLIR",
                     "loco-translate --import-graphdef net.pb --output logits -o net.mlir"),
                 {argv, static_cast<size_t>(argc)}));
}
