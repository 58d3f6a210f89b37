// MLIR's reader trusts the counts and indices in bytecode, and damage can crash it or change a
// model unnoticed. So the name of the producer, which is free text, carries a checksum of the file.

#ifndef LOCO_LIB_FORMATS_BYTECODE_H
#define LOCO_LIB_FORMATS_BYTECODE_H

#include "loco/Core/Graph.h"

namespace loco {

LogicalResult writeBytecodeWithChecksum(ModuleOp module, llvm::raw_pwrite_stream &out);

/// Whether `bytecode` has a checksum that it does not match. Other producers write none.
bool isDamagedBytecode(StringRef bytecode);

} // namespace loco

#endif // LOCO_LIB_FORMATS_BYTECODE_H
