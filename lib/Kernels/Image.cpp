#include "loco/Kernels/Image.h"

#include "loco/Kernels/Indexing.h"

#include <cmath>

using namespace loco;
using namespace loco::kernels;

/// Calls `visit` with the batch, row and column of each pixel of `out`, and its channels.
template <typename T, typename Visitor>
static void forEachPixel(Tensor &out, Visitor visit) {
  const int64_t batches = out.dim(0), height = out.dim(1), width = out.dim(2), depth = out.dim(3);
  T *pixel = out.mutableData<T>();
  for (int64_t batch = 0; batch < batches; ++batch)
    for (int64_t y = 0; y < height; ++y)
      for (int64_t x = 0; x < width; ++x, pixel += depth)
        visit(batch, y, x, pixel);
}

/// The indices of the input that the window covers, at each of its places along an axis.
static SmallVector<std::pair<int64_t, int64_t>>
coveredRanges(int64_t input, int64_t places, int64_t size, int64_t stride, Padding padding) {
  const int64_t front =
      padding == Padding::Same ? shape::samePadding(input, size, stride).first : 0;
  return llvm::map_to_vector(llvm::seq(places), [&](int64_t place) {
    const int64_t begin = (place * stride) - front;
    return std::pair(std::max<int64_t>(0, begin), std::min(input, begin + size));
  });
}

/// `finish` makes a result of what `combine` has gathered and the number of cells.
template <typename T, typename Sum, typename Combine, typename Finish>
static Error slide(const Tensor &input, ArrayRef<int64_t> sizes, const shape::Window &window,
                   Tensor &out, Sum neutral, Combine combine, Finish finish) {
  const int64_t height = input.dim(1), width = input.dim(2), depth = input.dim(3);
  const auto rows = coveredRanges(height, out.dim(1), sizes[0], window.strides[0], window.padding);
  const auto cols = coveredRanges(width, out.dim(2), sizes[1], window.strides[1], window.padding);
  std::vector<Sum> buffer(depth);
  forEachPixel<T>(out, [&, depth, finish](int64_t batch, int64_t y, int64_t x, T *pixel) {
    Sum *__restrict sums = buffer.data();
    std::fill_n(sums, depth, neutral);
    const auto [top, bottom] = rows[y];
    const auto [left, right] = cols[x];
    for (int64_t row = top; row < bottom; ++row) {
      const T *cell = input.data<T>() + (((((batch * height) + row) * width) + left) * depth);
      for (int64_t column = left; column < right; ++column, cell += depth)
        std::transform(cell, cell + depth, sums, sums, combine);
    }
    const auto count = static_cast<int32_t>((bottom - top) * (right - left));
    std::transform(sums, sums + depth, pixel, [=](Sum sum) { return finish(sum, count); });
  });
  return ok();
}

static Error poolFloats(Pooling kind, const Tensor &input, ArrayRef<int64_t> sizes,
                        const shape::Window &window, Interval range, Tensor &out) {
  const auto run = [&](float neutral, auto combine, auto finish) {
    return slide<float>(input, sizes, window, out, neutral, combine, [=](float sum, int32_t count) {
      return std::clamp(finish(sum, static_cast<float>(count)), range.lowest, range.highest);
    });
  };
  if (kind == Pooling::Maximum)
    return run(std::numeric_limits<float>::lowest(), kLarger, [](float top, float) { return top; });
  if (kind == Pooling::Average)
    return run(0, kAdd, std::divides());
  return run(
      0, [](float x, float sum) { return sum + (x * x); },
      [](float sum, float count) { return std::sqrt(sum / count); });
}

Error kernels::pool(Pooling kind, const Tensor &input, ArrayRef<int64_t> sizes,
                    const shape::Window &window, Activation activation, Tensor &out) {
  llvm::Expected<Interval> range = intervalOf(activation);
  if (!range)
    return range.takeError();
  if (areAll(DType::F32, {input, out}))
    return poolFloats(kind, input, sizes, window, *range, out);
  if (input.dtype() != out.dtype() || kind == Pooling::RootMeanSquare)
    return unsupported();
  if (Error error = checkGrids(out.type()))
    return error;
  const Limits limits = Grid(out).limitsFor(*range);
  return visitNarrow(out.dtype(), [&]<typename T>(T) {
    if (kind == Pooling::Maximum)
      return slide<T>(
          input, sizes, window, out, T(limits.lowest), kLarger,
          [highest = T(limits.highest)](T top, int32_t) { return kSmaller(top, highest); });
    const auto add = [](int32_t x, int32_t sum) { return kAdd(x, sum); };
    return slide<T>(input, sizes, window, out, 0, add, [=](int32_t sum, int32_t count) {
      // Doubles divide exactly enough, and in vectors.
      const int32_t half = sum > 0 ? count / 2 : -count / 2;
      const auto mean = static_cast<int32_t>((static_cast<double>(sum) + half) / count);
      return std::clamp(mean, limits.lowest, limits.highest);
    });
  });
}

