#include "loco/Core/Inference.h"
#include "loco/Interfaces/Evaluate.h"
#include "loco/Support/Limits.h"
#include "loco/Transforms/Passes.h"

#include "llvm/Support/SaveAndRestore.h"

namespace loco {
#define GEN_PASS_DEF_INFERSHAPESPASS
#include "loco/Transforms/Passes.h.inc"
} // namespace loco

using namespace loco;

namespace {

/// Infers on the side, because a loop body is visited with narrow types before it is known how
/// far they widen. A value ends with what holds for all visits.
class ShapeAnalysis : public Facts {
public:
  ShapeAnalysis(ModuleOp module, ArrayRef<Value> changed)
      : module(module), symbols(module), stale(changed.begin(), changed.end()) {}

  LogicalResult run();

  Type typeOf(Value value) override;
  Tensor valueOf(Value value) override;
  std::optional<Ints> partialIntsOf(Value value) override;
  bool tracksInts() const override { return true; }
  FailureOr<std::optional<SmallVector<TensorType>>>
  inferCall(FlatSymbolRefAttr symbol, ArrayRef<TensorType> arguments) override;

private:
  struct Known {
    /// In the latest visit, and in all so far.
    Type type, overall;
    std::optional<Ints> ints;
    Tensor value;
  };

  Known &record(Value value, Type type);
  LogicalResult visit(Block &body);
  LogicalResult visit(RuleOpInterface op);
  void evaluateIfSmall(Operation *op);

  ModuleOp module;
  SymbolTable symbols;
  DenseMap<Value, Known> known;
  /// Values whose written dimensions may no longer hold.
  DenseSet<Value> stale;
  DenseSet<Block *> visited;
  /// By graph, argument types and whether those are stale.
  DenseMap<std::tuple<Attribute, Type, int>, SmallVector<TensorType>> calls;
  Operation *caller = nullptr;
  bool callerIsStale = false;
  int depth = 0;
};

} // namespace

Type ShapeAnalysis::typeOf(Value value) {
  const auto found = known.find(value);
  return found == known.end() ? value.getType() : found->second.type;
}

Tensor ShapeAnalysis::valueOf(Value value) {
  const auto found = known.find(value);
  return found == known.end() ? Facts::valueOf(value) : found->second.value;
}

std::optional<Ints> ShapeAnalysis::partialIntsOf(Value value) {
  const auto found = known.find(value);
  return found == known.end() ? std::nullopt : found->second.ints;
}

ShapeAnalysis::Known &ShapeAnalysis::record(Value value, Type type) {
  Known &entry = known[value];
  const Type overall =
      entry.overall && entry.overall != type
          ? inDomain(domainOf(type), joinTypes(tensorOf(entry.overall), tensorOf(type)))
          : type;
  entry = {type, overall, std::nullopt, {}};
  return entry;
}

/// `type` with its rank, but none of its dimensions.
static Type withoutDimensions(Type type) {
  const TensorType tensor = tensorOf(type);
  if (!tensor || !tensor.hasRank())
    return type;
  return inDomain(domainOf(type), tensor.clone(Shape(tensor.getRank(), kUnknown)));
}

static bool isSmall(Type type) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor && tensor.hasStaticShape() && tensor.getNumElements() <= Facts::kMostTrackedInts;
}

/// Sizes are also computed in floats, and through ops whose rules do not track elements.
void ShapeAnalysis::evaluateIfSmall(Operation *op) {
  const EvaluateInterface *evaluator = EvaluateInterface::of(op);
  auto isSmallValue = [&](Value value) { return !isPresent(value) || isSmall(typeOf(value)); };
  if (!evaluator || op->getNumOperands() == 0 || !llvm::all_of(op->getResults(), isSmallValue) ||
      !llvm::all_of(op->getOperands(), isSmallValue) || !isMemoryEffectFree(op))
    return;
  SmallVector<Tensor, 4> operands;
  for (const Value operand : op->getOperands())
    if (!operands.emplace_back(valueOf(operand)) && isPresent(operand))
      return;
  if (const auto results = evaluator->evaluate(op, operands, std::nullopt); succeeded(results))
    for (auto [result, value] : llvm::zip_equal(op->getResults(), *results))
      known[result].value = value;
}

