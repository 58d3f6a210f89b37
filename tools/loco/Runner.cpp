#include "Runner.h"

#include "loco/Formats/Npy/Npy.h"
#include "loco/Support/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"

using namespace loco;

static FailureOr<Signature> findSignature(ModuleOp module, StringRef key) {
  const FailureOr<SmallVector<Signature, 1>> signatures = signaturesOf(module);
  if (failed(signatures))
    return failure();
  SmallVector<StringRef> keys;
  for (const Signature &signature : *signatures) {
    if (signature.key == key)
      return signature;
    keys.push_back(signature.key);
  }
  return emitModelError(module.getContext())
         << "there is no signature '" << key << "'; the model has "
         << (keys.empty() ? "none" : "'" + llvm::join(keys, "', '") + "'");
}

FailureOr<Entry> Entry::load(MLIRContext &context, StringRef path, LoadOptions options) {
  const std::vector<std::string> keys = options.signatures;
  if (keys.size() > 1)
    return emitModelError(&context) << "only one signature can run at a time";
  options.format = detectFormat(&context, path);
  if (!options.format)
    return failure();
  if (options.format != Format::SavedModel)
    options.signatures.clear();
  Entry entry{keepUntilExit(loadModel(&context, path, options))};
  if (!entry.module || failed(lowerTo(entry.module, Stage::Circle)))
    return failure();
  const FailureOr<Signature> signature =
      keys.empty() ? Signature() : findSignature(entry.module, keys.front());
  if (failed(signature))
    return failure();
  entry.graph =
      keys.empty() ? mainGraph(entry.module) : entry.module.lookupSymbol<GraphOp>(signature->graph);
  if (!entry.graph)
    return emitModelError(&context) << "the model has no graph";
  if (failed(verifyPortsAreComplete(entry.graph)))
    return failure();
  for (const PullOp pull : pullsOf(entry.graph))
    entry.inputNames.push_back(portName(pull));
  for (const PushOp push : pushesOf(entry.graph))
    entry.outputNames.push_back(portName(push));
  for (const Signature::Port &port : signature->inputs)
    entry.inputNames[port.index] = port.key;
  for (const Signature::Port &port : signature->outputs)
    entry.outputNames[port.index] = port.key;
  return entry;
}

FailureOr<SmallVector<Tensor>> Entry::readInputs(ArrayRef<std::string> words,
                                                 const Draw &draw) const {
  MLIRContext *context = graph->getContext();
  if (words.empty())
    return randomInputs(graph, draw);
  SmallVector<StringRef> paths(inputNames.size()), unnamed;
  for (const StringRef word : words) {
    if (!word.contains('=') || llvm::sys::fs::exists(word)) {
      unnamed.push_back(word);
      continue;
    }
    const auto [name, path] = word.split('=');
    const size_t index = llvm::find(inputNames, name) - inputNames.begin();
    if (index == paths.size())
      return emitModelError(context)
             << "there is no input '" << name << "'"
             << suggestNames(name, llvm::to_vector_of<StringRef>(inputNames));
    if (!std::exchange(paths[index], path).empty())
      return emitModelError(context) << "input '" << name << "' is given twice";
  }
  if (words.size() > paths.size())
    return emitModelError(context)
           << "the model has " << paths.size() << " inputs, but is given " << words.size();
  SmallVector<Tensor> inputs;
  const StringRef *next = unnamed.begin();
  for (auto [name, path] : llvm::zip_equal(inputNames, paths)) {
    if (path.empty() && next == unnamed.end())
      return emitModelError(context) << "input '" << name << "' is given no file";
    FailureOr<Tensor> input = readNpy(context, path.empty() ? *next++ : path);
    if (failed(input))
      return failure();
    inputs.push_back(std::move(*input));
  }
  return inputs;
}

bool ToleranceFlag::check() const {
  if (value >= 0)
    return true;
  wrongUsage("--tolerance must not be negative");
  return false;
}
