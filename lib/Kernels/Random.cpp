#include "loco/Kernels/Random.h"

#include <cmath>
#include <numbers>

using namespace loco;
using namespace loco::kernels;
using llvm::Hi_32;
using llvm::Lo_32;

std::array<uint32_t, 4> Philox::next() {
  std::array words{Lo_32(counter), Hi_32(counter), Lo_32(stream), Hi_32(stream)};
  ++counter;
  for (uint32_t round = 0; round < 10; ++round) {
    const uint64_t a = uint64_t{0xD2511F53} * words[0], b = uint64_t{0xCD9E8D57} * words[2];
    words = {Hi_32(b) ^ words[1] ^ (Lo_32(key) + (round * 0x9E3779B9)), Lo_32(b),
             Hi_32(a) ^ words[3] ^ (Hi_32(key) + (round * 0xBB67AE85)), Lo_32(a)};
  }
  return words;
}

/// `shape` may change each four numbers from [0, 1).
static Error drawFours(Philox generator, Tensor &out,
                       function_ref<void(std::array<float, 4> &)> shape) {
  if (out.dtype() != DType::F32)
    return unsupported();
  for (int64_t done = 0; done < out.size(); done += 4) {
    std::array<float, 4> values;
    llvm::transform(generator.next(), values.begin(),
                    [](uint32_t word) { return static_cast<float>(word & 0x7FFFFF) * 0x1p-23F; });
    shape(values);
    std::copy_n(values.begin(), std::min<int64_t>(4, out.size() - done),
                out.mutableData<float>() + done);
  }
  return ok();
}

Error kernels::drawUniform(Philox generator, Tensor &out) {
  return drawFours(generator, out, [](auto &) {});
}

Error kernels::drawNormal(Philox generator, Tensor &out) {
  return drawFours(generator, out, [](std::array<float, 4> &values) {
    for (const int pair : {0, 2}) { // The Box-Muller transform.
      const float radius = std::sqrt(-2 * std::log(std::max(values[pair], 1e-7F)));
      const auto angle = static_cast<float>(2 * std::numbers::pi * values[pair + 1]);
      values[pair] = radius * std::sin(angle);
      values[pair + 1] = radius * std::cos(angle);
    }
  });
}

Error kernels::drawClasses(Philox generator, const Tensor &logits, Tensor &out) {
  const int64_t classes = logits.dim(1), samples = out.dim(1);
  if (classes == 0 || !isInteger(out.dtype()))
    return invalid("there must be a class, and the result must be of integers");
  const SmallVector<double> all = logits.toDoubles();
  Shape drawn;
  std::array<uint32_t, 4> words = {};
  // TensorFlow sets this much of the sequence aside for each run.
  const uint64_t end = generator.counter + (logits.dim(0) * llvm::alignTo(samples, 4) * 512);
  for (int64_t start = 0; start < logits.size(); start += classes) {
    const ArrayRef<double> row = ArrayRef(all).slice(start, classes);
    double top = -INFINITY, total = 0;
    for (const double logit : row)
      top = std::isfinite(logit) ? std::max(top, logit) : top;
    const auto sums = llvm::map_to_vector(row, [&](double logit) {
      return total += std::isfinite(logit) ? std::exp(logit - top) : 0;
    });
    for (int64_t sample = 0; sample < samples; ++sample) {
      const size_t pair = drawn.size() % 2 * 2;
      words = pair ? words : generator.next();
      const double share =
          static_cast<double>(llvm::Make_64(words[pair] & 0xFFFFF, words[pair + 1])) * 0x1p-52;
      drawn.push_back(llvm::upper_bound(sums, share * total) - sums.begin());
    }
  }
  generator.counter = end;
  out = Tensor::fromInts(out.type(), drawn);
  return ok();
}