LogicalResult ShapeAnalysis::visit(RuleOpInterface op) {
  const bool isStale =
      llvm::any_of(op->getOperands(), [&](Value operand) { return stale.contains(operand); });
  SmallVector<Type, 2> declared(op->getResultTypes());
  if (isStale) {
    llvm::transform(declared, declared.begin(), withoutDimensions);
    stale.insert_range(op->getResults());
  }
  const llvm::SaveAndRestore keepCaller(caller, op.getOperation());
  const llvm::SaveAndRestore keepStaleness(callerIsStale, isStale);
  Inference inference(op->getContext(), op->getLoc(), declared, *this);
  if (failed(op.applyRule(inference)))
    return failure();
  // A new input may have another rank too.
  if (isStale)
    for (auto [written, inferred] : llvm::zip(declared, inference.results()))
      if (!meetTypes(written, inferred) && isa<TensorType>(written))
        written = UnrankedTensorType::get(tensorOf(written).getElementType());
  if (failed(inference.meetDeclared()))
    return failure();

  bool areValuesKnown = true;
  for (const OpResult result : op->getResults()) {
    Known &entry = record(result, inference.results()[result.getResultNumber()]);
    entry.ints = inference.intsOfResult(result.getResultNumber());
    if (entry.ints && areKnown(*entry.ints))
      entry.value = Tensor::fromInts(cast<RankedTensorType>(entry.type), *entry.ints);
    areValuesKnown &= static_cast<bool>(entry.value);
  }
  if (!areValuesKnown)
    evaluateIfSmall(op);
  return success();
}

LogicalResult ShapeAnalysis::visit(Block &body) {
  visited.insert(&body);
  for (Operation &op : body)
    if (auto rule = dyn_cast<RuleOpInterface>(op); rule && !isa<ConstOp>(op) && failed(visit(rule)))
      return failure();
  return success();
}

FailureOr<std::optional<SmallVector<TensorType>>>
ShapeAnalysis::inferCall(FlatSymbolRefAttr symbol, ArrayRef<TensorType> arguments) {
  auto graph = symbols.lookup<GraphOp>(symbol.getAttr());
  if (!graph)
    return caller->emitOpError("calls ") << symbol << ", which is not a graph of the module";
  const std::tuple key(
      Attribute(symbol),
      Type(TupleType::get(symbol.getContext(), llvm::to_vector_of<Type>(arguments))),
      static_cast<int>(callerIsStale));
  if (const auto found = calls.find(key); found != calls.end())
    return std::optional(found->second);
  const llvm::SaveAndRestore keepDepth(depth, depth + 1);
  if (depth > limits::kCallDepth)
    return caller->emitError("subgraphs call one another past the limit of ")
           << limits::kCallDepth << " levels";

  const SmallVector<PullOp> pulls = pullsOf(graph);
  if (pulls.size() != arguments.size())
    return caller->emitOpError("passes ")
           << arguments.size() << " values to " << symbol << ", which takes " << pulls.size();
  for (auto [port, argument] : llvm::zip_equal(pulls, arguments)) {
    const Value pull = port->getResult(0);
    Type type =
        callerIsStale || stale.contains(pull) ? Type() : meetTypes(pull.getType(), argument);
    if (!type) {
      // Runtimes resize a subgraph's inputs to what is passed.
      stale.insert(pull);
      type =
          meetTypes(UnrankedTensorType::get(tensorOf(pull.getType()).getElementType()), argument);
    }
    if (!type)
      return caller->emitOpError("passes ") << describe(argument) << " to " << symbol
                                            << ", which takes " << describe(pull.getType());
    record(pull, type);
  }
  if (failed(visit(*graph.getBody())))
    return failure();
  return std::optional(calls[key] = llvm::map_to_vector(pushesOf(graph), [&](PushOp push) {
                         return tensorOf(typeOf(push.getInput()));
                       }));
}

LogicalResult ShapeAnalysis::run() {
  const FailureOr<SmallVector<Signature, 1>> signatures = signaturesOf(module);
  if (failed(signatures))
    return failure();
  // What only ops call takes its types from them; the rest keep the inputs that they declare.
  DenseSet<Operation *> onlyCalled;
  module.walk([&](Operation *op) {
    for (const FlatSymbolRefAttr callee : calleesOf(op))
      onlyCalled.insert(symbols.lookup(callee.getAttr()));
  });
  onlyCalled.erase(mainGraph(module));
  for (const Signature &signature : *signatures)
    onlyCalled.erase(symbols.lookup(signature.graph.getAttr()));

  SmallVector<Block *> bodies = bodiesOf(module);
  auto isEntry = [&](Block *body) { return !onlyCalled.contains(body->getParentOp()); };
  std::ranges::stable_partition(bodies, isEntry);
  for (Block *body : bodies) {
    if (!isEntry(body) && visited.contains(body))
      continue;
    for (PullOp pull : body->getOps<PullOp>())
      record(pull, pull.getType());
    if (failed(visit(*body)))
      return failure();
  }
  for (auto &[value, entry] : known)
    refineType(value, entry.overall);
  return success();
}

LogicalResult loco::inferShapes(ModuleOp module, ArrayRef<Value> changed) {
  return ShapeAnalysis(module, changed).run();
}

namespace {
struct InferShapes : loco::impl::InferShapesPassBase<InferShapes> {
  void runOnOperation() override {
    if (failed(inferShapes(getOperation())))
      signalPassFailure();
  }
};
} // namespace
