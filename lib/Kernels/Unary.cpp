// Functions of one number, activations and conversions.

#include "loco/Kernels/Elementwise.h"

#include "Simd.h"

#include <cmath>
#include <complex>
#include <numbers>

using namespace loco;
using namespace loco::kernels;

template <typename T>
static Error floatUnary(Unary kind, const Tensor &input, Tensor &out, T alpha) {
  const auto map = [&](auto function) { return mapEach<T>(input, out, function); };
  switch (kind) {
  case Unary::Ceil:
    return map([](T x) { return std::ceil(x); });
  case Unary::Cos:
    return map([](T x) { return std::cos(x); });
  case Unary::Elu:
    return map([](T x) { return x < 0 ? std::expm1(x) : x; });
  case Unary::Exp:
    return map([](T x) { return std::exp(x); });
  case Unary::Floor:
    return map([](T x) { return std::floor(x); });
  case Unary::Gelu:
    return map([](T x) { return T(0.5) * x * std::erfc(x * T(-std::numbers::sqrt2 / 2)); });
  case Unary::GeluByTanh:
    return map([](T x) {
      constexpr T kSlope = std::numbers::sqrt2 * std::numbers::inv_sqrtpi;
      return T(0.5) * x * (1 + std::tanh(kSlope * (x + (T(0.044715) * x * x * x))));
    });
  case Unary::HardSwish:
    return map([](T x) { return x * std::min<T>(6, std::max<T>(0, x + 3)) / 6; });
  case Unary::LeakyRelu:
    return map([=](T x) { return x > 0 ? x : x * alpha; });
  case Unary::Log:
    return map([](T x) { return std::log(x); });
  case Unary::Logistic:
    // The tables of quantized kernels come from single numbers, which round as the C library does.
    if constexpr (std::is_same_v<T, float>)
      if (input.size() > 1)
        return simd::routines().logistic(input.data<T>(), input.size(), out.mutableData<T>()), ok();
    return map([](T x) { return 1 / (1 + std::exp(-x)); });
  case Unary::Round:
    return map([](T x) { return std::nearbyint(x); });
  case Unary::Rsqrt:
    return map([](T x) { return 1 / std::sqrt(x); });
  case Unary::Sin:
    return map([](T x) { return std::sin(x); });
  case Unary::Sqrt:
    return map([](T x) { return std::sqrt(x); });
  case Unary::Tanh:
    return map([](T x) { return std::tanh(x); });
  default:
    return unsupported();
  }
}

template <typename T>
static Error realUnary(Unary kind, const Tensor &input, Tensor &out, float alpha) {
  using Limits = std::numeric_limits<T>;
  const auto map = [&](auto function) { return mapEach<T>(input, out, function); };
  const auto clamp = [&](T lowest, T highest) {
    if constexpr (std::is_same_v<T, float>)
      return simd::routines().clamp(input.data<T>(), input.size(), lowest, highest,
                                    out.mutableData<T>()),
             ok();
    else
      return map([=](T x) { return std::min(std::max(x, lowest), highest); });
  };
  switch (kind) {
  case Unary::Abs:
    return map([](T x) -> T { return std::signbit(x) ? -Wrapping<T>(x) : x; });
  case Unary::Neg:
    return map([](T x) -> T { return -Wrapping<T>(x); });
  case Unary::Relu:
    return clamp(0, Limits::has_infinity ? Limits::infinity() : Limits::max());
  case Unary::Relu0To1:
    return clamp(0, 1);
  case Unary::Relu6:
    return clamp(0, 6);
  case Unary::ReluN1To1:
    return clamp(-1, 1);
  case Unary::Sign:
    return map([](T x) -> T { return (x > 0) - (x < 0); });
  case Unary::Square:
    return map([](T x) { return kMultiply(x, x); });
  default:
    if constexpr (std::is_floating_point_v<T>)
      return floatUnary<T>(kind, input, out, alpha);
    else
      return kind == Unary::Round ? clamp(Limits::min(), Limits::max()) : unsupported();
  }
}

