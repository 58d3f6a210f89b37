// TensorFlow's types, shapes, tensors and attributes as loco has them.

#ifndef LOCO_LIB_FORMATS_GRAPHDEF_VALUES_H
#define LOCO_LIB_FORMATS_GRAPHDEF_VALUES_H

#include "ProtoFile.h"

namespace loco::graphdef {

using Attrs = google::protobuf::RepeatedPtrField<proto::AttrEntry>;

/// The attribute `name`, or one that holds nothing.
const proto::AttrValue &attrOf(const Attrs &attrs, StringRef name);
inline const proto::AttrValue &attrOf(const proto::NodeDef &node, StringRef name) {
  return attrOf(node.attr(), name);
}

/// The unknown type if loco has none for it. A reference has the type that it refers to.
Type elementOf(MLIRContext *context, int dataType);

/// Fails if `shape` is past the limits.
FailureOr<TensorType> tensorTypeOf(const proto::TensorShapeProto &shape, Type element,
                                   Location loc);

FailureOr<Constant> constantOf(const ProtoFile &file, const proto::TensorProto &tensor,
                               Location loc);

/// Splits `count` strings that are stored as their lengths, `gap` other bytes, and their text.
std::optional<SmallVector<StringRef>> splitStrings(StringRef bytes, int64_t count, size_t gap = 0);

/// Null if `value` holds nothing or an empty list. A shape becomes its dimensions, a function its
/// name, and a tensor a dictionary of `dtype`, `shape` and `values`.
FailureOr<Attribute> attributeOf(const ProtoFile &file, const proto::AttrValue &value,
                                 Location loc);

} // namespace loco::graphdef

#endif // LOCO_LIB_FORMATS_GRAPHDEF_VALUES_H
