// Turning the tensors and operators of a subgraph into ops.

#include "Reader.h"

#include "loco/Dialect/COp/IR/COpOps.h"
#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Formats/Circle/CircleFile.h"
#include "loco/Support/Names.h"

using namespace loco;
using namespace loco::circle;

namespace {

/// What an entry of the operator codes says.
struct OperatorKind {
  OperationName op;
  StringRef name;
  const reflection::Object *options;
  const wire::OperatorCode *code;
};

class GraphReader {
public:
  GraphReader(ModelFile &file, int64_t index, GraphOp graph)
      : file(file), source(*file.model.subgraphs()->Get(index)), isMain(index == 0),
        tensors(file, index), builder(OpBuilder::atBlockEnd(graph.getBody())),
        values(tensors.size()) {}

  LogicalResult read();

private:
  LogicalResult readInput(int64_t position, int32_t index);
  Value valueOf(int32_t index, Location user);
  Operation *makeSource(TensorRecord &record);
  FailureOr<OperatorKind> kindOf(const wire::Operator &stored, Location loc);
  LogicalResult readOptions(const wire::Operator &stored, const OperatorKind &kind,
                            OperationState &state);
  LogicalResult readExtras(const wire::Operator &stored, OperationState &state);
  LogicalResult readOperator(int64_t position, const wire::Operator &stored,
                             bool isCarried = false);
  void setDetails(Operation *op, MutableArrayRef<TensorRecord> records);

  ModelFile &file;
  const wire::SubGraph &source;
  bool isMain;
  TensorReader tensors;
  OpBuilder builder;
  std::vector<Value> values;
  Value none;
  DenseMap<int64_t, OperatorKind> kinds;
};

} // namespace

/// Attaches what the op and the types of its results do not say about `records`.
void GraphReader::setDetails(Operation *op, MutableArrayRef<TensorRecord> records) {
  bool hasAny = false;
  for (TensorRecord &record : records) {
    if (!record.data.empty())
      record.details.set("data", file.rawBytes(record.data));
    if (record.sparsity)
      record.details.set("sparsity", record.sparsity);
    hasAny |= !record.details.empty();
  }
  if (hasAny)
    op->setDiscardableAttr(attrs::kTensors, builder.getArrayAttr(llvm::map_to_vector(
                                                records, [&](TensorRecord &record) -> Attribute {
                                                  return record.details.getDictionary(file.context);
                                                })));
}

static bool holdsPlainElements(RankedTensorType type, ArrayRef<char> data) {
  if (dtypeOf(type) == DType::String)
    return data.empty() ? type.getNumElements() == 0
                        : unpackStrings(data, type.getNumElements()).has_value();
  return byteSize(type).value_or(std::ssize(data)) == std::ssize(data);
}

/// The op for a tensor that no operator writes, which takes from `record` what it says itself.
Operation *GraphReader::makeSource(TensorRecord &record) {
  const Location loc = NameLoc::get(record.name);
  const ArrayRef<char> data = std::exchange(record.data, {});
  if (record.details.erase("is_variable"))
    return VariableOp::create(builder, loc, record.type,
                              data.empty() ? nullptr : file.rawBytes(data));
  const ArrayRef<int32_t> stored = items(record.table->shape());
  if (data.empty() && !record.sparsity && !llvm::is_contained(stored, 0))
    return UndefinedOp::create(builder, loc, TypeRange(record.type));

  // The signature of a constant does not count.
  const Shape dims(stored);
  if (failed(checkLimits(dims, [&] { return emitError(loc); })))
    return nullptr;
  const RankedTensorType type = record.type.clone(dims);
  record.retype(type);
  const bool isPlain = !record.sparsity && !isEncoded(record.details.getAttrs());
  if (isPlain && holdsPlainElements(type, data))
    return ConstOp::create(builder, loc, type, file.constant(type, data));
  if (isPlain && std::ssize(data) < byteSize(type).value_or(INT64_MAX)) {
    emitError(loc) << "the file is corrupt: " << data.size() << " bytes are not a "
                   << describe(type);
    return nullptr;
  }
  return EncodedConstOp::create(builder, loc, type, file.rawBytes(data),
                                std::exchange(record.sparsity, {}));
}

