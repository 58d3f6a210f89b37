#include "Contraction.h"

#include "Simd.h"

using namespace loco;
using namespace loco::kernels;

/// The offsets of all points of a grid, in row-major order.
static std::vector<int64_t> offsetsOf(ArrayRef<int64_t> counts, ArrayRef<int64_t> steps) {
  std::vector<int64_t> offsets;
  offsets.reserve(countOf(counts));
  forEachRow(counts, steps, steps, [&](const Row &row) {
    for (int64_t i = 0; i < row.count; ++i)
      offsets.push_back(row.first + (i * row.firstStep));
  });
  return offsets;
}

/// A transposed convolution is a plain one, with the filter reversed and the input spread apart.
void Contraction::placeWindows(ArrayRef<int64_t> sizes, ArrayRef<int64_t> out,
                               const LayerOptions &options) {
  const shape::Window &window = options.window;
  place = Box::at(Shape(inputShape.size(), 0), inputShape);
  stagedShape = inputShape;
  Shape rowSteps{1}, tapSteps;
  for (auto [index, size] : llvm::enumerate(sizes)) {
    const size_t axis = index + 1;
    const int64_t stride = window.strides[index];
    const int64_t dilation = window.dilations.empty() ? 1 : window.dilations[index];
    const int64_t reach = (size - 1) * dilation;
    const int64_t slidOver = options.isTransposed ? out[axis] : inputShape[axis];
    const int64_t front = window.padding == Padding::Same
                              ? shape::samePadding(slidOver, size, stride, dilation).first
                              : 0;
    place.begins[axis] = options.isTransposed ? reach - front : front;
    place.steps[axis] = options.isTransposed ? stride : 1;
    rowSteps.push_back(options.isTransposed ? 1 : stride);
    tapSteps.push_back(dilation);
    stagedShape[axis] =
        std::max({place.begins[axis] + ((inputShape[axis] - 1) * place.steps[axis]) + 1,
                  ((out[axis] - 1) * rowSteps.back()) + reach + 1, int64_t{0}});
  }
  const Shape strides = stridesOf(stagedShape);
  for (auto [step, stride] : llvm::zip(rowSteps, strides))
    step *= stride;
  for (auto [step, stride] : llvm::zip(tapSteps, llvm::drop_begin(strides)))
    step *= stride;
  rows = offsetsOf(out.drop_back(), rowSteps);
  // Neighbouring taps that read whole pixels are one longer tap.
  if (!sizes.empty() && !multiplier && tapSteps.back() == depth) {
    depth *= sizes.back();
    sizes = sizes.drop_back();
  }
  taps = offsetsOf(sizes, tapSteps);
}

template <typename Input, typename Sum>
void Contraction::pack(const Tensor &filter, const Tensor &bias) {
  constexpr int64_t kStep = simd::kInputsPerLane<Input>;
  const int64_t panel = simd::routines().panel, tapCount = std::ssize(taps);
  const int64_t padded = llvm::alignTo(outputs, panel), deep = llvm::alignTo(depth, kStep);
  weights = allocateAs(filter, {groups, padded, tapCount, deep}, filter.dtype());
  biases = allocateAs(filter, {groups, padded}, kStep == 1 ? DType::F32 : DType::I32);
  fillWithZero(weights);
  fillWithZero(biases);
  const Input *source = filter.data<Input>();
  for (int64_t channel = 0; channel < channels(); ++channel) {
    const int64_t slot = (channel / outputs * padded) + (channel % outputs), lane = slot % panel;
    if (bias)
      biases.mutableData<Sum>()[slot] = bias.data<Sum>()[channel];
    Input *target =
        weights.mutableData<Input>() + ((slot - lane) * tapCount * deep) + (lane * kStep);
    for (int64_t tap = 0; tap < tapCount; ++tap, target += deep * panel)
      for (int64_t i = 0; i < depth; ++i)
        target[(i / kStep * kStep * panel) + (i % kStep)] = *source++;
  }
}

