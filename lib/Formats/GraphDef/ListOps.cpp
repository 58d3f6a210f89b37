// TensorArrays, and the ops on lists that follow from others.
//
// A TensorArray is a handle to its items and a "flow" that orders the ops on them. Here the flow is
// the list itself, and the handle is the list as it was made.

#include "Node.h"

#include "loco/Dialect/TF/IR/TFOps.h"
#include "loco/Dialect/TF/Transforms/ControlFlow.h"

using namespace loco;
using namespace loco::graphdef;

static NamedAttribute growth(Node &node, bool grows) {
  return {"resize_if_index_out_of_bounds", node.builder.getBoolAttr(grows)};
}

static Values importArray(Node &node) {
  const TensorType item = node.declaredType("dtype", "element_shape");
  const Value dims =
      item.hasRank() ? node.builder.ints(llvm::map_to_vector(
                           item.getShape(), [](int64_t dim) { return isKnown(dim) ? dim : -1; }))
                     : node.builder.ints(-1, {});
  const Value list = node.makeOne("TensorListReserve", {dims, node.inputs[0]},
                                  {{"element_dtype", TypeAttr::get(item.getElementType())}});
  if (node.attr("dynamic_size").b())
    node.importer.growingArrays.insert(list);
  return {list, list};
}

/// `op` on the list that flows into the node, and the inputs between that and the handle.
static Values accessArray(Node &node, StringRef op, ArrayRef<unsigned> inputs) {
  const Value handle = tf::throughIdentities(node.inputs.front());
  if (!handle.getDefiningOp<tf::TensorListReserveOp>())
    return node.cannot("the TensorArray must be known when the model is converted");
  SmallVector<Value> operands{node.inputs.back()};
  for (const unsigned index : inputs)
    operands.push_back(node.inputs[index]);
  // A flow from elsewhere is a plain number. Nothing can read what is written along with it.
  const auto flow = cast<TensorType>(operands.front().getType());
  if (inputs.size() == 2 && flow.hasRank() && flow.getRank() == 0)
    return {operands.front()};
  return node.make(op, operands, growth(node, node.importer.growingArrays.contains(handle)));
}

static Values importEmptyList(Node &node) {
  return node.make("TensorListReserve", {node.inputs[0], node.builder.ints(0, {})});
}

static Values importPushBack(Node &node) {
  const Value length = node.makeOne("TensorListLength", node.inputs[0]);
  return node.make("TensorListSetItem", {node.inputs[0], length, node.inputs[1]},
                   growth(node, true));
}

static Values importScatter(Node &node) {
  const Value none = node.builder.ints(0, {});
  const Value length =
      node.inputs.size() > 3 ? node.makeOne("Maximum", {node.inputs[3], none}) : none;
  const Value list = node.makeOne("TensorListReserve", {node.inputs[2], length});
  return node.make("TensorListScatterIntoExistingList", {list, node.inputs[0], node.inputs[1]});
}

ArrayRef<Special> graphdef::listOps() {
  static constexpr Special kOps[] = {
      {"TensorArrayV3", "tf.TensorListReserve", 1, importArray},
      {"TensorArrayReadV3", "tf.TensorListGather", 3,
       [](Node &node) { return accessArray(node, "TensorListGather", 1); }},
      {"TensorArrayGatherV3", "tf.TensorListGather", 3,
       [](Node &node) { return accessArray(node, "TensorListGather", 1); }},
      {"TensorArraySizeV3", "tf.TensorListLength", 2,
       [](Node &node) { return accessArray(node, "TensorListLength", {}); }},
      {"TensorArrayConcatV3", "tf.TensorListConcat", 2,
       [](Node &node) { return accessArray(node, "TensorListConcat", {}); }},
      {"TensorArrayWriteV3", "tf.TensorListSetItem", 4,
       [](Node &node) { return accessArray(node, "TensorListSetItem", {1, 2}); }},
      {"TensorArrayScatterV3", "tf.TensorListScatterIntoExistingList", 4,
       [](Node &node) { return accessArray(node, "TensorListScatterIntoExistingList", {2, 1}); }},
      {"TensorArrayCloseV3", "nothing", 0, [](Node &) { return Values(); }},
      {"EmptyTensorList", "tf.TensorListReserve", 1, importEmptyList},
      {"TensorListPushBack", "tf.TensorListSetItem", 2, importPushBack},
      {"TensorListScatter", "tf.TensorListScatterIntoExistingList", 3, importScatter},
      {"TensorListScatterV2", "tf.TensorListScatterIntoExistingList", 4, importScatter},
  };
  return kOps;
}