Value GraphReader::valueOf(int32_t index, Location user) {
  if (index >= 0 && index < tensors.size() && values[index])
    return values[index];
  FailureOr<TensorRecord> record = tensors.read(index, /*mayBeUnranked=*/false, user);
  Operation *op = succeeded(record) ? makeSource(*record) : nullptr;
  if (!op)
    return nullptr;
  setDetails(op, *record);
  return values[index] = op->getResult(0);
}

LogicalResult GraphReader::readInput(int64_t position, int32_t index) {
  // A main graph could not have an input of unknown rank before files marked ranks.
  FailureOr<TensorRecord> record =
      tensors.read(index, !isMain || file.marksRanks, builder.getUnknownLoc());
  if (failed(record))
    return failure();
  const Location loc = NameLoc::get(record->name);
  if (values[index])
    return emitError(loc, "the tensor is listed as an input twice");
  auto pull = PullOp::create(builder, loc, record->type, position);
  if (!record->data.empty())
    pull.setInitialAttr(file.rawBytes(std::exchange(record->data, {})));
  setDetails(pull, *record);
  values[index] = pull;
  return success();
}

FailureOr<OperatorKind> GraphReader::kindOf(const wire::Operator &stored, Location loc) {
  const int64_t index = stored.opcode_index();
  if (const auto found = kinds.find(index); found != kinds.end())
    return found->second;
  if (index >= countOf(file.model.operator_codes()))
    return emitError(loc) << "the file is corrupt: there is no operator code " << index;
  const wire::OperatorCode *entry = file.model.operator_codes()->Get(index);
  if (failed(checkNoNewerFields(entry, 4, "OperatorCode", loc)))
    return failure();
  const int32_t code = file.flavor.operatorCode(entry->short_code(), entry->code());
  const StringRef name = schema::operatorName(code);
  const std::optional<RegisteredOperationName> op =
      code == schema::kCustomCode
          ? RegisteredOperationName::lookup(cop::CallOp::getOperationName(), file.context)
          : schema::opFor(file.context, name);
  if (!op || !file.flavor.hasOperator(code))
    return emitError(loc) << "operator code " << code
                          << " is newer than loco's schema, or the file is corrupt";
  return kinds.try_emplace(index, OperatorKind{*op, name, schema::optionsTableOf(*op, name), entry})
      .first->second;
}

LogicalResult GraphReader::readOptions(const wire::Operator &stored, const OperatorKind &kind,
                                       OperationState &state) {
  auto graphSymbol = [&](int64_t index) -> Attribute {
    if (index >= 0 && index < std::ssize(file.graphs))
      return file.graphs[index];
    emitError(state.location) << "the file is corrupt: there is no subgraph " << index;
    return nullptr;
  };
  FieldReader fields{file.flavor, file.verifier, state.location, graphSymbol};
  const bool isSecond = stored.options2_tag() != 0;
  const uint8_t tag = isSecond ? stored.options2_tag() : stored.options_tag();
  const reflection::Object *type = schema::optionsTable({isSecond, tag});
  if ((tag && !type) || (isSecond && stored.options_tag()))
    return emitError(state.location) << "options table " << int{tag}
                                     << " is newer than loco's schema, or the file is corrupt";
  const void *table = !type ? nullptr : isSecond ? stored.options2() : stored.options();

  // Runtimes ignore a table that is not the operator's own, and take a missing one for zeros.
  const bool isOwn = table && type == kind.options;
  auto hasFields = [](const reflection::Object *each) {
    return each && each->fields()->size() > 0;
  };
  if (!isOwn && (hasFields(kind.options) || (table && hasFields(type)))) {
    NamedAttrList ignored;
    if (table) {
      if (failed(fields.read(table, *type, ignored)))
        return failure();
      ignored.set("table", builder.getStringAttr(schema::nameOf(*type)));
    }
    state.addAttribute(attrs::kIgnoredOptions, ignored.getDictionary(file.context));
  }
  if (state.name.getTypeID() != TypeID::get<StablehloOp>())
    return success(!kind.options || succeeded(fields.read(isOwn ? table : nullptr, *kind.options,
                                                          state.attributes)));
  state.addAttribute("op", builder.getStringAttr(kind.name.split('_').second.lower()));
  if (!isOwn)
    return success();
  const DictionaryAttr options = fields.read(table, *type);
  if (options)
    state.addAttribute("options", options);
  return success(options != nullptr);
}

