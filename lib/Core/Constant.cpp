// Storing, checking and reading constants.

#include "loco/Core/Constant.h"

#include "loco/Core/Graph.h"
#include "loco/Support/Limits.h"

#include "mlir/IR/DialectResourceBlobManager.h"

#include <atomic>

using namespace loco;

/// Whether the attribute holds the bytes of the elements, because MLIR cannot hold them as such.
static bool isHeldAsBytes(DType dtype) {
  return dtype != DType::String && (bitWidth(dtype) == 0 || bitWidth(dtype) % 8 != 0);
}

static RankedTensorType plainType(RankedTensorType type) {
  return isa<QuantType>(type.getElementType()) ? type.clone(type.getShape(), storageType(type))
                                               : type;
}

static AsmResourceBlob *blobOf(Attribute value) {
  if (auto view = dyn_cast<ViewAttr>(value))
    value = view.getSource();
  auto resource = dyn_cast<DenseResourceElementsAttr>(value);
  return resource ? resource.getRawHandle().getBlob() : nullptr;
}

bool Constant::hasData() const { return isa<DenseElementsAttr>(value) || blobOf(value); }

Constant Constant::of(Value value) {
  auto op = value ? value.getDefiningOp<ConstOp>() : nullptr;
  if (!op)
    return {};
  const Constant constant(cast<RankedTensorType>(op.getType()), op.getValue());
  return constant.hasData() ? constant : Constant();
}

static TypedAttr denseAttr(RankedTensorType type, const Tensor &tensor) {
  if (tensor.dtype() == DType::String)
    return DenseElementsAttr::get(type, ArrayRef<StringRef>(tensor.toStrings()));
  if (tensor.dtype() == DType::Bool) {
    const SmallVector<bool> flags(tensor.bytes());
    return DenseElementsAttr::get(type, ArrayRef<bool>(flags));
  }
  return DenseElementsAttr::getFromRawBuffer(type, tensor.bytes());
}

static TypedAttr resourceAttr(RankedTensorType type, const Tensor &tensor) {
  // MLIR takes quadratic time to tell equal names apart.
  static std::atomic<uint64_t> serial = 0;
  constexpr size_t kFileAlignment = 16;
  const ArrayRef<char> bytes = tensor.bytes();
  return DenseResourceElementsAttr::get(
      type, "w" + std::to_string(serial++),
      AsmResourceBlob(bytes, kFileAlignment, [tensor](void *, size_t, size_t) {}, false));
}

Constant Constant::from(const Tensor &tensor) {
  RankedTensorType held = plainType(tensor.type());
  if (isHeldAsBytes(tensor.dtype()))
    held = held.clone({std::ssize(tensor.bytes())}, elementType(held.getContext(), DType::U8));
  const bool dense = held.getNumElements() <= kMostDenseElements || tensor.dtype() == DType::String;
  return {tensor.type(), dense ? denseAttr(held, tensor) : resourceAttr(held, tensor)};
}

Constant Constant::splat(RankedTensorType type, const Tensor &element) {
  assert(element.size() == 1 && "not one element");
  if (type.getNumElements() == 0)
    return from(Tensor::zeros(type));
  if (isHeldAsBytes(element.dtype()))
    return from(Tensor::fromDoubles(type, element.toDoubles()));
  return {type, denseAttr(plainType(type), element)};
}

static LogicalResult verifyView(ViewAttr view, function_ref<InFlightDiagnostic()> emitError) {
  const ShapedType source = view.getSource().getType();
  if (failed(Constant::verify(source, view.getSource(), emitError)) ||
      failed(checkLimits(view.getDims(), emitError)))
    return failure();
  const ArrayRef<int64_t> dims = view.getDims(), strides = view.getStrides();
  bool valid = !dims.empty() && dims.size() == strides.size() &&
               dims.size() == view.getScales().size() &&
               llvm::all_of(dims, [](int64_t dim) { return dim > 0; }) &&
               ShapedType::getNumElements(dims) == view.getType().getNumElements() &&
               view.getType().getNumElements() <= source.getNumElements() &&
               source.getElementType() == view.getType().getElementType();
  // Wide enough for any sum of 32 products of a dimension and a stride.
  __int128 lowest = view.getOffset(), highest = lowest;
  for (size_t axis = 0; valid && axis < dims.size(); ++axis) {
    (strides[axis] < 0 ? lowest : highest) += __int128{dims[axis] - 1} * strides[axis];
    auto factors = dyn_cast<DenseF32ArrayAttr>(view.getScales()[axis]);
    valid = factors &&
            (factors.empty() || (factors.size() == dims[axis] && source.getElementType().isF32()));
  }
  if (!valid || lowest < 0 || highest >= source.getNumElements())
    return emitError() << "the view does not fit its source";
  return success();
}

