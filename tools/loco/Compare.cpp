// `loco compare`: runs two models on the same inputs, and finds where they part.

#include "Runner.h"

#include "loco/Interpreter/Difference.h"
#include "loco/Interpreter/Interpreter.h"
#include "loco/Kernels/Quantization.h"
#include "loco/Report/Inspection.h"
#include "loco/Support/Diagnostics.h"
#include "loco/Support/Names.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

#include <cmath>

using namespace loco;

namespace {

struct Finding {
  std::string name;
  Difference difference;
};

struct Findings {
  bool agree() const {
    return llvm::all_of(outputs, [](auto &each) { return each.difference.isWithinTolerance(); });
  }

  std::vector<Finding> outputs;
  /// The tensors that both models compute under one name, and the first of them that differs.
  int64_t sharedCount = 0;
  std::optional<Finding> parting;
};

class Compare : public Command {
public:
  Exit run(MLIRContext &context) override;

private:
  FailureOr<Findings> compare(const Entry &a, const Entry &b, ModelDiagnosticHandler &handler);

  cl::opt<std::string> first{cl::Positional, cl::Required, shown(), cl::desc("A")};
  cl::opt<std::string> second{cl::Positional, cl::Required, shown(), cl::desc("B")};
  cl::list<std::string> files{cl::Positional, shown(), cl::desc("[[NAME=]INPUT.npy...]")};
  cl::opt<uint64_t> seed{"seed", shown(), cl::value_desc("N"),
                         cl::desc("Chooses the random inputs, if no files are given")};
  ToleranceFlag tolerance{shown()};
  cl::opt<bool> json{"json", shown(), cl::desc("Prints JSON")};
  ModelFlags modelFlags;
};

const CommandRegistration<Compare>
    registration("compare", "Runs two models, and fails if their outputs differ",
                 "loco compare net.pb net.circle");

} // namespace

/// For each of `names`, its counterpart among `others`: by name if all have one, else by position.
static SmallVector<size_t> pairUp(ArrayRef<std::string> names, ArrayRef<std::string> others) {
  llvm::StringMap<size_t> indices;
  for (auto [index, name] : llvm::enumerate(others))
    indices[name] = index;
  SmallVector<size_t> pairs;
  for (const std::string &name : names) {
    const auto found = indices.find(name);
    if (found == indices.end())
      return llvm::to_vector(llvm::seq(names.size()));
    pairs.push_back(found->second);
    indices.erase(found);
  }
  return pairs;
}

/// The real numbers that `given` stands for in the input `from`, as the input `to` codes them.
static Tensor recoded(const Tensor &given, PullOp from, PullOp to) {
  // A file holds stored numbers, without their scale.
  const Type own = from.getType().getElementType(), element = to.getType().getElementType();
  Tensor input = isQuantized(own) ? given.withType(given.type().clone(own)) : given;
  const auto isReal = [](Type type) { return isQuantized(type) || isFloat(dtypeOf(type)); };
  if (element == input.type().getElementType() || !isReal(element) || !isReal(input.type()))
    return input;
  const Tensor reals = llvm::expectedToOptional(kernels::dequantize(input)).value_or(input);
  if (!isQuantized(element))
    return kernels::convert(reals, dtypeOf(element));
  Tensor stored = Tensor::allocate(input.type().clone(element));
  return errorToBool(kernels::quantize(reals, stored)) ? input : stored;
}

static llvm::StringSet<> tensorNames(GraphOp graph) {
  llvm::StringSet<> names;
  for (Operation &op : *graph.getBody())
    for (const Value result : op.getResults())
      if (const std::optional<std::string> name = tensorName(result); name && !name->empty())
        names.insert(*name);
  return names;
}

/// Runs `entry`, and shows `visit` the tensors of its own graph that have one of `names`.
static FailureOr<SmallVector<Tensor>>
runWatching(const Entry &entry, ArrayRef<Tensor> inputs, const llvm::StringSet<> &names,
            function_ref<void(const std::string &, const Tensor &)> visit) {
  return Interpreter(entry.module).run(entry.graph, inputs, [&](Value value, const Tensor &tensor) {
    const std::optional<std::string> name = tensorName(value);
    if (value.getParentBlock()->getParentOp() == entry.graph && name && names.contains(*name))
      visit(*name, tensor);
  });
}

