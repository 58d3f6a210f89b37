#include "loco/Kernels/Normalization.h"

#include "loco/Kernels/Elementwise.h"
#include "loco/Shape/Common.h"

#include <cmath>
#include <numeric>

using namespace loco;
using namespace loco::kernels;

using Floats = ArrayRef<float>;

static Error mapRows(const Tensor &input, Tensor &out,
                     function_ref<void(Floats, MutableArrayRef<float>)> function) {
  if (!areAll(DType::F32, {input, out}))
    return unsupported();
  const int64_t length = input.dim(-1);
  for (int64_t start = 0; start < input.size(); start += length)
    function(input.values<float>().slice(start, length),
             out.mutableValues<float>().slice(start, length));
  return ok();
}

static float sumOfSquares(Floats values) {
  return static_cast<float>(std::inner_product(values.begin(), values.end(), values.begin(), 0.0));
}

/// Writes `exp(beta * (x - top))` for each element, and gives their sum.
static float exponentiate(Floats row, float top, float beta, MutableArrayRef<float> results) {
  llvm::transform(row, results.begin(), [=](float x) { return std::exp((x - top) * beta); });
  return static_cast<float>(std::accumulate(results.begin(), results.end(), 0.0));
}

Error kernels::softmax(const Tensor &input, float beta, Tensor &out) {
  return mapRows(input, out, [=](Floats row, MutableArrayRef<float> results) {
    const float sum = exponentiate(row, *llvm::max_element(row), beta, results);
    for (float &result : results)
      result /= sum;
  });
}

Error kernels::logSoftmax(const Tensor &input, Tensor &out) {
  return mapRows(input, out, [](Floats row, MutableArrayRef<float> results) {
    const float top = *llvm::max_element(row),
                logSum = std::log(exponentiate(row, top, 1, results));
    llvm::transform(row, results.begin(), [=](float x) { return x - top - logSum; });
  });
}

Error kernels::l2Normalize(const Tensor &input, Tensor &out) {
  return mapRows(input, out, [](Floats row, MutableArrayRef<float> results) {
    const float length = std::max(std::sqrt(sumOfSquares(row)), 1e-6F);
    llvm::transform(row, results.begin(), [=](float x) { return x / length; });
  });
}

Error kernels::normalizeLocally(const Tensor &input, LocalResponse response, Tensor &out) {
  if (response.radius < 0)
    return invalid("the radius must not be negative");
  return mapRows(input, out, [=](Floats row, MutableArrayRef<float> results) {
    for (int64_t i = 0; i < std::ssize(row); ++i) {
      const Floats near = row.take_front(i + response.radius + 1)
                              .drop_front(std::max<int64_t>(0, i - response.radius));
      results[i] =
          row[i] * std::pow(response.bias + (response.alpha * sumOfSquares(near)), -response.beta);
    }
  });
}

static float factorAt(const Tensor &factors, int64_t channel) {
  return factors.data<float>()[factors.size() == 1 ? 0 : channel];
}

Error kernels::instanceNorm(const Tensor &input, const Tensor &gamma, const Tensor &beta,
                            float epsilon, Tensor &out) {
  if (input.rank() != 4 || !areAll(DType::F32, {input, gamma, beta, out}))
    return unsupported();
  const int64_t pixels = input.dim(1) * input.dim(2), depth = input.dim(3);
  for (int64_t plane = 0; plane < input.dim(0) * depth; ++plane) {
    const int64_t channel = plane % depth, first = ((plane - channel) * pixels) + channel;
    const float *values = input.data<float>() + first;
    double mean = 0, variance = 0;
    for (int64_t i = 0; i < pixels; ++i)
      mean += values[i * depth];
    mean /= static_cast<double>(pixels);
    for (int64_t i = 0; i < pixels; ++i)
      variance += (values[i * depth] - mean) * (values[i * depth] - mean);
    const double scale =
        factorAt(gamma, channel) / std::sqrt((variance / static_cast<double>(pixels)) + epsilon);
    for (int64_t i = 0; i < pixels; ++i)
      out.mutableData<float>()[first + (i * depth)] =
          static_cast<float>((values[i * depth] - mean) * scale) + factorAt(beta, channel);
  }
  return ok();
}

Error kernels::rmsNorm(const Tensor &input, const Tensor &gamma, float epsilon, Tensor &out) {
  if (gamma.dtype() != DType::F32)
    return unsupported();
  return mapRows(input, out, [&](Floats row, MutableArrayRef<float> results) {
    const float root = std::sqrt((sumOfSquares(row) / static_cast<float>(row.size())) + epsilon);
    for (int64_t i = 0; i < std::ssize(row); ++i)
      results[i] = factorAt(gamma, i) * row[i] / root;
  });
}

Error kernels::rotateHalves(const Tensor &input, const Tensor &sines, const Tensor &cosines,
                            Tensor &out) {
  const auto fits = [&](const Tensor &table) {
    return shape::broadcastShapes(input.shape(), table.shape()) == Shape(input.shape());
  };
  if (input.dim(-1) % 2 || !fits(sines) || !fits(cosines))
    return invalid("the rows must have an even length, and the tables must broadcast to them");
  Tensor crossed = Tensor::allocate(out.type());
  if (Error error = mapRows(input, crossed, [](Floats row, MutableArrayRef<float> results) {
        const size_t half = row.size() / 2;
        llvm::copy(row.take_front(half),
                   llvm::transform(row.drop_front(half), results.begin(), std::negate()));
      }))
    return error;
  if (!areAll(DType::F32, {sines, cosines}))
    return unsupported();
  cantFail(binary(Binary::Mul, crossed, sines, crossed));
  cantFail(binary(Binary::Mul, input, cosines, out));
  return binary(Binary::Add, out, crossed, out);
}
