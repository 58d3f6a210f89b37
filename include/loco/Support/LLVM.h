// The names of LLVM and MLIR that loco uses without a namespace.

#ifndef LOCO_SUPPORT_LLVM_H
#define LOCO_SUPPORT_LLVM_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/Operation.h"
#include "mlir/Support/LLVM.h"

namespace loco {

// Casts, containers, LogicalResult and the IR classes: nearly every file needs most of them.
using namespace mlir;

} // namespace loco

#endif // LOCO_SUPPORT_LLVM_H
