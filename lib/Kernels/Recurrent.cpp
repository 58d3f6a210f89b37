// Sequences, and the cells of plain recurrent layers and SVDF.

#include "Cells.h"
#include "FixedPoint.h"

#include "loco/Kernels/Indexing.h"
#include "loco/Kernels/Layout.h"

#include <numeric>

using namespace loco;
using namespace loco::kernels;

Error Dense::prepare(RankedTensorType input, const Tensor &weights, const Tensor &bias,
                     int64_t outputs, bool isAsymmetric) {
  if (!weights || weights.shape() != ArrayRef{outputs, input.getDimSize(1)})
    return invalid("the weights must be " + Twine(outputs) + "x" + Twine(input.getDimSize(1)));
  from = input;
  const DType sums = isQuantized(input) ? DType::I32 : DType::F32;
  type = input.clone({input.getDimSize(0), outputs}, elementType(input.getContext(), sums));
  return Layer::prepare(input, weights, bias, type,
                        {.filterAxes = {0, 1}, .isAsymmetric = isAsymmetric})
      .moveInto(layer);
}

Tensor Dense::operator()(const Tensor &input) const {
  Tensor out = Tensor::allocate(type);
  layer.run(input, out);
  return out;
}

Error kernels::checkSizes(ArrayRef<Tensor> tensors, int64_t count) {
  for (const Tensor &tensor : tensors)
    if (tensor && tensor.size() != count)
      return invalid("the operand " + describe(tensor.type()) + " must have " + Twine(count) +
                     " elements");
  return ok();
}

Error kernels::checkCellActivation(Activation activation) {
  return activation == Activation::Tanh ? ok() : intervalOf(activation).takeError();
}

void kernels::activateInCell(Activation activation, Tensor &values) {
  cantFail(activation == Activation::Tanh ? unary(Unary::Tanh, values, values)
                                          : activate(activation, values));
}

RankedTensorType kernels::stepOf(RankedTensorType sequence, bool isTimeMajor) {
  const ArrayRef<int64_t> dims = sequence.getShape();
  return sequence.clone({dims[dims.size() == 3 && isTimeMajor], dims.back()});
}

llvm::Expected<Tensor> kernels::runSequence(const Cell &cell, const Tensor &input, bool isTimeMajor,
                                            bool isBackward, MutableArrayRef<Tensor> states,
                                            RankedTensorType out) {
  const int64_t axis = input.rank() == 3 && !isTimeMajor;
  const int64_t count = input.rank() == 3 ? input.dim(axis) : 1;
  SmallVector<Tensor> steps;
  while (std::ssize(steps) < count)
    steps.push_back(Tensor::allocate(stepOf(input.type(), isTimeMajor)));
  split(input, axis, steps);
  for (int64_t done = 0; done < count; ++done) {
    Tensor &step = steps[isBackward ? count - 1 - done : done];
    step = cell(step, states);
    if (step.dtype() != dtypeOf(out))
      return unsupported();
  }
  Tensor result = Tensor::allocate(out);
  concatenate(steps, axis, result);
  return result;
}

llvm::Expected<Cell> kernels::rnnCell(RankedTensorType input, const Tensor &weights,
                                      const Tensor &recurrentWeights, const Tensor &bias,
                                      const Tensor &state, CellOptions options) {
  if (dtypeOf(input) != DType::F32 || state.dtype() != DType::F32 || weights.rank() != 2)
    return unsupported();
  const int64_t batch = input.getDimSize(0), units = weights.dim(0);
  Dense fresh, old;
  if (Error error = checkSizes(state, batch * units))
    return error;
  if (Error error = checkCellActivation(options.activation))
    return error;
  if (Error error = fresh.prepare(input, weights, bias, units, options.isAsymmetric))
    return error;
  if (Error error = old.prepare(input.clone({batch, units}), recurrentWeights, {}, units,
                                options.isAsymmetric))
    return error;
  return [=](const Tensor &step, MutableArrayRef<Tensor> states) {
    Tensor out = fresh(step);
    cantFail(binary(Binary::Add, out, old(states[0]), out));
    activateInCell(options.activation, out);
    states[0] = out.withType(states[0].type());
    return out;
  };
}

