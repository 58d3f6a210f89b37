// The recurrent cells that TF1 has as single ops.

#include "Node.h"

using namespace loco;
using namespace loco::graphdef;

/// `[x, h] * weights + bias`, cut into `count` gates.
static Values gatesOf(Node &node, Value x, Value h, Value weights, Value bias, int64_t count) {
  const Value axis = node.builder.ints(1, {});
  const Value product = node.makeOne("MatMul", {node.makeOne("ConcatV2", {x, h, axis}), weights});
  Values gates = node.make("Split", {axis, node.makeOne("BiasAdd", {product, bias})},
                           {{"num_split", node.builder.getI64IntegerAttr(count)}});
  gates.resize(count, gates.front());
  return gates;
}

static Values importLstmCell(Node &node) {
  const ArrayRef<Value> in = node.inputs;
  const Value before = in[1];
  const Type element = node.element("T");
  if (!isa<FloatType>(element))
    return node.cannot("the cell needs a type of floats");
  auto option = [&](StringRef name, double fallback) {
    return node.attr(name).has_f() ? node.attr(name).f() : fallback;
  };
  auto gate = [&](Value sum, Value state, Value peephole) {
    if (node.attr("use_peephole").b())
      sum = node.makeOne("AddV2", {sum, node.makeOne("Mul", {state, peephole})});
    return node.makeOne("Sigmoid", sum);
  };
  const Values sums = gatesOf(node, in[0], in[2], in[3], in[7], 4);
  const Value input = gate(sums[0], before, in[4]), candidate = node.makeOne("Tanh", sums[1]);
  const Value forget =
      gate(node.makeOne("AddV2", {sums[2], node.builder.filled(option("forget_bias", 1), element)}),
           before, in[5]);
  Value state = node.makeOne(
      "AddV2", {node.makeOne("Mul", {candidate, input}), node.makeOne("Mul", {before, forget})});
  if (const double clip = option("cell_clip", 3); clip > 0)
    state = node.makeOne("ClipByValue", {state, node.builder.filled(-clip, element),
                                         node.builder.filled(clip, element)});
  const Value output = gate(sums[3], state, in[6]), squashed = node.makeOne("Tanh", state);
  return {
      input, state, forget, output, candidate, squashed, node.makeOne("Mul", {squashed, output})};
}

static Values importGruCell(Node &node) {
  const ArrayRef<Value> in = node.inputs;
  const Value x = in[0], before = in[1];
  const Values sums = gatesOf(node, x, before, in[2], in[4], 2);
  const Value reset = node.makeOne("Sigmoid", sums[0]), update = node.makeOne("Sigmoid", sums[1]);
  const Value candidate = node.makeOne(
      "Tanh", gatesOf(node, x, node.makeOne("Mul", {before, reset}), in[3], in[5], 1).front());
  const Value kept = node.makeOne("Mul", {update, node.makeOne("Sub", {before, candidate})});
  return {reset, update, candidate, node.makeOne("AddV2", {kept, candidate})};
}

ArrayRef<Special> graphdef::cellOps() {
  static constexpr Special kOps[] = {
      {"LSTMBlockCell", "its steps", 8, importLstmCell},
      {"GRUBlockCell", "its steps", 6, importGruCell},
  };
  return kOps;
}
