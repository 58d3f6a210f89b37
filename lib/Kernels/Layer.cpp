// How a layer's numbers are coded on their way into and out of its sums.

#include "Simd.h"
#include "Winograd.h"

#include <cmath>

using namespace loco;
using namespace loco::kernels;

struct Layer::Plan {
  void runHybrid(const Tensor &input, Tensor &out) const;
  void runBytes(const Tensor &input, Tensor &out) const;
  template <typename T>
  void runExactly(const Tensor &input, Tensor &out) const;
  Error prepareRescaling(Type input, Type out);

  LayerOptions options;
  Interval range;
  int64_t batches;
  /// The widest inputs whose sums cannot overflow.
  int safeBits = 16;
  /// One of these does the work, unless the result is empty.
  std::optional<Contraction> contraction;
  std::optional<Winograd> winograd;
  /// A bias that is not part of the sums.
  SmallVector<float> floatBias;
  Shape wideBias;
  /// For each channel: the filter's scale, or for quantized results what takes a sum to them.
  std::vector<double> scales;
  std::vector<int32_t> mantissas, shifts;
};

void Layer::Plan::runHybrid(const Tensor &input, Tensor &out) const {
  const int64_t length = input.size() / batches, channels = contraction->channels();
  Tensor rounded = allocateAs(input, input.shape(), DType::I16);
  const auto steps = llvm::map_to_vector(llvm::seq(batches), [&](int64_t batch) {
    return quantizeRow(input.values<float>().slice(batch * length, length), options.isAsymmetric,
                       rounded.mutableData<int16_t>() + (batch * length));
  });
  contraction->multiply(rounded, [&](int64_t first, int64_t count, const int32_t *sums) {
    float *results = out.mutableData<float>() + (first * channels);
    for (int64_t row = first; row < first + count; ++row) {
      const float step = steps[row / (contraction->rowCount() / batches)];
      for (int64_t channel = 0; channel < channels; ++channel) {
        const float scale = step * static_cast<float>(scales[channel]);
        *results++ = std::clamp((static_cast<float>(*sums++) * scale) + floatBias[channel],
                                range.lowest, range.highest);
      }
    }
  });
}

void Layer::Plan::runBytes(const Tensor &input, Tensor &out) const {
  const Grid grid(out);
  const auto [lowest, highest] = grid.limitsFor(range);
  const simd::Rescaling how{mantissas.data(), shifts.data(), contraction->channels(),
                            grid.zero,        lowest,        highest};
  contraction->multiply(cantFail(centred(input)), [&](int64_t first, int64_t count, auto *sums) {
    simd::routines().rescale(sums, count, how, out.mutableData<uint8_t>() + (first * how.channels));
  });
}

/// Sums in 64 bits. The input is multiplied a few bits at a time, so that 32 bits suffice.
template <typename T>
void Layer::Plan::runExactly(const Tensor &input, Tensor &out) const {
  const int64_t channels = contraction->channels();
  const bool isWide = input.dtype() == DType::I16;
  Shape totals;
  while (std::ssize(totals) < out.size())
    totals.append(wideBias);
  const Tensor whole = cantFail(centred(input));
  Tensor part = Tensor::allocate(whole.type());
  const int step = isWide ? safeBits : 16;
  for (int low = 0; low < 16; low += step) {
    const int mask = low + step < 16 ? (1 << step) - 1 : -1;
    cantFail(mapEach<int16_t>(whole, part, [=](int16_t x) { return (x >> low) & mask; }));
    contraction->multiply(part, [&](int64_t first, int64_t count, const int32_t *sums) {
      for (int64_t i = 0; i < count * channels; ++i)
        totals[(first * channels) + i] =
            kAdd(totals[(first * channels) + i], int64_t{sums[i]} << low);
    });
  }
  if constexpr (std::is_same_v<T, int32_t>) {
    llvm::copy(totals, out.mutableData<T>());
    return;
  }
  const Grid grid(out);
  const Limits limits = grid.limitsFor(range);
  for (int64_t row = 0; row < out.size(); row += channels) {
    for (int64_t channel = 0; channel < channels; ++channel) {
      const int64_t total = totals[row + channel];
      const Multiplier multiplier(mantissas[channel], shifts[channel]);
      int64_t value = 0;
      if (isWide && !options.hasNarrowSums)
        value = multiplier.wide(total) + grid.zero;
      else
        value = int64_t{multiplier(static_cast<int32_t>(total))} + grid.zero;
      out.mutableData<T>()[row + channel] = limits.clamp(value);
    }
  }
}

Error Layer::Plan::prepareRescaling(Type input, Type out) {
  if (dtypeOf(out) == DType::I32)
    return checkGrids(input);
  if (Error error = checkGrids({input, out}))
    return error;
  const float from = Grid(input).scale, to = Grid(out).scale;
  for (double &scale : scales) {
    scale = (options.multipliesScalesAsFloats ? from * static_cast<float>(scale) : from * scale) /
            double{to};
    if (!std::isfinite(scale) || scale < 0)
      return invalid("a scale of the weights is negative or not finite");
    const Multiplier multiplier = Multiplier::of(scale);
    mantissas.push_back(multiplier.mantissa);
    shifts.push_back(std::min(multiplier.shift, 31));
  }
  mantissas.resize(llvm::alignTo(scales.size(), simd::routines().panel));
  shifts.resize(mantissas.size());
  return ok();
}

