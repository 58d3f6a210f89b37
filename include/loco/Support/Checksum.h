// The checksum of checkpoints and of bytecode.

#ifndef LOCO_SUPPORT_CHECKSUM_H
#define LOCO_SUPPORT_CHECKSUM_H

#include "loco/Support/LLVM.h"

namespace loco {

/// CRC-32C of `bytes`, after the bytes whose checksum is `before`.
uint32_t crc32c(StringRef bytes, uint32_t before = 0);

/// A checksum as TensorFlow's files store it.
constexpr uint32_t maskedCrc(uint32_t crc) { return ((crc >> 15) | (crc << 17)) + 0xa282ead8U; }

} // namespace loco

#endif // LOCO_SUPPORT_CHECKSUM_H
