#include "Command.h"

#include "loco/Quantize/Quantize.h"
#include "loco/Support/Diagnostics.h"
#include "loco/Support/Files.h"

#include "llvm/ADT/MapVector.h"

using namespace loco;

namespace {

enum class Refinement : uint8_t { Ranges, Biases, Equalization };

class Quantize : public Command {
public:
  Exit run(MLIRContext &context) override;

private:
  QuantizeOptions options();
  LogicalResult writeReport(MLIRContext *context, const QuantizeResult &result) const;
  LogicalResult compile(ModuleOp module, Format format);

  cl::opt<std::string> model{cl::Positional, cl::Required, shown(), cl::desc("MODEL")};
  cl::opt<std::string> output{"o", cl::Required, shown(), cl::value_desc("OUT"),
                              cl::desc("A .circle, .tflite, .mlir or .mlirbc file to write")};
  cl::list<std::string> data{"data", shown(), cl::value_desc("[NAME=]PATH"),
                             cl::desc("Samples for an input: a .npy file with them along its first "
                                      "axis, or a folder of .npy files")};
  cl::opt<Scheme> scheme{
      "scheme", shown(), cl::init(Scheme::Int8), cl::desc("What to quantize, and to what"),
      cl::values(
          clEnumValN(Scheme::Int8, "int8", "activations, and weights by channel (default)"),
          clEnumValN(Scheme::Int16, "int16", "activations, with int8 weights"),
          clEnumValN(Scheme::UInt8, "uint8", "activations and weights, as ONE does"),
          clEnumValN(Scheme::WeightsInt8, "weights-int8", "weights alone; needs no data"),
          clEnumValN(Scheme::WeightsInt4, "weights-int4", "the same, in 4 bits"),
          clEnumValN(Scheme::WeightsFloat16, "weights-fp16", "the same, in half precision"))};
  cl::opt<bool> integerPorts{"integer-io", shown(),
                             cl::desc("Quantizes the inputs and outputs too")};
  cl::list<std::string> keepFloat{"keep-float", shown(), cl::value_desc("LAYER"),
                                  cl::desc("Leaves a layer in floats")};
  cl::list<std::string> keepInt16{"keep-int16", shown(), cl::value_desc("LAYER"),
                                  cl::desc("Gives a layer 16-bit activations")};
  cl::bits<Refinement> without{
      "without", shown(), cl::CommaSeparated, cl::desc("Leaves out a refinement"),
      cl::values(
          clEnumValN(Refinement::Ranges, "range-search", "takes minima and maxima"),
          clEnumValN(Refinement::Biases, "bias-correction", "leaves the mean error of weights"),
          clEnumValN(Refinement::Equalization, "equalization", "leaves channels as they are"))};
  cl::opt<std::string> report{
      "report", shown(), cl::value_desc("FILE"),
      cl::desc("Writes each layer's signal to noise, as JSON if FILE ends in .json; - prints it")};
  ModelFlags modelFlags;
};

const CommandRegistration<Quantize>
    registration("quantize", "Quantizes a model, and says where accuracy went",
                 "loco quantize net.pb --data images.npy -o net.tflite --report -");

} // namespace

static void showProgress(StringRef stage, int64_t done, int64_t total) {
  llvm::errs() << (done == total ? "\r\033[K"
                                 : ("\r" + stage + " " + Twine(done) + "/" + Twine(total)).str());
}

QuantizeOptions Quantize::options() {
  return {scheme,
          integerPorts,
          keepFloat,
          keepInt16,
          !without.isSet(Refinement::Ranges),
          !without.isSet(Refinement::Biases),
          !without.isSet(Refinement::Equalization),
          !report.empty(),
          llvm::errs().is_displayed() ? showProgress : nullptr};
}

static void warnOfFloatLayers(ModuleOp module, const QuantizeResult &result) {
  llvm::MapVector<StringRef, SmallVector<StringRef, 1>> layers;
  for (const auto &[op, name] : result.floatLayers)
    layers[op].push_back(name);
  if (layers.empty())
    return;
  InFlightDiagnostic warning = emitWarning(
      module.getLoc(),
      "these operators stay float, because they have no integer kernel or are in a subgraph");
  for (const auto &[op, names] : layers)
    warning.attachNote() << names.size() << " x " << op << ", such as '" << names.front() << "'";
}

LogicalResult Quantize::writeReport(MLIRContext *context, const QuantizeResult &result) const {
  auto print = [&](raw_ostream &out) {
    if (StringRef(report).ends_with_insensitive(".json"))
      printNoiseJson(result, out);
    else
      printNoiseText(result.noise, out);
    return success();
  };
  return report == "-" ? print(llvm::outs()) : writeFile(context, report, print);
}

LogicalResult Quantize::compile(ModuleOp module, Format format) {
  // Circle's own fused operators have no integer kernels, so the float model is TFLite's.
  if (failed(lowerTo(module, Stage::Circle)) || failed(optimize(module, {circle::Target::TFLite})))
    return failure();
  if (!mainGraph(module))
    return module.emitError("there is no graph to quantize");
  FailureOr<Samples> samples = Samples();
  if (!data.empty())
    samples = Samples::open(mainGraph(module), data);
  if (failed(samples))
    return failure();
  const FailureOr<QuantizeResult> result =
      quantize(module, data.empty() ? nullptr : &*samples, options());
  if (failed(result) || failed(saveModel(module, output, format)))
    return failure();
  warnOfFloatLayers(module, *result);
  return report.empty() ? success() : writeReport(module.getContext(), *result);
}

Exit Quantize::run(MLIRContext &context) {
  const std::optional<Format> format = outputFormat(output);
  if (!format)
    return wrongUsage("the output '" + output + "' must end in .circle, .tflite, .mlir or .mlirbc");
  if (isWeightsOnly(scheme) && (integerPorts || !keepInt16.empty()))
    return wrongUsage("--integer-io and --keep-int16 need a scheme that quantizes activations");
  if (!isWeightsOnly(scheme) && data.empty() && !report.empty())
    return wrongUsage("--report needs --data to measure on");
  const std::optional<LoadOptions> loading = modelFlags.parse(context);
  if (!loading)
    return Exit::WrongUsage;
  const ModelDiagnosticHandler handler(&context, model);
  const ModuleOp module = keepUntilExit(loadModel(&context, model, *loading));
  return module ? exitFor(compile(module, *format)) : Exit::Refused;
}
