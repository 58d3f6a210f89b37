// Look-ups in Fields.fbs.

#ifndef LOCO_LIB_FORMATS_CIRCLE_SCHEMA_H
#define LOCO_LIB_FORMATS_CIRCLE_SCHEMA_H

#include "loco/Support/LLVM.h"

#include <flatbuffers/reflection.h>

namespace loco::circle::schema {

constexpr int32_t kCustomCode = 32;

inline StringRef text(const flatbuffers::String *string) {
  return string ? StringRef(string->c_str(), string->size()) : StringRef();
}

const reflection::Schema &get();

/// Null if there is no such table.
const reflection::Object *table(StringRef name);
StringRef nameOf(const reflection::Object &table);
bool isMarked(const reflection::Field &field, const char *mark);

/// The enum, or union, that `field` or its elements are of; or null.
const reflection::Enum *enumOf(const reflection::Field &field);
const reflection::EnumVal *findCase(const reflection::Enum &cases, StringRef name);
const reflection::Object *memberTable(const reflection::EnumVal *member);

/// An operator's name, such as CONV_2D; empty for an unknown code.
StringRef operatorName(int32_t code);
std::optional<int32_t> operatorCode(StringRef name);

/// An operator has two unions for its options, because one tag could not number all tables.
struct OptionsTag {
  bool isSecond;
  uint8_t tag;
};
const reflection::Object *optionsTable(OptionsTag tag);
std::optional<OptionsTag> optionsTag(const reflection::Object &table);

/// The options table of the operator that `op` is, or null.
const reflection::Object *optionsTableOf(OperationName op, StringRef operatorName);

/// The name of the operator that `op` is, if it is a builtin one.
std::string operatorNameOf(Operation *op);

/// The op for the builtin operator of this name.
std::optional<RegisteredOperationName> opFor(MLIRContext *context, StringRef operatorName);

} // namespace loco::circle::schema

#endif // LOCO_LIB_FORMATS_CIRCLE_SCHEMA_H
