#include "Command.h"

#include "loco/Support/Diagnostics.h"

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
  ModelFlags modelFlags;
};

const CommandRegistration<Convert>
    registration("convert", "Converts and optimises a model",
                 "loco convert net.pb -o net.circle --input image=1x224x224x3xf32 --output logits");

} // namespace

LogicalResult Convert::compile(ModuleOp module, Format format) {
  if (failed(lowerTo(module, emit)))
    return failure();
  if (onlyLower || emit != Stage::Circle)
    return success();
  return optimize(module,
                  {format == Format::Circle ? circle::Target::Circle : circle::Target::TFLite,
                   disabled, enabled});
}

Exit Convert::run(MLIRContext &context) {
  const std::optional<Format> format = outputFormat(output);
  if (!format)
    return wrongUsage("the output '" + output + "' must end in .circle, .tflite, .mlir or .mlirbc");
  if (emit != Stage::Circle && (format == Format::Circle || format == Format::TFLite))
    return wrongUsage("--emit chooses the stage of a .mlir or .mlirbc output");
  const std::optional<LoadOptions> options = modelFlags.parse(context);
  if (!options)
    return Exit::WrongUsage;

  const ModelDiagnosticHandler handler(&context, model);
  const ModuleOp module = loadModel(&context, model, *options).release();
  return exitFor(success(module && succeeded(compile(module, *format)) &&
                         succeeded(saveModel(module, output, *format))));
}
