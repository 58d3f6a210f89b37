#include "Fields.h"

using namespace loco;
using namespace loco::circle;
using flatbuffers::Table;

LogicalResult circle::checkNoNewerFields(const void *table, int known, StringRef what,
                                         Location loc) {
  const auto *fields = static_cast<const Table *>(table);
  const int end = flatbuffers::ReadScalar<flatbuffers::voffset_t>(fields->GetVTable());
  for (int slot = known; 4 + (2 * slot) < end; ++slot)
    if (fields->CheckField(offsetOfSlot(slot)))
      return emitError(loc) << "field " << slot << " of a " << what
                            << " table is newer than loco's schema, or the file is corrupt";
  return success();
}

/// Null stands for an error that has been reported.
static FailureOr<Attribute> orFailure(Attribute made) {
  if (!made)
    return failure();
  return made;
}

InFlightDiagnostic FieldReader::corrupt(StringRef what) const {
  return emitError(loc) << "the file is cut or corrupt at '" << what << "'";
}

FailureOr<Attribute> FieldReader::readScalar(const Table *table, const reflection::Field &field) {
  Builder builder(loc.getContext());
  const StringRef name = schema::text(field.name());
  const reflection::BaseType type = field.type()->base_type();
  const size_t size = flatbuffers::GetTypeSize(type);
  const flatbuffers::voffset_t at = table ? table->GetOptionalFieldOffset(field.offset()) : 0;
  if (at && !verifier.VerifyFieldStruct(reinterpret_cast<const uint8_t *>(table), at, size, size))
    return corrupt(name);
  if (type == reflection::Float)
    return builder.getF32FloatAttr(at ? flatbuffers::GetFieldF<float>(*table, field)
                                      : static_cast<float>(field.default_real()));

  const int64_t value = at ? flatbuffers::GetAnyFieldI(*table, field) : field.default_integer();
  auto unknownValue = [&] {
    return emitError(loc) << "the value " << value << " of '" << name << "' is not one that "
                          << flavor.name << " has in loco's schema";
  };
  if (field.attributes()) {
    if ((value == 0 && schema::isMarked(field, "zero_is_absent")) ||
        (value < 0 && schema::isMarked(field, "tensor")))
      return Attribute();
    if (schema::isMarked(field, "graph"))
      return orFailure(graph(value));
    if (schema::isMarked(field, "tensor"))
      return orFailure(tensor(value));
    if (schema::isMarked(field, "element")) {
      const Type element = flavor.elementType(loc.getContext(), value);
      return element ? orFailure(TypeAttr::get(element)) : unknownValue();
    }
  }
  if (const reflection::Enum *cases = schema::enumOf(field)) {
    const reflection::EnumVal *found = cases->values()->LookupByKey(value);
    if (found && type == reflection::UType && value == 0)
      return Attribute();
    return found ? orFailure(builder.getStringAttr(schema::text(found->name()))) : unknownValue();
  }
  if (type == reflection::Bool)
    return builder.getBoolAttr(value != 0);
  return size == sizeof(int64_t) ? builder.getI64IntegerAttr(value)
                                 : builder.getI32IntegerAttr(static_cast<int32_t>(value));
}

/// The elements as `T`, read byte by byte because a vector is aligned only for its length.
template <typename T>
static SmallVector<T> elementsOf(const flatbuffers::VectorOfAny &vector, size_t size) {
  SmallVector<T> values(vector.size());
  for (auto [i, value] : llvm::enumerate(values))
    std::memcpy(&value, vector.Data() + (i * size), size);
  return values;
}

