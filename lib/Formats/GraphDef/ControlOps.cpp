// Calls, branches and loops that are written as functions.

#include "Node.h"
#include "Subgraphs.h"

using namespace loco;
using namespace loco::graphdef;

static FailureOr<Values> callFunction(Node &node, const proto::NameAttrList &function,
                                      ValueRange arguments) {
  return node.importer.inlineFunction(function.name(), arguments, node.innerPrefix());
}

static Values importCall(Node &node) {
  return node.resultOf(callFunction(node, node.attr("f").func(), node.inputs));
}

static Values importIf(Node &node) {
  auto branch = [&](StringRef name) {
    return [&node, name](ValueRange) {
      return callFunction(node, node.attr(name).func(), ArrayRef(node.inputs).drop_front());
    };
  };
  return node.resultOf(
      addIf(node.importer, node.inputs[0], branch("then_branch"), branch("else_branch")));
}

/// Runs the branch `index`, which is at least `first`; any past `last` counts as that.
static FailureOr<Values> chooseBranch(Node &node, Value index, int first, int last) {
  if (first == last)
    return callFunction(node, node.attr("branches").list().func(first),
                        ArrayRef(node.inputs).drop_front());
  const int middle = (first + last + 1) / 2;
  const Value isBefore = node.makeOne("Less", {index, node.builder.ints(middle, {})});
  return addIf(
      node.importer, isBefore,
      [&](ValueRange) { return chooseBranch(node, index, first, middle - 1); },
      [&](ValueRange) { return chooseBranch(node, index, middle, last); });
}

static Values importCase(Node &node) {
  const int last = node.attr("branches").list().func_size() - 1;
  if (last < 0)
    return node.cannot("Case has no branches");
  Value index = node.inputs[0];
  // The last branch is the default.
  const std::optional<Ints> known = node.builder.knownIntsOf(index);
  if (!known || llvm::any_of(*known, [](int64_t value) { return value < 0; })) {
    const Value isNegative = node.makeOne("Less", {index, node.builder.ints(0, {})});
    index = node.makeOne("SelectV2", {isNegative, node.builder.ints(last, {}), index});
  }
  return node.resultOf(chooseBranch(node, index, 0, last));
}

static Values importWhile(Node &node) {
  auto part = [&](StringRef name) {
    return [&node, name](ValueRange arguments) {
      return callFunction(node, node.attr(name).func(), arguments);
    };
  };
  return node.resultOf(addWhile(node.importer, node.inputs, part("cond"), part("body")));
}

static Values importNothing(Node &) { return {}; }

static Values importIdentity(Node &node) {
  return isHandle(node.inputs[0]) ? Values{node.inputs[0]} : node.make("Identity", node.inputs);
}

static Values importIdentities(Node &node) { return Values(ArrayRef(node.inputs)); }

static Values importStrayFrameNode(Node &node) {
  return node.cannot(node.def.op() +
                     " is not part of a whole loop; a tensor inside a loop cannot be an output");
}

ArrayRef<Special> graphdef::controlOps() {
  static constexpr Special kOps[] = {
      {"PartitionedCall", "its function", 0, importCall},
      {"StatefulPartitionedCall", "its function", 0, importCall},
      {"If", "tf.If", 1, importIf},
      {"StatelessIf", "tf.If", 1, importIf},
      {"Case", "tf.If", 1, importCase},
      {"StatelessCase", "tf.If", 1, importCase},
      {"While", "tf.While", 0, importWhile},
      {"StatelessWhile", "tf.While", 0, importWhile},
      {"Enter", "tf.While", 0, importStrayFrameNode},
      {"NextIteration", "tf.While", 0, importStrayFrameNode},
      {"Identity", "tf.Identity", 1, importIdentity},
      {"IdentityN", "its inputs", 0, importIdentities},
      {"RefIdentity", "its inputs", 1, importIdentities, 1},
      {"_Retval", "tf.Identity", 1, importIdentity},
      // Neither runtime checks or prints anything.
      {"Assert", "nothing", 0, importNothing},
      {"ControlTrigger", "nothing", 0, importNothing},
      {"DisableCopyOnRead", "nothing", 0, importNothing},
      {"NoOp", "nothing", 0, importNothing},
      {"PrintV2", "nothing", 0, importNothing},
  };
  return kOps;
}
