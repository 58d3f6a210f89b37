// Writing what a file has beside its subgraphs, and putting it all together.

#include "Writer.h"

#include "loco/Formats/Circle/CircleFile.h"

using namespace loco;
using namespace loco::circle;
using flatbuffers::Offset;

namespace {

template <typename T>
using TableList = Offset<flatbuffers::Vector<Offset<T>>>;

class ModelWriter {
public:
  ModelWriter(ModuleOp module, Target target) : module(module), model{Flavor::of(target)} {}

  LogicalResult write(StringRef path);

private:
  Constant bytesOf(ArrayRef<char> bytes) const;
  Constant memoryPlan(const Constant &header) const;
  Constant compression() const;
  FailureOr<TableList<wire::Metadata>> writeMetadata(bool isUnchanged);
  FailureOr<std::vector<int32_t>> addMetadataBuffers();
  TableList<wire::SignatureDef> writeSignatures(ArrayRef<Signature> signatures);
  FailureOr<Offset<void>> writeExternal(StringRef attribute, StringRef table);
  LogicalResult writeRoot(ArrayRef<Signature> signatures, bool isUnchanged);

  ModuleOp module;
  ModelOutput model;
  std::vector<WrittenGraph> graphs;
};

} // namespace

Constant ModelWriter::bytesOf(ArrayRef<char> bytes) const {
  const Type byte = elementType(module->getContext(), DType::U8);
  return Constant::from(Tensor::from(RankedTensorType::get({std::ssize(bytes)}, byte), bytes));
}

Constant ModelWriter::memoryPlan(const Constant &header) const {
  std::vector<int32_t> words(metadata::kPlanHeaderWords);
  const Tensor stored = header.tensor();
  llvm::copy(stored.bytes().take_front(4 * words.size()), reinterpret_cast<char *>(words.data()));
  for (const WrittenGraph &graph : graphs)
    llvm::append_range(words, graph.arenaOffsets);
  words[2] = static_cast<int32_t>(words.size() - metadata::kPlanHeaderWords);
  return bytesOf({reinterpret_cast<const char *>(words.data()), 4 * words.size()});
}

Constant ModelWriter::compression() const {
  flatbuffers::FlatBufferBuilder out;
  std::vector<Offset<wire::CompressedSubGraph>> lists;
  for (const WrittenGraph &graph : graphs) {
    std::vector<Offset<wire::LookupTable>> tables;
    tables.reserve(graph.compressed.size());
    for (const CompressedTensor &each : graph.compressed)
      tables.push_back(wire::CreateLookupTable(out, each.tensor, each.buffer, each.indexBits));
    lists.push_back(wire::CreateCompressedSubGraph(out, out.CreateVector(tables)));
  }
  // TFLite Micro refuses a list with no table in it.
  while (!lists.empty() && graphs[lists.size() - 1].compressed.empty())
    lists.pop_back();
  out.Finish(wire::CreateCompression(out, 1, out.CreateVector(lists)));
  return bytesOf({reinterpret_cast<const char *>(out.GetBufferPointer()), out.GetSize()});
}

FailureOr<TableList<wire::Metadata>> ModelWriter::writeMetadata(bool isUnchanged) {
  auto list = module->getAttrOfType<ArrayAttr>(attrs::kMetadata);
  std::vector<Offset<wire::Metadata>> entries;
  const auto addEntry = [&](StringRef name, const Constant &data) {
    entries.push_back(wire::CreateMetadata(
        model.out, model.out.CreateString(name.data(), name.size()), model.buffers.add(data)));
  };
  bool needsTables =
      llvm::any_of(graphs, [](const WrittenGraph &each) { return !each.compressed.empty(); });
  for (const Attribute item : list ? list.getValue() : ArrayRef<Attribute>()) {
    auto entry = dyn_cast<DictionaryAttr>(item);
    auto name = entry ? entry.getAs<StringAttr>("name") : nullptr;
    if (!name)
      return module.emitError("an entry of the metadata needs a name and data");
    FailureOr<Constant> data = dataOf(entry.get("data"), module.getLoc());
    if (failed(data))
      return failure();
    const bool isVoid = name == metadata::kCompression
                            ? !std::exchange(needsTables, false)
                            : !isUnchanged && metadata::dependsOnGraph(name);
    if (isVoid) {
      module.emitWarning("the metadata '")
          << name.getValue()
          << "' is dropped, because the tensors or operators that it describes changed";
      continue;
    }
    if (name == metadata::kMemoryPlan)
      data = memoryPlan(*data);
    else if (name == metadata::kCompression)
      data = compression();
    addEntry(name, *data);
  }
  if (needsTables)
    addEntry(metadata::kCompression, compression());
  return entries.empty() ? TableList<wire::Metadata>() : model.out.CreateVector(entries);
}

FailureOr<std::vector<int32_t>> ModelWriter::addMetadataBuffers() {
  auto list = module->getAttrOfType<ArrayAttr>(attrs::kMetadataBuffers);
  std::vector<int32_t> indices;
  for (const Attribute item : list ? list.getValue() : ArrayRef<Attribute>()) {
    const FailureOr<Constant> data = dataOf(item, module.getLoc());
    if (failed(data))
      return failure();
    indices.push_back(static_cast<int32_t>(model.buffers.add(*data)));
  }
  return indices;
}

