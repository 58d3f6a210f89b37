#include "loco/Formats/MLIR.h"

#include "Bytecode.h"
#include "TextLimits.h"

#include "loco/Core/Constant.h"
#include "loco/Support/Diagnostics.h"
#include "loco/Support/Files.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/SourceMgr.h"

using namespace loco;

namespace {
/// Lets a SourceMgr, which wants to own its buffer, share a mapping.
class SharedBuffer : public llvm::MemoryBuffer {
public:
  explicit SharedBuffer(MappedFile shared) : file(std::move(shared)) {
    init(file->getBufferStart(), file->getBufferEnd(), /*RequiresNullTerminator=*/false);
  }
  StringRef getBufferIdentifier() const override { return file->getBufferIdentifier(); }
  BufferKind getBufferKind() const override { return file->getBufferKind(); }

private:
  MappedFile file;
};
} // namespace

FailureOr<std::unique_ptr<llvm::MemoryBuffer>> loco::openMLIR(MLIRContext *context,
                                                              StringRef path) {
  FailureOr<MappedFile> file = mapFile(context, path);
  if (failed(file))
    return failure();
  if (isBytecode(**file)) {
    if (isDamagedBytecode((*file)->getBuffer()))
      return emitFileError(context, path)
             << "the file is cut short or corrupt: it does not match its checksum";
  } else {
    file = decodeText(context, **file);
    if (failed(file) || failed(checkTextLimits((*file)->getBuffer(), [&](unsigned line) {
          return emitFileError(context, path, line);
        })))
      return failure();
  }
  return {std::make_unique<SharedBuffer>(std::move(*file))};
}

OwningOpRef<ModuleOp> loco::readMLIR(MLIRContext *context, StringRef path) {
  FailureOr<std::unique_ptr<llvm::MemoryBuffer>> buffer = openMLIR(context, path);
  if (failed(buffer))
    return nullptr;
  // Resources point into a shared source, and are copied out of any other.
  const auto source = std::make_shared<llvm::SourceMgr>();
  source->AddNewSourceBuffer(std::move(*buffer), SMLoc());
  return parseSourceFile<ModuleOp>(source, context);
}

LogicalResult loco::writeMLIR(ModuleOp module, llvm::raw_pwrite_stream &out, bool asBytecode) {
  DenseMap<Attribute, TypedAttr> computed;
  module.walk([&](ConstOp op) {
    const Constant constant = Constant::of(op);
    if (!constant || !constant.isView())
      return;
    TypedAttr &plain = computed[constant.attr()];
    if (!plain)
      plain = Constant::from(constant.tensor()).attr();
    op.setValueAttr(plain);
  });
  if (asBytecode)
    return writeBytecodeWithChecksum(module, out);
  module->print(out, OpPrintingFlags().assumeVerified());
  out << "\n";
  return success();
}
