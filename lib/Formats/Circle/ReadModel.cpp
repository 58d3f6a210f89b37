// Verifying a file, and reading what it has beside its subgraphs.

#include "Reader.h"
#include "Zip.h"

#include "loco/Formats/Circle/CircleFile.h"
#include "loco/Support/Diagnostics.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/Endian.h"

using namespace loco;
using namespace loco::circle;

static flatbuffers::Verifier verifierFor(ArrayRef<char> bytes) {
  // Buffers past 2 GB lie behind the flatbuffer, and are checked as they are read.
  const size_t size = std::min<size_t>(bytes.size(), FLATBUFFERS_MAX_BUFFER_SIZE - 1);
  constexpr int kMostDepth = 64;
  return {reinterpret_cast<const uint8_t *>(bytes.data()), size, kMostDepth,
          static_cast<flatbuffers::uoffset_t>(size)};
}

/// Notes each tensor's offset on the tensor, so that the plan can follow a new numbering.
/// Gives the header of the plan.
static FailureOr<ArrayRef<char>> readMemoryPlan(ModelFile &file, ArrayRef<char> plan,
                                                Location loc) {
  auto word = [&](size_t index) {
    return static_cast<int32_t>(llvm::support::endian::read32le(plan.data() + (4 * index)));
  };
  const size_t words = plan.size() / 4;
  if (words < metadata::kPlanHeaderWords ||
      static_cast<size_t>(word(2)) > words - metadata::kPlanHeaderWords)
    return emitError(loc) << "the metadata " << metadata::kMemoryPlan << " is cut or corrupt";
  // The offsets run through the tensors of all subgraphs in turn.
  int32_t next = 0;
  for (auto [graph, stored] : llvm::enumerate(tables(file.model.subgraphs())))
    for (int64_t tensor = 0; tensor < countOf(stored->tensors()) && next < word(2); ++tensor)
      if (const int32_t offset = word(metadata::kPlanHeaderWords + next++); offset != -1)
        file.tensorNotes[{graph, tensor}].set("arena_offset",
                                              Builder(file.context).getI32IntegerAttr(offset));
  return plan.take_front(4 * metadata::kPlanHeaderWords);
}

/// Notes each look-up table on its tensor, so nothing is left of the entry itself.
static FailureOr<ArrayRef<char>> readCompression(ModelFile &file, ArrayRef<char> bytes,
                                                 Location loc) {
  const std::vector<char> aligned(bytes.begin(), bytes.end());
  const auto *root = verifierFor(aligned).VerifyBuffer<wire::Compression>()
                         ? flatbuffers::GetRoot<wire::Compression>(aligned.data())
                         : nullptr;
  if (!root || root->version() != 1)
    return emitError(loc) << "the metadata " << metadata::kCompression
                          << " is newer than loco's schema, or corrupt";
  for (auto [graph, compressed] : llvm::enumerate(tables(root->subgraphs()))) {
    for (const wire::LookupTable *table : tables(compressed->tables())) {
      const FailureOr<ArrayRef<char>> values = file.buffer(table->buffer(), loc);
      if (failed(values) || failed(checkNoNewerFields(table, 3, "LutTensor", loc)))
        return failure();
      NamedAttrList &notes = file.tensorNotes[{graph, table->tensor()}];
      notes.set("lookup_values", file.rawBytes(*values));
      notes.set("lookup_bits", Builder(file.context).getI32IntegerAttr(table->index_bits()));
    }
  }
  return ArrayRef<char>();
}

