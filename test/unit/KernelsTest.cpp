// The packed and vectorised layers against plain loops, and kernels with known values.

#include "loco/Kernels/Detection.h"
#include "loco/Kernels/Layer.h"
#include "loco/Kernels/Signal.h"
#include "loco/Pipeline/Pipeline.h"

#include <gtest/gtest.h>
#include <random>

using namespace loco;
using namespace loco::kernels;

namespace {

class Kernels : public testing::Test {
protected:
  Kernels() { context->loadAllAvailableDialects(); }

  int64_t below(int64_t limit) { return static_cast<int64_t>(random() % limit); }
  Type element(DType dtype) { return elementType(context.get(), dtype); }

  /// Small whole numbers, whose sums are exact in any order.
  Tensor numbers(ArrayRef<int64_t> shape, Type element) {
    Shape values(countOf(shape));
    for (int64_t &value : values)
      value = below(41) - 20;
    return Tensor::fromInts(RankedTensorType::get(shape, element), values);
  }
  Tensor floats(ArrayRef<int64_t> shape, ArrayRef<double> values) {
    return Tensor::fromDoubles(RankedTensorType::get(shape, element(DType::F32)), values);
  }

  void checkConvolution(const Shape &inputShape, const Shape &filterShape,
                        const shape::Window &window, DType dtype);

  std::unique_ptr<MLIRContext> context = makeContext();
  std::mt19937 random{1}; // NOLINT(bugprone-random-generator-seed): tests must repeat.
};

} // namespace

/// The sum for one element of the result, whose coordinates are `at`.
static int64_t windowSum(const Tensor &input, ArrayRef<int64_t> values, const Tensor &filter,
                         ArrayRef<int64_t> weights, const shape::Window &window, const Shape &at) {
  const int64_t depth = filter.dim(3), group = at[3] / (filter.dim(0) / (input.dim(3) / depth));
  int64_t sum = 0;
  for (int64_t tap = 0; tap < filter.dim(1) * filter.dim(2); ++tap) {
    std::array place{tap / filter.dim(2), tap % filter.dim(2)};
    for (const int axis : {0, 1}) {
      const int64_t stride = window.strides[axis], dilation = window.dilations[axis];
      place[axis] = (place[axis] * dilation) + (at[axis + 1] * stride);
      if (window.padding == Padding::Same)
        place[axis] -=
            shape::samePadding(input.dim(axis + 1), filter.dim(axis + 1), stride, dilation).first;
    }
    if (place[0] < 0 || place[0] >= input.dim(1) || place[1] < 0 || place[1] >= input.dim(2))
      continue;
    const int64_t pixel = (((at[0] * input.dim(1)) + place[0]) * input.dim(2)) + place[1];
    for (int64_t i = 0; i < depth; ++i)
      sum += values[(pixel * input.dim(3)) + (group * depth) + i] *
             weights[(((at[3] * filter.dim(1) * filter.dim(2)) + tap) * depth) + i];
  }
  return sum;
}

void Kernels::checkConvolution(const Shape &inputShape, const Shape &filterShape,
                               const shape::Window &window, DType dtype) {
  const bool isReal = dtype == DType::F32;
  const int64_t zero = dtype == DType::I8 ? 3 : 0;
  const auto coded = [&](DType storage, float scale, int64_t zeroPoint) {
    return isReal ? element(dtype) : QuantType::get(element(storage), {scale}, {zeroPoint});
  };
  const Tensor input = numbers(inputShape, coded(dtype, 0.5, zero));
  const Tensor filter = numbers(filterShape, coded(DType::I8, 0.25, 0));
  const Tensor bias = numbers(filterShape.front(), coded(DType::I32, 0.125, 0));
  Facts facts;
  Inference inference(context.get(), std::nullopt, {}, facts);
  const Shape dims = *shape::convolve(inference, inputShape, filterShape, window);
  Tensor out = Tensor::allocate(RankedTensorType::get(dims, coded(dtype, 3, zero)));
  cantFail(Layer::prepare(input.type(), filter, bias, out.type(), {{0, 1, 2, 3}, window}))
      .run(input, out);

  const Shape values = llvm::map_to_vector<6>(input.toInts(), [&](int64_t x) { return x - zero; });
  const Shape weights = filter.toInts(), biases = bias.toInts(), strides = stridesOf(dims);
  for (auto [index, actual] : llvm::enumerate(out.toDoubles())) {
    Shape at;
    for (auto [stride, dim] : llvm::zip_equal(strides, dims))
      at.push_back(static_cast<int64_t>(index) / stride % dim);
    int64_t sum = windowSum(input, values, filter, weights, window, at) + biases[at[3]];
    if (!isReal)
      sum = Grid(out).limits.clamp(Multiplier::of(0.125 / 3)(sum) + zero);
    ASSERT_EQ(actual, sum) << describe(input.type()) << " * " << describe(filter.type());
  }
}

