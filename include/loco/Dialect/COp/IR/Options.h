// The options of a custom operator, which a file stores as bytes.

#ifndef LOCO_DIALECT_COP_IR_OPTIONS_H
#define LOCO_DIALECT_COP_IR_OPTIONS_H

#include "loco/Dialect/COp/IR/COpOps.h"

#include "llvm/ADT/StringMap.h"

namespace loco::cop {

/// Each value of the FlexBuffers map in the op's bytes, as a number; none if they are no such map.
std::optional<llvm::StringMap<double>> storedOptionsOf(CallOp op);

} // namespace loco::cop

#endif // LOCO_DIALECT_COP_IR_OPTIONS_H
