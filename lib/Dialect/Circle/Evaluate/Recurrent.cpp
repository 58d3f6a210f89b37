// The kernels of recurrent layers, which replace the operands that hold their state.

#include "loco/Kernels/Recurrent.h"

#include "Table.h"

using namespace loco;
using namespace loco::circle;
using namespace loco::kernels;

template <typename Op>
static CellOptions optionsOf(Op op) {
  return {op.getFusedActivationFunction(), op.getAsymmetricQuantizeInputs()};
}

template <typename Op>
static bool isTimeMajor(Op op) {
  if constexpr (requires { op.getTimeMajor(); })
    return op.getTimeMajor();
  else
    return true;
}

/// The operands that a prepared cell holds on to.
static SmallVector<Value> weightsOf(Operation *op, size_t firstState, size_t stateCount) {
  SmallVector<Value> operands(op->getOperands());
  operands.erase(&operands[firstState], &operands[firstState] + stateCount);
  operands.erase(operands.begin());
  return operands;
}

/// Runs the cell that `make` gives for one step, on the first operand.
template <typename Op>
static Error runCell(Op op, Call &call, size_t firstState, size_t stateCount,
                     function_ref<llvm::Expected<Cell>(RankedTensorType)> make) {
  const Tensor &input = call.inputs()[0];
  auto cell = call.prepare(weightsOf(op, firstState, stateCount),
                           [&] { return make(stepOf(input.type(), isTimeMajor(op))); });
  if (!cell)
    return cell.takeError();
  return call.give(runSequence(*cell, input, isTimeMajor(op), /*isBackward=*/false,
                               call.inputs().slice(firstState, stateCount), call.type()));
}

static SmallVector<Type> intermediatesOf(Operation *op) {
  SmallVector<Type> types;
  if (const auto all = op->getAttrOfType<ArrayAttr>("circle.intermediates"))
    for (const Attribute each : all)
      if (const auto entry = dyn_cast<DictionaryAttr>(each))
        if (const auto type = entry.getAs<TypeAttr>("type"))
          types.push_back(type.getValue());
  return types;
}

/// `weights` are the 17 operands from the first input weights to the projection's bias.
template <typename Op>
static Lstm lstmOf(Op op, ArrayRef<Tensor> weights, ArrayRef<Tensor> normScales) {
  Lstm lstm{{},
            weights[15],
            weights[16],
            optionsOf(op),
            op.getCellClip(),
            op.getProjClip(),
            intermediatesOf(op)};
  const std::array peepholes{weights[8], weights[9], Tensor(), weights[10]};
  for (auto [name, gate] : llvm::enumerate(lstm.gates))
    gate = {weights[name], weights[4 + name], peepholes[name], weights[11 + name],
            normScales.empty() ? Tensor() : normScales[name]};
  return lstm;
}

template <typename Op>
static Error runLstm(Op op, Call &call) {
  constexpr size_t kFirstState = 18;
  const ArrayRef<Tensor> operands = call.inputs();
  if (operands.size() < kFirstState)
    return invalid("there is no kernel of the type BASIC");
  return runCell(op, call, kFirstState, 2, [&](RankedTensorType step) {
    return lstmCell(lstmOf(op, operands.slice(1, 17), operands.drop_front(kFirstState + 2)), step,
                    operands.slice(kFirstState, 2));
  });
}

static Error runBidirectionalLstm(BidirectionalSequenceLstmOp op, Call &call) {
  constexpr size_t kFirstState = 35;
  const MutableArrayRef<Tensor> operands = call.inputs();
  if (operands[kFirstState + 4])
    return invalid("there is no kernel for a second input");
  const Tensor &input = operands[0];
  std::array<Tensor, 2> results;
  for (auto [direction, result] : llvm::enumerate(results)) {
    const Lstm lstm = lstmOf(op, operands.slice(1 + (17 * direction), 17), {});
    const MutableArrayRef<Tensor> states = operands.slice(kFirstState + (2 * direction), 2);
    llvm::Expected<Cell> cell = lstmCell(lstm, stepOf(input.type(), op.getTimeMajor()), states);
    if (!cell)
      return cell.takeError();
    Shape shape(input.shape());
    shape.back() = lstm.gates.back().recurrentWeights.dim(-1);
    if (Error error = runSequence(*cell, input, op.getTimeMajor(), direction == 1, states,
                                  call.type().clone(shape))
                          .moveInto(result))
      return error;
  }
  if (op.getMergeOutputs())
    concatenate(results, -1, call.out());
  else
    llvm::move(results, call.outs().begin());
  return ok();
}

void circle::addRecurrentKernels(Table &table) {
  table.add<LstmOp, UnidirectionalSequenceLstmOp>(
      Passing::AsStored, [](auto op, Call &call) { return runLstm(op, call); });
  table.add<BidirectionalSequenceLstmOp>(Passing::AsStored, runBidirectionalLstm);
  table.add<RnnOp, UnidirectionalSequenceRnnOp>(Passing::AsStored, [](auto op, Call &call) {
    return runCell(op, call, 4, 1, [&](RankedTensorType step) {
      return rnnCell(step, call[op.getWeights()], call[op.getRecurrentWeights()],
                     call[op.getBias()], call[op.getState()], optionsOf(op));
    });
  });
  table.add<SvdfOp>(Passing::AsStored, [](SvdfOp op, Call &call) {
    return runCell(op, call, 4, 1, [&](RankedTensorType step) {
      return svdfCell(step, call[op.getFeatureWeights()], call[op.getTimeWeights()],
                      call[op.getBias()], call[op.getState()], stepOf(call.type(), true),
                      optionsOf(op));
    });
  });
}
