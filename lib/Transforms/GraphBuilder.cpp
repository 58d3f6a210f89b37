#include "loco/Transforms/GraphBuilder.h"

#include "loco/Interfaces/Evaluate.h"
#include "loco/Support/Names.h"
#include "loco/Transforms/Passes.h"

using namespace loco;

ArrayRef<Lowerings::Function> Lowerings::of(Operation *op) const {
  const auto found = table.find(op->getName().getTypeID());
  return found == table.end() ? ArrayRef<Function>() : found->second;
}

GraphBuilder::GraphBuilder(MLIRContext *context, const Lowerings *lowerings)
    : ImplicitLocOpBuilder(UnknownLoc::get(context), context), lowerings(lowerings),
      unknown(unknownTensor(context)) {}

void GraphBuilder::moveTo(Operation *op) {
  setInsertionPoint(op);
  setLoc(stepLoc(op->getLoc()));
}

Value GraphBuilder::constant(const Constant &value) {
  return ConstOp::create(*this, getLoc(), value.type(), value.attr());
}

Value GraphBuilder::ints(ArrayRef<int64_t> values, ArrayRef<int64_t> shape) {
  const auto narrow = llvm::map_to_vector(values, [](int64_t value) {
    return static_cast<int32_t>(std::clamp<int64_t>(value, INT32_MIN, INT32_MAX));
  });
  return constant(Tensor::from<int32_t>(RankedTensorType::get(shape, getI32Type()), narrow));
}

Value GraphBuilder::filled(double value, Type element, ArrayRef<int64_t> shape) {
  if (const DType dtype = dtypeOf(element); bitWidth(dtype) == 0 || isComplex(dtype))
    return refuse("the op is not supported on " + describe(element));
  const auto scalar = RankedTensorType::get({}, element);
  return constant(Constant::splat(scalar.clone(shape), Tensor::fromDoubles(scalar, value)));
}

std::optional<Ints> GraphBuilder::intsOf(Value value) {
  return Inference(getContext(), std::nullopt, {}, *this).ints(value);
}

std::optional<Ints> GraphBuilder::knownIntsOf(Value value) {
  return Inference(getContext(), std::nullopt, {}, *this).knownInts(value);
}

std::optional<Ints> GraphBuilder::partialIntsOf(Value value) {
  const auto found = partialInts.find(value);
  return found == partialInts.end() ? std::nullopt : std::optional(found->second);
}

Value GraphBuilder::refuse(const Twine &cause) {
  if (!std::exchange(hasFailed, true))
    mlir::emitError(getLoc(), cause);
  return UnrealizedConversionCastOp::create(*this, getLoc(), unknown, ValueRange()).getResult(0);
}

LogicalResult GraphBuilder::refine(Operation *op) {
  // An erased op may have left its address to this one.
  if (!partialInts.empty())
    for (const Value result : op->getResults())
      partialInts.erase(result);
  auto rule = dyn_cast<RuleOpInterface>(op);
  if (!rule || isa<ConstOp>(op))
    return success();
  Inference inference(getContext(), op->getLoc(), op->getResultTypes(), *this);
  if (mlir::failed(rule.applyRule(inference)) || mlir::failed(inference.meetDeclared())) {
    hasFailed = true;
    return failure();
  }
  for (const OpResult result : op->getResults()) {
    refineType(result, inference.results()[result.getResultNumber()]);
    if (std::optional<Ints> values = inference.intsOfResult(result.getResultNumber()))
      partialInts[result] = std::move(*values);
  }
  return success();
}

/// The bytes of the results of `op`, if they are known and not much more than its operands'.
static std::optional<int64_t> affordableBytes(Operation *op, ArrayRef<Constant> operands) {
  // An operator and its operands take about as much of a file as a small constant does.
  constexpr int64_t kSmallBytes = 4096;
  llvm::SmallDenseSet<Attribute> seen;
  int64_t before = 0, after = 0;
  for (const Constant &operand : operands)
    if (operand && seen.insert(operand.attr()).second)
      before += byteSize(operand.type()).value_or(0);
  for (const Type type : op->getResultTypes()) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    const bool sizeFollowsFromValues = op->getNumOperands() == 1 && before <= kSmallBytes;
    if (!tensor || (!tensor.hasStaticShape() && !sizeFollowsFromValues))
      return std::nullopt;
    after += tensor.hasStaticShape() ? byteSize(tensor).value_or(tensor.getNumElements()) : 0;
  }
  return after <= std::max(before, kSmallBytes) ? std::optional(after) : std::nullopt;
}