static LogicalResult readMetadata(ModelFile &file, ModuleOp module) {
  Builder builder(file.context);
  const Location loc = module.getLoc();
  SmallVector<Attribute> entries, buffers;
  for (const wire::Metadata *entry : tables(file.model.metadata())) {
    const StringRef name = schema::text(entry->name());
    FailureOr<ArrayRef<char>> bytes = file.buffer(entry->buffer(), loc);
    if (succeeded(bytes) && name == metadata::kMemoryPlan)
      bytes = readMemoryPlan(file, *bytes, loc);
    else if (succeeded(bytes) && name == metadata::kCompression)
      bytes = readCompression(file, *bytes, loc);
    if (failed(bytes) || failed(checkNoNewerFields(entry, 2, "Metadata", loc)))
      return failure();
    entries.push_back(builder.getDictionaryAttr(
        {{"name", builder.getStringAttr(name)}, {"data", file.rawBytes(*bytes)}}));
  }
  for (const int32_t index : items(file.model.metadata_buffers())) {
    const FailureOr<ArrayRef<char>> bytes = file.buffer(index, loc);
    if (failed(bytes))
      return failure();
    buffers.push_back(file.rawBytes(*bytes));
  }
  if (!entries.empty())
    module->setAttr(attrs::kMetadata, builder.getArrayAttr(entries));
  if (!buffers.empty())
    module->setAttr(attrs::kMetadataBuffers, builder.getArrayAttr(buffers));
  return success();
}

static LogicalResult readHeader(ModelFile &file, ModuleOp module) {
  Builder builder(file.context);
  const wire::Model &model = file.model;
  if (failed(checkNoNewerFields(&model, file.flavor.modelSlots, "Model", module.getLoc())))
    return failure();
  module->setAttr(attrs::kDescription, builder.getStringAttr(schema::text(model.description())));
  const StringRef whole = file.mapping->getBuffer();
  if (const ArrayRef<char> zip = findAppendedZip({whole.data(), whole.size()}); !zip.empty())
    module->setAttr(attrs::kZip, file.rawBytes(zip));

  FieldReader fields{file.flavor, file.verifier, module.getLoc()};
  for (auto [vector, table, name] :
       {std::tuple(model.external_buffer_groups(), "ExternalBufferGroup", attrs::kExternalGroups),
        std::tuple(model.external_buffers(), "ExternalBuffer", attrs::kExternalBuffers)}) {
    if (countOf(vector) == 0)
      continue;
    const ArrayAttr list = fields.readAll(vector, *schema::table(table));
    if (!list)
      return failure();
    module->setAttr(name, list);
  }
  return success();
}

/// Adds an empty graph for each subgraph, with a symbol that is its name if that is free.
static FailureOr<SmallVector<GraphOp>> addGraphs(ModelFile &file, ModuleOp module) {
  OpBuilder builder = OpBuilder::atBlockEnd(module.getBody());
  SmallVector<GraphOp> graphs;
  llvm::StringSet<> taken;
  for (auto [index, stored] : llvm::enumerate(tables(file.model.subgraphs()))) {
    if (failed(checkNoNewerFields(stored, file.flavor.debugIndexSlot + 1, "SubGraph",
                                  module.getLoc())))
      return failure();
    const StringRef name = schema::text(stored->name());
    std::string symbol = name.empty() && index == 0 ? "main" : name.str();
    while (symbol.empty() || !taken.insert(symbol).second)
      symbol += (symbol.empty() ? "graph_" : "_") + std::to_string(index);
    GraphOp graph = graphs.emplace_back(GraphOp::create(builder, module.getLoc(), symbol));
    file.graphs.push_back(FlatSymbolRefAttr::get(graph.getSymNameAttr()));
    if (symbol != name)
      graph.setLabel(name);
    if (const auto debug = file.slot<int32_t>(stored, file.flavor.debugIndexSlot, -1); debug != -1)
      graph->setAttr(attrs::kDebugIndex, builder.getI32IntegerAttr(debug));
    if (file.flavor.isCircle() && file.slot<int8_t>(stored, Flavor::kDataFormatSlot, 0) != 0)
      graph->setAttr(attrs::kChannelsFirst, builder.getUnitAttr());
    file.marksRanks |= llvm::any_of(tables(stored->tensors()), [](const void *tensor) {
      return static_cast<const flatbuffers::Table *>(tensor)->CheckField(wire::Tensor::VT_HAS_RANK);
    });
  }
  return graphs;
}

