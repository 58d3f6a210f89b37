#include "Checkpoint.h"

#include "loco/Support/Diagnostics.h"
#include "loco/Support/Names.h"

using namespace loco;
using namespace loco::graphdef;
using namespace loco::savedmodel;
using proto::saved::ObjectGraph;

/// The tensor behind an input and the identities before it.
std::optional<Edge> Checkpoint::sourceOf(const proto::NodeDef &node, int input) const {
  constexpr int kMostIdentities = 8;
  std::optional<Edge> edge =
      input < node.input_size() ? nodes.find(node.input(input)) : std::nullopt;
  for (int step = 0; step < kMostIdentities && edge && nodes[edge->node].op() == "Identity"; ++step)
    edge =
        nodes[edge->node].input().empty() ? std::nullopt : nodes.find(nodes[edge->node].input(0));
  return edge && !edge->isControl() ? edge : std::nullopt;
}

/// The key of each object of the model, found by walking both graphs along the same names.
static DenseMap<int64_t, StringRef> keysOfObjects(const ObjectGraph &model,
                                                  const ObjectGraph &stored) {
  DenseMap<int64_t, StringRef> keys;
  SmallVector<std::pair<int, int>> pending{{0, 0}};
  while (!pending.empty()) {
    const auto [own, other] = pending.pop_back_val();
    if (own < 0 || own >= model.nodes_size() || other < 0 || other >= stored.nodes_size() ||
        !keys.try_emplace(own).second)
      continue;
    for (const auto &attribute : stored.nodes(other).attributes())
      if (attribute.name() == "VARIABLE_VALUE")
        keys[own] = attribute.checkpoint_key();
    llvm::StringMap<int> children;
    for (const auto &child : stored.nodes(other).children())
      children[child.local_name()] = child.node_id();
    for (const auto &child : model.nodes(own).children())
      if (const auto found = children.find(child.local_name()); found != children.end())
        pending.emplace_back(child.node_id(), found->second);
  }
  return keys;
}

/// TF2: the last inputs of a call are the objects that its function is bound to.
LogicalResult Checkpoint::bindThroughObjects() {
  const FailureOr<Constant> encoded = bundle->read("_CHECKPOINTABLE_OBJECT_GRAPH");
  if (failed(encoded) || !*encoded)
    return encoded;
  ObjectGraph stored;
  if (encoded->dtype() != DType::String || encoded->size() != 1 ||
      !stored.ParseFromString(encoded->tensor().toStrings().front().str()))
    return emitModelError(context) << "the checkpoint's graph of objects is corrupt";
  const DenseMap<int64_t, StringRef> objectKeys = keysOfObjects(meta.object_graph_def(), stored);
  llvm::StringMap<ArrayRef<int32_t>> boundInputs;
  for (const ObjectGraph::Entry &function : meta.object_graph_def().concrete_functions())
    boundInputs[function.key()] = {function.value().bound_inputs().data(),
                                   static_cast<size_t>(function.value().bound_inputs_size())};

  for (const proto::NodeDef &call : meta.graph_def().node()) {
    auto input = static_cast<int>(
        llvm::count_if(call.input(), [](StringRef name) { return !name.starts_with("^"); }));
    for (const int32_t object : llvm::reverse(boundInputs.lookup(attrOf(call, "f").func().name())))
      if (const std::optional<Edge> handle = input > 0 ? sourceOf(call, --input) : std::nullopt)
        keys.try_emplace(&nodes[handle->node], objectKeys.lookup(object));
  }
  return success();
}

/// TF1: the saver assigns each output of a RestoreV2, which lists their keys, to a variable.
LogicalResult Checkpoint::bindThroughRestoreOps() {
  DenseMap<int, std::array<Tensor, 2>> lists;
  DenseMap<int, std::array<SmallVector<StringRef>, 2>> words;
  for (const proto::NodeDef &assign : meta.graph_def().node()) {
    if (assign.op() != "Assign" && assign.op() != "AssignVariableOp")
      continue;
    const std::optional<Edge> variable = sourceOf(assign, 0), value = sourceOf(assign, 1);
    if (!variable || !value || nodes[value->node].op() != "RestoreV2")
      continue;
    const auto [entry, isNew] = words.try_emplace(value->node);
    for (int list = 0; isNew && list < 2; ++list) {
      const std::optional<Edge> source = sourceOf(nodes[value->node], list + 1);
      const proto::TensorProto &tensor =
          attrOf(source ? nodes[source->node] : assign, "value").tensor();
      if (tensor.dtype() != proto::DT_STRING)
        continue;
      const FailureOr<Constant> strings =
          constantOf(file, tensor, namedLoc(context, nodes[value->node].name()));
      if (failed(strings))
        return failure();
      entry->second[list] = (lists[value->node][list] = strings->tensor()).toStrings();
    }
    const auto &[names, parts] = entry->second;
    if (value->output < std::ssize(names) && names.size() == parts.size())
      keys.try_emplace(&nodes[variable->node],
                       Bundle::keyOfPart(names[value->output], parts[value->output]));
  }
  return success();
}

LogicalResult Checkpoint::open() {
  bundle = Bundle::open(context, folder + "/variables/variables");
  if (!bundle)
    return failure();
  return meta.has_object_graph_def() ? bindThroughObjects() : bindThroughRestoreOps();
}

FailureOr<Constant> Checkpoint::valueOf(const proto::NodeDef &variable) {
  if (!bundle && failed(open()))
    return failure();
  const auto found = keys.find(&variable);
  return bundle->read(found == keys.end() ? variable.name() : found->second);
}
