// Graphs written as func.func.

#include "loco/Support/Names.h"
#include "loco/Transforms/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace loco {
#define GEN_PASS_DEF_FUNCTOGRAPHPASS
#include "loco/Transforms/Passes.h.inc"
} // namespace loco

using namespace loco;

SmallVector<Block *> loco::bodiesOf(ModuleOp module) {
  SmallVector<Block *> bodies;
  for (Operation &op : module.getOps())
    if (isa<GraphOp, func::FuncOp>(op))
      for (Block &block : op.getRegion(0))
        bodies.push_back(&block);
  return bodies;
}

void loco::refineType(Value value, Type type) {
  if (value.getType() == type)
    return;
  value.setType(type);
  auto function = dyn_cast_if_present<func::FuncOp>(value.getParentBlock()->getParentOp());
  if (!function)
    return;
  for (Operation *user : value.getUsers())
    if (isa<func::ReturnOp>(user))
      function.setType(FunctionType::get(type.getContext(), function.getArgumentTypes(),
                                         user->getOperandTypes()));
}

static Location portLoc(Value value, const Twine &fallback) {
  return namedLoc(value.getContext(), tensorName(value).value_or(fallback.str()));
}

static LogicalResult convertToGraph(func::FuncOp function) {
  if (!function.getBody().hasOneBlock() || !isa<func::ReturnOp>(function.front().back()))
    return function.emitError("function '") << function.getName() << "' must have one block";
  if (!llvm::all_of(
          llvm::concat<const Type>(function.getArgumentTypes(), function.getResultTypes()),
          llvm::IsaPred<TensorType>))
    return function.emitError("function '") << function.getName() << "' must take and give tensors";
  OpBuilder builder(function);
  auto graph = GraphOp::create(builder, function.getLoc(), function.getName());
  Block &body = function.front();
  builder.setInsertionPointToEnd(graph.getBody());
  for (auto [index, argument] : llvm::enumerate(body.getArguments()))
    argument.replaceAllUsesWith(PullOp::create(builder, portLoc(argument, "input_" + Twine(index)),
                                               argument.getType(), static_cast<int64_t>(index)));
  graph.getBody()->getOperations().splice(graph.getBody()->end(), body.getOperations(),
                                          body.begin(), std::prev(body.end()));
  for (auto [index, value] : llvm::enumerate(body.back().getOperands()))
    PushOp::create(builder, portLoc(value, "output_" + Twine(index)), value,
                   static_cast<int64_t>(index));
  function.erase();
  return success();
}

LogicalResult loco::convertFuncsToGraphs(ModuleOp module) {
  for (const func::FuncOp function : llvm::make_early_inc_range(module.getOps<func::FuncOp>()))
    if (failed(convertToGraph(function)))
      return failure();
  return success();
}

namespace {
struct FuncToGraph : loco::impl::FuncToGraphPassBase<FuncToGraph> {
  void runOnOperation() override {
    if (failed(convertFuncsToGraphs(getOperation())))
      signalPassFailure();
  }
};
} // namespace