FailureOr<Findings> Compare::compare(const Entry &a, const Entry &b,
                                     ModelDiagnosticHandler &handler) {
  if (a.inputNames.size() != b.inputNames.size() || a.outputNames.size() != b.outputNames.size())
    return emitModelError(a.graph->getContext())
           << "the model has " << b.inputNames.size() << " inputs and " << b.outputNames.size()
           << " outputs, but " << first.getValue() << " has " << a.inputNames.size() << " and "
           << a.outputNames.size();
  handler.setFile(first);
  const FailureOr<SmallVector<Tensor>> inputs = a.readInputs(files, {seed});
  if (failed(inputs))
    return failure();
  const llvm::StringSet<> names = tensorNames(b.graph);
  llvm::StringMap<Tensor> inner;
  const auto expected =
      runWatching(a, *inputs, names, [&](auto &name, auto &tensor) { inner[name] = tensor; });
  if (failed(expected))
    return failure();

  handler.setFile(second);
  const SmallVector<PullOp> pulls = pullsOf(a.graph);
  SmallVector<Tensor> given;
  for (auto [index, pull] : llvm::zip_equal(pairUp(b.inputNames, a.inputNames), pullsOf(b.graph)))
    given.push_back(recoded((*inputs)[index], pulls[index], pull));
  Findings findings;
  const auto actual = runWatching(b, given, names, [&](auto &name, auto &tensor) {
    const Tensor other = std::exchange(inner[name], {});
    findings.sharedCount += static_cast<bool>(other);
    if (!other || findings.parting)
      return;
    if (const auto apart = Difference::between(other, tensor, tolerance.value);
        !apart.isWithinTolerance())
      findings.parting = {name, apart};
  });
  if (failed(actual))
    return failure();
  for (auto [name, output, index] :
       llvm::zip_equal(a.outputNames, *expected, pairUp(a.outputNames, b.outputNames)))
    findings.outputs.push_back(
        {name, Difference::between(output, (*actual)[index], tolerance.value)});
  return findings;
}

static llvm::json::Value toJson(const Finding &finding) {
  const Difference &difference = finding.difference;
  const auto number = [&](double value) {
    return std::isfinite(value) && difference.conflict.empty() ? llvm::json::Value(value) : nullptr;
  };
  return llvm::json::Object{{"name", jsonText(finding.name)},
                            {"agrees", difference.isWithinTolerance()},
                            {"summary", difference.summary()},
                            {"values", difference.count},
                            {"differing_values", difference.outliers},
                            {"largest_error", number(difference.largestError)},
                            {"relative_error", number(difference.relativeError())}};
}

static void printJson(const Findings &findings) {
  llvm::json::OStream(llvm::outs(), 2)
      .value(llvm::json::Object{
          {"agree", findings.agree()},
          {"outputs", llvm::json::Array(llvm::map_range(findings.outputs, toJson))},
          {"shared_tensors", findings.sharedCount},
          {"first_difference", findings.parting ? toJson(*findings.parting) : nullptr}});
  llvm::outs() << "\n";
}

static void printText(const Findings &findings) {
  raw_ostream &out = llvm::outs();
  for (auto [index, output] : llvm::enumerate(findings.outputs))
    out << "output " << index << " '" << printable(output.name)
        << "': " << output.difference.summary() << "\n";
  if (findings.parting)
    out << "of " << findings.sharedCount << " shared tensors, the first to differ is '"
        << printable(findings.parting->name) << "': " << findings.parting->difference.summary()
        << "\n";
  out << (findings.agree() ? "the models agree\n" : "the models differ\n");
}

static bool isTensorFlow(StringRef path) {
  return llvm::sys::fs::is_directory(path) ||
         llvm::sys::path::extension(path).starts_with_insensitive(".pb");
}

/// Beside a TensorFlow model, `path` is taken to be converted with the same options already.
static LoadOptions optionsFor(StringRef path, StringRef other, const LoadOptions &options) {
  return isTensorFlow(path) || !isTensorFlow(other) ? options
                                                    : LoadOptions{.signatures = options.signatures};
}

Exit Compare::run(MLIRContext &context) {
  const std::optional<LoadOptions> options = modelFlags.parse(context);
  if (!options || !tolerance.check())
    return Exit::WrongUsage;
  ModelDiagnosticHandler handler(&context, first);
  const FailureOr<Entry> a = Entry::load(context, first, optionsFor(first, second, *options));
  handler.setFile(second);
  const FailureOr<Entry> b =
      failed(a) ? a : Entry::load(context, second, optionsFor(second, first, *options));
  const FailureOr<Findings> findings = failed(b) ? FailureOr<Findings>() : compare(*a, *b, handler);
  if (failed(findings))
    return Exit::Refused;
  json ? printJson(*findings) : printText(*findings);
  if (findings->agree())
    return Exit::Done;
  emitModelError(&context) << "the outputs differ from those of " << first.getValue();
  return Exit::Refused;
}