TEST_F(Kernels, ConvolutionsEqualPlainLoops) {
  for (int round = 0; round < 150; ++round) {
    const int64_t groups = round % 2 ? 1 : 1 + below(40), depth = groups > 3 ? 1 : 1 + below(9);
    const shape::Window window{{1 + below(2), 1 + below(3)},
                               {1 + below(2), 1 + below(2)},
                               below(2) ? Padding::Same : Padding::Valid};
    checkConvolution({1 + below(2), 5 + below(9), 5 + below(9), groups * depth},
                     {groups * (1 + below(groups > 3 ? 2 : 40)), 1 + below(3), 1 + below(3), depth},
                     window, std::array{DType::F32, DType::I8, DType::I16}[round % 3]);
  }
}

TEST_F(Kernels, LargeThreeByThreeConvolutionsEqualPlainLoops) {
  for (const Padding padding : {Padding::Same, Padding::Valid})
    checkConvolution({2, 15, 18, 32}, {48, 3, 3, 32}, {{1, 1}, {1, 1}, padding}, DType::F32);
}

TEST_F(Kernels, AMultiplierRoundsTwice) {
  const Multiplier quarter = Multiplier::of(0.25);
  EXPECT_EQ(quarter(4), 1);
  EXPECT_EQ(quarter(5), 2); // 2.5 becomes 3, and 1.5 becomes 2.
  EXPECT_EQ(quarter(-6), -2);
  EXPECT_EQ(quarter.wide(5), 1);
  EXPECT_EQ(Multiplier::inverseRoot(400)(1000), 50);
}

TEST_F(Kernels, LogisticKeepsItsTailsAndNaN) {
  Tensor values = floats(5, {-INFINITY, -30, 0, INFINITY, NAN});
  cantFail(unary(Unary::Logistic, values, values));
  const ArrayRef<float> results = values.values<float>();
  EXPECT_EQ(results[0], 0);
  EXPECT_FLOAT_EQ(results[1], 9.3576230e-14);
  EXPECT_EQ(results[2], 0.5);
  EXPECT_EQ(results[3], 1);
  EXPECT_TRUE(std::isnan(results[4]));
}

TEST_F(Kernels, SuppressesOrSoftensOverlaps) {
  // The second box covers half of the first, and the third lies apart.
  const float boxes[] = {0, 0, 2, 2, 0, 0, 1, 2, 5, 5, 6, 6}, scores[] = {0.9, 0.8, 0.7};
  const std::vector<Choice> hard = suppressOverlaps(boxes, scores, {3, 0.5, 0});
  ASSERT_EQ(hard.size(), 2U);
  EXPECT_EQ(hard[1].index, 2);
  const std::vector<Choice> soft = suppressOverlaps(boxes, scores, {3, 1, 0, 0.5});
  ASSERT_EQ(soft.size(), 3U);
  EXPECT_EQ(soft[2].index, 1);
  EXPECT_FLOAT_EQ(soft[2].score, 0.8 * std::exp(-0.25));
}

TEST_F(Kernels, ASpectrogramOfOnesShowsItsWindow) {
  const Tensor spectrum = cantFail(spectrogram(floats({5, 1}, 1), 4, 2, /*isSquared=*/true));
  ASSERT_EQ(Shape(spectrum.shape()), Shape({1, 1, 3}));
  for (auto [actual, expected] : llvm::zip_equal(spectrum.values<float>(), std::array{4, 1, 0}))
    EXPECT_NEAR(actual, expected, 1e-6);
}
