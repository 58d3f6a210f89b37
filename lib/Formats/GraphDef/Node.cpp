// Imports a node from the declaration of its op.

#include "Node.h"

#include "loco/Dialect/TF/IR/TFOps.h"
#include "loco/Support/Limits.h"
#include "loco/Support/Names.h"

#include "llvm/ADT/SmallString.h"

using namespace loco;
using namespace loco::graphdef;

namespace {

/// An op that means what another does, on its first `inputs` or on all.
struct Synonym {
  StringLiteral op, meaning;
  size_t inputs = SIZE_MAX;
};

constexpr Synonym kSynonyms[] = {
    {"BatchMatMul", "BatchMatMulV2"},
    {"BiasAddV1", "BiasAdd"},
    {"CheckNumerics", "Identity"},
    {"CheckNumericsV2", "Identity"},
    {"DeepCopy", "Identity"},
    {"FusedBatchNormV2", "FusedBatchNorm"},
    {"GuaranteeConst", "Identity"},
    {"Inv", "Reciprocal"},
    {"LoopCond", "Identity"},
    {"PlaceholderWithDefault", "Identity"},
    {"PreventGradient", "Identity"},
    {"Print", "Identity", 1},
    {"QuantizeAndDequantizeV4", "QuantizeAndDequantizeV2"},
    {"Rint", "Round"},
    {"SparseMatMul", "MatMul"},
    {"Snapshot", "Identity"},
    {"TensorListConcatV2", "TensorListConcat", 1},
    {"TensorListFromTensor", "TensorListFromTensor", 1},
    {"TensorListGather", "TensorListGather", 2},
    {"TensorListGetItem", "TensorListGather", 2},
    {"TensorListStack", "TensorListStack", 1},
    {"TruncateMod", "Mod"},
};

struct Reading {
  const Special *special = nullptr;
  const Synonym *synonym = nullptr;
};

} // namespace

static const llvm::StringMap<Reading> &readings() {
  static const llvm::StringMap<Reading> table = [] {
    llvm::StringMap<Reading> all;
    for (const ArrayRef<Special> family :
         {rewrittenOps(), cellOps(), controlOps(), listOps(), statefulOps()})
      for (const Special &special : family)
        all[special.op].special = &special;
    for (const Synonym &synonym : kSynonyms)
      all[synonym.op].synonym = &synonym;
    return all;
  }();
  return table;
}

std::map<std::string, std::string> loco::importedTensorFlowOps(MLIRContext *context) {
  std::map<std::string, std::string> ops{
      {"Exit", "tf.While"}, {"Merge", "tf.If"}, {"Switch", "tf.If"}};
  for (const RegisteredOperationName name : context->getRegisteredOperations())
    if (name.getDialectNamespace() == tf::TFDialect::getDialectNamespace())
      ops[name.stripDialect().str()] = name.getStringRef();
  for (const auto &[name, reading] : readings())
    ops[name.str()] =
        reading.special ? reading.special->becomes.str() : "tf." + reading.synonym->meaning.str();
  return ops;
}

static std::optional<RegisteredOperationName> lookUp(MLIRContext *context, StringRef op) {
  return RegisteredOperationName::lookup(SmallString<40>{"tf.", op}, context);
}

Values Node::fail() {
  hasFailed = true;
  return cannot("the node is invalid");
}

TensorType Node::declaredType(StringRef elementName, StringRef shapeName) {
  const Type type = element(elementName);
  if (!attr(shapeName).has_shape())
    return UnrankedTensorType::get(type);
  const FailureOr<TensorType> declared =
      tensorTypeOf(attr(shapeName).shape(), type, builder.getLoc());
  hasFailed |= failed(declared);
  return declared.value_or(UnrankedTensorType::get(type));
}

std::string Node::innerPrefix() const {
  StringRef name = def.name();
  // Wrappers say nothing that helps to find a node.
  if (name.consume_back("StatefulPartitionedCall") || name.consume_back("PartitionedCall"))
    return prefix + name.str();
  return prefix + def.name() + "/";
}

