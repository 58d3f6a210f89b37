#include "Reader.h"

#include "loco/Support/Names.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace loco;
using namespace loco::circle;

FailureOr<ArrayRef<char>> ModelFile::bytes(ArrayRef<uint8_t> inside, uint64_t offset, uint64_t size,
                                           Location loc) const {
  if (offset <= 1)
    return ArrayRef<char>(reinterpret_cast<const char *>(inside.data()), inside.size());
  const uint64_t fileSize = mapping->getBufferSize();
  if (offset > fileSize || size > fileSize - offset)
    return emitError(loc) << "the file is cut or corrupt: " << size << " bytes at " << offset
                          << " lie past its end";
  return ArrayRef<char>(mapping->getBufferStart() + offset, size);
}

FailureOr<ArrayRef<char>> ModelFile::buffer(int64_t index, Location loc) const {
  if (index == 0 && countOf(model.buffers()) == 0)
    return ArrayRef<char>();
  if (index < 0 || index >= countOf(model.buffers()))
    return emitError(loc) << "the file is corrupt: there is no buffer " << index;
  const wire::Buffer *found = model.buffers()->Get(index);
  if (failed(checkNoNewerFields(found, 3, "Buffer", loc)))
    return failure();
  return bytes(items(found->data()), found->offset(), found->size(), loc);
}

TypedAttr ModelFile::constant(RankedTensorType type, ArrayRef<char> data) {
  const TypedAttr value = Constant::from(Tensor(type, data, mapping)).attr();
  auto resource = dyn_cast<DenseResourceElementsAttr>(value);
  if (!resource)
    return value;
  const auto [first, isNew] =
      resources.try_emplace({data.data(), data.size()}, resource.getRawHandle());
  return isNew ? value : DenseResourceElementsAttr::get(resource.getType(), first->second);
}

TypedAttr ModelFile::rawBytes(ArrayRef<char> data) {
  return constant(RankedTensorType::get({std::ssize(data)}, elementType(context, DType::U8)), data);
}

void TensorRecord::retype(TensorType newType) {
  type = newType;
  const ArrayRef<int32_t> shape = items(table->shape()),
                          signature = items(table->shape_signature());
  const ArrayRef<int64_t> dims = type.hasRank() ? type.getShape() : ArrayRef<int64_t>();
  auto spells = [&](ArrayRef<int32_t> stored, int32_t unknown) {
    return llvm::equal(stored, dims, [&](int32_t size, int64_t dim) {
      return size == (ShapedType::isDynamic(dim) ? unknown : dim);
    });
  };
  for (const StringRef key : {"shape", "signature", "shape_of"})
    details.erase(key);
  if (spells(shape, 1) && spells(signature.empty() ? shape : signature, -1))
    return;
  Builder builder(type.getContext());
  details.set("shape_of", TypeAttr::get(withElement(type, storageType(type))));
  details.set("shape", builder.getDenseI32ArrayAttr(shape));
  if (!signature.empty())
    details.set("signature", builder.getDenseI32ArrayAttr(signature));
}

TensorReader::TensorReader(ModelFile &file, int64_t graphIndex)
    : file(file), graphIndex(graphIndex), graph(*file.model.subgraphs()->Get(graphIndex)),
      seen(size()) {}

FailureOr<Type> TensorReader::readElement(const wire::Tensor &tensor, Location loc) {
  const Type storage = file.flavor.elementType(file.context, tensor.type());
  if (!storage)
    return emitError(loc) << "element type " << int{tensor.type()}
                          << " is newer than loco's schema, or the file is corrupt";
  const wire::Quantization *quantization = tensor.quantization();
  if (!quantization)
    return storage;
  if (failed(checkNoNewerFields(quantization, 7, "QuantizationParameters", loc)))
    return failure();

  NamedAttrList details;
  if (const size_t tag = quantization->details_tag()) {
    // Details refer to tensors, which must not refer on, or they could do so in a circle.
    if (tag > file.flavor.detailTables.size() || isInsideDetails)
      return emitError(loc) << "quantization scheme " << tag
                            << " is newer than loco's schema, or the file is corrupt";
    const llvm::SaveAndRestore inside(isInsideDetails, true);
    const StringRef scheme = file.flavor.detailTables[tag - 1];
    auto describeTensor = [&](int64_t index) { return describe(index, loc); };
    FieldReader fields{file.flavor, file.verifier, loc, {}, describeTensor};
    if (failed(fields.read(quantization->details(), *schema::table(scheme), details)))
      return failure();
    details.set("scheme", StringAttr::get(file.context, scheme));
  }
  // Old files align these for four bytes only.
  SmallVector<int64_t> zeroPoints(countOf(quantization->zero_point()));
  if (!zeroPoints.empty())
    std::memcpy(zeroPoints.data(), quantization->zero_point()->Data(), zeroPoints.size_in_bytes());
  const ArrayRef<float> scales = items(quantization->scale()), min = items(quantization->min()),
                        max = items(quantization->max());
  if (scales.empty() && zeroPoints.empty() && min.empty() && max.empty() && details.empty() &&
      quantization->axis() == 0)
    return storage;
  return Type(QuantType::get(storage, scales, zeroPoints, quantization->axis(), min, max,
                             details.getDictionary(file.context)));
}

