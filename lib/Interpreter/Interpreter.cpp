// Steps through programs, and runs the ops that call other graphs.

#include "loco/Interpreter/Interpreter.h"

#include "Custom.h"
#include "Program.h"
#include "Resources.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Support/Limits.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/ScopeExit.h"

using namespace loco;
using namespace loco::circle;
using Tensors = SmallVector<Tensor>;

class Interpreter::Machine {
public:
  explicit Machine(ModuleOp module) : symbols(module) {}

  FailureOr<Tensors> runGraph(GraphOp graph, Tensors inputs);
  void reset();

  Observer observer;
  int64_t iterations = 0, mostIterations = INT64_MAX;

private:
  LogicalResult runStep(Program &program, Step &step);
  FailureOr<Tensors> compute(Step &step, Tensors &operands);
  FailureOr<Tensors> call(Operation *op, StringRef name, Tensors inputs);
  FailureOr<Tensors> loop(WhileOp op, Tensors values);
  LogicalResult store(Program::Slot &slot, Tensor tensor);

  SymbolTable symbols;
  DenseMap<Operation *, std::unique_ptr<Program>> programs;
  DenseSet<StringRef> initialisers;
  Resources resources;
  int depth = 0;
};

static FailureOr<bool> truthOf(Operation *op, ArrayRef<Tensor> condition) {
  if (condition.size() != 1 || condition[0].dtype() != DType::Bool || condition[0].size() != 1)
    return emitError(op->getLoc(), "the condition must be a single bool");
  return *condition[0].data<uint8_t>() != 0;
}

FailureOr<Tensors> Interpreter::Machine::call(Operation *op, StringRef name, Tensors inputs) {
  const auto graph = symbols.lookup<GraphOp>(name);
  if (!graph)
    return emitError(op->getLoc(), "there is no graph '") << name << "'";
  return runGraph(graph, std::move(inputs));
}

FailureOr<Tensors> Interpreter::Machine::loop(WhileOp op, Tensors values) {
  while (++iterations <= mostIterations) {
    const FailureOr<Tensors> condition = call(op, op.getCondGraph(), values);
    const FailureOr<bool> goesOn = failed(condition) ? FailureOr<bool>() : truthOf(op, *condition);
    if (failed(goesOn))
      return failure();
    if (!*goesOn)
      return values;
    FailureOr<Tensors> next = call(op, op.getBodyGraph(), std::move(values));
    if (failed(next))
      return failure();
    values = std::move(*next);
  }
  return emitError(op.getLoc(), "the loop has not ended after ") << mostIterations << " rounds";
}

FailureOr<Tensors> Interpreter::Machine::compute(Step &step, Tensors &operands) {
  Operation *op = step.op;
  if (auto branch = dyn_cast<IfOp>(op)) {
    const FailureOr<bool> truth = truthOf(op, operands.front());
    if (failed(truth))
      return failure();
    return call(op, *truth ? branch.getThenGraph() : branch.getElseGraph(),
                Tensors(llvm::drop_begin(operands)));
  }
  if (auto repeated = dyn_cast<WhileOp>(op))
    return loop(repeated, operands);
  if (isa<CallOp, CompositeOp>(op))
    return call(op, calleesOf(op).front().getValue(), operands);
  if (auto once = dyn_cast<CallOnceOp>(op))
    return initialisers.insert(once.getInitGraph()).second ? call(op, once.getInitGraph(), {})
                                                           : Tensors();
  if (Resources::handles(op))
    return resources.run(op, operands);
  if (auto custom = dyn_cast<cop::CallOp>(op))
    return runCustom(custom, operands);
  if (auto other = dyn_cast<StablehloOp>(op))
    return emitError(op->getLoc(), "there is no kernel for STABLEHLO_") << other.getOp().upper();
  auto results = step.evaluator.run(operands, op->getLoc());
  return failed(results) ? FailureOr<Tensors>() : Tensors(std::move(*results));
}

