// Mapped inputs, and outputs that are written whole or not at all.

#ifndef LOCO_SUPPORT_FILES_H
#define LOCO_SUPPORT_FILES_H

#include "loco/Support/LLVM.h"

#include "llvm/Support/MemoryBuffer.h"

#include <memory>

namespace loco {

/// Constants point into the mapping of their file, and share it to keep it alive.
using MappedFile = std::shared_ptr<const llvm::MemoryBuffer>;

FailureOr<MappedFile> mapFile(MLIRContext *context, StringRef path);

/// The contents of a text file as UTF-8 with no byte order mark, followed by a NUL.
FailureOr<MappedFile> readTextFile(MLIRContext *context, StringRef path);
FailureOr<MappedFile> decodeText(MLIRContext *context, const llvm::MemoryBuffer &file);

/// Calls `write` on a temporary file, which replaces `path` only if all went well. A large
/// file is written faster if its size is roughly known.
LogicalResult writeFile(MLIRContext *context, StringRef path,
                        function_ref<LogicalResult(llvm::raw_fd_ostream &)> write,
                        int64_t expectedSize = 0);

/// The same, for a file of `size` bytes that `write` fills through `writeAt`, in any order.
LogicalResult writeRawFile(MLIRContext *context, StringRef path, int64_t size,
                           function_ref<std::error_code(int descriptor)> write);
std::error_code writeAt(int descriptor, int64_t position, ArrayRef<char> bytes);

} // namespace loco

#endif // LOCO_SUPPORT_FILES_H
