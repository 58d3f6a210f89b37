// The LSTM cell in floats, whose weights may be quantized.

#include "Cells.h"

#include <cmath>
#include <numeric>

using namespace loco;
using namespace loco::kernels;

namespace {

class FloatLstm {
public:
  Error prepare(const Lstm &given, RankedTensorType input, RankedTensorType output, int64_t units);
  Tensor operator()(const Tensor &input, MutableArrayRef<Tensor> states) const;

private:
  Tensor gate(Lstm::GateName name, const Tensor &input, const Tensor &output,
              const Tensor &cell) const;

  /// Its vectors are f32.
  Lstm lstm;
  std::array<Dense, 4> fresh, old;
  Dense project;
};

} // namespace

static bool isDiagonal(const Lstm::Gate &gate) { return gate.recurrentWeights.rank() == 1; }

Error FloatLstm::prepare(const Lstm &given, RankedTensorType input, RankedTensorType output,
                         int64_t units) {
  lstm = given;
  const bool isAsymmetric = lstm.options.isAsymmetric;
  for (auto [gate, ofInput, ofOutput] : llvm::zip_equal(lstm.gates, fresh, old)) {
    if (!gate.weights)
      continue;
    for (Tensor *vector : {&gate.peephole, &gate.bias, &gate.normScale, &gate.recurrentWeights})
      if (*vector && (vector != &gate.recurrentWeights || isDiagonal(gate)))
        if (Error error = dequantize(asHybridWeights(vector->reshaped(units))).moveInto(*vector))
          return error;
    if (Error error = ofInput.prepare(input, gate.weights, gate.normScale ? Tensor() : gate.bias,
                                      units, isAsymmetric))
      return error;
    if (!isDiagonal(gate))
      if (Error error = ofOutput.prepare(output, gate.recurrentWeights, {}, units, isAsymmetric))
        return error;
  }
  if (!lstm.projection)
    return ok();
  return project.prepare(input.clone({input.getDimSize(0), units}), lstm.projection,
                         lstm.projectionBias, output.getDimSize(1), isAsymmetric);
}

static Tensor combined(Binary kind, const Tensor &a, const Tensor &b) {
  Tensor out = Tensor::allocate(a.type());
  cantFail(binary(kind, a, b, out));
  return out;
}

static void standardizeRows(Tensor &rows) {
  const int64_t length = rows.dim(1);
  for (int64_t start = 0; start < rows.size(); start += length) {
    const MutableArrayRef<float> row = rows.mutableValues<float>().slice(start, length);
    const float mean = std::accumulate(row.begin(), row.end(), 0.0F) / static_cast<float>(length);
    float squares = 0;
    for (float &value : row) {
      value -= mean;
      squares += value * value;
    }
    for (float &value : row)
      value /= std::sqrt((squares / static_cast<float>(length)) + 1e-8F);
  }
}

static void clip(Tensor &values, float reach) {
  if (reach > 0)
    cantFail(mapEach<float>(values, values, [=](float x) { return std::clamp(x, -reach, reach); }));
}

Tensor FloatLstm::gate(Lstm::GateName name, const Tensor &input, const Tensor &output,
                       const Tensor &cell) const {
  const Lstm::Gate &parts = lstm.gates[name];
  Tensor sum = combined(Binary::Add, fresh[name](input),
                        isDiagonal(parts) ? combined(Binary::Mul, output, parts.recurrentWeights)
                                          : old[name](output));
  if (parts.peephole)
    sum = combined(Binary::Add, sum, combined(Binary::Mul, cell, parts.peephole));
  if (parts.normScale) {
    standardizeRows(sum);
    sum = combined(Binary::Add, combined(Binary::Mul, sum, parts.normScale), parts.bias);
  }
  if (name == Lstm::Candidate)
    activateInCell(lstm.options.activation, sum);
  else
    cantFail(unary(Unary::Logistic, sum, sum));
  return sum;
}

Tensor FloatLstm::operator()(const Tensor &input, MutableArrayRef<Tensor> states) const {
  const Tensor output =
      states[0].reshaped({input.dim(0), lstm.gates.back().recurrentWeights.dim(-1)});
  Tensor cell = states[1].reshaped({input.dim(0), lstm.gates.back().weights.dim(0)});
  const Tensor forget = gate(Lstm::Forget, input, output, cell);
  const Tensor admit = lstm.gates[Lstm::Input].weights
                           ? gate(Lstm::Input, input, output, cell)
                           : combined(Binary::Sub, Tensor::fromInts(forget.type(), 1), forget);
  cell = combined(Binary::Add, combined(Binary::Mul, cell, forget),
                  combined(Binary::Mul, admit, gate(Lstm::Candidate, input, output, cell)));
  clip(cell, lstm.cellClip);
  Tensor hidden = copyOf(cell);
  activateInCell(lstm.options.activation, hidden);
  hidden = combined(Binary::Mul, hidden, gate(Lstm::Output, input, output, cell));
  if (lstm.projection) {
    hidden = project(hidden);
    clip(hidden, lstm.projectionClip);
  }
  states[0] = hidden.withType(states[0].type());
  states[1] = cell.withType(states[1].type());
  return hidden;
}

static Error checkShapes(const Lstm &lstm, int64_t batch, ArrayRef<Tensor> states) {
  const Lstm::Gate &last = lstm.gates.back();
  if (!last.weights || last.weights.rank() != 2 || !last.recurrentWeights ||
      last.recurrentWeights.rank() == 0)
    return invalid("the weights must be matrices");
  const int64_t units = last.weights.dim(0), outputs = last.recurrentWeights.dim(-1);
  for (const Lstm::Gate &gate : lstm.gates) {
    if (gate.weights ? !gate.recurrentWeights || !gate.bias : &gate != &lstm.gates[Lstm::Input])
      return invalid("a gate lacks its weights or its bias");
    const bool hasVector = gate.weights && isDiagonal(gate);
    if ((!lstm.projection || hasVector) && outputs != units)
      return invalid("the output must be as wide as the cell, unless it is projected");
    if (Error error = checkSizes({gate.peephole, gate.bias, gate.normScale,
                                  hasVector ? gate.recurrentWeights : Tensor()},
                                 units))
      return error;
  }
  if (Error error = checkSizes(states[0], batch * outputs))
    return error;
  return checkSizes(states[1], batch * units);
}

llvm::Expected<Cell> kernels::lstmCell(const Lstm &lstm, RankedTensorType input,
                                       ArrayRef<Tensor> states) {
  const int64_t batch = input.getDimSize(0);
  if (Error error = checkShapes(lstm, batch, states))
    return error;
  if (isQuantized(input))
    return integerLstmCell(lstm, input, states);
  if (dtypeOf(input) != DType::F32 || !areAll(DType::F32, states))
    return unsupported();
  if (Error error = checkCellActivation(lstm.options.activation))
    return error;
  const Lstm::Gate &last = lstm.gates.back();
  FloatLstm cell;
  if (Error error = cell.prepare(lstm, input, input.clone({batch, last.recurrentWeights.dim(-1)}),
                                 last.weights.dim(0)))
    return error;
  return cell;
}
