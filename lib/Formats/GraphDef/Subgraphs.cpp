#include "Subgraphs.h"

#include "loco/Dialect/TF/IR/TFOps.h"
#include "loco/Dialect/TF/Transforms/ControlFlow.h"
#include "loco/Support/Limits.h"
#include "loco/Support/Names.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace loco;
using namespace loco::graphdef;

bool graphdef::writesState(const Importer &importer, Operation *op) {
  return hasEffect<MemoryEffects::Write>(op) ||
         llvm::any_of(calleesOf(op), [&](FlatSymbolRefAttr callee) {
           return importer.writingGraphs.contains(callee.getAttr());
         });
}

LogicalResult graphdef::checkDepth(Importer &importer) {
  if (importer.depth <= limits::kCallDepth)
    return success();
  return importer.builder.emitError(
             "functions, loops and branches lie in one another past the limit of ")
         << limits::kCallDepth << " levels";
}

/// Shapes in subgraphs are inferred once the whole model is there.
static Type withoutShape(Value value) {
  return UnrankedTensorType::get(tensorOf(value.getType()).getElementType());
}

namespace {
struct Subgraph {
  GraphOp graph;
  Values results;
  FlatSymbolRefAttr symbol() { return FlatSymbolRefAttr::get(graph.getSymNameAttr()); }
};
} // namespace

/// Runs `body` in a new graph that has a pull for each of `arguments` but the handles.
static FailureOr<Subgraph> fill(Importer &importer, StringRef stem, ValueRange arguments,
                                GraphBody body) {
  const llvm::SaveAndRestore deeper(importer.depth, importer.depth + 1);
  if (failed(checkDepth(importer)))
    return failure();
  GraphBuilder &builder = importer.builder;
  const OpBuilder::InsertionGuard guard(builder);
  const Location outer = builder.getLoc();
  GraphOp graph = importer.addGraph(stem);
  builder.setInsertionPointToEnd(graph.getBody());
  builder.setLoc(stepLoc(outer));
  int64_t index = 0;
  const auto pulls = llvm::map_to_vector(arguments, [&](Value argument) -> Value {
    return isHandle(argument)
               ? argument
               : PullOp::create(builder, builder.getLoc(), withoutShape(argument), index++);
  });
  FailureOr<Values> results = body(pulls);
  builder.setLoc(outer);
  if (failed(results))
    return failure();
  if (llvm::any_of(*graph.getBody(), [&](Operation &op) { return writesState(importer, &op); }))
    importer.writingGraphs.insert(graph.getSymNameAttr());
  return Subgraph{graph, std::move(*results)};
}

static void addPushes(GraphOp graph, ValueRange values, Location loc) {
  auto builder = OpBuilder::atBlockEnd(graph.getBody());
  int64_t index = 0;
  for (const Value value : values)
    if (!isHandle(value))
      PushOp::create(builder, loc, value, index++);
}

/// Makes what `graphs` use from outside their inputs from `firstIndex` on, and gives those values.
static SmallVector<Value> capture(ArrayRef<GraphOp> graphs, int64_t firstIndex, Location loc) {
  SetVector<Value> captured;
  auto outerUses = [](GraphOp graph) {
    SmallVector<OpOperand *> uses;
    for (Operation &op : *graph.getBody())
      for (OpOperand &use : op.getOpOperands())
        if (use.get().getParentBlock() != graph.getBody())
          uses.push_back(&use);
    return uses;
  };
  for (const GraphOp graph : graphs)
    for (OpOperand *use : outerUses(graph))
      if (!tf::freeStandingOp(use->get()))
        captured.insert(use->get());

  for (GraphOp graph : graphs) {
    auto builder = OpBuilder::atBlockBegin(graph.getBody());
    DenseMap<Value, Value> inner;
    for (auto [index, value] : llvm::enumerate(captured))
      inner[value] =
          PullOp::create(builder, loc, value.getType(), firstIndex + static_cast<int64_t>(index));
    for (OpOperand *use : outerUses(graph)) {
      Value &own = inner[use->get()];
      if (!own)
        own = builder.clone(*tf::freeStandingOp(use->get()))->getResult(0);
      use->set(own);
    }
  }
  return captured.takeVector();
}

