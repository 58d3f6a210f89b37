#include "Fields.h"

using namespace loco;
using namespace loco::circle;
using Offset = FieldWriter::Offset;

InFlightDiagnostic FieldWriter::misfit(const reflection::Field &field, Attribute value) const {
  return emitError(loc) << "the field '" << schema::text(field.name()) << "' of a " << flavor.name
                        << " file cannot hold " << value;
}

std::optional<int64_t> FieldWriter::integerFor(const reflection::Field &field,
                                               Attribute value) const {
  if (field.attributes()) {
    if (schema::isMarked(field, "graph"))
      return graph ? graph(value) : std::nullopt;
    if (schema::isMarked(field, "tensor"))
      return tensor ? tensor(value) : std::nullopt;
    if (auto type = dyn_cast<TypeAttr>(value); type && schema::isMarked(field, "element"))
      return flavor.elementCode(type.getValue());
  }
  if (const reflection::Enum *cases = schema::enumOf(field)) {
    auto word = dyn_cast<StringAttr>(value);
    const reflection::EnumVal *found = word ? schema::findCase(*cases, word) : nullptr;
    return found ? std::optional(found->value()) : std::nullopt;
  }
  if (auto flag = dyn_cast<BoolAttr>(value))
    return flag.getValue();
  auto number = dyn_cast<IntegerAttr>(value);
  const size_t bits = 8 * flatbuffers::GetTypeSize(field.type()->base_type());
  if (!number || !number.getValue().isSignedIntN(bits))
    return std::nullopt;
  return number.getValue().getSExtValue();
}

std::optional<Offset> FieldWriter::writeVector(const reflection::Field &field, Attribute value) {
  const reflection::BaseType element = field.type()->element();
  if (auto symbols = dyn_cast<ArrayAttr>(value); symbols && schema::isMarked(field, "graph")) {
    std::vector<int32_t> indices;
    for (const Attribute symbol : symbols) {
      const std::optional<int64_t> index = integerFor(field, symbol);
      if (!index)
        return std::nullopt;
      indices.push_back(static_cast<int32_t>(*index));
    }
    return out.CreateVector(indices).Union();
  }
  auto array = dyn_cast<DenseArrayAttr>(value);
  if (!array || array.getElementType().isF32() != (element == reflection::Float))
    return std::nullopt;
  const size_t size = flatbuffers::GetTypeSize(element);
  const size_t held = llvm::divideCeil(array.getElementType().getIntOrFloatBitWidth(), 8);
  if (held < size)
    return std::nullopt;
  if (schema::isMarked(field, "bytes"))
    out.ForceVectorAlignment(array.size(), size, 16);
  uint8_t *target = nullptr;
  const Offset vector = out.CreateUninitializedVector(array.size(), size, &target);
  for (int64_t i = 0; i < array.size(); ++i) {
    const ArrayRef<char> bytes = array.getRawData().slice(i * held, held);
    if (llvm::any_of(bytes.drop_front(size), [](char byte) { return byte != 0; }))
      return std::nullopt;
    std::memcpy(target + (i * size), bytes.data(), size);
  }
  return vector;
}

FailureOr<Offset> FieldWriter::writeIndirect(const reflection::Field &field, Attribute value,
                                             Attribute tag) {
  const reflection::Type &type = *field.type();
  if (auto string = dyn_cast<StringAttr>(value); string && type.base_type() == reflection::String)
    return out.CreateString(string.data(), string.size()).Union();
  if (type.element() == reflection::Obj)
    return writeAll(*schema::get().objects()->Get(type.index()), value);
  if (type.base_type() == reflection::Vector)
    if (const std::optional<Offset> vector = writeVector(field, value))
      return *vector;
  if (auto name = dyn_cast_if_present<StringAttr>(tag))
    if (const auto *member = schema::memberTable(schema::findCase(*schema::enumOf(field), name)))
      return write(*member, [&](StringRef) { return value; });
  return misfit(field, value);
}

static void addScalar(flatbuffers::FlatBufferBuilder &out, const reflection::Field &field,
                      int64_t bits) {
  const reflection::BaseType type = field.type()->base_type();
  // Comparing bits keeps a float of -0.
  const int64_t fallback = type == reflection::Float
                               ? llvm::bit_cast<int32_t>(static_cast<float>(field.default_real()))
                               : field.default_integer();
  switch (flatbuffers::GetTypeSize(type)) {
  case 1:
    return out.AddElement<int8_t>(field.offset(), bits, fallback);
  case 4:
    return out.AddElement<int32_t>(field.offset(), bits, fallback);
  default:
    return out.AddElement<int64_t>(field.offset(), bits, fallback);
  }
}

FailureOr<Offset> FieldWriter::write(const reflection::Object &type,
                                     function_ref<Attribute(StringRef)> lookUp) {
  // What a table points to has to be written before the table is begun.
  SmallVector<std::pair<const reflection::Field *, int64_t>, 8> scalars;
  SmallVector<std::pair<const reflection::Field *, Offset>, 2> offsets;
  for (const reflection::Field *field : *type.fields()) {
    const StringRef name = schema::text(field->name());
    const reflection::BaseType kind = field->type()->base_type();
    const Attribute value = field->deprecated() ? Attribute() : lookUp(name);
    if (!value) {
      if (schema::isMarked(*field, "tensor"))
        scalars.emplace_back(field, -1);
    } else if (!flatbuffers::IsScalar(kind)) {
      const FailureOr<Offset> target = writeIndirect(
          *field, value, kind == reflection::Union ? lookUp(name.str() + "_type") : Attribute());
      if (failed(target))
        return failure();
      offsets.emplace_back(field, *target);
    } else if (kind == reflection::Float) {
      auto real = dyn_cast<FloatAttr>(value);
      if (!real || !real.getType().isF32())
        return misfit(*field, value);
      scalars.emplace_back(field, real.getValue().bitcastToAPInt().getSExtValue());
    } else if (const std::optional<int64_t> number = integerFor(*field, value)) {
      scalars.emplace_back(field, *number);
    } else {
      return misfit(*field, value);
    }
  }
  const flatbuffers::uoffset_t start = out.StartTable();
  for (auto [field, target] : offsets)
    out.AddOffset(field->offset(), target);
  for (auto [field, bits] : scalars)
    addScalar(out, *field, bits);
  return Offset(out.EndTable(start));
}

FailureOr<Offset> FieldWriter::write(const reflection::Object &type, Attribute dictionary) {
  auto fields = dyn_cast<DictionaryAttr>(dictionary);
  if (!fields)
    return emitError(loc) << "a " << schema::nameOf(type) << " must be a dictionary";
  for (const NamedAttribute entry : fields)
    if (!type.fields()->LookupByKey(entry.getName().str().c_str()))
      return emitError(loc) << schema::nameOf(type) << " has no field " << entry.getName();
  return write(type, [&](StringRef name) { return fields.get(name); });
}

FailureOr<Offset> FieldWriter::writeAll(const reflection::Object &type, Attribute array) {
  auto items = dyn_cast<ArrayAttr>(array);
  if (!items)
    return emitError(loc) << "a list of " << schema::nameOf(type) << " must be an array";
  std::vector<Offset> tables;
  for (const Attribute item : items) {
    const FailureOr<Offset> table = write(type, item);
    if (failed(table))
      return failure();
    tables.push_back(*table);
  }
  return out.CreateVector(tables).Union();
}
