#include "loco/Core/Tensor.h"

#include "llvm/Support/Endian.h"
#include "llvm/Support/MemAlloc.h"

using namespace loco;
namespace endian = llvm::support::endian;

Tensor::Tensor(RankedTensorType type, ArrayRef<char> bytes, std::shared_ptr<const void> owner)
    : tensorType(type), contents(bytes), owner(std::move(owner)), count(type.getNumElements()),
      storage(dtypeOf(type)) {}

static Tensor allocateBytes(RankedTensorType type, size_t size) {
  constexpr size_t kAlignment = 64;
  const std::shared_ptr<void> block(llvm::safe_malloc(size + kAlignment + Tensor::kSlackBytes),
                                    std::free);
  const char *start = static_cast<const char *>(block.get());
  return {type, {start + llvm::offsetToAlignedAddr(start, llvm::Align(kAlignment)), size}, block};
}

Tensor Tensor::allocate(RankedTensorType type) {
  return allocateBytes(type, byteSize(type).value_or(0));
}

Tensor Tensor::zeros(RankedTensorType type) {
  if (dtypeOf(type) == DType::String)
    return fromStrings(type, SmallVector<StringRef>(type.getNumElements()));
  Tensor tensor = allocate(type);
  llvm::fill(tensor.mutableValues<char>(), 0);
  return tensor;
}

/// Calls `visit` with a value of the C++ type of `dtype`; false if C++ has no such type.
template <typename Visitor>
static bool visitNative(DType dtype, Visitor visit) {
  // clang-format off
  switch (dtype) {
  case DType::F16: visit(_Float16()); return true;
  case DType::F32: visit(float()); return true;
  case DType::F64: visit(double()); return true;
  case DType::I8: visit(int8_t()); return true;
  case DType::I16: visit(int16_t()); return true;
  case DType::I32: visit(int32_t()); return true;
  case DType::I64: visit(int64_t()); return true;
  case DType::U8: visit(uint8_t()); return true;
  case DType::U16: visit(uint16_t()); return true;
  case DType::U32: visit(uint32_t()); return true;
  case DType::U64: visit(uint64_t()); return true;
  default: return false;
  }
  // clang-format on
}

/// A cast that is defined for every value: a float stops at the ends of an integer type.
template <typename To, typename From>
static To convert(From value) {
  if constexpr (std::is_integral_v<To> && !std::is_integral_v<From>) {
    using Limits = std::numeric_limits<To>;
    const auto wide = static_cast<double>(value);
    if (std::isnan(wide))
      return 0;
    if (wide >= static_cast<double>(Limits::max()))
      return Limits::max();
    if (wide <= static_cast<double>(Limits::min()))
      return Limits::min();
  }
  return static_cast<To>(value);
}

static const llvm::fltSemantics &semanticsOf(Type type) {
  return cast<FloatType>(storageType(type)).getFloatSemantics();
}

/// The bits of `value` as a bool, a packed integer, or a float that C++ has no type for.
template <typename Number>
static uint64_t encodeNarrow(const Tensor &tensor, Number value) {
  if (tensor.dtype() == DType::Bool)
    return value != 0;
  if (isInteger(tensor.dtype()))
    return convert<int64_t>(value) & llvm::maskTrailingOnes<uint64_t>(bitWidth(tensor.dtype()));
  APFloat number(static_cast<double>(value));
  bool inexact = false;
  number.convert(semanticsOf(tensor.type()), APFloat::rmNearestTiesToEven, &inexact);
  return number.bitcastToAPInt().getZExtValue();
}

static double decodeNarrow(const Tensor &tensor, int64_t index) {
  const DType dtype = tensor.dtype();
  const int bits = bitWidth(dtype);
  if (dtype == DType::BF16)
    return llvm::bit_cast<float>(uint32_t{tensor.data<uint16_t>()[index]} << 16);
  const uint64_t raw = (tensor.data<uint8_t>()[index * bits / 8] >> (index * bits % 8)) &
                       llvm::maskTrailingOnes<uint64_t>(bits);
  if (isFloat(dtype))
    return APFloat(semanticsOf(tensor.type()), APInt(bits, raw)).convertToDouble();
  if (dtype == DType::Bool)
    return raw != 0;
  return isUnsigned(dtype) ? static_cast<double>(raw)
                           : static_cast<double>(llvm::SignExtend64(raw, bits));
}

