#include "Values.h"

#include "loco/Core/Inference.h"
#include "loco/Support/Limits.h"

using namespace loco;
using namespace loco::graphdef;

const proto::AttrValue &graphdef::attrOf(const Attrs &attrs, StringRef name) {
  for (const proto::AttrEntry &entry : llvm::reverse(attrs))
    if (entry.key() == name)
      return entry.value();
  return proto::AttrValue::default_instance();
}

Type graphdef::elementOf(MLIRContext *context, int dataType) {
  using enum DType;
  // In the order of DataType. Quantized types are their storage: ops pass the ranges beside them.
  static constexpr DType kTypes[] = {Unknown, F32, F64,  I32, U8,       I16,     I8,   String,
                                     C64,     I64, Bool, I8,  U8,       I32,     BF16, I16,
                                     U16,     U16, C128, F16, Resource, Variant, U32,  U64};
  constexpr int kReference = proto::DT_FLOAT_REF - proto::DT_FLOAT;
  const int index = dataType > kReference ? dataType - kReference : dataType;
  return elementType(context, index >= 0 && index < std::ssize(kTypes) ? kTypes[index] : Unknown);
}

FailureOr<TensorType> graphdef::tensorTypeOf(const proto::TensorShapeProto &shape, Type element,
                                             Location loc) {
  if (shape.unknown_rank())
    return TensorType(UnrankedTensorType::get(element));
  Shape dims;
  for (const proto::TensorShapeProto::Dim &dim : shape.dim())
    dims.push_back(dim.size() < 0 ? kUnknown : dim.size());
  if (failed(checkLimits(dims, [&] { return emitError(loc); })))
    return failure();
  return TensorType(RankedTensorType::get(dims, element));
}

std::optional<SmallVector<StringRef>> graphdef::splitStrings(StringRef bytes, int64_t count,
                                                             size_t gap) {
  SmallVector<uint64_t> lengths;
  for (int64_t index = 0; index < count; ++index)
    if (!takeVarint(bytes, lengths.emplace_back()))
      return std::nullopt;
  bytes = bytes.substr(gap);
  SmallVector<StringRef> strings;
  for (const uint64_t length : lengths) {
    if (length > bytes.size())
      return std::nullopt;
    strings.push_back(bytes.take_front(length));
    bytes = bytes.drop_front(length);
  }
  return strings;
}

/// Counts the memory that the repeated values of one more constant of the file will take.
static LogicalResult addRepeats(const ProtoFile &file, RankedTensorType type, int64_t count,
                                int64_t elementBytes, Location loc) {
  if (count > (limits::kRepeatedConstantBytes - file.repeatedBytes) / elementBytes)
    return emitError(loc) << "a constant of " << describe(type)
                          << " takes the file's repeated values past the limit of "
                          << (limits::kRepeatedConstantBytes >> 20) << " MiB";
  file.repeatedBytes += count * elementBytes;
  return success();
}

static FailureOr<Constant> stringsOf(const ProtoFile &file, const proto::TensorProto &tensor,
                                     StringRef content, RankedTensorType type, Location loc) {
  const int64_t count = type.getNumElements();
  std::optional<SmallVector<StringRef>> strings(std::in_place, tensor.string_val().begin(),
                                                tensor.string_val().end());
  if (!content.empty())
    strings = splitStrings(content, count);
  if (!strings)
    return emitError(loc) << "the strings of the constant are cut short or corrupt";
  const StringRef last = strings->empty() ? "" : strings->back();
  if (count > std::ssize(*strings) &&
      failed(addRepeats(file, type, count - std::ssize(*strings), std::ssize(last) + 32, loc)))
    return failure();
  strings->resize(count, last);
  return Constant::from(Tensor::fromStrings(type, *strings));
}

template <typename T>
static ArrayRef<char> bytesOf(const google::protobuf::RepeatedField<T> &values) {
  return {reinterpret_cast<const char *>(values.data()), values.size() * sizeof(T)};
}

