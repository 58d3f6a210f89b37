// Element types, quantization and domains.

#ifndef LOCO_CORE_TYPES_H
#define LOCO_CORE_TYPES_H

#include "loco/Support/LLVM.h"

#include "mlir/IR/Dialect.h"

#include "loco/Core/Dialect.h.inc"

#define GET_TYPEDEF_CLASSES
#include "loco/Core/Types.h.inc"
#define GET_ATTRDEF_CLASSES
#include "loco/Core/Attributes.h.inc"

namespace loco {

/// How elements are stored, whatever their quantization.
enum class DType : uint8_t {
  F8E4M3,
  F8E5M2,
  F16,
  BF16,
  F32,
  F64,
  I2,
  I4,
  I8,
  I16,
  I32,
  I64,
  U4,
  U8,
  U16,
  U32,
  U64,
  Bool,
  C64,
  C128,
  String,
  Resource,
  Variant,
  BlockCoded,
  Unknown,
};

constexpr bool isFloat(DType type) { return type <= DType::F64; }
constexpr bool isInteger(DType type) { return type >= DType::I2 && type <= DType::U64; }
constexpr bool isUnsigned(DType type) { return type >= DType::U4 && type <= DType::U64; }
constexpr bool isComplex(DType type) { return type == DType::C64 || type == DType::C128; }

/// The bits of one stored element (8 for a bool), or 0 if elements have no fixed size.
int bitWidth(DType type);

/// These take an element type, or a type that has one.
DType dtypeOf(Type type);
Type storageType(Type type);
/// Null unless the elements have scales; a recorded range alone does not make them quantized.
QuantType quantizationOf(Type type);
/// Whether stored numbers stand for other numbers, by scales or by a blockwise or custom scheme.
bool isQuantized(Type type);

Type elementType(MLIRContext *context, DType type);

/// Reads `f32`, `ui8`, `string` and so on; null if `text` is no element type.
Type parseElementType(MLIRContext *context, StringRef text);

/// Whether `type` is a tensor whose elements are one of `allowed`, or not yet known.
bool isTensorOf(Type type, std::initializer_list<DType> allowed);

/// The bytes that the elements of a static `type` take, if they have a fixed size.
std::optional<int64_t> byteSize(ShapedType type);

/// `1x?x3xf32`, as messages and the command line spell a tensor.
std::string describe(Type type);

/// Fails unless `shape` is within the limits on rank, dimensions and elements.
LogicalResult checkLimits(ArrayRef<int64_t> shape, function_ref<InFlightDiagnostic()> emitError);

inline TensorType withElement(TensorType type, Type element) {
  return type.cloneWith(std::nullopt, element);
}

/// A tensor of which nothing is known.
TensorType unknownTensor(MLIRContext *context);

enum class Domain : uint8_t { Tensor, Feature, Filter, DepthwiseFilter, Bias, Matrix };

StringRef domainName(Domain domain);
/// The number of named axes; 0 for a tensor, which has none.
int64_t domainRank(Domain domain);
Domain domainOf(Type type);
/// The dimensions and elements of a value of any domain, with named axes in their listed order.
/// Null for `none`.
TensorType tensorOf(Type type);
/// The inverse of `tensorOf`.
Type inDomain(Domain domain, TensorType tensor);

/// All that two descriptions of one value say together; null if they contradict each other.
/// The quantization of `declared` wins.
Type meetTypes(Type declared, Type inferred);
/// What holds for a value that has one type or the other.
TensorType joinTypes(TensorType a, TensorType b);

struct NodeShape {
  Domain domain;
  /// Null while the rank is unknown. A dimension may be `ShapedType::kDynamic`.
  std::optional<SmallVector<int64_t>> dims;
};

/// The domain and dimensions of a value of any dialect.
NodeShape nodeShape(Value value);

} // namespace loco

#endif // LOCO_CORE_TYPES_H
