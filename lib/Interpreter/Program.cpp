// Numbering a graph's values, and finding when each dies.

#include "Program.h"

#include "Sparse.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Kernels/Layout.h"
#include "loco/Kernels/Room.h"

using namespace loco;
using Lifetime = Program::Lifetime;

static Tensor zerosOf(Type type) {
  if (dtypeOf(type) == DType::String)
    return Tensor::zeros(cast<RankedTensorType>(type));
  Tensor tensor = Tensor::allocate(cast<RankedTensorType>(type));
  kernels::fillWithZero(tensor);
  return tensor;
}

static FailureOr<Tensor> decode(circle::EncodedConstOp op) {
  if (failed(Constant::verify(op.getData().getType(), op.getData(),
                              [&] { return emitError(op.getLoc()); })))
    return failure();
  const Constant data(cast<RankedTensorType>(op.getData().getType()), op.getData());
  if (!op.getSparsity() || !data.hasData())
    return emitError(op.getLoc(), "there is no kernel for a compressed constant");
  return densify(op.getLoc(), cast<RankedTensorType>(op.getType()), data.tensor().bytes(),
                 *op.getSparsity());
}

/// The value that an op with no operands and no kernel stands for.
static FailureOr<Tensor> storedValue(Operation *op) {
  const Value value = op->getResult(0);
  if (isa<NoneOp>(op))
    return Tensor();
  if (const Constant constant = Constant::of(value))
    return constant.tensor();
  if (isa<ConstOp>(op))
    return emitError(op->getLoc(), "the constant's data was left out of the file");
  const auto type = dyn_cast<RankedTensorType>(value.getType());
  if (!type || !type.hasStaticShape() || dtypeOf(type) == DType::Unknown)
    return emitError(op->getLoc(), "a tensor that nothing computes must have a static shape and a "
                                   "known element type");
  if (llvm::Error error = kernels::checkRoom(type))
    return emitError(op->getLoc(), kernels::causeOf(std::move(error)));
  if (auto encoded = dyn_cast<circle::EncodedConstOp>(op))
    return decode(encoded);
  return zerosOf(value.getType());
}

static void findDeaths(Program &program) {
  std::vector<bool> isNeeded(program.slots.size());
  for (const unsigned slot : program.outputs)
    isNeeded[slot] = true;
  for (Step &step : llvm::reverse(program.steps))
    for (const unsigned slot : llvm::concat<unsigned>(step.results, step.operands))
      if (!isNeeded[slot] && program.slots[slot].lifetime == Lifetime::Run) {
        isNeeded[slot] = true;
        step.dead.push_back(slot);
      }
}

static void addStep(Program &program, Operation *op, const DenseMap<Value, unsigned> &slotOf) {
  const auto slotsOf = [&](ValueRange values) {
    return llvm::map_to_vector<3>(values, [&](Value value) { return slotOf.at(value); });
  };
  const SmallVector<unsigned, 3> operands = slotsOf(op->getOperands());
  llvm::SmallBitVector constants(operands.size());
  for (auto [index, slot] : llvm::enumerate(operands))
    constants[index] = program.slots[slot].lifetime == Lifetime::Constant;
  Step &step = program.steps.emplace_back(
      Step{op, circle::Evaluator(op, constants), operands, slotsOf(op->getResults())});
  step.isConstant = constants.all() && !step.results.empty() && step.evaluator.hasKernel() &&
                    isMemoryEffectFree(op);
  if (step.isConstant)
    for (const unsigned slot : step.results)
      program.slots[slot].lifetime = Lifetime::Constant;
}

FailureOr<std::unique_ptr<Program>> Program::compile(GraphOp graph) {
  if (failed(verifyPortsAreComplete(graph)))
    return failure();
  auto program = std::make_unique<Program>();
  DenseMap<Value, unsigned> slotOf;
  for (Operation &op : *graph.getBody()) {
    for (const Value result : op.getResults()) {
      slotOf[result] = program->slots.size();
      program->slots.push_back({result});
    }
    if (isa<ConstOp, NoneOp, circle::EncodedConstOp, circle::VariableOp, circle::UndefinedOp>(op)) {
      FailureOr<Tensor> value = storedValue(&op);
      if (failed(value))
        return failure();
      Slot &slot = program->slots.back();
      slot.tensor = std::move(*value);
      slot.lifetime = isa<circle::VariableOp>(op) ? Lifetime::State : Lifetime::Constant;
    } else if (!isa<PullOp, PushOp>(op)) {
      addStep(*program, &op, slotOf);
    }
  }
  for (PullOp pull : pullsOf(graph))
    program->inputs.push_back(slotOf.at(pull));
  for (PushOp push : pushesOf(graph))
    program->outputs.push_back(slotOf.at(push.getInput()));
  findDeaths(*program);
  return program;
}

void Program::resetState() {
  for (Step &step : steps)
    step.evaluator.restartRandomNumbers();
  for (Slot &slot : slots)
    if (slot.lifetime == Lifetime::State)
      slot.tensor = zerosOf(slot.value.getType());
}
