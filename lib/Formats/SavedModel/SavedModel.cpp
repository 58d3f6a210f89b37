// Chooses the meta graph and the signatures of a SavedModel, and imports them.

#include "loco/Formats/SavedModel/SavedModel.h"

#include "Checkpoint.h"
#include "Importer.h"

#include "loco/Dialect/TF/Transforms/ControlFlow.h"
#include "loco/Support/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace loco;
using namespace loco::graphdef;
using proto::saved::MetaGraphDef;
using proto::saved::SignatureDef;

static constexpr StringLiteral kInitSignature = "__saved_model_init_op";

/// Reads the model's main file, and gives its folder.
static FailureOr<std::string> readMainFile(MLIRContext *context, StringRef path, ProtoFile &file,
                                           proto::saved::SavedModel &model) {
  std::string main = path.str(), folder = path.str();
  if (llvm::sys::fs::is_directory(path)) {
    main += "/saved_model.pb";
    if (!llvm::sys::fs::exists(main))
      main += "txt";
    if (!llvm::sys::fs::exists(main))
      return emitFileError(context, path)
             << "the folder has no saved_model.pb, so it is no SavedModel";
  } else {
    folder = llvm::sys::path::has_parent_path(path) ? llvm::sys::path::parent_path(path) : ".";
  }
  if (failed(
          StringRef(main).ends_with_insensitive(".pbtxt")
              ? ProtoFile::readText(context, main, "SavedModel", model)
              : file.readBinary(context, main, ProtoFile::Level::SavedModel, "SavedModel", model)))
    return failure();
  if (model.meta_graphs().empty())
    return emitFileError(context, main)
           << "the file has no graph, so it is empty, corrupt or no SavedModel";
  return folder;
}

static const MetaGraphDef *chooseMetaGraph(MLIRContext *context,
                                           const proto::saved::SavedModel &model,
                                           ArrayRef<std::string> tags) {
  if (tags.empty() && model.meta_graphs_size() == 1)
    return &model.meta_graphs(0);
  const auto wanted =
      tags.empty() ? std::set<std::string>{"serve"} : std::set(tags.begin(), tags.end());
  SmallVector<std::string> offered;
  for (const MetaGraphDef &meta : model.meta_graphs()) {
    const std::set own(meta.meta_info_def().tags().begin(), meta.meta_info_def().tags().end());
    if (own == wanted)
      return &meta;
    offered.push_back(llvm::join(own, ","));
  }
  emitModelError(context) << "no graph has the tags '" << llvm::join(wanted, ",")
                          << "'; --tags can be '" << llvm::join(offered, "' or '") << "'";
  return nullptr;
}

using Signatures = SmallVector<std::pair<StringRef, const SignatureDef *>>;

/// In the user's order, or else serving_default and then the others by their keys.
static FailureOr<Signatures> chooseSignatures(MLIRContext *context, const MetaGraphDef &meta,
                                              ArrayRef<std::string> keys) {
  std::map<StringRef, const SignatureDef *> all;
  for (const MetaGraphDef::SignatureEntry &entry : meta.signature_def())
    if (!entry.key().starts_with("__saved_model_"))
      all[entry.key()] = &entry.value();
  if (all.empty())
    return emitModelError(context) << "the SavedModel has no signature; save it with "
                                      "signatures=..., or with model.export()";
  Signatures chosen;
  if (keys.empty()) {
    chosen.assign(all.begin(), all.end());
    std::ranges::stable_partition(
        chosen, [](const auto &entry) { return entry.first == "serving_default"; });
  }
  for (const StringRef key : keys) {
    const auto found = all.find(key);
    if (found == all.end())
      return emitModelError(context) << "there is no signature '" << key << "'; the model has '"
                                     << llvm::join(llvm::make_first_range(all), "', '") << "'";
    if (!llvm::is_contained(llvm::make_first_range(chosen), key))
      chosen.emplace_back(*found);
  }
  return chosen;
}

using Tensors = std::map<StringRef, const proto::saved::TensorInfo *>;

static Tensors byKey(const google::protobuf::RepeatedPtrField<SignatureDef::Entry> &entries) {
  Tensors tensors;
  for (const SignatureDef::Entry &entry : entries)
    tensors[entry.key()] = &entry.value();
  return tensors;
}

namespace {

/// Fits the ports that a user has named to each signature.
class Requests {
public:
  Requests(Importer &importer, const Signatures &signatures);
  LogicalResult checkNames(const Request &asked) const;
  /// None if the signature has none of the outputs that are asked for.
  FailureOr<std::optional<Request>> of(const SignatureDef &signature, const Request &asked) const;

private:
  Importer &importer;
  std::set<StringRef> inputKeys, outputKeys;
};

} // namespace

Requests::Requests(Importer &importer, const Signatures &signatures) : importer(importer) {
  for (const SignatureDef *signature : llvm::make_second_range(signatures)) {
    for (const SignatureDef::Entry &entry : signature->inputs())
      inputKeys.insert(entry.key());
    for (const SignatureDef::Entry &entry : signature->outputs())
      outputKeys.insert(entry.key());
  }
}

LogicalResult Requests::checkNames(const Request &asked) const {
  auto check = [&](StringRef name, const std::set<StringRef> &keys,
                   StringRef role) -> LogicalResult {
    if (keys.contains(name) || importer.nodes.find(name))
      return success();
    return emitModelError(importer.context)
           << "there is no " << role << " '" << name << "'; the keys are '"
           << llvm::join(keys, "', '") << "'";
  };
  return success(llvm::all_of(asked.inputs,
                              [&](const Request::Input &input) {
                                return succeeded(check(input.tensor, inputKeys, "input"));
                              }) &&
                 llvm::all_of(asked.outputs, [&](const Request::Output &output) {
                   return succeeded(check(output.tensor, outputKeys, "output"));
                 }));
}

