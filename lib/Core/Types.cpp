#include "loco/Core/Types.h"

#include "loco/Support/Limits.h"

#include "llvm/ADT/TypeSwitch.h"

#include <array>

using namespace loco;

namespace {
struct DTypeFacts {
  StringLiteral spelling;
  int bits;
};
} // namespace

/// In the order of DType.
static constexpr std::array<DTypeFacts, 25> kDTypes{{
    {"f8E4M3FN", 8},
    {"f8E5M2", 8},
    {"f16", 16},
    {"bf16", 16},
    {"f32", 32},
    {"f64", 64},
    {"i2", 2},
    {"i4", 4},
    {"i8", 8},
    {"i16", 16},
    {"i32", 32},
    {"i64", 64},
    {"ui4", 4},
    {"ui8", 8},
    {"ui16", 16},
    {"ui32", 32},
    {"ui64", 64},
    {"i1", 8},
    {"complex<f32>", 64},
    {"complex<f64>", 128},
    {"string", 0},
    {"resource", 0},
    {"variant", 0},
    {"block", 0},
    {"unknown", 0},
}};

int loco::bitWidth(DType type) { return kDTypes[llvm::to_underlying(type)].bits; }

static Type elementOf(Type type) {
  const TensorType tensor = tensorOf(type);
  return tensor ? tensor.getElementType() : type;
}

Type loco::storageType(Type type) {
  const Type element = elementOf(type);
  auto quant = dyn_cast<QuantType>(element);
  return quant ? quant.getStorage() : element;
}

QuantType loco::quantizationOf(Type type) {
  auto quant = dyn_cast<QuantType>(elementOf(type));
  return quant && !quant.getScales().empty() && isInteger(dtypeOf(quant)) ? quant : QuantType();
}

bool loco::isQuantized(Type type) {
  auto quant = dyn_cast<QuantType>(elementOf(type));
  return quant && (quantizationOf(quant) || !quant.getDetails().empty());
}

static DType integerDType(IntegerType type) {
  const bool isUnsigned = type.isUnsigned();
  if (type.isSigned())
    return DType::Unknown;
  switch (type.getWidth()) {
  case 1:
    return isUnsigned ? DType::Unknown : DType::Bool;
  case 2:
    return isUnsigned ? DType::Unknown : DType::I2;
  case 4:
    return isUnsigned ? DType::U4 : DType::I4;
  case 8:
    return isUnsigned ? DType::U8 : DType::I8;
  case 16:
    return isUnsigned ? DType::U16 : DType::I16;
  case 32:
    return isUnsigned ? DType::U32 : DType::I32;
  case 64:
    return isUnsigned ? DType::U64 : DType::I64;
  default:
    return DType::Unknown;
  }
}

static DType complexDType(ComplexType type) {
  if (type.getElementType().isF32())
    return DType::C64;
  return type.getElementType().isF64() ? DType::C128 : DType::Unknown;
}

DType loco::dtypeOf(Type type) {
  return llvm::TypeSwitch<Type, DType>(storageType(type))
      .Case([](Float32Type) { return DType::F32; })
      .Case<IntegerType>(integerDType)
      .Case([](Float16Type) { return DType::F16; })
      .Case([](BFloat16Type) { return DType::BF16; })
      .Case([](Float64Type) { return DType::F64; })
      .Case([](Float8E4M3FNType) { return DType::F8E4M3; })
      .Case([](Float8E5M2Type) { return DType::F8E5M2; })
      .Case<ComplexType>(complexDType)
      .Case([](StringType) { return DType::String; })
      .Case([](ResourceType) { return DType::Resource; })
      .Case([](VariantType) { return DType::Variant; })
      .Case([](BlockCodedType) { return DType::BlockCoded; })
      .Default(DType::Unknown);
}

Type loco::elementType(MLIRContext *context, DType type) {
  if (isInteger(type))
    return IntegerType::get(context, bitWidth(type),
                            isUnsigned(type) ? IntegerType::Unsigned : IntegerType::Signless);
  switch (type) {
  case DType::F8E4M3:
    return Float8E4M3FNType::get(context);
  case DType::F8E5M2:
    return Float8E5M2Type::get(context);
  case DType::F16:
    return Float16Type::get(context);
  case DType::BF16:
    return BFloat16Type::get(context);
  case DType::F32:
    return Float32Type::get(context);
  case DType::F64:
    return Float64Type::get(context);
  case DType::Bool:
    return IntegerType::get(context, 1);
  case DType::C64:
    return ComplexType::get(Float32Type::get(context));
  case DType::C128:
    return ComplexType::get(Float64Type::get(context));
  case DType::String:
    return StringType::get(context);
  case DType::Resource:
    return ResourceType::get(context);
  case DType::Variant:
    return VariantType::get(context);
  default:
    return UnknownType::get(context);
  }
}

Type loco::parseElementType(MLIRContext *context, StringRef text) {
  for (auto [index, facts] : llvm::enumerate(kDTypes))
    if (text.equals_insensitive(facts.spelling) && DType(index) <= DType::String)
      return elementType(context, DType(index));
  return {};
}

bool loco::isTensorOf(Type type, std::initializer_list<DType> allowed) {
  return isa<TensorType>(type) &&
         (llvm::is_contained(allowed, dtypeOf(type)) || isa<UnknownType>(storageType(type)));
}

std::optional<int64_t> loco::byteSize(ShapedType type) {
  const int bits = bitWidth(dtypeOf(type));
  if (bits == 0 || !type.hasStaticShape())
    return std::nullopt;
  return (type.getNumElements() * bits + 7) / 8;
}

