// The parts of the shared assembly that the graph ops use too.

#ifndef LOCO_LIB_CORE_OPASSEMBLY_H
#define LOCO_LIB_CORE_OPASSEMBLY_H

#include "loco/Core/OpBase.h"

namespace loco {

/// `as "a", "b"` names the results, and `in "node"` marks a step of that node.
ParseResult parseNames(OpAsmParser &parser, OperationState &state);
void printNames(OpAsmPrinter &printer, Operation *op);

/// An optional attribute dictionary, whose inherent attributes must have the right kinds.
ParseResult parseAttributes(OpAsmParser &parser, OperationState &state);

} // namespace loco

#endif // LOCO_LIB_CORE_OPASSEMBLY_H
