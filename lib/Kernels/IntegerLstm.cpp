// The LSTM cell with 8-bit inputs and weights, and gates and a cell state of 16 bits.

#include "Cells.h"
#include "FixedPoint.h"

#include <cmath>

using namespace loco;
using namespace loco::kernels;

namespace {

class IntegerLstm {
public:
  Error prepare(const Lstm &given, RankedTensorType input, ArrayRef<Tensor> states);
  Tensor operator()(const Tensor &input, MutableArrayRef<Tensor> states) const;

private:
  struct Gate {
    Dense fresh, old;
    Multiplier ofInput, ofOutput, ofCell;
  };

  Error prepareGate(size_t name, RankedTensorType input, RankedTensorType output);
  /// Fractions of 15 bits, in i32.
  Tensor gate(Lstm::GateName name, const Tensor &input, ArrayRef<Tensor> states) const;
  Tensor projected(const Tensor &hidden, Grid to) const;

  Lstm lstm;
  std::array<Gate, 4> gates;
  Dense project;
  RankedTensorType hiddenType;
  int32_t hiddenZero = 0;
  /// The cell's scale is 2 to this power.
  int cellExponent = 0;
};

} // namespace

/// The largest cell that tanh takes has this many bits before the point.
static constexpr int kMostCellBits = 6;

template <int Bits = kMostCellBits>
static int32_t fixedTanh(int32_t value, int integerBits) {
  if constexpr (Bits > 0)
    if (integerBits < Bits)
      return fixedTanh<Bits - 1>(value, integerBits);
  return gemmlowp::tanh(gemmlowp::FixedPoint<int16_t, Bits>::FromRaw(value)).raw();
}

Error IntegerLstm::prepareGate(size_t name, RankedTensorType input, RankedTensorType output) {
  const Lstm::Gate &parts = lstm.gates[name];
  Gate &gate = gates[name];
  const int64_t units = hiddenType.getDimSize(1);
  if (!areAll(DType::I16, {parts.peephole, parts.normScale}) || parts.bias.dtype() != DType::I32)
    return unsupported();
  for (const Tensor &each :
       {parts.weights, parts.recurrentWeights, parts.peephole, parts.normScale})
    if (Error error = each ? checkGrids(each.type()) : ok())
      return error;
  if (Error error = parts.normScale ? checkGrids(lstm.intermediates[name]) : ok())
    return error;
  const float scale = parts.normScale ? Grid(lstm.intermediates[name]).scale : 0x1p-12F;
  gate.ofInput = Multiplier::of(Grid(parts.weights).scale * Grid(input).scale / scale);
  gate.ofOutput = Multiplier::of(Grid(parts.recurrentWeights).scale * Grid(output).scale / scale);
  if (parts.peephole)
    gate.ofCell = Multiplier::of(std::ldexp(Grid(parts.peephole).scale, cellExponent) / scale);
  if (Error error = gate.fresh.prepare(input, parts.weights,
                                       parts.normScale ? Tensor() : parts.bias, units, false))
    return error;
  return gate.old.prepare(output, parts.recurrentWeights, {}, units, false);
}

Error IntegerLstm::prepare(const Lstm &given, RankedTensorType input, ArrayRef<Tensor> states) {
  lstm = given;
  if (dtypeOf(input) != DType::I8 || states[0].dtype() != DType::I8 ||
      states[1].dtype() != DType::I16 || lstm.intermediates.size() != 5)
    return unsupported();
  const QuantType hidden = quantizationOf(lstm.intermediates.back());
  if (!hidden)
    return invalid("the last intermediate tensor has no scale");
  const int64_t batch = input.getDimSize(0), outputs = lstm.gates.back().recurrentWeights.dim(-1);
  hiddenType =
      input.clone({batch, lstm.gates.back().weights.dim(0)},
                  QuantType::get(storageType(input), hidden.getScales(), hidden.getZeroPoints()));
  if (Error error = checkGrids({input, states[0].type(), states[1].type(), hiddenType}))
    return error;
  hiddenZero = Grid(hiddenType).zero;
  cellExponent = static_cast<int>(std::round(std::log2(Grid(states[1]).scale)));
  if (cellExponent < -15 || cellExponent > kMostCellBits - 15)
    return invalid("the scale of the cell state must be a power of two from 2^-15 to 2^-9");
  for (size_t name = 0; name < gates.size(); ++name)
    if (lstm.gates[name].weights)
      if (Error error = prepareGate(name, input, states[0].type().clone({batch, outputs})))
        return error;
  if (!lstm.projection)
    return ok();
  // Before a projection TFLite negates the zero point, which moves where the numbers saturate.
  const Grid grid(hiddenType);
  hiddenZero = -grid.zero;
  const Type centred = QuantType::get(storageType(states[1].type()), {grid.scale}, {0});
  if (Error error = checkGrids(lstm.projection.type()))
    return error;
  return project.prepare(hiddenType.clone(centred), lstm.projection, lstm.projectionBias, outputs,
                         false);
}