/// The number of results of `name` on `node`, if the op's declaration or an attribute states it.
static int64_t resultCountOf(RegisteredOperationName name, const Node &node,
                             ArrayRef<NamedAttribute> given) {
  if (name.hasTrait<OpTrait::OneResult>())
    return 1;
  if (name.hasTrait<OpTrait::ZeroResults>())
    return 0;
  if (name.hasTrait<OpTrait::NResults<2>::Impl>())
    return 2;
  if (name.hasTrait<OpTrait::NResults<3>::Impl>())
    return 3;
  if (name.hasTrait<OpTrait::AtLeastNResults<1>::Impl>()) // Batch normalisation.
    return name.getTypeID() == TypeID::get<tf::FusedBatchNormV3Op>() ? 6 : 5;
  for (const NamedAttribute entry : given)
    if (entry.getName() == "num_split")
      return cast<IntegerAttr>(entry.getValue()).getInt();
  return std::clamp<int64_t>(std::max(node.attr("num").i(), node.attr("num_split").i()), 1,
                             limits::kResults);
}

Values Node::make(StringRef op, ValueRange operands, ArrayRef<NamedAttribute> given) {
  return make(*lookUp(importer.context, op), operands, given);
}

Values Node::make(RegisteredOperationName name, ValueRange operands,
                  ArrayRef<NamedAttribute> given) {
  if (hasFailed || builder.failed())
    return fail();
  const Location loc = builder.getLoc();
  Operation *op = builder.insert(Operation::create(
      loc, name, builder.unknownTypes(resultCountOf(name, *this, given)), operands, NamedAttrList(),
      /*properties=*/nullptr, BlockRange(), /*numRegions=*/0));
  for (const StringAttr key : name.getAttributeNames()) {
    const auto *own =
        llvm::find_if(given, [&](NamedAttribute entry) { return entry.getName() == key; });
    const FailureOr<Attribute> value =
        own != given.end() ? own->getValue() : attributeOf(importer.file, attr(key), loc);
    if (failed(value))
      return fail();
    if (!*value)
      continue;
    op->setInherentAttr(key, *value);
    if (op->getInherentAttr(key) != *value) {
      emitError(loc) << "the attribute '" << key.getValue() << "' cannot be " << *value;
      return fail();
    }
  }
  if (failed(name.verifyInvariants(op)) || failed(builder.refine(op)))
    return fail();
  return op->getResults();
}

Values Node::importSpecial(const Special &special) {
  if (inputs.size() < special.inputs) {
    emitError(builder.getLoc()) << def.op() << " takes at least " << special.inputs
                                << " inputs, but has " << inputs.size();
    return fail();
  }
  const Location named = builder.getLoc();
  Block *block = builder.getInsertionBlock();
  Operation *before = block->empty() ? nullptr : &block->back();
  Values values = special.import(*this);
  // Of the ops that the node has become, only those that give its outputs keep its name.
  for (Operation &op :
       llvm::make_range(before ? std::next(before->getIterator()) : block->begin(), block->end())) {
    if (op.getLoc() != named || llvm::equal(op.getResults(), values))
      continue;
    op.setLoc(stepLoc(named));
    if (!values.empty() && values.front().getDefiningOp() == &op)
      setTensorName(values.front(), nodeName(named));
  }
  return values;
}

Values Node::importOp() {
  const Reading reading = readings().lookup(def.op());
  const size_t handles = reading.special ? reading.special->handles : 0;
  for (Value &input : llvm::drop_begin(inputs, std::min(handles, inputs.size())))
    input = importer.dereference(input);
  const Synonym synonym = reading.synonym ? *reading.synonym : Synonym{"", ""};
  std::optional<RegisteredOperationName> name;
  if (!reading.special)
    name = lookUp(importer.context,
                  reading.synonym ? StringRef(synonym.meaning) : StringRef(def.op()));
  const bool isKnown = reading.special || name || importer.hasFunction(def.op());

  if (std::optional<Values> custom = importCustomOp(*this, isKnown))
    return std::move(*custom);
  if (reading.special)
    return importSpecial(*reading.special);
  if (name && attr("T").type() == proto::DT_VARIANT && synonym.meaning != "Identity")
    return cannot(def.op() + " is not supported on lists or other variants");
  if (name)
    return make(*name, ArrayRef(inputs).take_front(synonym.inputs), {});
  if (isKnown)
    return resultOf(importer.inlineFunction(def.op(), inputs, innerPrefix()));
  return {importer.unsupported(def.op(), inputs)};
}

FailureOr<Values> Node::import() {
  builder.setLoc(namedLoc(importer.context, Twine(prefix) + def.name()));
  Values values = importOp();
  if (hasFailed || builder.failed())
    return failure();
  return values;
}