FailureOr<std::optional<Request>> Requests::of(const SignatureDef &signature,
                                               const Request &asked) const {
  Tensors inputs = byKey(signature.inputs());
  const Tensors outputs = byKey(signature.outputs());
  Request request;
  bool isCut = false;
  for (Request::Input input : asked.inputs) {
    if (const auto own = inputs.extract(input.tensor))
      input.tensor = own.mapped()->name();
    else if (inputKeys.contains(input.tensor))
      continue;
    else
      isCut = true;
    request.inputs.push_back(std::move(input));
  }
  for (const auto &[key, tensor] : inputs)
    request.inputs.push_back({.port = {key.str()}, .tensor = tensor->name(), .isOptional = isCut});

  for (const Request::Output &output : asked.outputs)
    if (const auto own = outputs.find(output.tensor); own != outputs.end())
      request.outputs.push_back({output.name, own->second->name()});
    else if (!outputKeys.contains(output.tensor))
      request.outputs.push_back(output);
  if (asked.outputs.empty())
    for (const auto &[key, tensor] : outputs)
      request.outputs.push_back({key.str(), tensor->name()});
  if (request.outputs.empty())
    return std::optional<Request>();

  if (llvm::any_of(request.inputs,
                   [](const Request::Input &input) { return input.tensor.empty(); }) ||
      llvm::any_of(request.outputs,
                   [](const Request::Output &output) { return output.tensor.empty(); }))
    return emitModelError(importer.context)
           << "a signature with sparse or ragged tensors is not supported";
  return std::optional(std::move(request));
}

/// The nodes that TensorFlow runs when it loads the model.
static SmallVector<std::string> initializersOf(const MetaGraphDef &meta) {
  SmallVector<std::string> nodes;
  for (const MetaGraphDef::SignatureEntry &entry : meta.signature_def())
    if (entry.key() == kInitSignature)
      for (const SignatureDef::Entry &output : entry.value().outputs())
        nodes.push_back(output.value().name());
  for (const MetaGraphDef::CollectionEntry &entry : meta.collection_def())
    if (entry.key() == "saved_model_main_op" || entry.key() == "legacy_init_op")
      llvm::append_range(nodes, entry.value().node_list().value());
  return nodes;
}

static void nameSignatures(ModuleOp module, ArrayRef<GraphOp> graphs) {
  SmallVector<Signature> signatures;
  for (GraphOp graph : graphs) {
    Signature &signature = signatures.emplace_back(graph.getLabel()->str(),
                                                   FlatSymbolRefAttr::get(graph.getSymNameAttr()));
    for (PullOp pull : pullsOf(graph))
      signature.inputs.push_back({portName(pull), *pull.getIndex()});
    for (PushOp push : pushesOf(graph))
      signature.outputs.push_back({portName(push), *push.getIndex()});
  }
  setSignatures(module, signatures);
}

static FailureOr<SmallVector<GraphOp>> addEntries(Importer &importer,
                                                  const Signatures &signatures) {
  const Requests requests(importer, signatures);
  const FailureOr<Request> asked = requestOf(importer.context, importer.options);
  if (failed(asked) || failed(requests.checkNames(*asked)))
    return failure();
  SmallVector<GraphOp> graphs;
  for (const auto &[key, signature] : signatures) {
    const FailureOr<std::optional<Request>> request = requests.of(*signature, *asked);
    if (failed(request))
      return failure();
    if (!*request)
      continue;
    FailureOr<GraphOp> graph = importer.addEntry(key.empty() ? "main" : key, **request);
    if (failed(graph))
      return failure();
    graph->setLabel(key);
    graphs.push_back(*graph);
  }
  if (graphs.empty())
    return emitModelError(importer.context) << "no signature has an output";
  return graphs;
}

OwningOpRef<ModuleOp> loco::importSavedModel(MLIRContext *context, StringRef path,
                                             const SavedModelOptions &options) {
  const auto file = std::make_shared<ProtoFile>();
  auto &model = file->create<proto::saved::SavedModel>();
  const FailureOr<std::string> folder = readMainFile(context, path, *file, model);
  const MetaGraphDef *meta =
      failed(folder) ? nullptr : chooseMetaGraph(context, model, options.tags);
  if (!meta)
    return nullptr;
  const FailureOr<Signatures> signatures = chooseSignatures(context, *meta, options.signatures);
  if (failed(signatures))
    return nullptr;

  OpDefs opDefs;
  for (const proto::OpDef &op : meta->meta_info_def().stripped_op_list().op())
    opDefs[op.name()] = &op;
  const std::unique_ptr<Importer> importer =
      Importer::create(context, *file, meta->graph_def(), options.graph, std::move(opDefs));
  if (!importer)
    return nullptr;
  const FailureOr<SmallVector<GraphOp>> graphs = addEntries(*importer, *signatures);
  if (failed(graphs) || failed(importer->addInitializers(initializersOf(*meta))))
    return nullptr;
  savedmodel::Checkpoint checkpoint(context, *folder, *meta, *file, importer->nodes);
  OwningOpRef<ModuleOp> module = importer->finish(
      [&](const proto::NodeDef &variable) { return checkpoint.valueOf(variable); });
  if (!module)
    return nullptr;
  nameSignatures(*module, *graphs);
  return failed(tf::inferControlFlow(*module)) ? nullptr : std::move(module);
}
