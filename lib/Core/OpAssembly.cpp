#include "OpAssembly.h"

#include "loco/Support/Diagnostics.h"
#include "loco/Support/Names.h"

using namespace loco;

ParseResult loco::parseNames(OpAsmParser &parser, OperationState &state) {
  SmallVector<StringAttr, 1> names;
  auto parseName = [&]() -> ParseResult {
    std::string name;
    if (parser.parseString(&name))
      return failure();
    names.push_back(parser.getBuilder().getStringAttr(name));
    return success();
  };
  if (succeeded(parser.parseOptionalKeyword("in"))) {
    if (parseName())
      return failure();
    state.location = stepLoc(names.front(), state.location);
  } else if (succeeded(parser.parseOptionalKeyword("as"))) {
    if (parser.parseCommaSeparatedList(parseName))
      return failure();
    state.location = namedLoc(names, state.location);
  }
  return success();
}

void loco::printNames(OpAsmPrinter &printer, Operation *op) {
  if (const auto names = resultNames(op->getLoc()); !names.empty()) {
    printer << " as ";
    llvm::interleaveComma(names, printer, [&](StringAttr name) { printer.printString(name); });
  } else if (const StringRef node = nodeName(op->getLoc()); !node.empty()) {
    printer << " in ";
    printer.printString(node);
  }
}

ParseResult loco::parseAttributes(OpAsmParser &parser, OperationState &state) {
  const SMLoc start = parser.getCurrentLocation();
  if (parser.parseOptionalAttrDict(state.attributes))
    return failure();
  return state.name.verifyInherentAttrs(
      state.attributes, [&] { return parser.emitError(start) << "'" << state.name << "' op "; });
}

ParseResult loco::parseNode(OpAsmParser &parser, OperationState &state) {
  SmallVector<OpAsmParser::UnresolvedOperand, 4> operands;
  FunctionType type;
  if (parser.parseOperandList(operands) || parseAttributes(parser, state) ||
      parser.parseColonType(type) ||
      parser.resolveOperands(operands, type.getInputs(), parser.getNameLoc(), state.operands))
    return failure();
  state.addTypes(type.getResults());
  return parseNames(parser, state);
}

/// The attributes that a new op of this kind starts with.
static NamedAttrList defaultAttributes(Operation *op) {
  NamedAttrList defaults;
  if (op->getPropertiesStorageSize() == 0)
    return defaults;
  Operation *blank = Operation::create(OperationState(op->getLoc(), op->getName()));
  op->getName().populateInherentAttrs(blank, defaults);
  blank->destroy();
  return defaults;
}

void loco::printNode(OpAsmPrinter &printer, Operation *op) {
  if (op->getNumOperands() != 0)
    printer << ' ' << op->getOperands();
  const NamedAttrList defaults = defaultAttributes(op);
  printer.printOptionalAttrDict(llvm::filter_to_vector(op->getAttrs(), [&](NamedAttribute entry) {
    return defaults.get(entry.getName()) != entry.getValue();
  }));
  printer << " : ";
  printer.printFunctionalType(op);
  printNames(printer, op);
}

LogicalResult loco::verifyNoStrayAttributes(Operation *op) {
  const ArrayRef<StringAttr> known = op->getName().getAttributeNames();
  for (const NamedAttribute entry : op->getRawDictionaryAttrs()) {
    const StringRef name = entry.getName();
    if (!name.contains('.') && !llvm::is_contained(known, entry.getName()))
      return op->emitOpError("has no attribute '")
             << name << "'" << suggestNames(name, llvm::to_vector_of<StringRef>(known));
  }
  return success();
}