/// A layer norm, with 10 more bits for the mean.
static void normalize(MutableArrayRef<int32_t> row, const Tensor &scales, const Tensor &bias) {
  int64_t sum = 0, squares = 0;
  for (const int64_t value : row) {
    sum += value;
    squares += value * value;
  }
  const int64_t length = std::ssize(row), mean = sum * 1024 / length;
  auto variance =
      static_cast<int32_t>(((squares * ((1 << 20) / length)) - (mean * mean)) / (1 << 20));
  const float scale = Grid(scales).scale;
  if (variance < 1)
    variance = static_cast<int32_t>(std::clamp(10000 * scale, 1.0F, 0x1p30F));
  const Multiplier inverse = Multiplier::inverseRoot(variance),
                   toGate = Multiplier::of(scale * 4096);
  for (auto [index, value] : llvm::enumerate(row)) {
    const int64_t unit = inverse(static_cast<int32_t>((1024 * value) - mean));
    const int64_t moved = (unit * scales.data<int16_t>()[index]) + bias.data<int32_t>()[index];
    value =
        kInt16Limits.clamp(toGate(static_cast<int32_t>((moved + (moved > 0 ? 512 : -512)) / 1024)));
  }
}

Tensor IntegerLstm::gate(Lstm::GateName name, const Tensor &input, ArrayRef<Tensor> states) const {
  const Lstm::Gate &parts = lstm.gates[name];
  const Gate &gate = gates[name];
  Tensor sums = gate.fresh(input);
  const Tensor old = gate.old(states[0]);
  const int64_t units = sums.dim(1);
  for (auto [index, sum] : llvm::enumerate(sums.mutableValues<int32_t>())) {
    sum = kInt16Limits.clamp(gate.ofInput(sum));
    sum = kInt16Limits.clamp(int64_t{sum} + gate.ofOutput(old.data<int32_t>()[index]));
    if (parts.peephole)
      sum = kInt16Limits.clamp(int64_t{sum} +
                               gate.ofCell(parts.peephole.data<int16_t>()[index % units] *
                                           states[1].data<int16_t>()[index]));
  }
  for (int64_t start = 0; parts.normScale && start < sums.size(); start += units)
    normalize(sums.mutableValues<int32_t>().slice(start, units), parts.normScale, parts.bias);
  for (int32_t &sum : sums.mutableValues<int32_t>())
    sum = name == Lstm::Candidate
              ? fixedTanh(sum, 3)
              : gemmlowp::logistic(gemmlowp::FixedPoint<int16_t, 3>::FromRaw(sum)).raw();
  return sums;
}

/// The stored numbers within `clip` of zero, if that is positive.
static Limits clipped(Grid grid, float clip) {
  const int32_t reach = Grid(1, 0, grid.limits).afterSteps(std::trunc(clip / grid.scale));
  return reach > 0 ? Limits{-reach, reach} : grid.limits;
}

Tensor IntegerLstm::projected(const Tensor &hidden, Grid to) const {
  const Multiplier ratio =
      Multiplier::of(Grid(lstm.projection).scale * Grid(hidden).scale / to.scale);
  const Limits limits = clipped(to, lstm.projectionClip);
  Tensor centred = Tensor::allocate(project.inputType());
  cantFail(mapEach<int8_t, int16_t>(hidden, centred, [&](int8_t x) { return x - hiddenZero; }));
  Tensor sums = project(centred);
  for (int32_t &sum : sums.mutableValues<int32_t>())
    sum = limits.clamp(int64_t{ratio(sum)} + to.zero);
  return convert(sums, DType::I8);
}

Tensor IntegerLstm::operator()(const Tensor &input, MutableArrayRef<Tensor> states) const {
  const Tensor forget = gate(Lstm::Forget, input, states);
  const Tensor candidate = gate(Lstm::Candidate, input, states);
  const Tensor admit =
      lstm.gates[Lstm::Input].weights ? gate(Lstm::Input, input, states) : Tensor();
  const Limits limits = clipped(Grid(states[1]), lstm.cellClip);
  states[1] = copyOf(states[1]);
  for (auto [index, cell] : llvm::enumerate(states[1].mutableValues<int16_t>())) {
    const int32_t kept = forget.data<int32_t>()[index];
    const int32_t admitted = admit ? admit.data<int32_t>()[index] : INT16_MAX - kept;
    cell =
        limits.clamp(roundingShift(kept * cell, 15) +
                     roundingShift(admitted * candidate.data<int32_t>()[index], 30 + cellExponent));
  }
  const Tensor shown = gate(Lstm::Output, input, states);
  const Grid grid(hiddenType);
  const Multiplier ratio = Multiplier::of(0x1p-30F / grid.scale);
  Tensor hidden = Tensor::allocate(hiddenType);
  for (auto [index, value] : llvm::enumerate(hidden.mutableValues<int8_t>())) {
    const int32_t squashed = fixedTanh(states[1].data<int16_t>()[index], 15 + cellExponent);
    value = grid.limits.clamp(int64_t{ratio(shown.data<int32_t>()[index] * squashed)} + hiddenZero);
  }
  if (lstm.projection)
    hidden = projected(hidden, Grid(states[0]));
  states[0] = hidden.withType(states[0].type());
  return hidden;
}

llvm::Expected<Cell> kernels::integerLstmCell(const Lstm &lstm, RankedTensorType input,
                                              ArrayRef<Tensor> states) {
  IntegerLstm cell;
  if (Error error = cell.prepare(lstm, input, states))
    return error;
  return cell;
}
