#include "loco/Interpreter/Difference.h"

#include "loco/Kernels/Quantization.h"

#include "llvm/Support/Format.h"

#include <cmath>

using namespace loco;

std::optional<SmallVector<double>> loco::realValues(const Tensor &tensor) {
  if (tensor.dtype() == DType::C64)
    return llvm::to_vector_of<double>(tensor.values<float>());
  if (tensor.dtype() == DType::C128)
    return llvm::to_vector(tensor.values<double>());
  if (!bitWidth(tensor.dtype()))
    return std::nullopt;
  if (!isQuantized(tensor.type()))
    return tensor.toDoubles();
  const std::optional<Tensor> reals = llvm::expectedToOptional(kernels::dequantize(tensor));
  return reals.value_or(tensor).toDoubles();
}

static bool holdsReals(const Tensor &tensor) {
  return isFloat(tensor.dtype()) || isQuantized(tensor.type());
}

static void compareReals(ArrayRef<double> expected, ArrayRef<double> actual, double tolerance,
                         Difference &difference) {
  for (const double value : expected)
    if (std::isfinite(value))
      difference.magnitude = std::max(difference.magnitude, std::abs(value));
  difference.count = std::ssize(expected);
  for (auto [a, b] : llvm::zip_equal(expected, actual)) {
    if (a == b || (std::isnan(a) && std::isnan(b)))
      continue;
    const double error = std::isnan(a - b) ? INFINITY : std::abs(a - b);
    difference.largestError = std::max(difference.largestError, error);
    difference.outliers += error > tolerance * difference.magnitude;
  }
}

Difference Difference::between(const Tensor &expected, const Tensor &actual, double tolerance) {
  Difference difference{.count = expected.size()};
  const bool areReals = holdsReals(expected) && holdsReals(actual);
  if (expected.shape() != actual.shape() || (!areReals && expected.dtype() != actual.dtype())) {
    difference.conflict = describe(expected.type()) + " against " + describe(actual.type());
    return difference;
  }
  const auto countUnequal = [&](const auto &a, const auto &b) {
    difference.outliers = llvm::count_if(llvm::zip_equal(a, b),
                                         [](auto both) { return get<0>(both) != get<1>(both); });
  };
  const auto a = realValues(expected), b = realValues(actual);
  if (expected.dtype() == DType::String && actual.dtype() == DType::String) {
    countUnequal(expected.toStrings(), actual.toStrings());
  } else if (!a || !b) {
    if (expected.type() != actual.type() || expected.bytes() != actual.bytes())
      difference.conflict = "the bytes of " + describe(expected.type()) + " differ";
  } else if (areReals || isComplex(expected.dtype())) {
    compareReals(*a, *b, tolerance, difference);
  } else {
    compareReals(*a, *b, 0, difference);
    countUnequal(expected.toInts(), actual.toInts()); // A double does not hold 64 bits.
  }
  return difference;
}

std::string Difference::summary() const {
  if (!conflict.empty())
    return conflict;
  if (largestError == 0 && outliers == 0)
    return "equal";
  std::string text;
  llvm::raw_string_ostream out(text);
  if (outliers)
    out << outliers << " of " << count << " values differ" << (largestError > 0 ? ", " : "");
  if (largestError > 0)
    out << llvm::format("largest error %.3g (relative %.3g)", largestError, relativeError());
  return text;
}
