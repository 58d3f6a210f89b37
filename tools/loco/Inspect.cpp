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
      printDot(module, *inspection.cost, out);
      return success();
    }
    const FailureOr<std::string> svg = drawSvg(module, *inspection.cost);
    out << svg.value_or("");
    return svg;
  });
}

static void describeNodes(const GraphSurvey &survey, Inspection &inspection) {
  inspection.sourceOps.assign(survey.ops.begin(), survey.ops.end());
  sortCounts(inspection.sourceOps);
  inspection.unsupported.assign(survey.unsupported.begin(), survey.unsupported.end());
  for (const std::string &name : survey.inputs)
    inspection.inputs.push_back({name, ""});
  for (const std::string &name : survey.outputs)
    inspection.outputs.push_back({name, ""});
}

Exit Inspect::run(MLIRContext &context) {
  const std::string extension = llvm::sys::path::extension(output).lower();
  if (!output.empty() && !llvm::is_contained({".svg", ".dot", ".html"}, extension))
    return wrongUsage("the output '" + output + "' must end in .svg, .dot or .html");
  std::optional<LoadOptions> options = modelFlags.parse(context);
  if (!options)
    return Exit::WrongUsage;

  const ModelDiagnosticHandler handler(&context, model);
  Inspection inspection{model};
  GraphSurvey survey;
  options->survey = &survey;
  // Listing unsupported ops is part of the job, unless the user wants a picture or one part.
  const auto mayFail = [&] {
    return !survey.unsupported.empty() && output.empty() && options->ports.empty();
  };
  const ScopedDiagnosticHandler quiet(&context, [&](Diagnostic &) { return success(mayFail()); });
  const ModuleOp module = keepUntilExit(loadModel(&context, model, *options));
  describeNodes(survey, inspection);
  const bool isDescribed = module && succeeded(lowerTo(module, Stage::Circle)) &&
                           succeeded(inspection.describeModel(module));
  if (!isDescribed && !mayFail())
    return Exit::Refused;
  if (!output.empty() && failed(draw(inspection, module, extension)))
    return Exit::Refused;
  if (asJson)
    printJson(inspection, llvm::outs());
  else if (output.empty())
    printText(inspection, llvm::outs());
  return Exit::Done;
}
