#include "Writer.h"

#include "loco/Support/Diagnostics.h"

using namespace loco;
using namespace loco::circle;
using flatbuffers::Offset;

FailureOr<Constant> circle::dataOf(Attribute data, Location loc) {
  auto typed = dyn_cast_if_present<TypedAttr>(data);
  if (!typed)
    return emitError(loc, "data must be dense or a dense resource");
  if (failed(Constant::verify(typed.getType(), typed, [&] { return emitError(loc); })))
    return failure();
  const Constant constant(cast<RankedTensorType>(typed.getType()), typed);
  if (!constant.hasData())
    return emitError(loc, "the data was left out of the text, so no model can be written");
  return constant;
}

template <typename T>
static Offset<flatbuffers::Vector<T>> vectorIfAny(flatbuffers::FlatBufferBuilder &out,
                                                  ArrayRef<T> values) {
  return values.empty() ? 0 : out.CreateVector(values.data(), values.size());
}

FailureOr<Offset<wire::Quantization>> TensorWriter::writeQuantization(Type element, Location loc) {
  auto type = dyn_cast<QuantType>(element);
  if (!type)
    return Offset<wire::Quantization>();
  if (const auto found = quantizations.find(type); found != quantizations.end())
    return found->second;

  uint8_t tag = 0;
  Offset<wire::Reflected> details;
  if (!type.getDetails().empty()) {
    NamedAttrList fields(type.getDetails());
    auto scheme = dyn_cast_if_present<StringAttr>(fields.erase("scheme"));
    const auto &known = model.flavor.detailTables;
    tag = scheme ? llvm::find(known, scheme.getValue()) - known.begin() + 1 : 0;
    if (tag == 0 || tag > known.size())
      return emitError(loc) << model.flavor.name << " has no quantization scheme '"
                            << (scheme ? scheme.getValue() : "") << "'";
    auto tensorIndex = [&](Attribute description) -> std::optional<int64_t> {
      const FailureOr<int32_t> index = addDescribed(description, loc);
      if (failed(index))
        return std::nullopt;
      return int64_t{*index};
    };
    const auto table = FieldWriter{model.flavor, model.out, loc, {}, tensorIndex}.write(
        *schema::table(scheme), fields.getDictionary(loc.getContext()));
    if (failed(table))
      return failure();
    details = table->o;
  }
  flatbuffers::FlatBufferBuilder &out = model.out;
  const auto min = vectorIfAny(out, type.getMin()), max = vectorIfAny(out, type.getMax()),
             scales = vectorIfAny(out, type.getScales());
  const auto zeroPoints = vectorIfAny(out, type.getZeroPoints());
  return quantizations[type] = wire::CreateQuantization(out, min, max, scales, zeroPoints, tag,
                                                        details, type.getAxis());
}

static int64_t numberIn(DictionaryAttr details, StringRef key, int64_t fallback) {
  auto number = details ? details.getAs<IntegerAttr>(key) : nullptr;
  return number ? number.getValue().trySExtValue().value_or(fallback) : fallback;
}

LogicalResult TensorWriter::noteForMetadata(DictionaryAttr details, Location loc) {
  graph.arenaOffsets.push_back(static_cast<int32_t>(numberIn(details, "arena_offset", -1)));
  if (!details || !details.contains("lookup_values"))
    return success();
  const FailureOr<Constant> values = dataOf(details.get("lookup_values"), loc);
  if (succeeded(values))
    graph.compressed.push_back({static_cast<int32_t>(tables.size()), model.buffers.add(*values),
                                static_cast<uint8_t>(numberIn(details, "lookup_bits", 0))});
  return values;
}

namespace {
struct StoredShape {
  SmallVector<int32_t, 6> shape, signature;
};
} // namespace

static StoredShape storedShape(TensorType type, DictionaryAttr details) {
  // What the file said stands for as long as the tensor has the type that it was read as.
  auto readAs = details ? details.getAs<TypeAttr>("shape_of") : nullptr;
  if (readAs && readAs.getValue() == withElement(type, storageType(type))) {
    auto list = [&](StringRef key) {
      auto array = details.getAs<DenseI32ArrayAttr>(key);
      return SmallVector<int32_t, 6>(array ? array.asArrayRef() : ArrayRef<int32_t>());
    };
    return {list("shape"), list("signature")};
  }
  StoredShape stored;
  for (const int64_t dim : type.hasRank() ? type.getShape() : ArrayRef<int64_t>()) {
    stored.shape.push_back(ShapedType::isDynamic(dim) ? 1 : static_cast<int32_t>(dim));
    if (!type.hasStaticShape())
      stored.signature.push_back(ShapedType::isDynamic(dim) ? -1 : static_cast<int32_t>(dim));
  }
  return stored;
}

