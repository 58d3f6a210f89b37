#include "NodeTable.h"

#include "loco/Support/Diagnostics.h"
#include "loco/Support/Limits.h"
#include "loco/Support/Names.h"

using namespace loco;
using namespace loco::graphdef;

LogicalResult NodeTable::add(const proto::NodeDef &node, StringRef name) {
  if (!indices.try_emplace(llvm::CachedHashStringRef(name), size()).second)
    return emitModelError(context) << "two nodes are named '" << name << "'";
  nodes.push_back(&node);
  ops.push_back(StringAttr::get(context, node.op()));
  inputs.emplace_back();
  return success();
}

FailureOr<NodeTable> NodeTable::of(MLIRContext *context, const proto::GraphDef &graph) {
  NodeTable table(context);
  table.indices.reserve(graph.node_size());
  table.inputs.reserve(graph.node_size());
  for (const proto::NodeDef &node : graph.node())
    if (failed(table.add(node, node.name())))
      return failure();
  return table;
}

FailureOr<NodeTable> NodeTable::of(MLIRContext *context, const proto::FunctionDef &function,
                                   const OpDefs &opDefs) {
  NodeTable table(context);
  table.opDefs = &opDefs;
  for (const proto::OpDef::ArgDef &argument : function.signature().input_arg())
    if (failed(table.add(proto::NodeDef::default_instance(), argument.name())))
      return failure();
  for (const proto::NodeDef &node : function.node_def())
    if (failed(table.add(node, node.name())))
      return failure();
  return table;
}

std::optional<int> NodeTable::indexOf(StringRef name) const {
  const auto found = indices.find(llvm::CachedHashStringRef(name));
  return found == indices.end() ? std::nullopt : std::optional(found->second);
}

SmallVector<int> graphdef::typesOfArgument(const proto::OpDef &op,
                                           const proto::OpDef::ArgDef &argument,
                                           const proto::NodeDef &node) {
  auto valueOf = [&](StringRef name) -> const proto::AttrValue & {
    const proto::AttrValue &value = attrOf(node, name);
    for (const proto::OpDef::AttrDef &attr : op.attr())
      if (value.value_case() == proto::AttrValue::VALUE_NOT_SET && attr.name() == name)
        return attr.default_value();
    return value;
  };
  if (!argument.type_list_attr().empty())
    return llvm::to_vector(valueOf(argument.type_list_attr()).list().type());
  const int64_t count = argument.number_attr().empty() ? 1 : valueOf(argument.number_attr()).i();
  return SmallVector<int>(std::clamp<int64_t>(count, 0, limits::kResults),
                          argument.type_attr().empty() ? argument.type()
                                                       : valueOf(argument.type_attr()).type());
}

/// The index of the first output that `argument` of the node's op stands for.
int NodeTable::firstOutputOf(const proto::NodeDef &node, StringRef argument) const {
  if (const proto::OpDef *op = opDefs->lookup(node.op())) {
    int first = 0;
    for (const proto::OpDef::ArgDef &output : op->output_arg()) {
      if (output.name() == argument)
        return first;
      first += static_cast<int>(typesOfArgument(*op, output, node).size());
    }
  }
  // The later outputs of the ops that loco knows, by the start of their names.
  static constexpr std::tuple<StringLiteral, StringLiteral, int> kLater[] = {
      {"FusedBatchNorm", "batch_mean", 1},
      {"FusedBatchNorm", "batch_variance", 2},
      {"FusedBatchNorm", "reserve_space_1", 3},
      {"FusedBatchNorm", "reserve_space_2", 4},
      {"FusedBatchNorm", "reserve_space_3", 5},
      {"GRUBlockCell", "u", 1},
      {"GRUBlockCell", "c", 2},
      {"GRUBlockCell", "h", 3},
      {"LSTMBlockCell", "cs", 1},
      {"LSTMBlockCell", "f", 2},
      {"LSTMBlockCell", "o", 3},
      {"LSTMBlockCell", "ci", 4},
      {"LSTMBlockCell", "co", 5},
      {"LSTMBlockCell", "h", 6},
      {"Merge", "value_index", 1},
      {"NonMaxSuppressionV4", "valid_outputs", 1},
      {"NonMaxSuppressionV5", "selected_scores", 1},
      {"NonMaxSuppressionV5", "valid_outputs", 2},
      {"Switch", "output_true", 1},
      {"TensorArrayConcat", "lengths", 1},
      {"TensorArrayV3", "flow", 1},
      {"TensorListConcat", "lengths", 1},
      {"TopK", "indices", 1},
      {"Unique", "idx", 1}};
  for (const auto &[op, name, index] : kLater)
    if (name == argument && StringRef(node.op()).contains(op))
      return index;
  return 0;
}

std::optional<Edge> NodeTable::find(StringRef tensor) const {
  const bool isControl = tensor.consume_front("^");
  if (const std::optional<int> node = indexOf(tensor))
    return Edge{*node, isControl ? Edge::kControl : 0};
  auto [name, number] = tensor.rsplit(':');
  uint16_t output = 0;
  if (isControl || number.getAsInteger(10, output))
    return std::nullopt;
  StringRef argument;
  if (opDefs)
    std::tie(name, argument) = name.rsplit(':');
  const std::optional<int> node = indexOf(name);
  if (!node)
    return std::nullopt;
  return Edge{*node, output + (argument.empty() ? 0 : firstOutputOf(*nodes[*node], argument))};
}

std::string NodeTable::suggest(StringRef tensor) const {
  const auto names = llvm::map_to_vector(
      nodes, [](const proto::NodeDef *node) { return StringRef(node->name()); });
  return suggestNames(tensor.ltrim('^').split(':').first, names);
}

InFlightDiagnostic NodeTable::emitNodeError(int node) const {
  return emitError(namedLoc(context, nodes[node]->name()));
}

FailureOr<ArrayRef<Edge>> NodeTable::inputsOf(int node) {
  SmallVector<Edge, 2> &edges = inputs[node];
  for (const std::string &input : llvm::drop_begin(nodes[node]->input(), edges.size())) {
    const std::optional<Edge> edge = find(input);
    if (!edge)
      return emitNodeError(node) << "there is no node for its input '" << input
                                 << "', so the file may be cut short" << suggest(input);
    edges.push_back(*edge);
  }
  return ArrayRef<Edge>(edges);
}

ArrayRef<NodeTable::Use> NodeTable::usesOf(int node) {
  if (uses.empty()) {
    uses.resize(nodes.size());
    for (int user = 0; user < size(); ++user)
      for (auto [position, input] : llvm::enumerate(nodes[user]->input()))
        if (const std::optional<Edge> edge = find(input)) {
          uses[edge->node].push_back({user, edge->output, static_cast<int>(position)});
          if (position == inputs[user].size()) // Spares `inputsOf` the search.
            inputs[user].push_back(*edge);
        }
  }
  return uses[node];
}

SmallVector<Edge> NodeTable::unreadNodes() {
  SmallVector<Edge> unread, marked;
  for (int node = 0; node < size(); ++node) {
    if (opOf(node) == "_Retval")
      marked.push_back({node});
    // Running these is of no use to a model on a device.
    else if (usesOf(node).empty() && !isPlaceholder(opOf(node)) &&
             !llvm::is_contained({"NoOp", "Assert"}, opOf(node)))
      unread.push_back({node});
  }
  std::ranges::stable_sort(marked, {},
                           [&](Edge edge) { return attrOf(*nodes[edge.node], "index").i(); });
  return marked.empty() ? unread : marked;
}
