#include "Winograd.h"

#include "Simd.h"

#include <cmath>

using namespace loco;
using namespace loco::kernels;

static constexpr int kPoints = 16;

bool Winograd::suits(ArrayRef<int64_t> input, const Tensor &filter, ArrayRef<int64_t> out,
                     const LayerOptions &options) {
  // With fewer patches, reading the larger weights costs more than the products save.
  constexpr int64_t kLeastSide = 12, kLeastChannels = 32, kWidestVector = 16;
  const auto isOne = [](int64_t step) { return step == 1; };
  const auto fillsVectors = [](int64_t count) {
    return count >= kLeastChannels && count % kWidestVector == 0;
  };
  return filter.dtype() == DType::F32 && !options.isTransposed &&
         filter.shape().drop_front() == ArrayRef<int64_t>{3, 3, input.back()} &&
         llvm::all_of(options.window.strides, isOne) &&
         llvm::all_of(options.window.dilations, isOne) && fillsVectors(input.back()) &&
         fillsVectors(out.back()) && std::min(out[1], out[2]) >= kLeastSide;
}

/// The weights at one of the 4x4 points, as [out, in].
static Tensor weightsAt(const Tensor &filter, int point) {
  constexpr float kShares[4][3] = {{1, 0, 0}, {0.5, 0.5, 0.5}, {0.5, -0.5, 0.5}, {0, 0, 1}};
  const int64_t outputs = filter.dim(0), depth = filter.dim(3);
  Tensor weights = Tensor::zeros(filter.type().clone({outputs, depth}));
  for (int64_t row = 0; row < outputs * 9; ++row) {
    const float share = kShares[point / 4][row % 9 / 3] * kShares[point % 4][row % 3];
    const float *taps = filter.data<float>() + (row * depth);
    float *sums = weights.mutableData<float>() + (row / 9 * depth);
    if (share != 0)
      for (int64_t i = 0; i < depth; ++i)
        sums[i] += share * taps[i];
  }
  return weights;
}

Winograd::Winograd(ArrayRef<int64_t> input, const Tensor &filter, const Tensor &bias,
                   ArrayRef<int64_t> out)
    : inputShape(input), outShape(out), down((out[1] + 1) / 2), across((out[2] + 1) / 2) {
  constexpr int64_t kMostPatches = 54;
  const int64_t patches = out[0] * down * across;
  blockPatches = llvm::divideCeilSigned(patches, llvm::divideCeilSigned(patches, kMostPatches));
  constexpr int kPointInAllResults = 5;
  for (int point = 0; point < kPoints; ++point)
    products.emplace_back(Shape{blockPatches, input.back()}, weightsAt(filter, point),
                          point == kPointInAllResults ? bias : Tensor(),
                          Shape{blockPatches, out.back()}, LayerOptions());
}

/// The pixels of a square of an image; `outside` stands for those that it lacks.
template <int Side, typename T>
static std::array<T *, Side * Side> squareAt(T *images, ArrayRef<int64_t> shape, int64_t batch,
                                             int64_t top, int64_t left, T *outside) {
  std::array<T *, Side * Side> pixels;
  for (int index = 0; index < Side * Side; ++index) {
    const int64_t y = top + (index / Side), x = left + (index % Side);
    const bool isInside = batch < shape[0] && y >= 0 && y < shape[1] && x >= 0 && x < shape[2];
    pixels[index] =
        isInside ? images + (((((batch * shape[1]) + y) * shape[2]) + x) * shape[3]) : outside;
  }
  return pixels;
}

void Winograd::multiply(const Tensor &input, Interval range, float *out) const {
  const int64_t depth = inputShape.back(), outputs = outShape.back();
  const int64_t border = outShape[1] == inputShape[1];
  // A gap keeps the points from falling into one set of the cache.
  constexpr int64_t kGap = 16;
  const int64_t inputStride = (blockPatches * depth) + kGap,
                sumStride = (blockPatches * outputs) + kGap;
  Tensor points = allocateAs(input, {kPoints, inputStride}, DType::F32);
  Tensor sums = allocateAs(input, {kPoints, sumStride}, DType::F32);
  const std::vector<float> zeros(depth);
  std::vector<float> spare(outputs);
  const auto placeOf = [&](int64_t patch) {
    return std::array{patch / across / down, 2 * (patch / across % down), 2 * (patch % across)};
  };
  for (int64_t first = 0; first < outShape[0] * down * across; first += blockPatches) {
    for (int64_t row = 0; row < blockPatches; ++row) {
      const auto [batch, y, x] = placeOf(first + row);
      simd::routines().spreadPatch(
          squareAt<4>(input.data<float>(), inputShape, batch, y - border, x - border, zeros.data())
              .data(),
          depth, points.mutableData<float>() + (row * depth), inputStride);
    }
    for (auto [point, product] : llvm::enumerate(products))
      product.multiply(
          {points.type(), points.bytes().drop_front(point * inputStride * sizeof(float))},
          {-INFINITY, INFINITY}, sums.mutableData<float>() + (point * sumStride));
    for (int64_t row = 0; row < blockPatches; ++row) {
      const auto [batch, y, x] = placeOf(first + row);
      simd::routines().gatherPatch(sums.data<float>() + (row * outputs), sumStride, outputs,
                                   range.lowest, range.highest,
                                   squareAt<2>(out, outShape, batch, y, x, spare.data()).data());
    }
  }
}