LogicalResult GraphReader::readExtras(const wire::Operator &stored, OperationState &state) {
  const FailureOr<ArrayRef<char>> custom =
      file.bytes(items(stored.custom_options()), stored.large_custom_options_offset(),
                 stored.large_custom_options_size(), state.location);
  if (failed(custom) || failed(checkNoNewerFields(&stored, 14, "Operator", state.location)))
    return failure();
  if (stored.custom_options_format() != 0)
    return emitError(state.location,
                     "the format of the custom options is newer than loco's schema");
  if (!custom->empty())
    state.addAttribute(state.name.getTypeID() == TypeID::get<cop::CallOp>()
                           ? StringRef("bytes")
                           : StringRef(attrs::kCustomOptions),
                       file.rawBytes(*custom));
  if (countOf(stored.mutating_variable_inputs()))
    state.addAttribute(attrs::kMutatedInputs, builder.getDenseBoolArrayAttr(SmallVector<bool>(
                                                  items(stored.mutating_variable_inputs()))));
  if (stored.debug_metadata_index() != -1)
    state.addAttribute(attrs::kDebugIndex,
                       builder.getI32IntegerAttr(stored.debug_metadata_index()));
  SmallVector<Attribute> intermediates;
  for (const int32_t index : items(stored.intermediates()))
    if (!intermediates.emplace_back(tensors.describe(index, state.location)))
      return failure();
  if (!intermediates.empty())
    state.addAttribute(attrs::kIntermediates, builder.getArrayAttr(intermediates));
  return success();
}

/// Verifies `op`. Runtimes resize a result whose stored shape is wrong, so the rule overrides that.
static LogicalResult verifyOperator(Operation *op, MutableArrayRef<TensorRecord> results) {
  if (failed(op->getName().verifyInvariants(op)))
    return failure();
  auto rule = dyn_cast<RuleOpInterface>(op);
  if (!rule)
    return success();
  Facts facts;
  Inference inference(op->getContext(), op->getLoc(), op->getResultTypes(), facts);
  if (failed(rule.applyRule(inference)))
    return failure();
  for (auto [result, record, inferred] :
       llvm::zip(op->getResults(), results, inference.results())) {
    if (meetTypes(record.type, inferred))
      continue;
    Type element = record.type.getElementType();
    // These kernels also set the element type of their result.
    if (isa<AddOp, SubOp, MulOp, DivOp>(op) && storageType(element) != storageType(inferred)) {
      record.details.set("element", TypeAttr::get(storageType(element)));
      auto quant = dyn_cast<QuantType>(element);
      element = !quant ? storageType(inferred)
                       : QuantType::get(storageType(inferred), quant.getScales(),
                                        quant.getZeroPoints(), quant.getAxis(), quant.getMin(),
                                        quant.getMax(), quant.getDetails());
    }
    const Type restyled = withElement(record.type, element);
    record.retype(meetTypes(restyled, inferred) ? cast<TensorType>(restyled)
                                                : withElement(cast<TensorType>(inferred), element));
    result.setType(record.type);
  }
  return inference.meetDeclared();
}

