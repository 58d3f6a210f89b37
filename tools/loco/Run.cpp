// `loco run`: prints or writes what a model computes, and times it.

#include "Runner.h"

#include "loco/Formats/Npy/Npy.h"
#include "loco/Interpreter/Difference.h"
#include "loco/Interpreter/Interpreter.h"
#include "loco/Support/Diagnostics.h"
#include "loco/Support/Names.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Format.h"

#include <chrono>
#include <malloc.h>

using namespace loco;

namespace {

class Run : public Command {
public:
  Exit run(MLIRContext &context) override;

private:
  LogicalResult execute(const Entry &entry);
  LogicalResult report(StringRef kind, ArrayRef<std::string> names, ArrayRef<Tensor> tensors);

  cl::opt<std::string> model{cl::Positional, cl::Required, shown(), cl::desc("MODEL")};
  cl::list<std::string> files{cl::Positional, shown(), cl::desc("[[NAME=]INPUT.npy...]")};
  cl::opt<std::string> folder{"o", shown(), cl::value_desc("FOLDER"),
                              cl::desc("Writes output_0.npy, ... and dump_0.npy, ... there")};
  cl::opt<uint64_t> seed{"seed", shown(), cl::value_desc("N"),
                         cl::desc("Chooses the random inputs, if no files are given")};
  cl::list<std::string> dumps{"dump", shown(), cl::value_desc("NAME"),
                              cl::desc("Also shows this inner tensor")};
  cl::opt<unsigned> repeats{"repeat", shown(), cl::value_desc("N"),
                            cl::desc("Runs N more times, and prints the time of one inference")};
  ModelFlags modelFlags;
};

const CommandRegistration<Run> registration("run", "Runs a model on files or on random inputs",
                                            "loco run net.tflite image.npy -o results");

} // namespace

/// The value with each of `names`; one in the entry's graph comes before those of other graphs.
static FailureOr<SmallVector<Value>> findTensors(const Entry &entry, ArrayRef<std::string> names) {
  llvm::StringMap<Value> named;
  const auto collect = [&](Operation *op) {
    for (const Value result : op->getResults())
      if (const std::optional<std::string> name = tensorName(result))
        named.try_emplace(*name, result);
  };
  if (!names.empty()) {
    entry.graph->walk(collect);
    for (auto [name, push] : llvm::zip_equal(entry.outputNames, pushesOf(entry.graph)))
      named.try_emplace(name, push.getInput());
    entry.module->walk(collect);
  }
  SmallVector<Value> values;
  for (const std::string &name : names)
    if (!values.emplace_back(named.lookup(name)))
      return emitModelError(entry.graph->getContext())
             << "there is no tensor '" << name << "'"
             << suggestNames(name, llvm::to_vector(named.keys()));
  return values;
}

static std::string firstValues(const Tensor &tensor) {
  constexpr size_t kShown = 8;
  SmallVector<std::string> words;
  const auto spell = [&](const auto &values, auto print) {
    for (const auto &value : ArrayRef(values).take_front(kShown)) {
      llvm::raw_string_ostream out(words.emplace_back());
      print(out, value);
    }
    if (values.size() > kShown)
      words.emplace_back("...");
  };
  if (tensor.dtype() == DType::String)
    spell(tensor.toStrings(), [](auto &out, StringRef text) { out << '"' << text << '"'; });
  else if (tensor.dtype() == DType::U64)
    spell(tensor.values<uint64_t>(), [](auto &out, uint64_t number) { out << number; });
  else if (isInteger(tensor.dtype()))
    spell(tensor.toInts(), [](auto &out, int64_t number) { out << number; });
  else if (const auto reals = realValues(tensor))
    spell(*reals, [](auto &out, double number) { out << llvm::format("%g", number); });
  return "[" + llvm::join(words, ", ") + "]";
}

LogicalResult Run::report(StringRef kind, ArrayRef<std::string> names, ArrayRef<Tensor> tensors) {
  for (auto [index, name, tensor] : llvm::enumerate(names, tensors)) {
    if (!folder.empty() &&
        failed(writeNpy(tensor, (folder + "/" + kind + "_" + Twine(index) + ".npy").str())))
      return failure();
    const RankedTensorType stored = tensor.type().clone(storageType(tensor.type()));
    llvm::outs() << kind << " " << index << " '" << printable(name) << "': " << describe(stored)
                 << " = " << printable(firstValues(tensor)) << "\n";
  }
  return success();
}

static LogicalResult printTime(unsigned repeats, function_ref<LogicalResult()> infer) {
  std::vector<double> times;
  while (times.size() < repeats) {
    const auto start = std::chrono::steady_clock::now();
    if (failed(infer()))
      return failure();
    times.push_back(
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start)
            .count());
  }
  llvm::sort(times);
  llvm::outs() << llvm::format("one inference: %.3f ms (median of %u), fastest %.3f ms\n",
                               times[times.size() / 2], repeats, times.front());
  return success();
}

LogicalResult Run::execute(const Entry &entry) {
  MLIRContext *context = entry.graph->getContext();
  const FailureOr<SmallVector<Value>> wanted = findTensors(entry, dumps);
  const FailureOr<SmallVector<Tensor>> inputs =
      failed(wanted) ? FailureOr<SmallVector<Tensor>>() : entry.readInputs(files, {seed});
  if (failed(inputs))
    return failure();
  auto dumped = llvm::map_to_vector(*wanted, [](Value value) {
    const Constant constant = Constant::of(value);
    return constant ? constant.tensor() : Tensor();
  });
  Interpreter interpreter(entry.module);
  const auto outputs =
      interpreter.run(entry.graph, *inputs, [&](Value value, const Tensor &tensor) {
        for (auto [each, dump] : llvm::zip_equal(*wanted, dumped))
          if (each == value)
            dump = tensor;
      });
  if (failed(outputs))
    return failure();
  for (auto [name, dump] : llvm::zip_equal(dumps, dumped))
    if (!dump)
      return emitModelError(context) << "this run did not compute the tensor '" << name << "'";
  if (!folder.empty())
    if (const std::error_code error = llvm::sys::fs::create_directories(folder))
      return emitFileError(context, folder) << "cannot make the folder: " << error.message();
  if (failed(report("output", entry.outputNames, *outputs)) ||
      failed(report("dump", dumps, dumped)))
    return failure();
  return repeats ? printTime(repeats, [&] { return interpreter.run(entry.graph, *inputs); })
                 : success();
}

Exit Run::run(MLIRContext &context) {
  const std::optional<LoadOptions> options = modelFlags.parse(context);
  if (!options)
    return Exit::WrongUsage;
  // Dead activations make room for the next ones; the system would hand their pages back zeroed.
  mallopt(M_MMAP_MAX, 0);
  mallopt(M_TRIM_THRESHOLD, -1);
  const ModelDiagnosticHandler handler(&context, model);
  const FailureOr<Entry> entry = Entry::load(context, model, *options);
  return failed(entry) ? Exit::Refused : exitFor(execute(*entry));
}