LogicalResult Constant::verify(Type type, Attribute value,
                               function_ref<InFlightDiagnostic()> emitError) {
  auto tensor = dyn_cast<RankedTensorType>(type);
  if (!tensor || !tensor.hasStaticShape() || dtypeOf(type) == DType::Unknown)
    return emitError() << "a constant needs a static shape and a known element type";
  if (failed(checkLimits(tensor.getShape(), emitError)))
    return failure();
  if (!isa<DenseElementsAttr, DenseResourceElementsAttr, ViewAttr>(value))
    return emitError() << "the value must be dense, a dense resource or a view";

  auto held = cast<ShapedType>(cast<TypedAttr>(value).getType());
  const bool fits = isHeldAsBytes(dtypeOf(type))
                        ? held.hasStaticShape() && held.getRank() == 1 &&
                              dtypeOf(held) == DType::U8 &&
                              held.getDimSize(0) == byteSize(tensor).value_or(held.getDimSize(0))
                        : held == plainType(tensor);
  if (!fits || (dtypeOf(type) == DType::String && !isa<DenseElementsAttr>(value)))
    return emitError() << "a value of " << describe(held) << " cannot hold " << describe(type);

  if (auto view = dyn_cast<ViewAttr>(value))
    return verifyView(view, emitError);
  if (const AsmResourceBlob *blob = blobOf(value);
      blob && std::ssize(blob->getData()) != byteSize(held))
    return emitError() << "the resource has " << blob->getData().size() << " bytes, but "
                       << describe(type) << " takes " << byteSize(held).value_or(0);
  auto dense = dyn_cast<DenseElementsAttr>(value);
  if (!dense || !dense.isSplat())
    return success();
  const int64_t each = dtypeOf(type) == DType::String
                           ? std::ssize(dense.getRawStringData().front()) + sizeof(StringRef)
                           : bitWidth(dtypeOf(held)) / 8;
  if (held.getNumElements() > limits::kRepeatedConstantBytes / each)
    return emitError() << "one value repeated to " << describe(type) << " is past the limit of "
                       << (limits::kRepeatedConstantBytes >> 20) << " MiB";
  return success();
}

std::optional<ArrayRef<char>> Constant::storedBytes() const {
  if (isa<DenseResourceElementsAttr>(value))
    return blobOf(value)->getData();
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(value);
  if (!dense || dense.getElementType().isInteger(1) || (dense.isSplat() && dense.size() > 1))
    return std::nullopt;
  return dense.getRawData();
}

Tensor Constant::tensor() const {
  const DType type = dtype();
  if (type == DType::String)
    return Tensor::fromStrings(
        tensorType, llvm::to_vector(cast<DenseElementsAttr>(value).getValues<StringRef>()));
  if (auto dense = dyn_cast<DenseElementsAttr>(value); dense && type == DType::Bool)
    return Tensor::from<bool>(tensorType, llvm::to_vector(dense.getValues<bool>()));

  const std::optional<ArrayRef<char>> stored = storedBytes();
  const llvm::Align alignment(std::clamp(bitWidth(type) / 8, 1, 8));
  // Kernels need a bool to be 0 or 1, which a file does not promise.
  if (stored && type != DType::Bool && llvm::isAddrAligned(alignment, stored->data()))
    return {tensorType, *stored};
  Tensor result = Tensor::allocate(cast<RankedTensorType>(value.getType()));
  if (stored)
    llvm::copy(*stored, result.mutableData<char>());
  else
    ConstantStream(*this).readAll(result.mutableData<char>());
  if (type == DType::Bool)
    for (uint8_t &flag : result.mutableValues<uint8_t>())
      flag = flag != 0;
  return result.withType(tensorType);
}