static LogicalResult readSignatures(ModelFile &file, ModuleOp module) {
  SmallVector<Signature, 1> signatures;
  for (const wire::SignatureDef *stored : tables(file.model.signatures())) {
    const StringRef key = schema::text(stored->key());
    if (stored->subgraph() >= file.graphs.size())
      return module.emitError("the file is corrupt: signature '") << key << "' has no subgraph";
    const wire::SubGraph &graph = *file.model.subgraphs()->Get(stored->subgraph());
    auto readPorts = [&](const auto *maps, ArrayRef<int32_t> tensors, auto &ports) {
      DenseMap<int64_t, int64_t> positions;
      for (auto [position, tensor] : llvm::enumerate(tensors))
        positions.try_emplace(tensor, position);
      return llvm::all_of(tables(maps), [&](const wire::TensorMap *map) {
        ports.push_back({schema::text(map->name()).str(), positions.lookup_or(map->tensor(), -1)});
        return ports.back().index >= 0;
      });
    };
    Signature &signature =
        signatures.emplace_back(Signature{key.str(), file.graphs[stored->subgraph()]});
    if (!readPorts(stored->inputs(), items(graph.inputs()), signature.inputs) ||
        !readPorts(stored->outputs(), items(graph.outputs()), signature.outputs))
      return module.emitError("signature '")
             << key << "' names a tensor that is not an input or output of its subgraph";
    if (failed(checkNoNewerFields(stored, 5, "SignatureDef", module.getLoc())))
      return failure();
  }
  setSignatures(module, signatures);
  return success();
}

static LogicalResult readModel(ModelFile &file, ModuleOp module) {
  if (countOf(file.model.subgraphs()) == 0)
    return module.emitError("the model has no subgraph");
  if (failed(readHeader(file, module)) || failed(readMetadata(file, module)))
    return failure();
  const FailureOr<SmallVector<GraphOp>> graphs = addGraphs(file, module);
  if (failed(graphs))
    return failure();
  for (auto [index, graph] : llvm::enumerate(*graphs))
    if (failed(readGraph(file, static_cast<int64_t>(index), graph)))
      return failure();
  if (llvm::any_of(tables(file.model.metadata()), [](const wire::Metadata *entry) {
        return metadata::dependsOnGraph(schema::text(entry->name()));
      }))
    module->setAttr(attrs::kFingerprint, Builder(module).getI64IntegerAttr(fingerprint(module)));
  // Circle's runtimes ignore the version, so there it matters only for what was carried.
  if (file.model.version() != file.flavor.version &&
      (!file.flavor.isCircle() || file.carriesOperators))
    module->setAttr(attrs::kSchemaVersion, Builder(module).getI64IntegerAttr(file.model.version()));
  return readSignatures(file, module);
}

std::optional<Target> circle::identify(StringRef bytes) {
  for (const Target target : {Target::Circle, Target::TFLite})
    if (bytes.substr(sizeof(flatbuffers::uoffset_t)).starts_with(Flavor::of(target).identifier))
      return target;
  return std::nullopt;
}

OwningOpRef<ModuleOp> circle::readModelFile(MLIRContext *context, StringRef path) {
  const FailureOr<MappedFile> mapping = mapFile(context, path);
  if (failed(mapping))
    return nullptr;
  const StringRef bytes = (*mapping)->getBuffer();
  const std::optional<Target> target = identify(bytes);
  if (!target) {
    emitFileError(context, path) << "this is no Circle or TFLite model, or it is cut or corrupt: "
                                    "it has neither the identifier CIR0 nor TFL3";
    return nullptr;
  }
  const Flavor &flavor = Flavor::of(*target);
  flatbuffers::Verifier verifier = verifierFor({bytes.data(), bytes.size()});
  if (!verifier.VerifyBuffer<wire::Model>()) {
    emitFileError(context, path) << "the " << flavor.name << " file is cut or corrupt";
    return nullptr;
  }
  ModelFile file{context, *mapping, flavor, verifier,
                 *flatbuffers::GetRoot<wire::Model>(bytes.data())};
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(context));
  return succeeded(readModel(file, *module)) ? std::move(module) : nullptr;
}