/// The list that holds the values of `dtype`, and the bytes of each in it.
static std::pair<ArrayRef<char>, int64_t> listOf(const proto::TensorProto &tensor, DType dtype) {
  switch (dtype) {
  case DType::F32:
    return {bytesOf(tensor.float_val()), 4};
  case DType::F64:
    return {bytesOf(tensor.double_val()), 8};
  case DType::F16:
  case DType::BF16:
    return {bytesOf(tensor.half_val()), 4};
  case DType::I64:
    return {bytesOf(tensor.int64_val()), 8};
  case DType::U32:
    return {bytesOf(tensor.uint32_val()), 4};
  case DType::U64:
    return {bytesOf(tensor.uint64_val()), 8};
  case DType::Bool:
    return {bytesOf(tensor.bool_val()), 1};
  case DType::C64:
    return {bytesOf(tensor.scomplex_val()), 8};
  case DType::C128:
    return {bytesOf(tensor.dcomplex_val()), 16};
  default:
    return {bytesOf(tensor.int_val()), 4};
  }
}

/// A list that is too short repeats its last value, and an empty one means zeros.
static FailureOr<Constant> listedValuesOf(const ProtoFile &file, const proto::TensorProto &tensor,
                                          RankedTensorType type, Location loc) {
  const auto [list, listedBytes] = listOf(tensor, dtypeOf(type));
  const int64_t bytes = bitWidth(dtypeOf(type)) / 8, count = type.getNumElements();
  const int64_t listed = std::ssize(list) / listedBytes;
  if (listed >= count && bytes == listedBytes)
    return Constant::from(Tensor(type, list.take_front(count * bytes), file.shared_from_this()));
  const bool isSplat = listed <= 1 && count > 1;
  if (!isSplat && listed < count && failed(addRepeats(file, type, count - listed, bytes, loc)))
    return failure();
  Tensor values = Tensor::zeros(isSplat ? type.clone(ArrayRef<int64_t>()) : type);
  // A narrow value is the low bytes of its entry.
  for (int64_t index = 0; listed > 0 && index < values.size(); ++index)
    std::memcpy(values.mutableData<char>() + index * bytes,
                list.data() + std::min(index, listed - 1) * listedBytes, bytes);
  if (!isSplat)
    return Constant::from(values);
  const Constant splat = Constant::splat(type, values);
  if (failed(Constant::verify(type, splat.attr(), [&] { return emitError(loc); })))
    return failure();
  return splat;
}

FailureOr<Constant> graphdef::constantOf(const ProtoFile &file, const proto::TensorProto &tensor,
                                         Location loc) {
  const Type element = elementOf(loc.getContext(), tensor.dtype());
  const DType dtype = dtypeOf(element);
  if (dtype != DType::String && bitWidth(dtype) == 0)
    return emitError(loc) << "a constant of type " << proto::DataType_Name(tensor.dtype())
                          << " is not supported";
  const FailureOr<TensorType> declared = tensorTypeOf(tensor.tensor_shape(), element, loc);
  if (failed(declared))
    return failure();
  if (!declared->hasStaticShape())
    return emitError(loc) << "a constant needs a known shape, not " << describe(*declared);
  const auto type = cast<RankedTensorType>(*declared);
  const StringRef content = file.contentOf(tensor);
  if (dtype == DType::String)
    return stringsOf(file, tensor, content, type, loc);
  if (content.empty())
    return listedValuesOf(file, tensor, type, loc);
  if (std::ssize(content) != byteSize(type))
    return emitError(loc) << "the constant is corrupt: " << describe(type) << " takes "
                          << *byteSize(type) << " bytes, but there are " << content.size();
  return Constant::from(Tensor(type, {content.data(), content.size()}, file.shared_from_this()));
}

static Attribute typeAttr(Builder builder, int dataType) {
  const Type element = elementOf(builder.getContext(), dataType);
  if (isa<UnknownType>(element))
    return builder.getStringAttr(proto::DataType_Name(dataType));
  return TypeAttr::get(element);
}

static Attribute shapeAttr(Builder builder, const proto::TensorShapeProto &shape) {
  if (shape.unknown_rank())
    return builder.getStringAttr("*");
  return builder.getDenseI64ArrayAttr(
      llvm::map_to_vector(shape.dim(), [](const auto &dim) -> int64_t { return dim.size(); }));
}

