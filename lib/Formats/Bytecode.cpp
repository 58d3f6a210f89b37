#include "Bytecode.h"

#include "loco/Support/Checksum.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "llvm/ADT/StringExtras.h"

using namespace loco;

/// The checksum is that of the file with these zeros in its place.
static constexpr StringLiteral kProducer = "loco crc32c 00000000";
/// The producer follows the magic number and the version.
static constexpr size_t kProducerAt = 5, kDigits = 8;
static constexpr size_t kDigitsAt = kProducerAt + kProducer.size() - kDigits;

static std::string digitsOf(uint32_t crc) { return llvm::utohexstr(crc, false, kDigits); }

namespace {
/// Passes bytes on, and keeps their checksum.
class ChecksumStream : public raw_ostream {
public:
  explicit ChecksumStream(raw_ostream &out) : raw_ostream(/*unbuffered=*/true), out(out) {}
  uint32_t checksum() const { return crc; }

private:
  void write_impl(const char *bytes, size_t size) override {
    crc = crc32c({bytes, size}, crc);
    out.write(bytes, size);
  }
  uint64_t current_pos() const override { return out.tell(); }

  raw_ostream &out;
  uint32_t crc = 0;
};
} // namespace

LogicalResult loco::writeBytecodeWithChecksum(ModuleOp module, llvm::raw_pwrite_stream &out) {
  const uint64_t start = out.tell();
  ChecksumStream stream(out);
  if (failed(writeBytecodeToFile(module, stream, BytecodeWriterConfig(kProducer))))
    return failure();
  out.pwrite(digitsOf(stream.checksum()).data(), kDigits, start + kDigitsAt);
  return success();
}

bool loco::isDamagedBytecode(StringRef bytecode) {
  if (!bytecode.substr(kProducerAt).starts_with(kProducer.drop_back(kDigits)))
    return false;
  const uint32_t header = crc32c(kProducer, crc32c(bytecode.take_front(kProducerAt)));
  return bytecode.substr(kDigitsAt, kDigits) !=
         digitsOf(crc32c(bytecode.substr(kDigitsAt + kDigits), header));
}
