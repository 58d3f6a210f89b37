// The worklist, and the changes that keep it true.

#include "loco/Dialect/Circle/Transforms/Rewriter.h"

#include "Matching.h"

#include "loco/Support/Names.h"
#include "loco/Transforms/RewriteAction.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace loco;
using namespace loco::circle;

Rewriter::Rewriter(MLIRContext *context, Target target, ArrayRef<const Rewrite *> rewrites,
                   DenseMap<Value, Type> &written)
    : GraphBuilder(context), format(target), rewrites(rewrites), written(written) {}

//===----------------------------------------------------------------------===//
// Running
//===----------------------------------------------------------------------===//

LogicalResult Rewriter::run(Block &body) {
  constexpr int64_t kActionsPerOp = 64, kSpareActions = 1 << 20;
  eraseDeadOps(body);
  actionsLeft = (kActionsPerOp * std::ssize(body.getOperations())) + kSpareActions;
  for (const Phase phase :
       {Phase::Prepare, Phase::Simplify, Phase::Layout, Phase::Refine, Phase::Finish, Phase::Order})
    runPhase(body, phase);
  return failure(failed());
}

void Rewriter::runPhase(Block &body, Phase phase) {
  running = phase;
  activeByRoot.clear();
  activeAnywhere.clear();
  // The ops that an earlier phase has settled need a visit only for the rewrites that are new.
  llvm::SmallDenseSet<TypeID, 16> seeds;
  bool seedsAll = false;
  for (const Rewrite *rewrite : rewrites) {
    const bool isNew = rewrite->phase == phase;
    const bool staysActive =
        rewrite->phase == Phase::Simplify && (phase == Phase::Layout || phase == Phase::Refine);
    if (!rewrite->atOp || !(isNew || staysActive))
      continue;
    if (rewrite->roots.empty()) {
      activeAnywhere.push_back(rewrite);
      seedsAll |= isNew;
    }
    for (const TypeID root : rewrite->roots)
      activeByRoot[root].push_back(rewrite);
    if (isNew)
      seeds.insert_range(rewrite->roots);
  }

  for (const Rewrite *rewrite : rewrites)
    if (current = rewrite; rewrite->onGraph && rewrite->phase == phase)
      rewrite->onGraph(body, *this);
  if (seedsAll)
    queued.clear();
  drain();
  if (!seedsAll && seeds.empty())
    return;
  for (Operation &op : llvm::reverse(body))
    if (seedsAll || seeds.contains(op.getName().getTypeID()))
      enqueue(&op);
  // What sinks into later ops goes from the end, so that each finds its way cleared.
  if (phase == Phase::Refine)
    std::ranges::reverse(stack);
  drain();
}

void Rewriter::drain() {
  const llvm::SaveAndRestore keepCurrent(current);
  // A visit may look at all operands, so an op with many waits until they have settled.
  constexpr unsigned kManyOperands = 64;
  SmallVector<Operation *> waiting;
  while (!stack.empty() || !waiting.empty()) {
    const bool mayWait = !stack.empty();
    Operation *op = (mayWait ? stack : waiting).pop_back_val();
    if (mayWait && queued.contains(op) && op->getNumOperands() > kManyOperands)
      waiting.push_back(op);
    else if (queued.erase(op) && !failed())
      visit(op);
  }
}

void Rewriter::visit(Operation *op) {
  auto applies = [&](const Rewrite *rewrite) { return (current = rewrite)->atOp(op, *this); };
  if (llvm::any_of(activeAnywhere, applies))
    return;
  if (const auto found = activeByRoot.find(op->getName().getTypeID()); found != activeByRoot.end())
    (void)llvm::any_of(found->second, applies);
}

bool Rewriter::apply(Operation *root, function_ref<void()> change) {
  if (failed() || --actionsLeft < 0)
    return false;
  bool hasRun = false;
  getContext()->executeAction<RewriteAction>(
      [&] {
        const size_t before = stack.size();
        moveTo(root);
        change();
        clearInsertionPoint();
        eraseOrphans();
        // Producers were queued before their users, and should be visited before them.
        std::reverse(stack.begin() + before, stack.end());
        hasRun = true;
      },
      {root}, current->name);
  return hasRun;
}

//===----------------------------------------------------------------------===//
// Bookkeeping
//===----------------------------------------------------------------------===//

void Rewriter::enqueue(Operation *op) {
  if (op && !isa<ConstOp>(op) && queued.insert(op).second)
    stack.push_back(op);
}

void Rewriter::enqueueUsers(Value value) {
  for (Operation *user : value.getUsers())
    enqueue(user);
}

Value Rewriter::own(Value value) {
  if (Operation *op = value.getDefiningOp(); op && maybeUnused.insert(op).second)
    orphans.push_back(op);
  return value;
}

/// Forgets an op that is about to be erased.
void Rewriter::release(Operation *op) {
  queued.erase(op);
  maybeUnused.erase(op);
  for (const Value operand : op->getOperands())
    own(operand);
  if (!written.empty())
    for (const Value result : op->getResults())
      written.erase(result);
}