/// A mistyped key would leave out what it says.
static LogicalResult checkKeys(DictionaryAttr details, Location loc) {
  static constexpr StringRef kKeys[] = {
      "arena_offset", "compression", "data",          "element", "external_buffer",
      "is_variable",  "lookup_bits", "lookup_values", "name",    "shape",
      "shape_of",     "signature",   "sparsity",      "type",    "variants"};
  for (const NamedAttribute entry : details)
    if (!llvm::is_contained(kKeys, entry.getName().getValue()))
      return emitError(loc) << "a tensor has no detail '" << entry.getName().getValue() << "'"
                            << suggestNames(entry.getName(), kKeys);
  return success();
}

FailureOr<int32_t> TensorWriter::add(StringRef name, TensorType type, const Constant &data,
                                     DictionaryAttr details, Location loc) {
  const Flavor &flavor = model.flavor;
  if (details && failed(checkKeys(details, loc)))
    return failure();
  auto storedElement = details ? details.getAs<TypeAttr>("element") : nullptr;
  const std::optional<int8_t> element =
      flavor.elementCode(storedElement ? storedElement.getValue() : type);
  if (!element)
    return emitError(loc) << flavor.name << " has no element type for " << describe(type);
  auto detail = [&](StringRef key) { return details ? details.get(key) : Attribute(); };
  if (detail(flavor.isCircle() ? "external_buffer" : "compression"))
    return emitError(loc) << flavor.name << " cannot hold a tensor whose data is "
                          << (flavor.isCircle() ? "in another file" : "Huffman-coded");
  FailureOr<Constant> contents = data;
  if (!data && detail("data"))
    contents = dataOf(detail("data"), loc);

  flatbuffers::FlatBufferBuilder &out = model.out;
  FieldWriter fields{flavor, out, loc};
  FailureOr<Offset<void>> sparsity = Offset<void>(), variants = Offset<void>();
  if (const Attribute stored = detail("sparsity"))
    sparsity = fields.write(*schema::table("SparsityParameters"), stored);
  if (const Attribute stored = detail("variants"))
    variants = fields.writeAll(*schema::table("VariantSubType"), stored);
  const auto quantization = writeQuantization(type.getElementType(), loc);
  if (failed(contents) || failed(sparsity) || failed(variants) || failed(quantization) ||
      failed(noteForMetadata(details, loc)))
    return failure();

  const StoredShape stored = storedShape(type, details);
  const auto shape = out.CreateVector(stored.shape.data(), stored.shape.size());
  const auto signature = vectorIfAny(out, ArrayRef<int32_t>(stored.signature));
  const auto text = out.CreateString(name.data(), name.size());
  wire::TensorBuilder tensor(out);
  tensor.add_shape(shape);
  tensor.add_shape_signature(signature);
  tensor.add_name(text);
  tensor.add_buffer(*contents ? model.buffers.add(*contents) : 0);
  tensor.add_quantization(*quantization);
  tensor.add_sparsity(sparsity->o);
  tensor.add_variants(variants->o);
  if (flavor.isCircle())
    out.AddElement<uint8_t>(offsetOfSlot(Flavor::kOwnTensorSlot),
                            numberIn(details, "compression", 0), 0);
  else
    out.AddElement<uint32_t>(offsetOfSlot(Flavor::kOwnTensorSlot),
                             numberIn(details, "external_buffer", 0), 0);
  tensor.add_type(*element);
  tensor.add_is_variable(detail("is_variable") != nullptr);
  // Even where it is false, so that the reader can tell this file from an old one.
  out.AddElement<uint8_t>(wire::Tensor::VT_HAS_RANK, type.hasRank());
  tables.push_back(tensor.Finish());
  return static_cast<int32_t>(tables.size() - 1);
}

FailureOr<int32_t> TensorWriter::addDescribed(Attribute description, Location loc) {
  auto details = dyn_cast<DictionaryAttr>(description);
  auto name = details ? details.getAs<StringAttr>("name") : nullptr;
  auto type = details ? details.getAs<TypeAttr>("type") : nullptr;
  if (!name || !type || !isa<TensorType>(type.getValue()))
    return emitError(loc, "the description of a tensor needs a name and a type");
  // Tensors with data can be shared, but each operator writes to its own intermediates.
  if (const auto found = described.find(details);
      found != described.end() && details.contains("data"))
    return found->second;
  const FailureOr<int32_t> index = add(name, cast<TensorType>(type.getValue()), {}, details, loc);
  if (succeeded(index))
    described[details] = *index;
  return index;
}