LogicalResult TensorReader::readDetails(int64_t index, TensorRecord &record, Location loc) {
  const wire::Tensor &tensor = *record.table;
  Builder builder(file.context);
  FieldReader fields{file.flavor, file.verifier, loc};
  if (const auto notes = file.tensorNotes.find({graphIndex, index});
      notes != file.tensorNotes.end())
    record.details = notes->second;
  if (tensor.is_variable())
    record.details.set("is_variable", builder.getUnitAttr());
  if (tensor.sparsity()) {
    record.sparsity = fields.read(tensor.sparsity(), *schema::table("SparsityParameters"));
    if (!record.sparsity)
      return failure();
  }
  if (countOf(tensor.variants())) {
    const ArrayAttr variants = fields.readAll(tensor.variants(), *schema::table("VariantSubType"));
    if (!variants)
      return failure();
    record.details.set("variants", variants);
  }
  const int64_t own = file.flavor.isCircle()
                          ? file.slot<uint8_t>(&tensor, Flavor::kOwnTensorSlot, 0)
                          : file.slot<uint32_t>(&tensor, Flavor::kOwnTensorSlot, 0);
  if (own != 0)
    record.details.set(file.flavor.isCircle() ? "compression" : "external_buffer",
                       builder.getI64IntegerAttr(own));
  return checkNoNewerFields(&tensor, Flavor::kOwnTensorSlot + 1, "Tensor", loc);
}

FailureOr<TensorRecord> TensorReader::read(int64_t index, bool mayBeUnranked, Location loc) {
  if (index < 0 || index >= size())
    return emitError(loc) << "the file is corrupt: there is no tensor " << index;
  seen[index] = true;
  const wire::Tensor &tensor = *graph.tensors()->Get(index);
  TensorRecord record{&tensor, StringAttr::get(file.context, schema::text(tensor.name()))};
  loc = NameLoc::get(record.name);
  const FailureOr<Type> element = readElement(tensor, loc);
  const FailureOr<ArrayRef<char>> data = file.buffer(tensor.buffer(), loc);
  if (failed(element) || failed(data) || failed(readDetails(index, record, loc)))
    return failure();
  record.data = *data;

  const ArrayRef<int32_t> shape = items(tensor.shape()),
                          signature = items(tensor.shape_signature());
  Shape dims;
  for (auto [axis, size] : llvm::enumerate(shape)) {
    const bool isDynamic =
        size == -1 || (signature.size() == shape.size() && signature[axis] == -1);
    dims.push_back(isDynamic ? ShapedType::kDynamic : size);
  }
  if (failed(checkLimits(dims, [&] { return emitError(loc); })))
    return failure();
  if (mayBeUnranked && dims.empty() && !tensor.has_rank())
    record.retype(UnrankedTensorType::get(*element));
  else
    record.retype(RankedTensorType::get(dims, *element));
  return record;
}

Attribute TensorReader::describe(int64_t index, Location loc) {
  FailureOr<TensorRecord> record = read(index, /*mayBeUnranked=*/false, loc);
  if (failed(record))
    return nullptr;
  record->details.set("name", record->name);
  record->details.set("type", TypeAttr::get(record->type));
  if (!record->data.empty())
    record->details.set("data", file.rawBytes(record->data));
  if (record->sparsity)
    record->details.set("sparsity", record->sparsity);
  return record->details.getDictionary(file.context);
}