Contraction::Contraction(ArrayRef<int64_t> input, const Tensor &filter, const Tensor &bias,
                         ArrayRef<int64_t> out, const LayerOptions &options)
    : inputShape(input), depth(filter.dim(-1)), groups(depth ? input.back() / depth : 1),
      outputs(out.back() / groups) {
  if (depth == 1 && groups > 1) {
    multiplier = outputs;
    inputShape.back() = outputs = out.back();
    groups = 1;
  }
  const ArrayRef<int64_t> sizes = filter.shape().drop_front().drop_back();
  placeWindows(sizes, out, options);
  Tensor ordered = filter;
  if (options.isTransposed) {
    ordered = Tensor::allocate(filter.type());
    reverse(filter, llvm::to_vector(llvm::seq<int64_t>(1, filter.rank() - 1)), ordered);
  }
  if (filter.dtype() == DType::F32)
    pack<float, float>(ordered, bias);
  else
    pack<int16_t, int32_t>(ordered, bias);
  // All panels pass over one block of rows, which has to stay in the cache meanwhile.
  constexpr int64_t kCachedBytes = 1 << 17, kTile = 6;
  const int64_t rowBytes = (inputShape.back() * elementBytes(filter)) + (channels() * 4) + 1;
  const int64_t fewestTiles = multiplier ? 1 : 12;
  blockRows = kTile * std::clamp<int64_t>(kCachedBytes / rowBytes / kTile, fewestTiles, 32);
}

Tensor Contraction::staged(const Tensor &input) const {
  // Depthwise loops read whole panels, so they need room after the last pixel.
  if (stagedShape == inputShape && !multiplier)
    return input;
  Tensor source = input;
  if (multiplier > 1) {
    source = allocateAs(input, {input.size(), multiplier}, input.dtype());
    broadcastTo(input.reshaped({input.size(), 1}), source);
  }
  Tensor room = allocateAs(input, countOf(stagedShape) + simd::routines().panel, input.dtype());
  fillWithZero(room);
  Tensor padded = room.reshaped(stagedShape);
  writeBox(source, place, padded);
  return padded;
}

template <typename Input, typename Sum>
void Contraction::multiplyRows(const Tensor &input, int64_t first, int64_t count, Interval range,
                               Sum *out) const {
  for (int64_t group = 0; group < groups; ++group) {
    const simd::Product<Input, Sum> product{
        .input = input.data<Input>() + (group * depth),
        .rows = std::span(rows).subspan(first, count),
        .taps = taps,
        .depth = depth,
        .outputs = outputs,
        .isDepthwise = multiplier != 0,
        .weights = weights.data<Input>() + (group * (weights.size() / groups)),
        .bias = biases.data<Sum>() + (group * (biases.size() / groups)),
        .out = out + (group * outputs),
        .outStride = channels(),
        .lowest = range.lowest,
        .highest = range.highest};
    if constexpr (std::is_same_v<Sum, float>)
      simd::routines().multiplyFloats(product);
    else
      simd::routines().multiplyInts(product);
  }
}

void Contraction::multiply(const Tensor &input, Interval range, float *out) const {
  const Tensor source = staged(input);
  for (int64_t first = 0; first < rowCount(); first += blockRows)
    multiplyRows<float>(source, first, std::min(blockRows, rowCount() - first), range,
                        out + (first * channels()));
}

void Contraction::multiply(const Tensor &input, Sink sink) const {
  const Tensor source = staged(input);
  Tensor sums = allocateAs(input, {std::min(blockRows, rowCount()), channels()}, DType::I32);
  for (int64_t first = 0; first < rowCount(); first += blockRows) {
    const int64_t count = std::min(blockRows, rowCount() - first);
    multiplyRows<int16_t>(source, first, count, {}, sums.mutableData<int32_t>());
    sink(first, count, sums.data<int32_t>());
  }
}
