// Turning the ops of a graph into tensors and operators.

#include "Writer.h"

#include "loco/Dialect/COp/IR/COpOps.h"
#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Formats/Circle/CircleFile.h"
#include "loco/Support/Names.h"

using namespace loco;
using namespace loco::circle;
using flatbuffers::Offset;

namespace {

/// What all ops of one kind have in common.
struct OperatorKind {
  int32_t code;
  const reflection::Object *options;
  std::optional<schema::OptionsTag> tag;
};

struct Options {
  Offset<void> table;
  std::optional<schema::OptionsTag> tag;
};

class GraphWriter {
public:
  GraphWriter(ModelOutput &model, GraphOp graph)
      : model(model), out(model.out), graph(graph), tensors(model, written) {}

  FailureOr<WrittenGraph> write();

private:
  std::string nameOf(OpResult result);
  LogicalResult writeResults(Operation *op);
  FailureOr<OperatorKind> kindOf(Operation *op);
  uint32_t codeIndex(Operation *op, int32_t code);
  FailureOr<Options> writeOptions(Operation *op, const OperatorKind &kind);
  FailureOr<Offset<flatbuffers::Vector<uint8_t>>> writeCustomOptions(Operation *op);
  Offset<flatbuffers::Vector<int32_t>> writeIndices(ValueRange values);
  LogicalResult writeOperator(Operation *op);

  ModelOutput &model;
  flatbuffers::FlatBufferBuilder &out;
  GraphOp graph;
  WrittenGraph written;
  TensorWriter tensors;
  DenseMap<Value, int32_t> indices;
  DenseMap<OperationName, OperatorKind> kinds;
  std::vector<Offset<wire::Operator>> operators;
  /// The names in use, with the number that each was last followed by; filled when first needed.
  llvm::StringMap<int64_t> takenNames;
};

} // namespace

std::string GraphWriter::nameOf(OpResult result) {
  if (std::optional<std::string> name = tensorName(result))
    return std::move(*name);
  if (takenNames.empty())
    for (Operation &op : *graph.getBody())
      for (const Value value : op.getResults())
        if (const std::optional<std::string> name = tensorName(value))
          takenNames.try_emplace(*name, 0);
  const StringRef node = nodeName(result.getLoc());
  const std::string stem =
      (node + (node.empty() ? "" : "/") + result.getOwner()->getName().stripDialect()).str();
  std::string name = stem;
  while (!takenNames.try_emplace(name, 0).second)
    name = stem + "_" + std::to_string(++takenNames[stem]);
  return name;
}

static DictionaryAttr detailsOf(OpResult result) {
  Operation *op = result.getOwner();
  auto all = dyn_cast_if_present<ArrayAttr>(op->getDiscardableAttr(attrs::kTensors));
  auto stored = all && all.size() == op->getNumResults()
                    ? dyn_cast<DictionaryAttr>(all[result.getResultNumber()])
                    : nullptr;
  if (!isa<PullOp, VariableOp, EncodedConstOp>(op))
    return stored;
  NamedAttrList details(stored);
  auto setIfAny = [&](StringRef key, Attribute value) {
    if (value)
      details.set(key, value);
  };
  if (auto pull = dyn_cast<PullOp>(op)) {
    setIfAny("data", pull.getInitialAttr());
  } else if (auto variable = dyn_cast<VariableOp>(op)) {
    setIfAny("data", variable.getDataAttr());
    details.set("is_variable", UnitAttr::get(op->getContext()));
  } else {
    setIfAny("data", cast<EncodedConstOp>(op).getData());
    setIfAny("sparsity", cast<EncodedConstOp>(op).getSparsityAttr());
  }
  return details.getDictionary(op->getContext());
}