/// The filter as f32 or as centred i16, with its axes in the order of `axes`.
static llvm::Expected<Tensor> workingFilter(const Tensor &filter, ArrayRef<int64_t> axes) {
  const QuantType quant = quantizationOf(filter.type());
  llvm::Expected<Tensor> working = quant ? centred(filter) : dequantize(filter);
  return !working || llvm::is_sorted(axes) ? std::move(working) : transposed(*working, axes);
}

/// A bound on the elements of the padded input, which absurd strides or dilations can blow up.
static double paddedElements(ArrayRef<int64_t> input, ArrayRef<int64_t> filter,
                             const LayerOptions &options) {
  const shape::Window &window = options.window;
  auto count = static_cast<double>(input.front() * input.back());
  for (auto [axis, stride] : llvm::enumerate(window.strides)) {
    const int64_t dilation = window.dilations.empty() ? 1 : window.dilations[axis];
    count *= static_cast<double>((input[axis + 1] * (options.isTransposed ? stride : 1)) +
                                 ((filter[axis + 1] - 1) * dilation));
  }
  return count;
}

llvm::Expected<Layer> Layer::prepare(RankedTensorType input, const Tensor &filter,
                                     const Tensor &bias, RankedTensorType out,
                                     const LayerOptions &options) {
  const bool isReal = dtypeOf(input) == DType::F32;
  const QuantType quant = quantizationOf(filter.type());
  if ((quant ? bitWidth(filter.dtype()) > (dtypeOf(input) == DType::I16 ? 16 : 8)
             : !isReal || filter.dtype() != DType::F32) ||
      (isReal ? dtypeOf(out) != DType::F32 : !isNarrow(dtypeOf(input))) ||
      (bias && (isReal ? bias.dtype() != DType::F32 : !isInteger(bias.dtype()))))
    return unsupported();
  llvm::Expected<Interval> range = intervalOf(options.activation);
  if (!range)
    return range.takeError();
  llvm::Expected<Tensor> weights =
      workingFilter(isReal ? asHybridWeights(filter) : filter, options.filterAxes);
  if (!weights)
    return weights.takeError();

  constexpr int64_t kSpareElements = 1 << 27;
  if (paddedElements(input.getShape(), weights->shape(), options) >
      static_cast<double>(kSpareElements + (64 * (input.getNumElements() + out.getNumElements()))))
    return invalid("the window reaches too far beyond the input");

  auto plan = std::make_shared<Plan>(Plan{options, *range, input.getDimSize(0)});
  const size_t channels = out.getShape().back();
  if (bias && bias.size() != weights->dim(0))
    return invalid("the bias must have one element for each output channel");
  if (quant) {
    if (quant.isPerAxis() && quant.getAxis() != options.filterAxes.front())
      return invalid("the weights must have one scale, or one for each output channel");
    plan->scales.assign(quant.getScales().begin(), quant.getScales().end());
    plan->scales.resize(channels, plan->scales.front());
  }
  Tensor summed = bias;
  if (isReal && quant) {
    plan->floatBias.assign(std::exchange(summed, {}).values<float>());
    plan->floatBias.resize(channels);
  } else if (!isReal) {
    if (Error error = plan->prepareRescaling(input, out))
      return error;
    if (dtypeOf(input) == DType::I16 && Grid(input).zero != 0)
      return invalid("the zero point of a 16-bit input must be 0");
    const int depthBits = llvm::bit_width<uint64_t>(countOf(weights->shape().drop_front()));
    plan->safeBits = std::clamp(31 - bitWidth(filter.dtype()) - depthBits, 1, 16);
    if (bias && dtypeOf(input) == DType::I16) {
      plan->options.hasNarrowSums = bias.dtype() == DType::I32;
      plan->wideBias = std::exchange(summed, {}).toInts();
    }
    plan->wideBias.resize(channels);
    summed = summed ? convert(summed, DType::I32) : summed;
  }
  if (out.getNumElements() && Winograd::suits(input.getShape(), *weights, out.getShape(), options))
    plan->winograd.emplace(input.getShape(), *weights, summed, out.getShape());
  else if (out.getNumElements())
    plan->contraction.emplace(input.getShape(), *weights, summed, out.getShape(), options);
  Layer layer;
  layer.plan = std::move(plan);
  return layer;
}

void Layer::run(const Tensor &input, Tensor &out) const {
  if (plan->winograd)
    plan->winograd->multiply(input, plan->range, out.mutableData<float>());
  if (!plan->contraction)
    return;
  if (input.dtype() == DType::F32 && plan->scales.empty())
    plan->contraction->multiply(input, plan->range, out.mutableData<float>());
  else if (input.dtype() == DType::F32)
    plan->runHybrid(input, out);
  else if (out.dtype() == DType::I32)
    plan->runExactly<int32_t>(input, out);
  else if (elementBytes(input) == 1 && elementBytes(out) == 1)
    plan->runBytes(input, out);
  else
    cantFail(visitNarrow(out.dtype(), [&]<typename T>(T) {
      plan->runExactly<T>(input, out);
      return ok();
    }));
}
