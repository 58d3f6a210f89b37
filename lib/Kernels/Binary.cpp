// Functions of two numbers, comparisons and choices.

#include "Simd.h"

#include "loco/Kernels/Elementwise.h"
#include "loco/Kernels/Layout.h"

#include <cmath>
#include <cstring>

using namespace loco;
using namespace loco::kernels;

/// Moves a remainder that has the dividend's sign to that of the divisor `b`.
template <typename T>
static T floorRemainder(T remainder, T b) {
  return remainder != 0 && (remainder < 0) != (b < 0) ? remainder + b : remainder;
}

template <typename T>
static Error floatBinary(Binary kind, const Tensor &lhs, const Tensor &rhs, Tensor &out) {
  const auto map = [&](auto function) { return mapPairs<T>(lhs, rhs, out, function); };
  switch (kind) {
  case Binary::Atan2:
    return map([](T a, T b) { return std::atan2(a, b); });
  case Binary::Div:
    return map([](T a, T b) { return a / b; });
  case Binary::FloorDiv:
    // In f64, as TFLite has it: 1 / 0.1f is just below 10.
    return map([](T a, T b) { return static_cast<T>(std::floor(static_cast<double>(a) / b)); });
  case Binary::FloorMod:
    return map([](T a, T b) { return floorRemainder(std::fmod(a, b), b); });
  case Binary::Pow:
    return map([](T a, T b) { return std::pow(a, b); });
  case Binary::Prelu:
    return map([](T a, T b) { return a >= 0 ? a : a * b; });
  default:
    return unsupported();
  }
}

template <typename T>
static T power(T base, T exponent) {
  T result = 1;
  for (; exponent > 0; exponent /= 2, base = kMultiply(base, base))
    if (exponent % 2)
      result = kMultiply(result, base);
  return result;
}

template <typename T>
static Error integerBinary(Binary kind, const Tensor &lhs, const Tensor &rhs, Tensor &out) {
  const auto map = [&](auto function) { return mapPairs<T>(lhs, rhs, out, function); };
  const auto divide = [&](auto function) {
    const bool byZero = out.size() && llvm::is_contained(rhs.values<T>(), 0);
    return byZero ? invalid("integer division by zero") : map(function);
  };
  // The lowest number divided by -1 traps.
  const auto quotient = [](T a, T b) -> T { return b == -1 ? kSubtract(T(0), a) : a / b; };
  const auto remainder = [](T a, T b) -> T { return b == -1 ? 0 : a % b; };
  switch (kind) {
  case Binary::Div:
    return divide(quotient);
  case Binary::FloorDiv:
    return divide(
        [=](T a, T b) { return quotient(a, b) - (remainder(a, b) != 0 && (a < 0) != (b < 0)); });
  case Binary::FloorMod:
    return divide([=](T a, T b) { return floorRemainder(remainder(a, b), b); });
  case Binary::Pow:
    if (llvm::any_of(rhs.values<T>(), [](T exponent) { return exponent < 0; }))
      return invalid("an integer is raised to a negative power");
    return map(power<T>);
  case Binary::Xor:
    return map(std::bit_xor<T>());
  default:
    return unsupported();
  }
}

template <typename T>
static Error realBinary(Binary kind, const Tensor &lhs, const Tensor &rhs, Tensor &out) {
  const auto map = [&](auto function) { return mapPairs<T>(lhs, rhs, out, function); };
  switch (kind) {
  case Binary::Add:
    return map(kAdd);
  case Binary::Mul:
    return map(kMultiply);
  case Binary::Sub:
    return map(kSubtract);
  case Binary::SquaredDifference:
    return map([](T a, T b) { return kMultiply(kSubtract(a, b), kSubtract(a, b)); });
  default:
    if constexpr (std::is_floating_point_v<T>)
      return floatBinary<T>(kind, lhs, rhs, out);
    else
      return integerBinary<T>(kind, lhs, rhs, out);
  }
}

Error kernels::binary(Binary kind, const Tensor &lhs, const Tensor &rhs, Tensor &out) {
  if (!areAll(out.dtype(), {lhs, rhs}))
    return unsupported();
  if (out.dtype() == DType::F32 && (kind == Binary::Add || kind == Binary::Mul)) {
    mapBroadcast(lhs, rhs, out, [=](const void *a, const void *b, void *results, int64_t count) {
      simd::routines().combineFloats(static_cast<const float *>(a), static_cast<const float *>(b),
                                     count, kind == Binary::Mul, static_cast<float *>(results));
    });
    return ok();
  }
  if (kind == Binary::Maximum || kind == Binary::Minimum)
    return visitOrdered(out.dtype(), [&]<typename T>(T) {
      return kind == Binary::Maximum ? mapPairs<T>(lhs, rhs, out, kLarger)
                                     : mapPairs<T>(lhs, rhs, out, kSmaller);
    });
  return visitWorking(out.dtype(),
                      [&]<typename T>(T) { return realBinary<T>(kind, lhs, rhs, out); });
}

Error kernels::rightShift(const Tensor &lhs, const Tensor &rhs, int bits, Tensor &out) {
  if (!areAll(out.dtype(), {lhs, rhs}))
    return unsupported();
  const auto shift = [&]<typename T>(T) {
    return mapPairs<T>(lhs, rhs, out, [=](T a, T b) { return a >> std::clamp<T>(b, 0, bits - 1); });
  };
  if (out.dtype() == DType::I32)
    return shift(int32_t());
  return out.dtype() == DType::I64 ? shift(int64_t()) : unsupported();
}

Error kernels::compare(Comparison kind, const Tensor &lhs, const Tensor &rhs, Tensor &out) {
  if (kind == Comparison::Greater || kind == Comparison::GreaterEqual)
    return compare(kind == Comparison::Greater ? Comparison::Less : Comparison::LessEqual, rhs, lhs,
                   out);
  if (lhs.dtype() == DType::Bool)
    return compare(kind, convert(lhs, DType::I32), convert(rhs, DType::I32), out);
  return visitWorking(lhs.dtype(), [&]<typename T>(T) {
    const auto map = [&](auto function) { return mapPairs<T, bool>(lhs, rhs, out, function); };
    if (kind == Comparison::Less)
      return map(std::less<T>());
    if (kind == Comparison::LessEqual)
      return map(std::less_equal<T>());
    return map([wanted = kind == Comparison::Equal](T a, T b) { return (a == b) == wanted; });
  });
}

void kernels::select(const Tensor &condition, const Tensor &onTrue, const Tensor &onFalse,
                     Tensor &out) {
  broadcastTo(onFalse, out);
  const int64_t bytes = elementBytes(out);
  forEachRow(out.shape(), broadcastStrides(condition.shape(), out.rank()),
             broadcastStrides(onTrue.shape(), out.rank()), [&](const Row &row) {
               for (int64_t i = 0; i < row.count; ++i)
                 if (condition.data<char>()[row.first + (i * row.firstStep)])
                   std::memcpy(out.mutableData<char>() + ((row.position + i) * bytes),
                               onTrue.data<char>() + ((row.second + (i * row.secondStep)) * bytes),
                               bytes);
             });
}