/// Runtimes would read past the end of data that is short and has no encoding.
static LogicalResult checkEncoding(EncodedConstOp op, DictionaryAttr details) {
  const FailureOr<Constant> data = dataOf(op.getData(), op.getLoc());
  if (failed(data) || isEncoded(details.getValue()))
    return data;
  const int64_t size = ConstantStream(*data).byteCount();
  if (size >= byteSize(op.getType()).value_or(INT64_MAX))
    return success();
  return op.emitOpError("has no encoding, and its ")
         << size << " bytes are not a " << describe(op.getType());
}

LogicalResult GraphWriter::writeResults(Operation *op) {
  for (const OpResult result : op->getResults()) {
    if (isa<NoneOp>(op)) {
      indices[result] = -1;
      continue;
    }
    const Constant data = Constant::of(result);
    if (auto constant = dyn_cast<ConstOp>(op); constant && !data)
      return dataOf(constant.getValue(), op->getLoc());
    const auto type = cast<TensorType>(result.getType());
    const DictionaryAttr details = detailsOf(result);
    if (auto encoded = dyn_cast<EncodedConstOp>(op);
        encoded && failed(checkEncoding(encoded, details)))
      return failure();
    const FailureOr<int32_t> index = tensors.add(nameOf(result), type, data, details, op->getLoc());
    if (failed(index))
      return failure();
    indices[result] = *index;
  }
  return success();
}

FailureOr<OperatorKind> GraphWriter::kindOf(Operation *op) {
  if (auto call = dyn_cast<cop::CallOp>(op)) {
    const auto code =
        op->hasAttr(attrs::kBuiltin) ? schema::operatorCode(call.getOp()) : std::nullopt;
    auto stated =
        op->getParentOfType<ModuleOp>()->getAttrOfType<IntegerAttr>(attrs::kSchemaVersion);
    if (code && (!stated || stated.getValue() == model.flavor.version))
      return op->emitError() << "this " << call.getOp() << " is not valid in version "
                             << model.flavor.version << " of " << model.flavor.name << "'s schema";
    return OperatorKind{code.value_or(schema::kCustomCode), nullptr, std::nullopt};
  }
  if (const auto found = kinds.find(op->getName()); found != kinds.end() && !isa<StablehloOp>(op))
    return found->second;
  const std::string name = schema::operatorNameOf(op);
  const std::optional<int32_t> code = schema::operatorCode(name);
  if (!code || !model.flavor.hasOperator(*code))
    return op->emitError() << model.flavor.name << " has no operator for "
                           << (name.empty() ? op->getName().getStringRef() : StringRef(name));
  const reflection::Object *options = schema::optionsTableOf(op->getName(), name);
  return kinds[op->getName()] = {*code, options,
                                 options ? schema::optionsTag(*options) : std::nullopt};
}

uint32_t GraphWriter::codeIndex(Operation *op, int32_t code) {
  auto stored = dyn_cast_if_present<IntegerAttr>(op->getDiscardableAttr(attrs::kVersion));
  const int32_t version =
      stored ? static_cast<int32_t>(stored.getValue().getLimitedValue()) : requiredVersion(op);
  auto call = code == schema::kCustomCode ? cast<cop::CallOp>(op) : nullptr;
  const StringRef custom = call ? call.getOp() : "";
  const auto [found, isNew] =
      model.codeIndices.try_emplace({code, version, custom}, model.codes.size());
  if (isNew)
    model.codes.push_back(wire::CreateOperatorCode(
        out, static_cast<int8_t>(std::min<int32_t>(code, Flavor::kLongCode)),
        call ? out.CreateString(custom.data(), custom.size()) : 0, version, code));
  return found->second;
}

/// The attribute for a field of the op's options table.
static Attribute optionOf(Operation *op, StringRef field) {
  const Attribute own = op->getInherentAttr(field).value_or(nullptr);
  // ONE checks a cast's types against these fields, so they cannot be left at f32.
  if (auto cast = dyn_cast<CastOp>(op); cast && !own)
    return TypeAttr::get(
        storageType(field == "in_data_type" ? cast.getInput().getType() : cast.getType()));
  return own;
}

