#include "Writer.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Support/Names.h"
#include "loco/Transforms/GraphBuilder.h"

using namespace loco;
using namespace loco::circle;

/// A second tensor with the contents of what `push` gives.
static Value copyFor(PushOp push) {
  GraphBuilder builder(push.getContext());
  builder.moveTo(push);
  const TypedValue<TensorType> value = push.getInput();
  if (const Constant constant = Constant::of(value))
    return builder.constant(constant);
  const TensorType type = value.getType();
  Value dims;
  if (type.hasRank() && type.getNumDynamicDims() <= 1 && !llvm::is_contained(type.getShape(), 0))
    dims = builder.ints(
        llvm::map_to_vector(type.getShape(), [](int64_t dim) { return isKnown(dim) ? dim : -1; }));
  else
    dims = builder.add<ShapeOp>(value, builder.getI32Type());
  return builder.addTyped<ReshapeOp>(type, value, dims);
}

void circle::nameOutputs(GraphOp graph) {
  const auto [pulls, pushes] = portsOf(graph);
  const auto names = llvm::map_to_vector(pushes, [](PushOp push) { return portName(push); });
  // An input keeps its name, and so does a tensor that is an output under it.
  DenseSet<Value> settled;
  for (PullOp pull : pulls)
    settled.insert(pull);
  for (size_t i = 0; i < pushes.size(); ++i)
    if (const Value value = pushes[i]->getOperand(0); tensorName(value) == names[i])
      settled.insert(value);
  for (size_t i = 0; i < pushes.size(); ++i) {
    PushOp push = pushes[i];
    if (names[i].empty() || tensorName(push.getInput()) == names[i])
      continue;
    if (!settled.insert(push.getInput()).second)
      push.getInputMutable().assign(copyFor(push));
    setTensorName(push.getInput(), names[i]);
  }
}
