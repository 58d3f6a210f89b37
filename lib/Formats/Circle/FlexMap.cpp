// The attributes of a custom operator, as FlexBuffers.

#include "Writer.h"

#include <flatbuffers/flexbuffers.h>

using namespace loco;
using namespace loco::circle;

namespace {

struct FlexEncoder {
  const Flavor &flavor;
  flexbuffers::Builder out{};

  /// Each of these gives false for an attribute that FlexBuffers cannot hold.
  bool add(Attribute value);
  bool addScalar(Attribute value);
  bool addMap(DictionaryAttr entries);
  bool addVector(ArrayRef<Attribute> items);
};

} // namespace

bool FlexEncoder::addMap(DictionaryAttr entries) {
  const size_t start = out.StartMap();
  for (const NamedAttribute entry : entries) {
    out.Key(entry.getName().str());
    // A key ends at its first NUL, so two such keys could be equal.
    if (entry.getName().getValue().contains('\0') || !add(entry.getValue()))
      return false;
  }
  out.EndMap(start);
  return true;
}

bool FlexEncoder::addVector(ArrayRef<Attribute> items) {
  const size_t start = out.StartVector();
  if (!llvm::all_of(items, [&](Attribute item) { return add(item); }))
    return false;
  out.EndVector(start, /*typed=*/false, /*fixed=*/false);
  return true;
}

bool FlexEncoder::addScalar(Attribute value) {
  if (auto flag = dyn_cast<BoolAttr>(value)) {
    out.Bool(flag.getValue());
  } else if (auto whole = dyn_cast<IntegerAttr>(value);
             whole && whole.getValue().getBitWidth() <= 64) {
    if (whole.getType().isUnsignedInteger())
      out.UInt(whole.getUInt());
    else
      out.Int(whole.getValue().getSExtValue());
  } else if (auto real = dyn_cast<FloatAttr>(value)) {
    out.Double(real.getValueAsDouble()); // This takes four bytes if they are enough.
  } else if (auto text = dyn_cast<StringAttr>(value)) {
    out.String(text.str());
  } else if (auto type = dyn_cast<TypeAttr>(value); type && flavor.elementCode(type.getValue())) {
    out.Int(*flavor.elementCode(type.getValue()));
  } else {
    return false;
  }
  return true;
}

/// The elements of a dense array, as those of a vector.
static DenseElementsAttr asElements(DenseArrayAttr array) {
  const auto type = RankedTensorType::get({array.getSize()}, array.getElementType());
  if (auto flags = dyn_cast<DenseBoolArrayAttr>(array))
    return DenseElementsAttr::get(type, flags.asArrayRef());
  return DenseElementsAttr::getFromRawBuffer(type, array.getRawData());
}

bool FlexEncoder::add(Attribute value) {
  constexpr int64_t kMostElements = 1 << 24;
  if (auto array = dyn_cast<DenseArrayAttr>(value))
    value = asElements(array);
  if (auto elements = dyn_cast<DenseElementsAttr>(value))
    return elements.size() <= kMostElements &&
           addVector(llvm::to_vector(elements.getValues<Attribute>()));
  if (auto items = dyn_cast<ArrayAttr>(value))
    return addVector(items.getValue());
  if (auto entries = dyn_cast<DictionaryAttr>(value))
    return addMap(entries);
  return addScalar(value);
}

FailureOr<std::vector<uint8_t>> circle::encodeFlexMap(DictionaryAttr attrs, const Flavor &flavor,
                                                      Location loc) {
  FlexEncoder encoder{flavor};
  if (!encoder.addMap(attrs))
    return emitError(loc, "the attributes of a custom operator can be numbers, booleans, strings, "
                          "element types, and arrays or dictionaries of those");
  encoder.out.Finish();
  return encoder.out.GetBuffer();
}
