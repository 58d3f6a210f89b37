#include "loco/Shape/Control.h"

using namespace loco;

using Types = SmallVector<TensorType>;

static Types typesOf(Inference &inference, ValueRange values) {
  return llvm::map_to_vector(values, [&](Value value) { return inference.type(value); });
}

static LogicalResult giveAll(Inference &inference, ArrayRef<TensorType> types) {
  return success(
      llvm::all_of(types, [&](TensorType type) { return succeeded(inference.result(type)); }));
}

/// Makes `types` hold for `others`, which `graph` gives, too.
static LogicalResult widen(Inference &inference, Types &types, ArrayRef<TensorType> others,
                           FlatSymbolRefAttr graph) {
  if (types.size() != others.size())
    return inference.fail(graph, " gives ", others.size(), " values, not ", types.size());
  for (auto [type, other] : llvm::zip_equal(types, others)) {
    if (!meetTypes(UnrankedTensorType::get(type.getElementType()), other))
      return inference.fail(graph, " gives ", other, " in place of ", type);
    type = joinTypes(type, other);
  }
  return success();
}

LogicalResult shape::call(Inference &inference, FlatSymbolRefAttr graph, ValueRange arguments) {
  return branch(inference, graph, arguments);
}

LogicalResult shape::branch(Inference &inference, ArrayRef<FlatSymbolRefAttr> graphs,
                            ValueRange arguments) {
  std::optional<Types> joined;
  for (const FlatSymbolRefAttr graph : graphs) {
    const auto results = inference.facts().inferCall(graph, typesOf(inference, arguments));
    if (failed(results) || !*results)
      return failed(results) ? failure() : declared(inference);
    if (!joined)
      joined = *results;
    else if (failed(widen(inference, *joined, **results, graph)))
      return failure();
  }
  return joined ? giveAll(inference, *joined) : inference.fail("the op has no graph to run");
}

LogicalResult shape::ifElse(Inference &inference, Value condition, FlatSymbolRefAttr thenGraph,
                            FlatSymbolRefAttr elseGraph, ValueRange arguments) {
  if (const TensorType type = inference.type(condition);
      dtypeOf(type) == DType::Bool && type.hasStaticShape() && type.getNumElements() != 1)
    return inference.fail("the condition must be one value, but is ", type);
  return branch(inference, {thenGraph, elseGraph}, arguments);
}

LogicalResult shape::loop(Inference &inference, FlatSymbolRefAttr condition, FlatSymbolRefAttr body,
                          ValueRange initial) {
  Types carried = typesOf(inference, initial);
  if (!inference.declared().empty() && inference.declared().size() != carried.size())
    return inference.fail("a loop over ", carried.size(), " values cannot give ",
                          inference.declared().size());
  // Each round can only forget dimensions, so this ends.
  for (Types before; before != carried;) {
    before = carried;
    const auto results = inference.facts().inferCall(body, carried);
    if (failed(results) || !*results)
      return failed(results) ? failure() : declared(inference);
    if (failed(widen(inference, carried, **results, body)))
      return failure();
  }
  if (failed(inference.facts().inferCall(condition, carried)))
    return failure();
  return giveAll(inference, carried);
}