Error kernels::unary(Unary kind, const Tensor &input, Tensor &out, float alpha) {
  if (input.dtype() != out.dtype())
    return unsupported();
  if (kind == Unary::Not)
    return mapEach<uint8_t>(input, out, [](uint8_t x) { return !x; });
  return visitWorking(input.dtype(),
                      [&]<typename T>(T) { return realUnary<T>(kind, input, out, alpha); });
}

llvm::Expected<Interval> kernels::intervalOf(Activation activation) {
  switch (activation) {
  case Activation::None:
    return Interval{-INFINITY, INFINITY};
  case Activation::Relu:
    return Interval{0, INFINITY};
  case Activation::Relu6:
    return Interval{0, 6};
  case Activation::ReluN1To1:
    return Interval{-1, 1};
  default:
    return invalid("runtimes disagree on the fused activation " + stringifyEnum(activation));
  }
}

Error kernels::activate(Activation activation, Tensor &values) {
  switch (activation) {
  case Activation::Relu:
    return unary(Unary::Relu, values, values);
  case Activation::Relu6:
    return unary(Unary::Relu6, values, values);
  case Activation::ReluN1To1:
    return unary(Unary::ReluN1To1, values, values);
  default:
    return intervalOf(activation).takeError();
  }
}

void kernels::bucketize(const Tensor &input, ArrayRef<float> boundaries, Tensor &out) {
  llvm::transform(input.toDoubles(), out.mutableData<int32_t>(), [&](double value) {
    return llvm::upper_bound(boundaries, value) - boundaries.begin();
  });
}

/// C leaves a float that does not fit undefined; this gives what x86 does.
static int64_t truncate(double value, DType target) {
  if (target == DType::U64 && value >= 0x1p63 && value < 0x1p64)
    return static_cast<int64_t>(static_cast<uint64_t>(value));
  const double reach = bitWidth(target) == 64 || target == DType::U32 ? 0x1p63 : 0x1p31;
  return static_cast<int64_t>(std::abs(value) < reach ? value : -reach);
}

static Tensor convertReals(const Tensor &input, RankedTensorType type) {
  const DType from = input.dtype(), to = dtypeOf(type);
  if (from == to)
    return input.withType(type);
  if (!isFloat(from) && (from != DType::U64 || !isFloat(to)))
    return Tensor::fromInts(type, input.toInts());
  if (!isInteger(to))
    return Tensor::fromDoubles(type, input.toDoubles());
  return Tensor::fromInts(type, llvm::map_to_vector(input.toDoubles(), [&](double value) {
                            return truncate(value, to);
                          }));
}

Tensor kernels::convert(const Tensor &input, DType dtype) {
  return convertReals(input, input.type().clone(elementType(input.type().getContext(), dtype)));
}

static DType partsOf(DType complex) { return complex == DType::C64 ? DType::F32 : DType::F64; }

llvm::Expected<Tensor> kernels::convert(const Tensor &input, Type element) {
  const RankedTensorType type = input.type().clone(element);
  const DType from = input.dtype(), to = dtypeOf(element);
  if (from == to)
    return input.withType(type);
  if (!bitWidth(from) || !bitWidth(to) || (isComplex(from) && isComplex(to)))
    return unsupported();
  if (isComplex(from)) {
    Tensor real = allocateAs(input, input.shape(), partsOf(from));
    llvm::cantFail(complexPart(ComplexPart::Real, input, real));
    return convertReals(real, type);
  }
  if (!isComplex(to))
    return convertReals(input, type);
  Tensor out = Tensor::allocate(type);
  const Tensor real = convert(input, partsOf(to));
  llvm::cantFail(to == DType::C64
                     ? mapEach<float, std::complex<float>>(real, out, std::identity())
                     : mapEach<double, std::complex<double>>(real, out, std::identity()));
  return out;
}

Error kernels::complexPart(ComplexPart part, const Tensor &input, Tensor &out) {
  const auto map = [&]<typename T>(T) {
    return mapEach<std::complex<T>, T>(input, out, [=](std::complex<T> z) {
      if (part == ComplexPart::Magnitude)
        return std::abs(z);
      return part == ComplexPart::Real ? z.real() : z.imag();
    });
  };
  return input.dtype() == DType::C64 ? map(float()) : map(double());
}