/// Whether the op's options are still those that a missing table is read as.
static bool hasNoOptions(Operation *op, const reflection::Object &type, const Flavor &flavor) {
  flatbuffers::Verifier unused(nullptr, 0);
  auto graph = [](int64_t) { return Attribute(); };
  NamedAttrList defaults;
  return succeeded(
             FieldReader{flavor, unused, op->getLoc(), graph}.read(nullptr, type, defaults)) &&
         llvm::all_of(*type.fields(), [&](const reflection::Field *field) {
           const StringRef name = schema::text(field->name());
           return optionOf(op, name) == defaults.get(name);
         });
}

FailureOr<Options> GraphWriter::writeOptions(Operation *op, const OperatorKind &kind) {
  auto graphIndex = [&](Attribute symbol) -> std::optional<int64_t> {
    auto name = dyn_cast<FlatSymbolRefAttr>(symbol);
    const int64_t index = name ? model.graphIndices.lookup_or(name.getAttr(), -1) : -1;
    return index < 0 ? std::nullopt : std::optional(index);
  };
  FieldWriter fields{model.flavor, out, op->getLoc(), graphIndex};
  auto tagged = [](FailureOr<Offset<void>> table, std::optional<schema::OptionsTag> tag) {
    return failed(table) ? FailureOr<Options>() : Options{*table, tag};
  };
  auto stablehlo = dyn_cast<StablehloOp>(op);
  if (stablehlo && stablehlo.getOptionsAttr()) {
    if (!kind.options)
      return op->emitOpError("has options, but its operator takes none");
    return tagged(fields.write(*kind.options, stablehlo.getOptionsAttr()), kind.tag);
  }
  auto ignored =
      dyn_cast_if_present<DictionaryAttr>(op->getDiscardableAttr(attrs::kIgnoredOptions));
  if (kind.options && !stablehlo && !(ignored && hasNoOptions(op, *kind.options, model.flavor)))
    return tagged(fields.write(*kind.options, [&](StringRef name) { return optionOf(op, name); }),
                  kind.tag);
  NamedAttrList foreign(ignored);
  auto name = dyn_cast_if_present<StringAttr>(foreign.erase("table"));
  const reflection::Object *type = name ? schema::table(name) : nullptr;
  if (!type)
    return Options();
  return tagged(fields.write(*type, foreign.getDictionary(op->getContext())),
                schema::optionsTag(*type));
}

FailureOr<Offset<flatbuffers::Vector<uint8_t>>> GraphWriter::writeCustomOptions(Operation *op) {
  auto call = dyn_cast<cop::CallOp>(op);
  const Attribute raw = call ? call.getBytesAttr() : op->getDiscardableAttr(attrs::kCustomOptions);
  if (raw) {
    const FailureOr<Constant> data = dataOf(raw, op->getLoc());
    if (failed(data))
      return failure();
    const Tensor bytes = data->tensor();
    if (bytes.bytes().size() >= FLATBUFFERS_MAX_BUFFER_SIZE / 2 - out.GetSize())
      return op->emitError("custom options of more than 1 GiB in all cannot be written");
    out.ForceVectorAlignment(bytes.bytes().size(), 1, 16);
    return out.CreateVector(bytes.data<uint8_t>(), bytes.bytes().size());
  }
  if (!call || !call.getAttrsAttr())
    return Offset<flatbuffers::Vector<uint8_t>>();
  const auto map = encodeFlexMap(call.getAttrsAttr(), model.flavor, op->getLoc());
  if (failed(map))
    return failure();
  return out.CreateVector(*map);
}

Offset<flatbuffers::Vector<int32_t>> GraphWriter::writeIndices(ValueRange values) {
  const auto list = llvm::map_to_vector(values, [&](Value value) { return indices.at(value); });
  return out.CreateVector(list.data(), list.size());
}