std::string loco::describe(Type type) {
  std::string text;
  llvm::raw_string_ostream out(text);
  if (domainOf(type) != Domain::Tensor)
    out << domainName(domainOf(type)) << " ";
  if (const TensorType tensor = tensorOf(type); tensor && !tensor.hasRank())
    out << "*x";
  else if (tensor)
    for (const int64_t dim : tensor.getShape())
      out << (ShapedType::isDynamic(dim) ? "?" : std::to_string(dim)) << "x";
  const Type storage = storageType(type);
  if (dtypeOf(storage) == DType::Unknown && !isa<UnknownType>(storage))
    out << storage;
  else
    out << kDTypes[llvm::to_underlying(dtypeOf(storage))].spelling;
  return text;
}

LogicalResult loco::checkLimits(ArrayRef<int64_t> shape,
                                function_ref<InFlightDiagnostic()> emitError) {
  // A rule that runs on the side has nowhere to report.
  const auto fail = [&](const auto &...parts) -> LogicalResult {
    return emitError ? LogicalResult((emitError() << ... << parts)) : failure();
  };
  if (std::ssize(shape) > limits::kRank)
    return fail("rank ", shape.size(), " is past the limit of ", limits::kRank);
  int64_t count = 1;
  for (const int64_t dim : shape) {
    if (ShapedType::isDynamic(dim))
      continue;
    if (dim < 0 || dim > limits::kDimension)
      return fail("dimension ", dim, " is not between 0 and ", limits::kDimension);
    // An empty axis does not excuse the others, whose product a stride may still be.
    if (llvm::MulOverflow(count, std::max<int64_t>(dim, 1), count) || count > limits::kElements)
      return fail("the shape has more than the limit of 2^48 elements");
  }
  return success();
}

TensorType loco::unknownTensor(MLIRContext *context) {
  return UnrankedTensorType::get(UnknownType::get(context));
}

StringRef loco::domainName(Domain domain) {
  constexpr std::array kNames{"tensor", "feature", "filter", "depthwise filter", "bias", "matrix"};
  return kNames[llvm::to_underlying(domain)];
}

int64_t loco::domainRank(Domain domain) {
  constexpr std::array kRanks{0, 4, 4, 4, 1, 2};
  return kRanks[llvm::to_underlying(domain)];
}

Domain loco::domainOf(Type type) {
  return llvm::TypeSwitch<Type, Domain>(type)
      .Case([](FeatureType) { return Domain::Feature; })
      .Case([](FilterType) { return Domain::Filter; })
      .Case([](DepthwiseFilterType) { return Domain::DepthwiseFilter; })
      .Case([](BiasType) { return Domain::Bias; })
      .Case([](MatrixType) { return Domain::Matrix; })
      .Default(Domain::Tensor);
}

TensorType loco::tensorOf(Type type) {
  return llvm::TypeSwitch<Type, TensorType>(type)
      .Case([](TensorType tensor) { return tensor; })
      .Case<FeatureType, FilterType, DepthwiseFilterType, BiasType, MatrixType>(
          [](auto named) { return named.getTensor(); })
      .Default(TensorType());
}

Type loco::inDomain(Domain domain, TensorType tensor) {
  if (domain == Domain::Tensor)
    return tensor;
  auto ranked = tensor.hasRank()
                    ? cast<RankedTensorType>(tensor)
                    : tensor.clone(SmallVector<int64_t>(domainRank(domain), ShapedType::kDynamic));
  MLIRContext *context = tensor.getContext();
  switch (domain) {
  case Domain::Feature:
    return FeatureType::get(context, ranked);
  case Domain::Filter:
    return FilterType::get(context, ranked);
  case Domain::DepthwiseFilter:
    return DepthwiseFilterType::get(context, ranked);
  case Domain::Bias:
    return BiasType::get(context, ranked);
  default:
    return MatrixType::get(context, ranked);
  }
}

Type loco::meetTypes(Type declared, Type inferred) {
  if (declared == inferred)
    return declared;
  const TensorType a = tensorOf(declared), b = tensorOf(inferred);
  if (!a || !b || domainOf(declared) != domainOf(inferred))
    return {};
  Type element = a.getElementType();
  if (isa<UnknownType>(element))
    element = b.getElementType();
  else if (!isa<UnknownType>(b.getElementType()) && storageType(a) != storageType(b))
    return {};
  if (!a.hasRank() || !b.hasRank())
    return inDomain(domainOf(declared), withElement(a.hasRank() ? a : b, element));
  if (a.getRank() != b.getRank())
    return {};
  SmallVector<int64_t, 6> shape(a.getShape());
  for (auto [dim, other] : llvm::zip_equal(shape, b.getShape())) {
    if (ShapedType::isDynamic(dim))
      dim = other;
    else if (ShapedType::isStatic(other) && other != dim)
      return {};
  }
  return inDomain(domainOf(declared), RankedTensorType::get(shape, element));
}

TensorType loco::joinTypes(TensorType a, TensorType b) {
  const Type element = (isa<UnknownType>(a.getElementType()) ? b : a).getElementType();
  if (!a.hasRank() || !b.hasRank() || a.getRank() != b.getRank())
    return UnrankedTensorType::get(element);
  SmallVector<int64_t, 6> shape(a.getShape());
  for (auto [dim, other] : llvm::zip_equal(shape, b.getShape()))
    if (dim != other)
      dim = ShapedType::kDynamic;
  return RankedTensorType::get(shape, element);
}

NodeShape loco::nodeShape(Value value) {
  NodeShape shape{domainOf(value.getType()), std::nullopt};
  if (const TensorType tensor = tensorOf(value.getType()); tensor && tensor.hasRank())
    shape.dims.emplace(tensor.getShape());
  return shape;
}