template <typename Number>
static Tensor fromNumbers(RankedTensorType type, ArrayRef<Number> values) {
  Tensor tensor = Tensor::zeros(type);
  assert((values.size() == 1 || std::ssize(values) == tensor.size()) && "wrong number of values");
  const size_t step = values.size() == 1 ? 0 : 1;
  if (visitNative(tensor.dtype(), [&]<typename T>(T) {
        for (auto [i, element] : llvm::enumerate(tensor.mutableValues<T>()))
          element = convert<T>(values[i * step]);
      }))
    return tensor;
  const int bits = bitWidth(tensor.dtype());
  assert(bits > 0 && bits <= 16 && "not a real number type");
  for (int64_t i = 0; i < tensor.size(); ++i) {
    const uint64_t raw = encodeNarrow(tensor, values[i * step]);
    if (bits == 16)
      tensor.mutableData<uint16_t>()[i] = raw;
    else
      tensor.mutableData<uint8_t>()[i * bits / 8] |= raw << (i * bits % 8);
  }
  return tensor;
}

template <typename Vector>
static Vector toNumbers(const Tensor &tensor) {
  Vector numbers(tensor.size());
  using Number = Vector::value_type;
  if (visitNative(tensor.dtype(), [&]<typename T>(T) {
        llvm::transform(tensor.values<T>(), numbers.begin(),
                        [](T value) { return convert<Number>(value); });
      }))
    return numbers;
  assert(bitWidth(tensor.dtype()) > 0 && !isComplex(tensor.dtype()) && "not a real number type");
  for (auto [i, number] : llvm::enumerate(numbers))
    number = convert<Number>(decodeNarrow(tensor, static_cast<int64_t>(i)));
  return numbers;
}

Tensor Tensor::fromInts(RankedTensorType type, ArrayRef<int64_t> values) {
  return fromNumbers(type, values);
}

Tensor Tensor::fromDoubles(RankedTensorType type, ArrayRef<double> values) {
  return fromNumbers(type, values);
}

Shape Tensor::toInts() const { return toNumbers<Shape>(*this); }
SmallVector<double> Tensor::toDoubles() const { return toNumbers<SmallVector<double>>(*this); }

Tensor Tensor::fromStrings(RankedTensorType type, ArrayRef<StringRef> values) {
  size_t offset = (values.size() + 2) * sizeof(uint32_t);
  size_t total = offset;
  for (const StringRef value : values)
    total += value.size();
  Tensor tensor = allocateBytes(type, total);
  auto *header = tensor.mutableData<uint32_t>();
  *header++ = values.size();
  for (const StringRef value : values) {
    *header++ = offset;
    llvm::copy(value, tensor.mutableData<char>() + offset);
    offset += value.size();
  }
  *header = offset;
  return tensor;
}

SmallVector<StringRef> Tensor::toStrings() const {
  return unpackStrings(contents, count).value_or(SmallVector<StringRef>(count));
}

std::optional<SmallVector<StringRef>> loco::unpackStrings(ArrayRef<char> bytes, int64_t count) {
  auto word = [&](int64_t index) { return endian::read32le(bytes.data() + (4 * index)); };
  if (std::ssize(bytes) < 4 * (count + 2) || word(0) != count)
    return std::nullopt;
  SmallVector<StringRef> strings;
  for (int64_t i = 1; i <= count; ++i) {
    if (word(i) > word(i + 1) || word(i + 1) > bytes.size())
      return std::nullopt;
    strings.emplace_back(bytes.data() + word(i), word(i + 1) - word(i));
  }
  return strings;
}

Shape loco::stridesOf(ArrayRef<int64_t> shape) {
  Shape strides(shape.size(), 1);
  for (int64_t axis = std::ssize(shape) - 1; axis > 0; --axis)
    strides[axis - 1] = strides[axis] * shape[axis];
  return strides;
}