/// A tensor that comes from another graph or a variable takes on the quantization written here.
LogicalResult Interpreter::Machine::store(Program::Slot &slot, Tensor tensor) {
  const Type element = cast<TensorType>(slot.value.getType()).getElementType();
  if (element != tensor.type().getElementType() && !isa<ResourceType, UnknownType>(element)) {
    if (dtypeOf(element) != tensor.dtype())
      return emitError(slot.value.getLoc(), "the tensor is declared as ")
             << describe(slot.value.getType()) << ", but is given " << describe(tensor.type());
    tensor = tensor.withType(tensor.type().clone(element));
  }
  slot.tensor = std::move(tensor);
  if (observer)
    observer(slot.value, slot.tensor);
  return success();
}

LogicalResult Interpreter::Machine::runStep(Program &program, Step &step) {
  const auto tensorsAt = [&](ArrayRef<unsigned> slots) -> Tensors {
    return llvm::map_to_vector(slots, [&](unsigned slot) { return program.slots[slot].tensor; });
  };
  Tensors operands = tensorsAt(step.operands);
  const bool isKnown = step.isConstant && program.slots[step.results.front()].tensor;
  FailureOr<Tensors> results = isKnown ? tensorsAt(step.results) : compute(step, operands);
  if (failed(results))
    return failure();
  if (results->size() != step.results.size())
    return emitError(step.op->getLoc(), "the op has ")
           << step.results.size() << " results, but computes " << results->size();
  for (auto [slot, operand] : llvm::zip_equal(step.operands, operands))
    if (program.slots[slot].lifetime == Program::Lifetime::State)
      program.slots[slot].tensor = std::move(operand);
  for (auto [slot, result] : llvm::zip_equal(step.results, *results))
    if (failed(store(program.slots[slot], std::move(result))))
      return failure();
  for (const unsigned slot : step.dead)
    program.slots[slot].tensor = {};
  return success();
}

FailureOr<Tensors> Interpreter::Machine::runGraph(GraphOp graph, Tensors inputs) {
  if (!programs.contains(graph)) {
    FailureOr<std::unique_ptr<Program>> compiled = Program::compile(graph);
    if (failed(compiled))
      return failure();
    programs[graph] = std::move(*compiled);
  }
  Program &program = *programs[graph];
  const auto fail = [&] { return emitError(graph.getLoc(), "graph '") << graph.getName() << "' "; };
  if (program.isRunning || depth > limits::kCallDepth)
    return fail() << "calls itself, or is more than " << limits::kCallDepth << " calls deep";
  if (inputs.size() != program.inputs.size())
    return fail() << "takes " << program.inputs.size() << " inputs, not " << inputs.size();
  program.isRunning = true;
  ++depth;
  const llvm::scope_exit leave([&] {
    program.isRunning = false;
    --depth;
    for (const unsigned slot : llvm::concat<unsigned>(program.inputs, program.outputs))
      if (program.slots[slot].lifetime == Program::Lifetime::Run)
        program.slots[slot].tensor = {};
  });
  for (auto [slot, input] : llvm::zip_equal(program.inputs, inputs))
    if (failed(store(program.slots[slot], std::move(input))))
      return failure();
  for (Step &step : program.steps)
    if (failed(runStep(program, step)))
      return failure();
  return llvm::map_to_vector(program.outputs,
                             [&](unsigned slot) { return program.slots[slot].tensor; });
}

void Interpreter::Machine::reset() {
  initialisers.clear();
  resources = {};
  for (auto &[graph, program] : programs)
    program->resetState();
}

Interpreter::Interpreter(ModuleOp module) : machine(std::make_unique<Machine>(module)) {}
Interpreter::~Interpreter() = default;

void Interpreter::reset() { machine->reset(); }
void Interpreter::limitIterations(int64_t count) { machine->mostIterations = count; }

FailureOr<Tensors> Interpreter::run(GraphOp graph, ArrayRef<Tensor> inputs, Observer observer) {
  for (auto [pull, input] : llvm::zip(pullsOf(graph), inputs)) {
    const TensorType type = pull.getType();
    if ((dtypeOf(type) != input.dtype() && dtypeOf(type) != DType::Unknown) ||
        failed(verifyCompatibleShape(type, input.type())))
      return emitError(graph.getLoc(), "input '")
             << portName(pull) << "' is " << describe(withElement(type, storageType(type)))
             << ", but is given " << describe(input.type());
  }
  machine->observer = observer;
  machine->iterations = 0;
  return machine->runGraph(graph, Tensors(inputs));
}
