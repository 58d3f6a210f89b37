#include "loco/Formats/MLIR.h"

#include "loco/Core/Constant.h"
#include "loco/Support/Diagnostics.h"
#include "loco/Support/Files.h"
#include "loco/Support/Limits.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Bytecode/BytecodeWriter.h"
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

/// The position after the string whose opening quote is at `start`.
static size_t skipString(StringRef text, size_t start) {
  size_t end = start;
  while ((end = text.find('"', end + 1)) != StringRef::npos) {
    const StringRef inside = text.slice(start + 1, end);
    if ((inside.size() - inside.rtrim('\\').size()) % 2 == 0)
      return end + 1;
  }
  return text.size();
}

/// MLIR's parser recurses without a limit. Gives the position at which `text` passes ours.
static std::optional<size_t> findExcessiveNesting(StringRef text) {
  int depth = 0;
  for (size_t at = 0; at < text.size();) {
    const StringRef rest = text.substr(at);
    if (rest.front() == '"') {
      at = skipString(text, at);
    } else if (rest.starts_with("//")) {
      at = text.find('\n', at);
    } else if (rest.starts_with("->")) {
      at += 2;
    } else {
      if (StringRef("([{<").contains(rest.front()) && ++depth > limits::kNesting)
        return at;
      if (StringRef(")]}>").contains(rest.front()))
        depth = std::max(0, depth - 1);
      ++at;
    }
  }
  return std::nullopt;
}

FailureOr<std::unique_ptr<llvm::MemoryBuffer>> loco::openMLIR(MLIRContext *context,
                                                              StringRef path) {
  FailureOr<MappedFile> file = mapFile(context, path);
  if (succeeded(file) && !isBytecode(**file)) {
    file = decodeText(context, **file);
    if (succeeded(file))
      if (const std::optional<size_t> at = findExcessiveNesting((*file)->getBuffer()))
        return emitFileError(context, path, 1 + (*file)->getBuffer().take_front(*at).count('\n'))
               << "brackets nest past the limit of " << limits::kNesting;
  }
  if (failed(file))
    return failure();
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

LogicalResult loco::writeMLIR(ModuleOp module, raw_ostream &out, bool asBytecode) {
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
    return writeBytecodeToFile(module, out);
  module->print(out, OpPrintingFlags().assumeVerified());
  out << "\n";
  return success();
}