static float ratioOf(int64_t input, int64_t output, Sampling sampling) {
  const int64_t corner = sampling.alignCorners && output > 1;
  return static_cast<float>(input - corner) / static_cast<float>(output - corner);
}

namespace {

/// A place between two pixels, and the weight of the second.
template <typename Weight>
struct Between {
  int64_t first, second;
  Weight weight;
};

} // namespace

static Between<float> floatPlace(int64_t index, int64_t input, int64_t output, Sampling sampling) {
  const float half = sampling.halfPixelCenters ? 0.5F : 0;
  const float place =
      std::fma(static_cast<float>(index) + half, ratioOf(input, output, sampling), -half);
  const int64_t first = std::clamp<int64_t>(static_cast<int64_t>(std::floor(place)), 0, input - 1);
  return {first, std::clamp<int64_t>(static_cast<int64_t>(std::ceil(place)), 0, input - 1),
          place - static_cast<float>(first)};
}

/// Signed images are interpolated with weights of 10 bits.
static constexpr int64_t kUnit = 1 << 10;

static Between<int64_t> fixedPlace(int64_t index, int64_t input, int64_t output,
                                   Sampling sampling) {
  const int64_t corner = sampling.alignCorners && output > 1;
  const int64_t ratio = ((kUnit * (input - corner)) + ((output - corner) / 2)) / (output - corner);
  const int64_t place =
      (index * ratio) + (sampling.halfPixelCenters ? (ratio / 2) - (kUnit / 2) : 0);
  const int64_t first = std::clamp<int64_t>(place / kUnit, 0, input - 1);
  return {first, std::min((place + kUnit - 1) / kUnit, input - 1), place - (first * kUnit)};
}

/// Bytes that fall on a half go where TFLite puts them on a machine with fused multiply-adds.
template <typename T, typename Weight>
static Weight multiplyAdd(Weight a, Weight b, Weight sum) {
  if constexpr (std::is_same_v<T, uint8_t> && std::is_same_v<Weight, float>)
    return std::fma(a, b, sum);
  else
    return (a * b) + sum;
}

template <typename T, typename Weight, typename Finish>
static Error interpolate(const Tensor &input, Sampling sampling, Tensor &out, Weight one,
                         Between<Weight> (*placeOf)(int64_t, int64_t, int64_t, Sampling),
                         Finish finish) {
  const int64_t height = input.dim(1), width = input.dim(2), depth = input.dim(3);
  forEachPixel<T>(out, [&](int64_t batch, int64_t y, int64_t x, T *pixel) {
    const auto [top, bottom, down] = placeOf(y, height, out.dim(1), sampling);
    const auto [left, right, across] = placeOf(x, width, out.dim(2), sampling);
    const T *image = input.data<T>() + (batch * height * width * depth);
    for (int64_t channel = 0; channel < depth; ++channel) {
      const auto at = [&](int64_t row, int64_t column) -> Weight {
        return image[(((row * width) + column) * depth) + channel];
      };
      Weight sum = at(bottom, left) * down * (one - across);
      sum = multiplyAdd<T>(at(top, left) * (one - down), one - across, sum);
      sum = multiplyAdd<T>(at(top, right) * (one - down), across, sum);
      pixel[channel] =
          static_cast<T>(finish(multiplyAdd<T>(at(bottom, right) * down, across, sum)));
    }
  });
  return ok();
}

Error kernels::resizeBilinear(const Tensor &input, Sampling sampling, Tensor &out) {
  if (sampling.alignCorners && sampling.halfPixelCenters)
    return invalid("runtimes take align_corners or half_pixel_centers, but not both");
  if (out.dtype() == DType::F32)
    return interpolate<float>(input, sampling, out, 1.0F, floatPlace, std::identity());
  if (out.dtype() == DType::U8)
    return interpolate<uint8_t>(input, sampling, out, 1.0F, floatPlace,
                                [](float sum) { return sum + 0.5F; });
  return visitNarrow(out.dtype(), [&]<typename T>(T) {
    return interpolate<T>(input, sampling, out, kUnit, fixedPlace, [](int64_t sum) {
      return llvm::divideNearest(std::abs(sum), kUnit * kUnit) * (sum < 0 ? -1 : 1);
    });
  });
}

Tensor kernels::resizeNearest(const Tensor &input, Sampling sampling, ArrayRef<int64_t> shape) {
  Tensor image = input;
  for (const int64_t axis : {2, 1}) {
    const float ratio = ratioOf(input.dim(axis), shape[axis], sampling);
    image = take(image, axis, llvm::map_to_vector(llvm::seq(shape[axis]), [&](int64_t index) {
                   const float place =
                       (static_cast<float>(index) + (sampling.halfPixelCenters ? 0.5F : 0)) * ratio;
                   const float nearest =
                       sampling.alignCorners ? std::round(place) : std::floor(place);
                   return std::min(static_cast<int64_t>(nearest), input.dim(axis) - 1);
                 }));
  }
  return image;
}