FailureOr<Attribute> FieldReader::readVector(const void *start, const reflection::Field &field) {
  Builder builder(loc.getContext());
  const reflection::BaseType element = field.type()->element();
  const size_t size = flatbuffers::GetTypeSize(element);
  if (!verifier.VerifyVectorOrString(static_cast<const uint8_t *>(start), size))
    return corrupt(schema::text(field.name()));
  const auto &vector = *static_cast<const flatbuffers::VectorOfAny *>(start);
  if (element == reflection::Obj)
    return orFailure(readAll(&vector, *schema::get().objects()->Get(field.type()->index())));
  if (schema::isMarked(field, "graph")) {
    SmallVector<Attribute> symbols;
    for (const int32_t index : elementsOf<int32_t>(vector, size))
      if (!symbols.emplace_back(graph(index)))
        return failure();
    return builder.getArrayAttr(symbols);
  }
  if (schema::isMarked(field, "bytes"))
    return builder.getDenseI8ArrayAttr(elementsOf<int8_t>(vector, size));
  if (element == reflection::Bool)
    return builder.getDenseBoolArrayAttr(
        SmallVector<bool>(ArrayRef<int8_t>(elementsOf<int8_t>(vector, size))));
  if (element == reflection::Float)
    return builder.getDenseF32ArrayAttr(elementsOf<float>(vector, size));
  if (size == sizeof(int64_t))
    return builder.getDenseI64ArrayAttr(elementsOf<int64_t>(vector, size));
  return builder.getDenseI32ArrayAttr(elementsOf<int32_t>(vector, size));
}

FailureOr<Attribute> FieldReader::readField(const Table *table, const reflection::Field &field) {
  const reflection::BaseType type = field.type()->base_type();
  if (flatbuffers::IsScalar(type))
    return readScalar(table, field);
  if (table && !table->VerifyOffset(verifier, field.offset()))
    return corrupt(schema::text(field.name()));
  const void *target = table ? table->GetPointer<const uint8_t *>(field.offset()) : nullptr;
  if (!target)
    return Attribute();
  if (type == reflection::Vector)
    return readVector(target, field);
  if (type == reflection::String) {
    const auto *string = static_cast<const flatbuffers::String *>(target);
    if (!verifier.VerifyString(string))
      return corrupt(schema::text(field.name()));
    return StringAttr::get(loc.getContext(), schema::text(string));
  }
  // A union's tag is in the slot before it, and its members only wrap a vector.
  const auto tagAt = static_cast<flatbuffers::voffset_t>(field.offset() - 2);
  if (!table->VerifyField<uint8_t>(verifier, tagAt, 1))
    return corrupt(schema::text(field.name()));
  const reflection::Object *member = schema::memberTable(
      schema::enumOf(field)->values()->LookupByKey(int64_t{table->GetField<uint8_t>(tagAt, 0)}));
  if (!member)
    return Attribute();
  const DictionaryAttr wrapper = read(target, *member);
  if (!wrapper)
    return failure();
  return wrapper.get("values");
}

LogicalResult FieldReader::read(const void *pointer, const reflection::Object &type,
                                NamedAttrList &into) {
  const auto *table = static_cast<const Table *>(pointer);
  if (table && !table->VerifyTableStart(verifier))
    return corrupt(schema::nameOf(type));
  if (table && failed(checkNoNewerFields(table, static_cast<int>(type.fields()->size()),
                                         schema::nameOf(type), loc)))
    return failure();
  for (const reflection::Field *field : *type.fields()) {
    const FailureOr<Attribute> value = field->deprecated() ? Attribute() : readField(table, *field);
    if (failed(value))
      return failure();
    if (*value)
      into.append(schema::text(field->name()), *value);
  }
  return success(!table || verifier.EndTable());
}

DictionaryAttr FieldReader::read(const void *table, const reflection::Object &type) {
  NamedAttrList fields;
  return succeeded(read(table, type, fields)) ? fields.getDictionary(loc.getContext()) : nullptr;
}

ArrayAttr FieldReader::readAll(const void *vector, const reflection::Object &type) {
  SmallVector<Attribute> tables;
  for (const Table *table :
       *static_cast<const flatbuffers::Vector<flatbuffers::Offset<Table>> *>(vector))
    if (!tables.emplace_back(read(table, type)))
      return nullptr;
  return ArrayAttr::get(loc.getContext(), tables);
}
