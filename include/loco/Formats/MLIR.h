// Models as MLIR text and bytecode.

#ifndef LOCO_FORMATS_MLIR_H
#define LOCO_FORMATS_MLIR_H

#include "loco/Core/Graph.h"

#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/MemoryBuffer.h"

namespace loco {

/// What is safe to parse: mapped bytecode that is whole, or UTF-8 text within the limits.
FailureOr<std::unique_ptr<llvm::MemoryBuffer>> openMLIR(MLIRContext *context, StringRef path);

/// Parses and verifies either form. The weights of bytecode stay in the mapping.
OwningOpRef<ModuleOp> readMLIR(MLIRContext *context, StringRef path);

/// Computes the views of `module`, and writes it. Bytecode needs a stream that can seek.
LogicalResult writeMLIR(ModuleOp module, llvm::raw_pwrite_stream &out, bool asBytecode);

} // namespace loco

#endif // LOCO_FORMATS_MLIR_H
