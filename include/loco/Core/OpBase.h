// The C++ behind OpBase.td.

#ifndef LOCO_CORE_OPBASE_H
#define LOCO_CORE_OPBASE_H

#include "loco/Core/Enums.h"
#include "loco/Core/Types.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace loco {

class Inference;

ParseResult parseNode(OpAsmParser &parser, OperationState &state);
void printNode(OpAsmPrinter &printer, Operation *op);

/// Runs `rule`, and replaces the declared `types`, if any, with what both say together.
LogicalResult refineTypes(MLIRContext *context, std::optional<Location> loc,
                          SmallVectorImpl<Type> &types,
                          function_ref<LogicalResult(Inference &)> rule);

/// Whether two lists of types can describe the same values.
bool areCompatible(TypeRange a, TypeRange b);

/// Rejects an attribute that the op does not have: a mistyped option must not be ignored.
LogicalResult verifyNoStrayAttributes(Operation *op);

template <typename ConcreteOp>
struct NoStrayAttributes : OpTrait::TraitBase<ConcreteOp, NoStrayAttributes> {
  static LogicalResult verifyTrait(Operation *op) { return verifyNoStrayAttributes(op); }
};

template <typename ConcreteOp>
struct Squeezes : OpTrait::TraitBase<ConcreteOp, Squeezes> {};

/// Checks that each symbol that `op` names is a `loco.graph`.
LogicalResult verifyGraphUses(Operation *op, SymbolTableCollection &tables);

template <typename ConcreteOp>
struct CallsGraphs : OpTrait::TraitBase<ConcreteOp, CallsGraphs> {};

} // namespace loco

#include "loco/Core/RuleOpInterface.h.inc"

#endif // LOCO_CORE_OPBASE_H
