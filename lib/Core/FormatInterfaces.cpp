// How the types and attributes of the dialect are aliased in text and stored in bytecode.

#include "loco/Core/Types.h"

#include "mlir/Bytecode/BytecodeImplementation.h"
#include "mlir/IR/OpImplementation.h"

using namespace loco;

namespace {

struct Aliases : OpAsmDialectInterface {
  using OpAsmDialectInterface::OpAsmDialectInterface;

  AliasResult getAlias(Type type, raw_ostream &out) const override {
    if (!isa<QuantType>(type))
      return AliasResult::NoAlias;
    out << "q";
    return AliasResult::OverridableAlias;
  }
};

/// The first number of each entry. Stored files depend on these, so they never change.
enum Code : uint8_t { kQuantCode = 0, kViewCode = 1 };

/// Only what may hold a resource is encoded here: MLIR's fallback to text cannot refer to one.
struct Bytecode : BytecodeDialectInterface {
  explicit Bytecode(Dialect *dialect) : BytecodeDialectInterface(dialect) {}

  LogicalResult writeType(Type type, DialectBytecodeWriter &writer) const override {
    auto quant = dyn_cast<QuantType>(type);
    if (!quant)
      return failure();
    writer.writeVarInt(kQuantCode);
    writer.writeType(quant.getStorage());
    writer.writeAttribute(quant.getScaleArray());
    writer.writeAttribute(quant.getZeroPointArray());
    writer.writeSignedVarInt(quant.getAxis());
    writer.writeAttribute(quant.getMinArray());
    writer.writeAttribute(quant.getMaxArray());
    writer.writeAttribute(quant.getDetails());
    return success();
  }

  Type readType(DialectBytecodeReader &reader) const override {
    Type storage;
    DenseF32ArrayAttr scales, min, max;
    DenseI64ArrayAttr zeroPoints;
    DictionaryAttr details;
    int64_t axis = 0;
    if (failed(expect(reader, kQuantCode)) || failed(reader.readType(storage)) ||
        failed(reader.readAttribute(scales)) || failed(reader.readAttribute(zeroPoints)) ||
        failed(reader.readSignedVarInt(axis)) || failed(reader.readAttribute(min)) ||
        failed(reader.readAttribute(max)) || failed(reader.readAttribute(details)))
      return {};
    return QuantType::get(getContext(), storage, scales, zeroPoints, static_cast<int32_t>(axis),
                          min, max, details);
  }

  LogicalResult writeAttribute(Attribute attribute, DialectBytecodeWriter &writer) const override {
    auto view = cast<ViewAttr>(attribute);
    writer.writeVarInt(kViewCode);
    writer.writeType(view.getType());
    writer.writeAttribute(view.getSource());
    writer.writeSignedVarInt(view.getOffset());
    writer.writeAttribute(view.getDims());
    writer.writeAttribute(view.getStrides());
    writer.writeAttribute(view.getScales());
    return success();
  }

  Attribute readAttribute(DialectBytecodeReader &reader) const override {
    RankedTensorType type;
    DenseResourceElementsAttr source;
    DenseI64ArrayAttr dims, strides;
    ArrayAttr scales;
    int64_t offset = 0;
    if (failed(expect(reader, kViewCode)) || failed(reader.readType(type)) ||
        failed(reader.readAttribute(source)) || failed(reader.readSignedVarInt(offset)) ||
        failed(reader.readAttribute(dims)) || failed(reader.readAttribute(strides)) ||
        failed(reader.readAttribute(scales)))
      return {};
    return ViewAttr::get(getContext(), type, source, offset, dims, strides, scales);
  }

private:
  static LogicalResult expect(DialectBytecodeReader &reader, Code wanted) {
    uint64_t code = 0;
    if (failed(reader.readVarInt(code)))
      return failure();
    if (code != wanted)
      return reader.emitError() << "entry " << code << " is newer than this version of loco";
    return success();
  }
};

} // namespace

void LocoDialect::addFormatInterfaces() { addInterfaces<Aliases, Bytecode>(); }