static FailureOr<Attribute> tensorAttr(const ProtoFile &file, const proto::TensorProto &tensor,
                                       Location loc) {
  const FailureOr<Constant> constant = constantOf(file, tensor, loc);
  if (failed(constant))
    return failure();
  // An attribute lists every value, at up to 16 bytes and in several copies.
  if (!constant->storedBytes() &&
      failed(addRepeats(file, constant->type(), constant->type().getNumElements(), 64, loc)))
    return failure();
  Builder builder(loc.getContext());
  const Tensor values = constant->tensor();
  Attribute list;
  if (values.dtype() == DType::String)
    list = builder.getStrArrayAttr(values.toStrings());
  else if (values.dtype() == DType::C64)
    list = builder.getDenseF32ArrayAttr(values.values<float>());
  else if (values.dtype() == DType::C128)
    list = builder.getDenseF64ArrayAttr(values.values<double>());
  else if (isFloat(values.dtype()))
    list = builder.getDenseF64ArrayAttr(values.toDoubles());
  else
    list = builder.getDenseI64ArrayAttr(values.toInts());
  return Attribute(
      builder.getDictionaryAttr({{"dtype", typeAttr(builder, tensor.dtype())},
                                 {"shape", builder.getDenseI64ArrayAttr(values.shape())},
                                 {"values", list}}));
}

static FailureOr<Attribute> listAttr(const ProtoFile &file, const proto::AttrValue::ListValue &list,
                                     Location loc) {
  Builder builder(loc.getContext());
  if (list.i_size() != 0)
    return Attribute(builder.getDenseI64ArrayAttr(ArrayRef(list.i().data(), list.i().size())));
  if (list.f_size() != 0)
    return Attribute(builder.getDenseF32ArrayAttr(ArrayRef(list.f().data(), list.f().size())));
  SmallVector<Attribute> items;
  for (const std::string &text : list.s())
    items.push_back(builder.getStringAttr(text));
  for (const bool flag : list.b())
    items.push_back(builder.getBoolAttr(flag));
  for (const int type : list.type())
    items.push_back(typeAttr(builder, type));
  for (const proto::TensorShapeProto &shape : list.shape())
    items.push_back(shapeAttr(builder, shape));
  for (const proto::NameAttrList &function : list.func())
    items.push_back(builder.getStringAttr(function.name()));
  for (const proto::TensorProto &tensor : list.tensor()) {
    const FailureOr<Attribute> item = tensorAttr(file, tensor, loc);
    if (failed(item))
      return failure();
    items.push_back(*item);
  }
  return items.empty() ? Attribute() : builder.getArrayAttr(items);
}

FailureOr<Attribute> graphdef::attributeOf(const ProtoFile &file, const proto::AttrValue &value,
                                           Location loc) {
  Builder builder(loc.getContext());
  switch (value.value_case()) {
  case proto::AttrValue::kList:
    return listAttr(file, value.list(), loc);
  case proto::AttrValue::kS:
    return Attribute(builder.getStringAttr(value.s()));
  case proto::AttrValue::kI:
    return Attribute(builder.getI64IntegerAttr(value.i()));
  case proto::AttrValue::kF:
    return Attribute(builder.getF32FloatAttr(value.f()));
  case proto::AttrValue::kB:
    return Attribute(builder.getBoolAttr(value.b()));
  case proto::AttrValue::kType:
    return typeAttr(builder, value.type());
  case proto::AttrValue::kShape:
    return shapeAttr(builder, value.shape());
  case proto::AttrValue::kTensor:
    return tensorAttr(file, value.tensor(), loc);
  case proto::AttrValue::kFunc:
    return Attribute(builder.getStringAttr(value.func().name()));
  case proto::AttrValue::kPlaceholder:
    return emitError(loc) << "functions with attributes as parameters are not supported";
  case proto::AttrValue::VALUE_NOT_SET:
    break;
  }
  return Attribute();
}
