// Unrolls a sequence LSTM, for back ends that have no such operator.

#include "Rewrites.h"
#include "Terms.h"

using namespace loco;
using namespace loco::circle;

namespace {
/// The operands; each of the first three is followed by those of the other gates.
enum Operand : uint8_t {
  InputWeights = 1,
  RecurrentWeights = 5,
  Biases = 12,
  Peepholes = 9,
  Projection = 16,
  States = 18,
  NormScales = 20,
};
enum Gate : uint8_t { Input, Forget, Cell, Output };

struct State {
  /// Null stands for the zeros that a sequence starts with.
  Value output, cell;
};
} // namespace

static bool isPlainLstm(UnidirectionalSequenceLstmOp op) {
  for (auto [index, operand] : llvm::enumerate(op.getInputs())) {
    const bool isExtra = (index >= Peepholes && index < Biases) ||
                         (index >= Operand::Projection && index < States) || index >= NormScales;
    if (isExtra ? isPresent(operand) : !isPlainF32(operand))
      return false;
  }
  auto isOwnState = [](Value state) { return soleProducer<VariableOp>(state); };
  return op.getFusedActivationFunction() == Activation::Tanh && !op.getDiagonalRecurrentTensors() &&
         llvm::all_of(op.getInputs().slice(States, 2), isOwnState);
}

static State makeStep(UnidirectionalSequenceLstmOp op, Value x, State state, Rewriter &rewriter) {
  auto gate = [&](int index) {
    auto dense = [&](Value input, int weights, Value bias) {
      return rewriter.make<FullyConnectedOp>(
          ValueRange{input, op->getOperand(weights + index), bias});
    };
    Value sum = dense(x, InputWeights, op->getOperand(Biases + index));
    if (state.output)
      sum = rewriter.make<AddOp>(sum, dense(state.output, RecurrentWeights, rewriter.none()));
    return index == Cell ? rewriter.make<TanhOp>(sum) : rewriter.make<LogisticOp>(sum);
  };
  const Value admitted = gate(Input);
  Value cell = rewriter.make<MulOp>(admitted, gate(Cell));
  if (state.cell)
    cell = rewriter.make<AddOp>(cell, rewriter.make<MulOp>(gate(Forget), state.cell));
  if (op.getCellClip() > 0) {
    cell = rewriter.make<MinimumOp>(cell, rewriter.scalar(op.getCellClip()));
    cell = rewriter.make<MaximumOp>(cell, rewriter.scalar(-op.getCellClip()));
  }
  const Value shown = gate(Output);
  return {rewriter.make<MulOp>(shown, rewriter.make<TanhOp>(cell)), cell};
}

/// Each inference then starts from zeros, instead of from the state that the last one left.
static bool unrollLstm(UnidirectionalSequenceLstmOp op, Rewriter &rewriter) {
  constexpr int64_t kMostSteps = 4096;
  const Value input = op->getOperand(0);
  const int32_t timeAxis = op.getTimeMajor() ? 0 : 1;
  if (!isPlainLstm(op) || !hasRank(input, 3) || dimsOf(input)[timeAxis] < 1 ||
      dimsOf(input)[timeAxis] > kMostSteps)
    return false;
  return rewriter.replaceWith(op, [&] {
    const auto steps = static_cast<int32_t>(dimsOf(input)[timeAxis]);
    const SmallVector<Type> types(steps, unknownTensor(op.getContext()));
    State state;
    SmallVector<Value> outputs;
    for (const Value x : rewriter.makeMany<UnpackOp>(types, input, steps, timeAxis))
      outputs.push_back((state = makeStep(op, x, state, rewriter)).output);
    return rewriter.make<PackOp>(outputs, steps, timeAxis);
  });
}

void circle::addLstmRewrites(RewriteList &list) {
  list.add<UnidirectionalSequenceLstmOp>("unroll-lstm", unrollLstm, Phase::Prepare).isDefault =
      false;
}
