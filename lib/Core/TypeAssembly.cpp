// The definitions and the text form of the dialect's types and attributes.

#include "loco/Core/Types.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace loco;

#define GET_TYPEDEF_CLASSES
#include "loco/Core/Types.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "loco/Core/Attributes.cpp.inc"

void LocoDialect::addTypesAndAttributes() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "loco/Core/Types.cpp.inc"
      >();
  addAttributes<ViewAttr>();
}

QuantType QuantType::get(Type storage, ArrayRef<float> scales, ArrayRef<int64_t> zeroPoints,
                         int32_t axis, ArrayRef<float> min, ArrayRef<float> max,
                         DictionaryAttr details) {
  Builder builder(storage.getContext());
  return get(storage.getContext(), storage, builder.getDenseF32ArrayAttr(scales),
             builder.getDenseI64ArrayAttr(zeroPoints), axis, builder.getDenseF32ArrayAttr(min),
             builder.getDenseF32ArrayAttr(max), details ? details : builder.getDictionaryAttr({}));
}

static ParseResult parseFloats(AsmParser &parser, SmallVectorImpl<float> &values) {
  return parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&]() -> ParseResult {
    APFloat value(0.0F);
    if (parser.parseFloat(APFloat::IEEEsingle(), value))
      return failure();
    bool inexact = false;
    value.convert(APFloat::IEEEsingle(), APFloat::rmNearestTiesToEven, &inexact);
    values.push_back(value.convertToFloat());
    return success();
  });
}

Type QuantType::parse(AsmParser &parser) {
  Type storage;
  SmallVector<float> scales, min, max;
  SmallVector<int64_t> zeroPoints;
  int32_t axis = 0;
  DictionaryAttr details;
  auto parseField = [&]() -> ParseResult {
    return AsmParser::KeywordSwitch<ParseResult>(parser)
        .Case("scale", [&](StringRef, SMLoc) { return parseFloats(parser, scales); })
        .Case("min", [&](StringRef, SMLoc) { return parseFloats(parser, min); })
        .Case("max", [&](StringRef, SMLoc) { return parseFloats(parser, max); })
        .Case("axis", [&](StringRef, SMLoc) { return parser.parseInteger(axis); })
        .Case("details", [&](StringRef, SMLoc) { return parser.parseAttribute(details); })
        .Case("zero_point", [&](StringRef, SMLoc) {
          return parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, [&] {
            return parser.parseInteger(zeroPoints.emplace_back());
          });
        });
  };
  if (parser.parseLess() || parser.parseType(storage))
    return {};
  while (succeeded(parser.parseOptionalComma()))
    if (parseField())
      return {};
  if (parser.parseGreater())
    return {};
  if (storageType(storage) != storage) {
    parser.emitError(parser.getNameLoc(), "the storage of a quantized type must be a plain type");
    return {};
  }
  return get(storage, scales, zeroPoints, axis, min, max, details);
}

void QuantType::print(AsmPrinter &printer) const {
  auto printFloats = [&](StringRef name, ArrayRef<float> values) {
    if (values.empty())
      return;
    printer << ", " << name << " [";
    llvm::interleaveComma(values, printer, [&](float value) { printer << APFloat(value); });
    printer << "]";
  };
  printer << "<" << getStorage();
  printFloats("scale", getScales());
  if (!getZeroPoints().empty()) {
    printer << ", zero_point [";
    llvm::interleaveComma(getZeroPoints(), printer);
    printer << "]";
  }
  if (getAxis() != 0)
    printer << ", axis " << getAxis();
  printFloats("min", getMin());
  printFloats("max", getMax());
  if (!getDetails().empty())
    printer << ", details " << getDetails();
  printer << ">";
}

static Type parseDomain(AsmParser &parser, Domain domain) {
  SmallVector<int64_t> dims;
  Type element;
  if (parser.parseLess() || parser.parseDimensionList(dims) || parser.parseType(element) ||
      parser.parseGreater())
    return {};
  if (std::ssize(dims) != domainRank(domain) || !TensorType::isValidElementType(element)) {
    parser.emitError(parser.getNameLoc(), "a ")
        << domainName(domain) << " has " << domainRank(domain) << " dimensions and an element type";
    return {};
  }
  return inDomain(domain, RankedTensorType::get(dims, element));
}

static void printDomain(AsmPrinter &printer, RankedTensorType tensor) {
  printer << "<";
  printer.printDimensionList(tensor.getShape());
  printer << "x" << tensor.getElementType() << ">";
}

Type FeatureType::parse(AsmParser &parser) { return parseDomain(parser, Domain::Feature); }
Type FilterType::parse(AsmParser &parser) { return parseDomain(parser, Domain::Filter); }
Type BiasType::parse(AsmParser &parser) { return parseDomain(parser, Domain::Bias); }
Type MatrixType::parse(AsmParser &parser) { return parseDomain(parser, Domain::Matrix); }
Type DepthwiseFilterType::parse(AsmParser &parser) {
  return parseDomain(parser, Domain::DepthwiseFilter);
}

void FeatureType::print(AsmPrinter &printer) const { printDomain(printer, getTensor()); }
void FilterType::print(AsmPrinter &printer) const { printDomain(printer, getTensor()); }
void BiasType::print(AsmPrinter &printer) const { printDomain(printer, getTensor()); }
void MatrixType::print(AsmPrinter &printer) const { printDomain(printer, getTensor()); }
void DepthwiseFilterType::print(AsmPrinter &printer) const { printDomain(printer, getTensor()); }
