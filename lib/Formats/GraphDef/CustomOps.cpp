// Nodes that become cop.call, and where the types of their results come from.

#include "Node.h"

#include "loco/Dialect/COp/IR/COpOps.h"
#include "loco/Support/Diagnostics.h"
#include "loco/Support/Limits.h"

using namespace loco;
using namespace loco::graphdef;

namespace {
struct Results {
  SmallVector<int> types;
  SmallVector<const proto::TensorShapeProto *> shapes;
};
} // namespace

static SmallVector<int> typesIn(const proto::AttrValue &value) {
  return value.has_type() ? SmallVector<int>{value.type()} : llvm::to_vector(value.list().type());
}

static SmallVector<const proto::TensorShapeProto *> shapesIn(const proto::AttrValue &value) {
  SmallVector<const proto::TensorShapeProto *> shapes(
      llvm::make_pointer_range(value.list().shape()));
  if (value.has_shape())
    shapes.push_back(&value.shape());
  return shapes;
}

LogicalResult Importer::readCustomOps() {
  const StringRef path = options.customOpFile;
  if (path.empty())
    return success();
  if (failed(ProtoFile::readText(context, path, "list of custom ops", customFile)))
    return failure();
  for (const proto::CustomOps::CustomOp &entry : customFile.custom_op()) {
    const StringRef name = entry.name().empty() ? entry.op() : entry.name();
    auto emit = [&] { return emitFileError(context, path) << "the custom op '" << name << "' "; };
    const SmallVector<int> types = typesIn(attrOf(entry.attr(), "dtype"));
    if (entry.op().empty())
      return emit() << "has no op";
    if (types.empty() || shapesIn(attrOf(entry.attr(), "output_shape")).size() != types.size())
      return emit()
             << "needs the attributes dtype and output_shape, with one entry for each result";
    if (llvm::any_of(types, [&](int type) { return isa<UnknownType>(elementOf(context, type)); }))
      return emit() << "has an unknown element type";
    if (!(entry.name().empty() ? customOps : customNodes).try_emplace(name, &entry).second)
      return emit() << "is listed twice";
    if (const std::optional<int> node = nodes.indexOf(entry.name());
        node && nodes[*node].op() != entry.op())
      return emit() << "is listed as " << entry.op() << ", but the node is " << nodes[*node].op();
    customOps.try_emplace(entry.op(), nullptr);
  }
  return success();
}

/// The type that a reader of `output` says that it takes, or 0.
static int typeThatUsersTake(Node &node, int output) {
  // Their attribute T is not the type of their first input.
  static constexpr StringLiteral kOthers[] = {"Concat",
                                              "Conv2DBackpropInput",
                                              "Conv3DBackpropInputV2",
                                              "Fill",
                                              "OneHot",
                                              "ScatterNd",
                                              "Select",
                                              "SelectV2",
                                              "SparseToDense",
                                              "Split"};
  for (const NodeTable::Use use : node.table.usesOf(node.index)) {
    const proto::NodeDef &user = node.table[use.user];
    if (use.output != output || use.position != 0 || llvm::is_contained(kOthers, user.op()))
      continue;
    if (const int type = attrOf(user, user.op() == "Cast" ? "SrcT" : "T").type())
      return type;
  }
  return proto::DT_INVALID;
}

static Results resultsInGraph(Node &node) {
  Results results{{}, shapesIn(node.attr("_output_shapes"))};
  if (const proto::OpDef *op = node.importer.opDefs.lookup(node.def.op())) {
    for (const proto::OpDef::ArgDef &output : op->output_arg())
      llvm::append_range(results.types, typesOfArgument(*op, output, node.def));
    return results;
  }
  for (const StringRef name : {"_output_types", "Tout", "output_types", "out_type", "dtype"})
    if (results.types.empty())
      results.types = typesIn(node.attr(name));
  size_t count = std::max<size_t>({1, results.types.size(), results.shapes.size()});
  for (const NodeTable::Use use : node.table.usesOf(node.index))
    count = std::max<size_t>(count, use.output + 1);
  results.types.resize(std::min<size_t>(count, limits::kResults), proto::DT_INVALID);
  for (auto [output, type] : llvm::enumerate(results.types)) {
    if (type == proto::DT_INVALID)
      type = typeThatUsersTake(node, static_cast<int>(output));
    if (type == proto::DT_INVALID && output == 0)
      type = node.attr("T").type();
  }
  return results;
}

static Values addCall(Node &node, const Results &results) {
  const Location loc = node.builder.getLoc();
  // A function names an output by its place in the op's definition.
  if (results.types.size() > 1 && node.table.isFunction() &&
      !node.importer.opDefs.contains(node.def.op()))
    return node.cannot("a custom op with several results needs its definition to be used in a "
                       "function; convert the SavedModel");
  SmallVector<Type> types;
  for (auto [index, dataType] : llvm::enumerate(results.types)) {
    const Type element = elementOf(node.importer.context, dataType);
    if (isa<UnknownType>(element))
      return node.cannot("the graph does not say what type result " + Twine(index) + " of " +
                         node.def.op() + " has; describe the node in a file for --customop");
    const FailureOr<TensorType> type = index < results.shapes.size()
                                           ? tensorTypeOf(*results.shapes[index], element, loc)
                                           : TensorType(UnrankedTensorType::get(element));
    if (failed(type))
      return node.fail();
    types.push_back(*type);
  }
  NamedAttrList attrs;
  for (const proto::AttrEntry &entry : node.def.attr()) {
    if (entry.key().empty() || entry.key().starts_with('_')) // TensorFlow's own notes.
      continue;
    const FailureOr<Attribute> value = attributeOf(node.importer.file, entry.value(), loc);
    if (failed(value))
      return node.fail();
    attrs.set(entry.key(), *value ? *value : node.builder.getArrayAttr({}));
  }
  return node.builder.addMany<cop::CallOp>(types, node.inputs, node.def.op(),
                                           attrs.getDictionary(node.importer.context), nullptr);
}

std::optional<Values> graphdef::importCustomOp(Node &node, bool isKnown) {
  const Importer &importer = node.importer;
  if (importer.customOps.empty() && (isKnown || !importer.options.allowCustom))
    return std::nullopt;
  const proto::CustomOps::CustomOp *entry =
      importer.customNodes.lookup(node.prefix + node.def.name());
  if (!entry)
    entry = importer.customOps.lookup(node.def.op());
  if (entry)
    return addCall(node, {typesIn(attrOf(entry->attr(), "dtype")),
                          shapesIn(attrOf(entry->attr(), "output_shape"))});
  if (isKnown)
    return std::nullopt;
  if (importer.options.allowCustom)
    return addCall(node, resultsInGraph(node));
  if (importer.customOps.contains(node.def.op()))
    return node.cannot("the file of --customop describes other nodes of " + node.def.op() +
                       ", but not this one");
  return std::nullopt;
}