/// Drops the oldest of each filter's memories, and appends one of `newest`.
template <typename T>
static Tensor remembered(const Tensor &state, ArrayRef<T> newest) {
  Tensor next = Tensor::allocate(state.type());
  const int64_t length = newest.empty() ? 0 : state.size() / std::ssize(newest);
  for (int64_t filter = 0; length && filter < std::ssize(newest); ++filter)
    *std::copy_n(state.data<T>() + (filter * length) + 1, length - 1,
                 next.mutableData<T>() + (filter * length)) = newest[filter];
  return next;
}

/// For each batch and unit, the sum of its filters' weighted memories and its bias.
template <typename T, typename Sum>
static void recall(const Tensor &state, const Tensor &weights, const Tensor &bias, Tensor &out) {
  const int64_t units = out.dim(1), length = units ? weights.size() / units : 0;
  for (auto [index, sum] : llvm::enumerate(out.mutableValues<Sum>())) {
    const T *memories = state.data<T>() + (index * length);
    sum = std::inner_product(
        memories, memories + length, weights.data<T>() + (index % units * length),
        bias ? bias.data<Sum>()[index % units] : 0, kAdd, std::multiplies<Sum>());
  }
}

static llvm::Expected<Cell> integerSvdfCell(const Dense &features, float featureScale,
                                            const Tensor &weights, const Tensor &bias,
                                            const Tensor &state, RankedTensorType out) {
  if (!areAll(DType::I16, {weights, state}) || !areAll(DType::I32, bias))
    return unsupported();
  if (Error error = checkGrids({weights.type(), state.type(), out}))
    return error;
  const Grid to(out);
  const Multiplier toState = Multiplier::of(featureScale / Grid(state).scale);
  const Multiplier toOutput = Multiplier::of(Grid(state).scale * Grid(weights).scale / to.scale);
  return [=](const Tensor &step, MutableArrayRef<Tensor> states) {
    const auto newest = llvm::map_to_vector(features(step).values<int32_t>(), [&](int32_t sum) {
      return static_cast<int16_t>(kInt16Limits.clamp(toState(sum)));
    });
    states[0] = remembered<int16_t>(states[0], newest);
    Tensor sums = allocateAs(step, out.getShape(), DType::I32);
    recall<int16_t, int32_t>(states[0], weights, bias, sums);
    for (int32_t &sum : sums.mutableValues<int32_t>())
      sum = to.limits.clamp(int64_t{toOutput(sum)} + to.zero);
    return convert(sums, dtypeOf(out));
  };
}

llvm::Expected<Cell> kernels::svdfCell(RankedTensorType input, const Tensor &featureWeights,
                                       const Tensor &timeWeights, const Tensor &bias,
                                       const Tensor &state, RankedTensorType out,
                                       CellOptions options) {
  const int64_t filters = featureWeights.dim(0);
  if (timeWeights.rank() != 2 || timeWeights.dim(0) != filters)
    return invalid("the time weights must have a row for each filter");
  Dense features;
  if (Error error = checkSizes(state, input.getDimSize(0) * timeWeights.size()))
    return error;
  if (Error error = checkSizes(bias, out.getDimSize(1)))
    return error;
  if (Error error = checkCellActivation(options.activation))
    return error;
  if (Error error = features.prepare(input, featureWeights, {}, filters, options.isAsymmetric))
    return error;
  if (isQuantized(input)) {
    if (Error error = checkGrids(featureWeights.type()))
      return error;
    return integerSvdfCell(features, Grid(input).scale * Grid(featureWeights).scale, timeWeights,
                           bias, state, out);
  }
  Tensor weights;
  if (Error error = dequantize(asHybridWeights(timeWeights)).moveInto(weights))
    return error;
  if (!areAll(DType::F32, {bias, state}))
    return unsupported();
  return [=](const Tensor &step, MutableArrayRef<Tensor> states) {
    states[0] = remembered(states[0], features(step).values<float>());
    Tensor sums = allocateAs(step, out.getShape(), DType::F32);
    recall<float, float>(states[0], weights, bias, sums);
    activateInCell(options.activation, sums);
    return sums;
  };
}
