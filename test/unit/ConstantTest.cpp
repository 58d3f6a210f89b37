#include "loco/Core/Constant.h"
#include "loco/Pipeline/Pipeline.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>

using namespace loco;

namespace {

/// A tensor that is rearranged element by element, as the reference for views.
struct Plain {
  Shape dims;
  std::vector<float> values;

  /// Gives the new shape `to`, and each element what `at` makes of its coordinates.
  void remap(const Shape &to, function_ref<float(const Shape &)> at) {
    std::vector<float> result(ShapedType::getNumElements(to));
    for (auto [flat, value] : llvm::enumerate(result)) {
      Shape index;
      for (auto [dim, stride] : llvm::zip_equal(to, stridesOf(to)))
        index.push_back(static_cast<int64_t>(flat) / stride % dim);
      value = at(index);
    }
    dims = to;
    values = std::move(result);
  }

  float at(const Shape &index) const {
    return values[std::inner_product(index.begin(), index.end(), stridesOf(dims).begin(), 0L)];
  }
};

class Views : public testing::TestWithParam<int> {
protected:
  int64_t below(int64_t limit) { return static_cast<int64_t>(random() % limit); }

  void transpose() {
    Shape order = llvm::to_vector<6>(llvm::seq(std::ssize(plain.dims)));
    std::ranges::shuffle(order, random);
    constant = constant.transposed(order);
    plain.remap(Shape(constant.shape()), [&](const Shape &index) {
      Shape from(index.size());
      for (auto [axis, i] : llvm::zip_equal(order, index))
        from[axis] = i;
      return plain.at(from);
    });
  }

  void reshape() {
    Shape dims;
    for (int64_t rest = constant.size(); dims.empty() || rest > 1; rest /= dims.back())
      dims.push_back(dims.size() == 4 ? rest : std::gcd(rest, 1 + below(12)));
    constant = constant.reshaped(plain.dims = dims);
  }

  void scale() {
    const int64_t axis = below(std::ssize(plain.dims));
    // Powers of two multiply exactly in any order.
    std::vector<float> factors(below(3) ? plain.dims[axis] : 1);
    std::ranges::generate(factors, [&] { return std::ldexp(-1.0F, below(4)); });
    constant = constant.scaled(axis, factors);
    plain.remap(plain.dims, [&](const Shape &index) {
      return plain.at(index) * factors[index[axis] % factors.size()];
    });
  }

  void reverseAndCrop() {
    const int64_t axis = below(std::ssize(plain.dims));
    Shape begins(plain.dims.size(), 0), sizes = plain.dims, steps(plain.dims.size(), 1);
    begins[axis] = sizes[axis] - 1;
    sizes[axis] -= below(sizes[axis]) / 2;
    steps[axis] = -1;
    constant = constant.sliced(begins, sizes, steps);
    plain.remap(sizes, [&](Shape index) {
      index[axis] = begins[axis] - index[axis];
      return plain.at(index);
    });
  }

  std::unique_ptr<MLIRContext> context = makeContext();
  std::mt19937 random{static_cast<unsigned>(GetParam())};
  Plain plain;
  Constant constant;
};

} // namespace

TEST_P(Views, GiveWhatRearrangingEachElementGives) {
  plain.dims = {1 + below(3), 1 + below(6), 1 + below(20), 1 + below(40)};
  plain.values.resize(ShapedType::getNumElements(plain.dims));
  std::iota(plain.values.begin(), plain.values.end(), 1.0F);
  constant = Constant::from(Tensor::from<float>(
      RankedTensorType::get(plain.dims, Float32Type::get(context.get())), plain.values));
  for (int step = 0; step < 12; ++step) {
    switch (below(4)) {
    case 0:
      transpose();
      break;
    case 1:
      reshape();
      break;
    case 2:
      scale();
      break;
    default:
      reverseAndCrop();
    }
    ASSERT_EQ(constant.tensor().values<float>().vec(), plain.values) << "after step " << step;
  }
}

INSTANTIATE_TEST_SUITE_P(Seeded, Views, testing::Range(0, 60));
