// Variables and tables. The variables of TF1 and TF2 both become handles.

#include "Node.h"

#include "loco/Dialect/TF/IR/TFOps.h"

using namespace loco;
using namespace loco::graphdef;

static Type handleType(Node &node) {
  return RankedTensorType::get({}, elementType(node.importer.context, DType::Resource));
}

static std::string sharedNameOf(Node &node) {
  const std::string &shared = node.attr("shared_name").s(), &container = node.attr("container").s();
  // TensorFlow gives this name to each variable that is to share with none.
  constexpr StringLiteral kAnonymous = "cd2c89b7-88b7-44c8-ad83-06c2a9158347";
  const std::string name =
      shared.empty() || shared == kAnonymous ? node.prefix + node.def.name() : shared;
  return container.empty() ? name : container + "/" + name;
}

static Values importVariable(Node &node) {
  const std::string name = sharedNameOf(node);
  TensorType type = node.declaredType("dtype", "shape");
  if (node.def.op() == "Variable" && type.hasRank() && type.getRank() == 0) // It may mean unknown.
    type = UnrankedTensorType::get(type.getElementType());
  node.importer.variables.try_emplace(name,
                                      Variable{&node.def, type, node.def.op() != "VarHandleOp"});
  return {node.builder.addTyped<tf::VarHandleOp>(handleType(node), name)};
}

static Values importRead(Node &node) { return {node.importer.read(node.inputs[0])}; }

/// Sets the variable to the second input, or to `op` of its value and that input.
static Values assign(Node &node, StringRef op) {
  const Value handle = node.inputs[0];
  const Variable *variable = node.importer.variableOf(handle);
  if (!variable)
    return {node.importer.read(handle)};
  const Value value =
      op.empty() ? node.inputs[1] : node.makeOne(op, {node.importer.read(handle), node.inputs[1]});
  node.make("AssignVariableOp", {handle, value});
  return variable->isReference ? Values{handle} : Values();
}

static Values importAssign(Node &node) { return assign(node, ""); }
static Values importAssignAdd(Node &node) { return assign(node, "AddV2"); }
static Values importAssignSub(Node &node) { return assign(node, "Sub"); }

/// Sets the variable to `op` of its value, with the second input as the indices of rows.
static Values scatter(Node &node, StringRef op) {
  const Value rows = node.makeOne("Reshape", {node.inputs[1], node.builder.ints({-1, 1})});
  const Value old = node.importer.read(node.inputs[0]);
  // One number may stand for all updates.
  const Value axis = node.builder.ints(0, {});
  const Value wanted = node.makeOne("Shape", node.makeOne("GatherV2", {old, node.inputs[1], axis}));
  const Value flat = node.makeOne("Shape", node.makeOne("GatherNd", {old, rows}));
  const Value updates =
      node.makeOne("Reshape", {node.makeOne("BroadcastTo", {node.inputs[2], wanted}), flat});
  node.inputs[1] = node.makeOne(op, {old, rows, updates});
  return assign(node, "");
}

static Values importScatterUpdate(Node &node) { return scatter(node, "TensorScatterUpdate"); }
static Values importScatterAdd(Node &node) { return scatter(node, "TensorScatterAdd"); }

static Values importResourceGather(Node &node) {
  const Value table = node.importer.read(node.inputs[0]);
  return node.make("GatherV2",
                   {table, node.inputs[1], node.builder.ints(node.attr("batch_dims").i(), {})});
}

static Values importResourceGatherNd(Node &node) {
  return node.make("GatherNd", {node.importer.read(node.inputs[0]), node.inputs[1]});
}

/// Every variable has its value by the time that the result runs.
static Values importIsInitialized(Node &node) {
  return {node.builder.filled(1, node.builder.getI1Type())};
}

static Values importTable(Node &node) {
  llvm::StringMap<int32_t> &ids = node.importer.tableIds;
  const int32_t id = ids.try_emplace(sharedNameOf(node), ids.size()).first->second;
  const Type keys = node.element("key_dtype"), values = node.element("value_dtype");
  if (isa<UnknownType>(keys) || isa<UnknownType>(values))
    return node.cannot("the table has no type for its keys or values");
  return {node.builder.addTyped<tf::HashTableV2Op>(handleType(node), id, keys, values)};
}

ArrayRef<Special> graphdef::statefulOps() {
  static constexpr Special kOps[] = {
      {"VarHandleOp", "tf.VarHandleOp", 0, importVariable},
      {"Variable", "tf.VarHandleOp", 0, importVariable},
      {"VariableV2", "tf.VarHandleOp", 0, importVariable},
      {"ReadVariableOp", "tf.ReadVariableOp", 1, importRead, 1},
      {"ResourceGather", "tf.GatherV2", 2, importResourceGather, 1},
      {"ResourceGatherNd", "tf.GatherNd", 2, importResourceGatherNd, 1},
      {"Assign", "tf.AssignVariableOp", 2, importAssign, 1},
      {"AssignVariableOp", "tf.AssignVariableOp", 2, importAssign, 1},
      {"AssignAdd", "tf.AssignVariableOp", 2, importAssignAdd, 1},
      {"AssignAddVariableOp", "tf.AssignVariableOp", 2, importAssignAdd, 1},
      {"AssignSub", "tf.AssignVariableOp", 2, importAssignSub, 1},
      {"AssignSubVariableOp", "tf.AssignVariableOp", 2, importAssignSub, 1},
      {"ScatterUpdate", "tf.AssignVariableOp", 3, importScatterUpdate, 1},
      {"ResourceScatterUpdate", "tf.AssignVariableOp", 3, importScatterUpdate, 1},
      {"ScatterAdd", "tf.AssignVariableOp", 3, importScatterAdd, 1},
      {"ResourceScatterAdd", "tf.AssignVariableOp", 3, importScatterAdd, 1},
      {"IsVariableInitialized", "loco.const", 1, importIsInitialized, 1},
      {"VarIsInitializedOp", "loco.const", 1, importIsInitialized, 1},
      {"HashTableV2", "tf.HashTableV2", 0, importTable},
      {"InitializeTableV2", "tf.LookupTableImportV2", 3,
       [](Node &node) { return node.make("LookupTableImportV2", node.inputs); }},
  };
  return kOps;
}
