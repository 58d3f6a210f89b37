#include "Command.h"

#include "loco/Formats/GraphDef/GraphDef.h"
#include "loco/Report/Inspection.h"
#include "loco/Support/Diagnostics.h"
#include "loco/Support/Files.h"

#include "llvm/Support/Path.h"

using namespace loco;

namespace {

class Inspect : public Command {
public:
  Exit run(MLIRContext &context) override;

private:
  LogicalResult draw(const Inspection &inspection, ModuleOp module, StringRef extension);

  cl::opt<std::string> model{cl::Positional, cl::Required, shown(), cl::desc("MODEL")};
  cl::opt<bool> asJson{"json", shown(), cl::desc("Prints JSON, with every layer")};
  cl::opt<std::string> output{"o", shown(), cl::value_desc("FILE"),
                              cl::desc("Draws the graph as .svg or .dot, or writes a .html page")};
  ModelFlags modelFlags;
};

const CommandRegistration<Inspect> registration("inspect", "Describes or draws a model",
                                                "loco inspect net.tflite -o net.html");

} // namespace

LogicalResult Inspect::draw(const Inspection &inspection, ModuleOp module, StringRef extension) {
  return writeFile(module.getContext(), output, [&](raw_ostream &out) -> LogicalResult {
    if (extension == ".html")
      return printHtml(inspection, module, out);
    if (extension == ".dot") {
      printDot(module, out);
      return success();
    }
    const FailureOr<std::string> svg = drawSvg(module);
    out << svg.value_or("");
    return svg;
  });
}

Exit Inspect::run(MLIRContext &context) {
  const std::string extension = llvm::sys::path::extension(output).lower();
  if (!output.empty() && !llvm::is_contained({".svg", ".dot", ".html"}, extension))
    return wrongUsage("the output '" + output + "' must end in .svg, .dot or .html");
  const std::optional<LoadOptions> options = modelFlags.parse(context);
  if (!options)
    return Exit::WrongUsage;

  const ModelDiagnosticHandler handler(&context, model);
  Inspection inspection{model};
  const ModuleOp module = loadModel(&context, model, *options).release();
  if (!module || failed(lowerTo(module, Stage::Circle)) || failed(inspection.describeModel(module)))
    return Exit::Refused;
  if (!output.empty() && failed(draw(inspection, module, extension)))
    return Exit::Refused;
  if (asJson)
    printJson(inspection, llvm::outs());
  else if (output.empty())
    printText(inspection, llvm::outs());
  return Exit::Done;
}