LogicalResult GraphReader::readOperator(int64_t position, const wire::Operator &stored,
                                        bool isCarried) {
  SmallVector<TensorRecord, 1> results;
  SmallVector<StringAttr, 1> names;
  for (const int32_t index : items(stored.outputs())) {
    FailureOr<TensorRecord> record =
        tensors.read(index, /*mayBeUnranked=*/true, builder.getUnknownLoc());
    if (failed(record))
      return failure();
    names.push_back(record->name);
    results.push_back(std::move(*record));
  }
  const Location loc = namedLoc(names, builder.getUnknownLoc());
  FailureOr<OperatorKind> kind = kindOf(stored, loc);
  if (failed(kind))
    return failure();
  if (isCarried)
    kind = OperatorKind{OperationName(cop::CallOp::getOperationName(), file.context), kind->name,
                        nullptr, kind->code};

  OperationState state(loc, kind->op);
  for (const TensorRecord &record : results)
    state.types.push_back(record.type);
  for (const int32_t index : items(stored.inputs())) {
    if (index == -1 && !none)
      none = NoneOp::create(builder, builder.getUnknownLoc());
    if (!state.operands.emplace_back(index == -1 ? none : valueOf(index, loc)))
      return failure();
  }
  const bool isCustom = kind->op.getTypeID() == TypeID::get<cop::CallOp>();
  if (isCustom)
    state.addAttribute("op", builder.getStringAttr(
                                 isCarried ? kind->name : schema::text(kind->code->custom_code())));
  if (isCarried)
    state.addAttribute(attrs::kBuiltin, builder.getUnitAttr());
  if (failed(readOptions(stored, *kind, state)) || failed(readExtras(stored, state)))
    return failure();

  Operation *op = builder.create(state);
  std::string cause = "it does not verify";
  {
    const ScopedDiagnosticHandler handler(file.context,
                                          [&](Diagnostic &error) { cause = error.str(); });
    if (succeeded(verifyOperator(op, results)))
      cause.clear();
  }
  // In another version of the schema the operator may have been valid, so it is carried as it is.
  if (!cause.empty() && !isCustom && file.model.version() != file.flavor.version) {
    op->erase();
    file.carriesOperators = true;
    return readOperator(position, stored, /*isCarried=*/true);
  }
  for (auto [index, result] : llvm::zip_equal(items(stored.outputs()), op->getResults()))
    if (std::exchange(values[index], result) && cause.empty())
      cause = "it writes a tensor that is an input, or is used before, or is written twice";
  if (!cause.empty())
    return emitError(loc) << "operator " << position << " (" << kind->name
                          << ") is invalid: " << cause;
  if (kind->code->version() != requiredVersion(op))
    op->setDiscardableAttr(attrs::kVersion, builder.getI32IntegerAttr(kind->code->version()));
  setDetails(op, results);
  return success();
}

LogicalResult GraphReader::read() {
  for (auto [position, index] : llvm::enumerate(items(source.inputs())))
    if (failed(readInput(static_cast<int64_t>(position), index)))
      return failure();
  for (const int64_t position : llvm::seq(countOf(source.operators())))
    if (failed(readOperator(position, *source.operators()->Get(position))))
      return failure();
  SmallVector<Value> outputs;
  for (const int32_t index : items(source.outputs()))
    if (!outputs.emplace_back(valueOf(index, builder.getUnknownLoc())))
      return failure();
  // An application may read a tensor that nothing else does, by its name.
  for (const int32_t index : llvm::seq(static_cast<int32_t>(tensors.size())))
    if (!tensors.wasRead(index) && !valueOf(index, builder.getUnknownLoc()))
      return failure();
  for (auto [position, output] : llvm::enumerate(outputs))
    PushOp::create(builder, namedLoc(file.context, tensorName(output).value_or("")), output,
                   static_cast<int64_t>(position));
  return success();
}

LogicalResult circle::readGraph(ModelFile &file, int64_t index, GraphOp graph) {
  return GraphReader(file, index, graph).read();
}