void Rewriter::eraseOrphans() {
  while (!orphans.empty()) {
    Operation *op = orphans.pop_back_val();
    if (!maybeUnused.erase(op))
      continue;
    if (op->use_empty() && (isa<ConstOp>(op) || isOpTriviallyDead(op))) {
      release(op);
      op->erase();
    } else if (op->hasOneUse() && !isa<ConstOp>(op)) {
      // Many rewrites wait for a value to lose its other users.
      enqueue(op);
      enqueue(*op->user_begin());
    }
  }
}

//===----------------------------------------------------------------------===//
// Changes
//===----------------------------------------------------------------------===//

Operation *Rewriter::adopt(Operation *op) {
  if (succeeded(refine(op)))
    enqueue(op);
  own(op->getResult(0));
  return op;
}

Operation *Rewriter::remake(Operation *model, ValueRange operands,
                            function_ref<void(Operation *)> adjust) {
  const auto types = llvm::map_to_vector<1>(model->getResultTypes(), [](Type type) -> Type {
    return UnrankedTensorType::get(cast<TensorType>(type).getElementType());
  });
  Operation *op = insert(Operation::create(getLoc(), model->getName(), types, operands,
                                           NamedAttrList(), model->getPropertiesStorage(), {}, 0));
  if (adjust)
    adjust(op);
  return adopt(op);
}

Value Rewriter::floats(ArrayRef<float> values, ArrayRef<int64_t> shape) {
  return constant(Constant::from(Tensor::from(RankedTensorType::get(shape, getF32Type()), values)));
}

void Rewriter::replace(Operation *op, ValueRange values) {
  for (auto [result, value] : llvm::zip_equal(op->getResults(), values)) {
    enqueueUsers(result);
    if (const Type type = written.lookup(result))
      written.try_emplace(value, type);
  }
  release(op);
  GraphBuilder::replace(op, values);
}

bool Rewriter::replaceWith(Operation *op, function_ref<Value()> build) {
  return apply(op, [&] { replace(op, build()); });
}

bool Rewriter::bypass(Operation *op, ValueRange values) {
  for (auto [result, value] : llvm::zip_equal(op->getResults(), values))
    if (elementOf(result) != elementOf(value) ||
        (isOutput(result) && (value.getDefiningOp<PullOp>() || isOutput(value))))
      return false;
  const SmallVector<Value, 1> kept(values);
  return apply(op, [&] { replace(op, kept); });
}

void Rewriter::fuse(Operation *op, Value value) {
  Operation *maker = value.getDefiningOp();
  if (!resultNames(op->getLoc()).empty())
    maker->setLoc(op->getLoc());
  else
    maker->setLoc(stepLoc(maker->getLoc()));
  enqueue(maker);
  replace(op, value);
}

void Rewriter::setOperand(Operation *op, unsigned index, Value value) {
  if (index == op->getNumOperands()) {
    op->insertOperands(index, value);
    forgetVersion(op);
  } else {
    own(op->getOperand(index));
    op->setOperand(index, value);
  }
  changed(op);
}

void Rewriter::setConstant(Operation *op, unsigned index, const Constant &value) {
  auto old =
      index < op->getNumOperands() ? op->getOperand(index).getDefiningOp<ConstOp>() : nullptr;
  if (old && old->hasOneUse() && old.getType() == value.type()) {
    old.setValueAttr(value.attr());
    return;
  }
  const InsertionGuard guard(*this);
  const Location outer = getLoc();
  moveTo(op);
  setOperand(op, index, constant(value));
  setLoc(outer);
}

void Rewriter::changed(Operation *op) {
  enqueue(op);
  for (const Value result : op->getResults())
    enqueueUsers(result);
}

void Rewriter::changedValues(Operation *op) { op->setLoc(stepLoc(op->getLoc())); }

void Rewriter::detachName(PushOp push) {
  const std::string name = portName(push);
  if (name.empty())
    return;
  push->setLoc(namedLoc(getContext(), name));
  const Value value = push.getInput();
  if (tensorName(value) == name && !value.getDefiningOp<PullOp>())
    setTensorName(value, name + "/inner");
}

bool Rewriter::fold(Operation *op) {
  // What the rule knows of the elements may let a later op fold.
  if (mlir::failed(refine(op)))
    return false;
  // Settling erases the op that it folds, which has to wait for the action.
  setInsertionPoint(op);
  Operation *copy = insert(op->clone());
  const SmallVector<Value, 1> values = settle(copy);
  clearInsertionPoint();
  if (!values.front().getDefiningOp<ConstOp>()) {
    // Not as an orphan, which would queue `op` again.
    copy->erase();
    return false;
  }
  for (const Value value : values)
    own(value);
  const bool hasFolded = llvm::equal(op->getResults(), values,
                                     [](Value result, Value value) {
                                       return elementOf(result) == elementOf(value);
                                     }) &&
                         apply(op, [&] { replace(op, values); });
  eraseOrphans();
  return hasFolded;
}