/// The results of `op` in the places of `pattern` that hold no handle.
static Values withHandles(Operation *op, ValueRange pattern) {
  unsigned next = 0;
  return llvm::map_to_vector<1>(pattern, [&](Value value) -> Value {
    return isHandle(value) ? value : op->getResult(next++);
  });
}

/// Checks that `a` and `b` are as many, and have the same handles in the same places.
static LogicalResult checkAlike(Importer &importer, ValueRange a, ValueRange b, StringRef what) {
  if (a.size() != b.size())
    return importer.builder.emitError(what)
           << " are " << a.size() << " and " << b.size() << " values";
  for (auto [first, second] : llvm::zip_equal(a, b))
    if ((isHandle(first) || isHandle(second)) && first != second)
      return importer.builder.emitError("a variable that is chosen at run time is not supported");
  return success();
}

FailureOr<Values> graphdef::addIf(Importer &importer, Value condition, GraphBody onTrue,
                                  GraphBody onFalse) {
  if (const std::optional<bool> known = tf::knownCondition(condition, importer.builder))
    return *known ? onTrue({}) : onFalse({});
  FailureOr<Subgraph> first = fill(importer, "then", {}, onTrue);
  if (failed(first))
    return failure();
  FailureOr<Subgraph> second = fill(importer, "else", {}, onFalse);
  if (failed(second) ||
      failed(checkAlike(importer, first->results, second->results, "the results of the branches")))
    return failure();
  SmallVector<Type> types;
  for (auto [a, b] : llvm::zip_equal(first->results, second->results))
    if (!isHandle(a))
      types.push_back(withoutShape(dtypeOf(a.getType()) == DType::Unknown ? b : a));

  const Location loc = importer.builder.getLoc(), step = stepLoc(loc);
  addPushes(first->graph, first->results, step);
  addPushes(second->graph, second->results, step);
  const SmallVector<Value> inputs = capture({first->graph, second->graph}, 0, step);
  return withHandles(tf::IfOp::create(importer.builder, loc, types, condition, inputs,
                                      first->symbol(), second->symbol()),
                     first->results);
}

FailureOr<Values> graphdef::addWhile(Importer &importer, ValueRange initial, GraphBody condition,
                                     GraphBody body) {
  FailureOr<Subgraph> test = fill(importer, "cond", initial, condition);
  if (failed(test))
    return failure();
  FailureOr<Subgraph> step = fill(importer, "body", initial, body);
  if (failed(step) ||
      failed(checkAlike(importer, initial, step->results, "the inputs and results of the loop")))
    return failure();
  if (test->results.size() != 1 || isHandle(test->results.front()))
    return importer.builder.emitError("the condition of a loop must give one tensor");

  const Location loc = importer.builder.getLoc(), inner = stepLoc(loc);
  SmallVector<Value> inputs = llvm::filter_to_vector<6>(initial, std::not_fn(isHandle));
  const int64_t carried = std::ssize(inputs);
  addPushes(test->graph, test->results, inner);
  addPushes(step->graph, step->results, inner);
  llvm::append_range(inputs, capture({test->graph, step->graph}, carried, inner));
  auto builder = OpBuilder::atBlockEnd(step->graph.getBody());
  const SmallVector<PullOp> pulls = pullsOf(step->graph);
  for (PullOp pull : llvm::drop_begin(pulls, carried))
    PushOp::create(builder, inner, pull, *pull.getIndex());
  return withHandles(tf::WhileOp::create(importer.builder, loc,
                                         llvm::map_to_vector(inputs, withoutShape), inputs,
                                         test->symbol(), step->symbol()),
                     initial);
}
