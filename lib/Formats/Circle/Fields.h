// Between the tables of Fields.fbs and attributes, by reflection.

#ifndef LOCO_LIB_FORMATS_CIRCLE_FIELDS_H
#define LOCO_LIB_FORMATS_CIRCLE_FIELDS_H

#include "Flavor.h"
#include "Schema.h"

#include "mlir/IR/Builders.h"

namespace loco::circle {

constexpr flatbuffers::voffset_t offsetOfSlot(int slot) { return 4 + (2 * slot); }

/// Fails if `table` has a field from slot `known` on: dropping it could change what the model does.
LogicalResult checkNoNewerFields(const void *table, int known, StringRef what, Location loc);

/// Verifies the tables that it reads, and reports what is wrong with them at `loc`.
struct FieldReader {
  const Flavor &flavor;
  flatbuffers::Verifier &verifier;
  Location loc;
  /// Each gives the attribute for an index, or reports an error and gives null.
  function_ref<Attribute(int64_t)> graph = {}, tensor = {};

  /// A null `table` has all its defaults.
  LogicalResult read(const void *table, const reflection::Object &type, NamedAttrList &into);
  /// These give null after an error.
  DictionaryAttr read(const void *table, const reflection::Object &type);
  ArrayAttr readAll(const void *vector, const reflection::Object &type);

private:
  /// Null for a field that is absent.
  FailureOr<Attribute> readField(const flatbuffers::Table *table, const reflection::Field &field);
  FailureOr<Attribute> readScalar(const flatbuffers::Table *table, const reflection::Field &field);
  FailureOr<Attribute> readVector(const void *start, const reflection::Field &field);
  InFlightDiagnostic corrupt(StringRef what) const;
};

struct FieldWriter {
  using Offset = flatbuffers::Offset<void>;

  const Flavor &flavor;
  flatbuffers::FlatBufferBuilder &out;
  Location loc;
  /// Each gives the index for an attribute, or none if the attribute is not what it should be.
  function_ref<std::optional<int64_t>(Attribute)> graph = {}, tensor = {};

  /// `lookUp` gives the attribute for a field's name, or null for its default.
  FailureOr<Offset> write(const reflection::Object &type,
                          function_ref<Attribute(StringRef)> lookUp);
  FailureOr<Offset> write(const reflection::Object &type, Attribute dictionary);
  FailureOr<Offset> writeAll(const reflection::Object &type, Attribute array);

private:
  std::optional<int64_t> integerFor(const reflection::Field &field, Attribute value) const;
  std::optional<Offset> writeVector(const reflection::Field &field, Attribute value);
  FailureOr<Offset> writeIndirect(const reflection::Field &field, Attribute value, Attribute tag);
  InFlightDiagnostic misfit(const reflection::Field &field, Attribute value) const;
};

} // namespace loco::circle

#endif // LOCO_LIB_FORMATS_CIRCLE_FIELDS_H
