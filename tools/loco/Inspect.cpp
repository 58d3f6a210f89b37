#include "Command.h"

#include "loco/Formats/GraphDef/Survey.h"
#include "loco/Pipeline/Detect.h"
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

/// Fills in what the nodes of a GraphDef say, which holds even if they cannot be converted.
static LogicalResult survey(MLIRContext *context, Inspection &inspection, bool isText) {
  const FailureOr<GraphSurvey> found = surveyGraphDef(context, inspection.file, isText);
  if (failed(found))
    return failure();
  inspection.sourceOps.assign(found->ops.begin(), found->ops.end());
  sortCounts(inspection.sourceOps);
  inspection.unsupported.assign(found->unsupported.begin(), found->unsupported.end());
  for (const std::string &name : found->inputs)
    inspection.inputs.push_back({name, ""});
  for (const std::string &name : found->outputs)
    inspection.outputs.push_back({name, ""});
  return success();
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
  const FailureOr<Format> format = detectFormat(&context, model);
  if (failed(format) || ((format == Format::GraphDef || format == Format::GraphDefText) &&
                         failed(survey(&context, inspection, format == Format::GraphDefText))))
    return Exit::Refused;
  // Listing unsupported ops is part of the job, unless the user wants a picture or one part.
  const bool mayFail = !inspection.unsupported.empty() && output.empty() && options->ports.empty();
  ModuleOp module;
  {
    const ScopedDiagnosticHandler quiet(&context, [&](Diagnostic &) { return success(mayFail); });
    module = loadModel(&context, model, *options).release();
    const bool isDescribed = module && succeeded(lowerTo(module, Stage::Circle)) &&
                             succeeded(inspection.describeModel(module));
    if (!isDescribed && !mayFail)
      return Exit::Refused;
  }
  if (!output.empty() && failed(draw(inspection, module, extension)))
    return Exit::Refused;
  if (asJson)
    printJson(inspection, llvm::outs());
  else if (output.empty())
    printText(inspection, llvm::outs());
  return Exit::Done;
}
