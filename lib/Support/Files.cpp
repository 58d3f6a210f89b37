#include "loco/Support/Files.h"

#include "loco/Support/Diagnostics.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"

#include <fcntl.h>
#include <unistd.h>

using namespace loco;
namespace fs = llvm::sys::fs;

FailureOr<MappedFile> loco::mapFile(MLIRContext *context, StringRef path) {
  // Asking for a terminator would copy a file whose size is a multiple of the page size.
  auto buffer = llvm::MemoryBuffer::getFileOrSTDIN(
      path, /*IsText=*/false, /*RequiresNullTerminator=*/false, llvm::Align(64));
  if (!buffer)
    return emitFileError(context, path) << "cannot read: " << buffer.getError().message();
  return MappedFile(std::move(*buffer));
}

FailureOr<MappedFile> loco::readTextFile(MLIRContext *context, StringRef path) {
  FailureOr<MappedFile> file = mapFile(context, path);
  return failed(file) ? file : decodeText(context, **file);
}

FailureOr<MappedFile> loco::decodeText(MLIRContext *context, const llvm::MemoryBuffer &file) {
  const StringRef path = file.getBufferIdentifier();
  StringRef text = file.getBuffer();
  ArrayRef<char> bytes(text.data(), text.size());
  std::string converted;
  if (llvm::hasUTF16ByteOrderMark(bytes)) {
    if (!llvm::convertUTF16ToUTF8String(bytes, converted))
      return emitFileError(context, path) << "the text is not valid UTF-16";
    text = converted;
  }
  text.consume_front("\xEF\xBB\xBF");
  MappedFile copy = llvm::MemoryBuffer::getMemBufferCopy(text, path);
  // Where a CR alone ends lines, a comment would otherwise swallow the rest of the file.
  for (size_t at = text.find('\r'); at != StringRef::npos; at = text.find('\r', at + 1))
    if (!text.substr(at).starts_with("\r\n"))
      const_cast<char *>(copy->getBufferStart())[at] = '\n';
  return copy;
}

/// Calls `write` on a temporary file, and renames that to `path` if it succeeds.
static LogicalResult replaceFile(MLIRContext *context, StringRef path, int64_t expectedSize,
                                 function_ref<LogicalResult(int descriptor)> write) {
  auto report = [&](llvm::Error error) -> LogicalResult {
    return emitFileError(context, path) << "cannot write: " << toString(std::move(error));
  };
  // Renaming over a symbolic link would replace the link and leave its file as it was.
  SmallString<256> target;
  if (fs::real_path(path, target))
    target = path;
  fs::file_status existing;
  const bool replaces = !fs::status(target, existing);
  if (replaces && !fs::is_regular_file(existing))
    return emitFileError(context, path) << "cannot write: it is not a regular file";

  llvm::Expected<fs::TempFile> temporary = fs::TempFile::create(target + ".%%%%%%.part");
  if (!temporary)
    return report(temporary.takeError());
  if (replaces) // Some file systems have no permissions to keep.
    std::ignore = fs::setPermissions(temporary->FD, existing.permissions());
  // Only a hint: with its blocks set aside, ext4 does not flush a file when it is renamed.
  if (expectedSize > 0)
    fallocate(temporary->FD, FALLOC_FL_KEEP_SIZE, 0, expectedSize);
  if (failed(write(temporary->FD))) {
    llvm::consumeError(temporary->discard());
    return failure();
  }
  if (llvm::Error error = temporary->keep(target))
    return report(std::move(error));
  return success();
}

static LogicalResult checkWritten(MLIRContext *context, StringRef path, std::error_code error) {
  if (error)
    return emitFileError(context, path) << "cannot write: " << error.message();
  return success();
}

LogicalResult loco::writeFile(MLIRContext *context, StringRef path,
                              function_ref<LogicalResult(llvm::raw_fd_ostream &)> write,
                              int64_t expectedSize) {
  return replaceFile(context, path, expectedSize, [&](int descriptor) {
    llvm::raw_fd_ostream stream(descriptor, /*shouldClose=*/false);
    stream.SetBufferSize(1 << 16);
    const LogicalResult written = write(stream);
    stream.flush();
    std::error_code error = stream.error();
    if (!error) // Gives back the blocks that were set aside in vain.
      error = fs::resize_file(descriptor, stream.tell());
    stream.clear_error();
    return failed(written) ? written : checkWritten(context, path, error);
  });
}

LogicalResult loco::writeRawFile(MLIRContext *context, StringRef path, int64_t size,
                                 function_ref<std::error_code(int descriptor)> write) {
  return replaceFile(context, path, size, [&](int descriptor) {
    return checkWritten(context, path, write(descriptor));
  });
}

std::error_code loco::writeAt(int descriptor, int64_t position, ArrayRef<char> bytes) {
  while (!bytes.empty()) {
    const ssize_t count =
        llvm::sys::RetryAfterSignal(-1, pwrite, descriptor, bytes.data(), bytes.size(), position);
    if (count < 0)
      return llvm::errnoAsErrorCode();
    bytes = bytes.drop_front(count);
    position += count;
  }
  return {};
}
