// All that differs between Circle and TFLite files.

#ifndef LOCO_LIB_FORMATS_CIRCLE_FLAVOR_H
#define LOCO_LIB_FORMATS_CIRCLE_FLAVOR_H

#include "loco/Core/Types.h"
#include "loco/Dialect/Circle/IR/Target.h"

#include <array>

namespace loco::circle {

struct Flavor {
  Target target;
  StringLiteral name, identifier;
  uint32_t version;
  /// The slot of a subgraph's `debug_metadata_index`. Circle has its data format in the one before.
  int debugIndexSlot;
  /// The number of slots of the root table.
  int modelSlots;
  /// The tables of quantization details, from tag 1.
  std::array<StringLiteral, 3> detailTables;

  /// Circle has a tensor's compression in this slot, and TFLite its external buffer.
  static constexpr int kOwnTensorSlot = 10;
  static constexpr int kDataFormatSlot = 5;
  /// In the 8-bit field for an operator's code, this says that the 32-bit one holds it.
  static constexpr int8_t kLongCode = 127;

  static const Flavor &of(Target target);
  bool isCircle() const { return target == Target::Circle; }

  /// Null for a code that the format does not have.
  Type elementType(MLIRContext *context, int64_t code) const;
  std::optional<int8_t> elementCode(Type type) const;

  /// Older files have only the 8-bit field.
  int32_t operatorCode(int8_t shortCode, int32_t code) const;
  bool hasOperator(int32_t code) const { return code >= 0 || isCircle(); }
};

} // namespace loco::circle

#endif // LOCO_LIB_FORMATS_CIRCLE_FLAVOR_H