static int32_t debugIndexOf(Operation *op) {
  auto index = dyn_cast_if_present<IntegerAttr>(op->getDiscardableAttr(attrs::kDebugIndex));
  return index ? static_cast<int32_t>(index.getValue().getLimitedValue()) : -1;
}

LogicalResult GraphWriter::writeOperator(Operation *op) {
  const FailureOr<OperatorKind> kind = kindOf(op);
  if (failed(kind) || failed(writeResults(op)))
    return failure();
  std::vector<int32_t> intermediates;
  if (auto list = dyn_cast_if_present<ArrayAttr>(op->getDiscardableAttr(attrs::kIntermediates))) {
    for (const Attribute description : list) {
      const FailureOr<int32_t> index = tensors.addDescribed(description, op->getLoc());
      if (failed(index))
        return failure();
      intermediates.push_back(*index);
    }
  }
  const FailureOr<Options> options = writeOptions(op, *kind);
  const auto custom = writeCustomOptions(op);
  if (failed(options) || failed(custom))
    return failure();

  const uint32_t code = codeIndex(op, kind->code);
  const auto inputs = writeIndices(op->getOperands()), outputs = writeIndices(op->getResults());
  const auto scratch = intermediates.empty() ? 0 : out.CreateVector(intermediates);
  auto mutated =
      dyn_cast_if_present<DenseBoolArrayAttr>(op->getDiscardableAttr(attrs::kMutatedInputs));
  const auto flags = mutated ? out.CreateVector(std::vector<uint8_t>(mutated.asArrayRef().begin(),
                                                                     mutated.asArrayRef().end()))
                             : 0;
  wire::OperatorBuilder stored(out);
  stored.add_opcode_index(code);
  stored.add_inputs(inputs);
  stored.add_outputs(outputs);
  stored.add_custom_options(*custom);
  stored.add_intermediates(scratch);
  stored.add_mutating_variable_inputs(flags);
  stored.add_debug_metadata_index(debugIndexOf(op));
  if (options->tag && options->tag->isSecond) {
    stored.add_options2(options->table.o);
    stored.add_options2_tag(options->tag->tag);
  } else if (options->tag) {
    stored.add_options(options->table.o);
    stored.add_options_tag(options->tag->tag);
  }
  operators.push_back(stored.Finish());
  return success();
}

FailureOr<WrittenGraph> GraphWriter::write() {
  const GraphPorts ports = portsOf(graph);
  if (failed(verifyPortsAreComplete(ports)))
    return failure();
  for (Operation &op : *graph.getBody())
    if (failed(isOperator(&op) ? writeOperator(&op) : writeResults(&op)))
      return failure();
  for (PullOp pull : ports.pulls)
    written.inputs.push_back(indices.at(pull));
  for (PushOp push : ports.pushes)
    written.outputs.push_back(indices.at(push.getInput()));

  const StringRef label = graph.getLabel().value_or(graph.getSymName());
  const auto name = label.empty() ? 0 : out.CreateString(label.data(), label.size());
  const auto inputs = out.CreateVector(written.inputs), outputs = out.CreateVector(written.outputs);
  const auto tensorList = tensors.finish();
  const auto operatorList = out.CreateVector(operators);
  wire::SubGraphBuilder stored(out);
  stored.add_tensors(tensorList);
  stored.add_inputs(inputs);
  stored.add_outputs(outputs);
  stored.add_operators(operatorList);
  stored.add_name(name);
  out.AddElement<int32_t>(offsetOfSlot(model.flavor.debugIndexSlot), debugIndexOf(graph), -1);
  if (model.flavor.isCircle() && graph->hasAttr(attrs::kChannelsFirst))
    out.AddElement<int8_t>(offsetOfSlot(Flavor::kDataFormatSlot), 1, 0);
  written.table = stored.Finish();
  return std::move(written);
}

FailureOr<WrittenGraph> circle::writeGraph(ModelOutput &model, GraphOp graph) {
  return GraphWriter(model, graph).write();
}