TableList<wire::SignatureDef> ModelWriter::writeSignatures(ArrayRef<Signature> signatures) {
  flatbuffers::FlatBufferBuilder &out = model.out;
  auto writePorts = [&](ArrayRef<Signature::Port> ports, ArrayRef<int32_t> tensors) {
    std::vector<Offset<wire::TensorMap>> maps;
    for (const Signature::Port &port : ports)
      maps.push_back(wire::CreateTensorMap(out, out.CreateString(port.key), tensors[port.index]));
    return out.CreateVector(maps);
  };
  std::vector<Offset<wire::SignatureDef>> tables;
  for (const Signature &signature : signatures) {
    const int64_t index = model.graphIndices.at(signature.graph.getAttr());
    const auto inputs = writePorts(signature.inputs, graphs[index].inputs);
    const auto outputs = writePorts(signature.outputs, graphs[index].outputs);
    tables.push_back(
        wire::CreateSignatureDef(out, inputs, outputs, out.CreateString(signature.key), index));
  }
  return tables.empty() ? 0 : out.CreateVector(tables);
}

FailureOr<Offset<void>> ModelWriter::writeExternal(StringRef attribute, StringRef table) {
  const Attribute list = module->getAttr(attribute);
  if (!list)
    return Offset<void>();
  if (model.flavor.isCircle())
    return module.emitError("Circle cannot refer to buffers in other files");
  return FieldWriter{model.flavor, model.out, module.getLoc()}.writeAll(*schema::table(table),
                                                                        list);
}

LogicalResult ModelWriter::writeRoot(ArrayRef<Signature> signatures, bool isUnchanged) {
  flatbuffers::FlatBufferBuilder &out = model.out;
  const auto metadata = writeMetadata(isUnchanged);
  const auto metadataBuffers = addMetadataBuffers();
  const auto groups = writeExternal(attrs::kExternalGroups, "ExternalBufferGroup");
  const auto external = writeExternal(attrs::kExternalBuffers, "ExternalBuffer");
  if (failed(metadata) || failed(metadataBuffers) || failed(groups) || failed(external))
    return failure();

  auto stored = module->getAttrOfType<StringAttr>(attrs::kDescription);
  const StringRef text = stored ? stored.getValue() : "loco";
  const auto description = text.empty() ? 0 : out.CreateString(text.data(), text.size());
  auto older = module->getAttrOfType<IntegerAttr>(attrs::kSchemaVersion);
  const uint32_t version = older ? older.getValue().getLimitedValue() : model.flavor.version;
  const auto tables =
      llvm::map_to_vector(graphs, [](const WrittenGraph &each) { return each.table; });
  const auto subgraphs = out.CreateVector(tables.data(), tables.size());
  const auto codes = out.CreateVector(model.codes);
  const auto bufferList = metadataBuffers->empty() ? 0 : out.CreateVector(*metadataBuffers);
  const auto signatureList = writeSignatures(signatures);
  const Buffers::Table buffers = model.buffers.writeTable(out);
  out.Finish(wire::CreateModel(out, version, codes, subgraphs, description, buffers, bufferList,
                               *metadata, signatureList, groups->o, external->o),
             model.flavor.identifier.str().c_str());
  return success();
}

LogicalResult ModelWriter::write(StringRef path) {
  const FailureOr<SmallVector<Signature, 1>> signatures = signaturesOf(module);
  if (failed(signatures))
    return failure();
  if (!mainGraph(module))
    return module.emitError("there is no loco.graph or func.func to write");
  for (Operation &op : module.getOps()) {
    auto graph = dyn_cast<GraphOp>(op);
    if (!graph)
      return op.emitOpError("cannot be written to a model, which holds only graphs");
    model.graphIndices.try_emplace(graph.getSymNameAttr(), model.graphIndices.size());
  }
  // Only an application asks for an output by its name, and only of the main graph.
  nameOutputs(mainGraph(module));
  for (const GraphOp graph : module.getOps<GraphOp>()) {
    FailureOr<WrittenGraph> written = writeGraph(model, graph);
    if (failed(written))
      return failure();
    graphs.push_back(std::move(*written));
  }
  auto before = module->getAttrOfType<IntegerAttr>(attrs::kFingerprint);
  if (failed(writeRoot(*signatures,
                       before && before.getValue().trySExtValue() == fingerprint(module))))
    return failure();

  Tensor zip;
  if (const Attribute stored = module->getAttr(attrs::kZip)) {
    const FailureOr<Constant> data = dataOf(stored, module.getLoc());
    if (failed(data))
      return failure();
    zip = data->tensor();
  }
  return model.buffers.writeFile(module.getContext(), path, model.out, zip.bytes());
}

LogicalResult circle::writeModelFile(ModuleOp module, StringRef path, Target target) {
  return ModelWriter(module, target).write(path);
}