Replacement GraphBuilder::fold(Operation *op) {
  // Bounds the memory that a chain of folds can take.
  constexpr int64_t kMostFoldedBytes = int64_t{1} << 30;
  if (op->getNumResults() == 0 || op->getNumOperands() == 0)
    return std::nullopt;
  auto place = [&](const Constant &value) {
    moveTo(op);
    return constant(value);
  };
  if (op->getNumResults() == 1) {
    const auto found = partialInts.find(op->getResult(0));
    if (found != partialInts.end() && areKnown(found->second) && isMemoryEffectFree(op))
      return {{place(Constant::from(
          Tensor::fromInts(cast<RankedTensorType>(op->getResultTypes()[0]), found->second)))}};
  }

  SmallVector<Constant, 4> operands;
  for (const Value operand : op->getOperands())
    if (!operands.emplace_back(Constant::of(operand)) && isPresent(operand))
      return std::nullopt;
  const EvaluateInterface *evaluator = EvaluateInterface::of(op);
  if (!evaluator || !isMemoryEffectFree(op) || !evaluator->mayFold(op))
    return std::nullopt;
  if (const Constant view = evaluator->foldToView(op, operands))
    return {{place(view)}};

  const std::optional<int64_t> bytes = affordableBytes(op, operands);
  if (!bytes || foldedBytes + *bytes > kMostFoldedBytes)
    return std::nullopt;
  const auto inputs = llvm::map_to_vector<4>(
      operands, [](const Constant &operand) { return operand ? operand.tensor() : Tensor(); });
  const auto outputs = evaluator->evaluate(op, inputs, std::nullopt);
  if (mlir::failed(outputs))
    return std::nullopt;
  foldedBytes += *bytes;
  return llvm::map_to_vector<1>(*outputs,
                                [&](const Tensor &value) { return place(Constant::from(value)); });
}

Replacement GraphBuilder::lower(Operation *op) {
  if (!lowerings)
    return std::nullopt;
  for (const Lowerings::Function &lowering : lowerings->of(op)) {
    moveTo(op);
    if (Replacement values = lowering(op, *this))
      return values;
  }
  return std::nullopt;
}

SmallVector<Value, 1> GraphBuilder::settle(Operation *op) {
  if (hasFailed || mlir::failed(refine(op)))
    return op->getResults();
  // The op's replacement goes where the op is, and the caller goes on from where it was.
  const InsertionGuard guard(*this);
  const Location outer = getLoc();
  Replacement values = fold(op);
  if (!values)
    values = lower(op);
  setLoc(outer);
  if (!values || hasFailed)
    return op->getResults();
  replace(op, *values);
  return std::move(*values);
}

void GraphBuilder::replace(Operation *op, ValueRange values) {
  const bool isNamed = !resultNames(op->getLoc()).empty();
  const Location step = isNamed ? stepLoc(op->getLoc()) : op->getLoc();
  for (auto [result, value] : llvm::zip_equal(op->getResults(), values)) {
    Operation *maker = value.getDefiningOp();
    if (isNamed && maker && maker->getLoc() == step) {
      if (llvm::equal(maker->getResults(), values))
        maker->setLoc(op->getLoc());
      else if (const std::optional<std::string> name = tensorName(result))
        setTensorName(value, *name);
    }
    // A push that went by its operand's name keeps that name.
    for (Operation *user : result.getUsers())
      if (auto push = dyn_cast<PushOp>(user); push && isNamed && resultNames(push.getLoc()).empty())
        push->setLoc(namedLoc(getContext(), portName(push)));
    const Type written = result.getType();
    refineType(result, value.getType());
    result.replaceAllUsesWith(value);
    // What was written may say more than the replacement's rule can.
    if (maker && written != value.getType() && maker->getNumOperands() != 0)
      if (const Type both = meetTypes(value.getType(), written))
        refineType(value, both);
    partialInts.erase(result);
  }
  if (getInsertionBlock() == op->getBlock() && getInsertionPoint() == op->getIterator())
    setInsertionPointAfter(op);
  op->erase();
}

LogicalResult loco::sweep(ModuleOp module, const Lowerings &lowerings) {
  GraphBuilder builder(module.getContext(), &lowerings);
  for (Block *body : bodiesOf(module)) {
    for (Operation &op : llvm::make_early_inc_range(*body)) {
      builder.settle(&op);
      if (builder.failed())
        return failure();
    }
    eraseDeadOps(*body);
  }
  return success();
}
