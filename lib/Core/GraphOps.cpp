#include "OpAssembly.h"

#include "loco/Core/Inference.h"

using namespace loco;

#define GET_OP_CLASSES
#include "loco/Core/GraphOps.cpp.inc"

void GraphOp::build(OpBuilder &builder, OperationState &state, StringRef name) {
  state.getOrAddProperties<Properties>().sym_name = builder.getStringAttr(name);
  state.addRegion()->emplaceBlock();
}

ParseResult GraphOp::parse(OpAsmParser &parser, OperationState &state) {
  StringAttr name;
  Region *body = state.addRegion();
  if (parser.parseSymbolName(name, getSymNameAttrName(state.name), state.attributes) ||
      (succeeded(parser.parseOptionalKeyword("attributes")) && parseAttributes(parser, state)) ||
      parser.parseRegion(*body))
    return failure();
  if (body->empty())
    body->emplaceBlock();
  return success();
}

void GraphOp::print(OpAsmPrinter &printer) {
  printer << ' ';
  printer.printSymbolName(getSymName());
  printer.printOptionalAttrDictWithKeyword((*this)->getAttrs(), {getSymNameAttrName()});
  printer << ' ';
  printer.printRegion(getRegion());
}

template <typename PortOp>
static LogicalResult verifyIndices(const SmallVector<PortOp> &ports) {
  DenseSet<int64_t> seen;
  for (PortOp port : ports) {
    const std::optional<int64_t> index = port.getIndex();
    if (index && (*index < 0 || *index > INT32_MAX))
      return port.emitOpError("has the invalid index ") << *index;
    if (index && !seen.insert(*index).second)
      return port.emitOpError("repeats index ") << *index;
  }
  return success();
}

LogicalResult GraphOp::verifyRegions() {
  const GraphPorts ports = portsOf(*this);
  return success(succeeded(verifyIndices(ports.pulls)) && succeeded(verifyIndices(ports.pushes)));
}

static ParseResult parseIndex(OpAsmParser &parser, OperationState &state) {
  int64_t index = 0;
  const OptionalParseResult parsed = parser.parseOptionalInteger(index);
  if (!parsed.has_value())
    return success();
  state.addAttribute("index", parser.getBuilder().getI64IntegerAttr(index));
  return *parsed;
}

static void printPort(OpAsmPrinter &printer, Operation *port, std::optional<int64_t> index,
                      Type type) {
  if (index)
    printer << ' ' << *index;
  for (const Value operand : port->getOperands())
    printer << ' ' << operand;
  printer.printOptionalAttrDict(port->getAttrs(), {"index"});
  printer << " : " << type;
  printNames(printer, port);
}

ParseResult PullOp::parse(OpAsmParser &parser, OperationState &state) {
  return failure(parseIndex(parser, state) || parseAttributes(parser, state) ||
                 parser.parseColonType(state.types.emplace_back()) || parseNames(parser, state));
}

void PullOp::print(OpAsmPrinter &printer) { printPort(printer, *this, getIndex(), getType()); }

LogicalResult PullOp::verify() {
  auto error = [&] { return emitOpError(); };
  if (getType().hasRank() && failed(checkLimits(getType().getShape(), error)))
    return failure();
  if (!getInitialAttr())
    return success();
  auto initial = dyn_cast<TypedAttr>(getInitialAttr());
  return Constant::verify(initial ? initial.getType() : getType(), getInitialAttr(), error);
}

LogicalResult PullOp::inferReturnTypes(MLIRContext *context, std::optional<Location>, ValueRange,
                                       DictionaryAttr, OpaqueProperties, RegionRange,
                                       SmallVectorImpl<Type> &types) {
  types.push_back(unknownTensor(context));
  return success();
}

LogicalResult PullOp::refineReturnTypes(MLIRContext *, std::optional<Location>, ValueRange,
                                        DictionaryAttr, OpaqueProperties, RegionRange,
                                        SmallVectorImpl<Type> &) {
  return success(); // An input is whatever it is declared to be.
}

ParseResult PushOp::parse(OpAsmParser &parser, OperationState &state) {
  OpAsmParser::UnresolvedOperand input;
  Type type;
  return failure(parseIndex(parser, state) || parser.parseOperand(input) ||
                 parseAttributes(parser, state) || parser.parseColonType(type) ||
                 parser.resolveOperand(input, type, state.operands) || parseNames(parser, state));
}

void PushOp::print(OpAsmPrinter &printer) {
  printPort(printer, *this, getIndex(), getInput().getType());
}

ParseResult ConstOp::parse(OpAsmParser &parser, OperationState &state) {
  TypedAttr value;
  if (parseAttributes(parser, state) || parser.parseAttribute(value))
    return failure();
  state.addAttribute(getValueAttrName(state.name), value);
  Type &type = state.types.emplace_back(value.getType());
  if (succeeded(parser.parseOptionalArrow()) && parser.parseType(type))
    return failure();
  return parseNames(parser, state);
}

void ConstOp::print(OpAsmPrinter &printer) {
  printer.printOptionalAttrDict((*this)->getAttrs(), {getValueAttrName()});
  printer << ' ' << getValue();
  if (getType() != getValue().getType())
    printer << " -> " << getType();
  printNames(printer, *this);
}

LogicalResult ConstOp::verify() {
  return Constant::verify(getType(), getValue(), [&] { return emitOpError(); });
}

LogicalResult ConstOp::infer(Inference &inference, Adaptor op) {
  return inference.result(inference.declared().empty() ? op.getValue().getType()
                                                       : inference.declared().front());
}
