// The checksum of checkpoints.

#ifndef LOCO_LIB_FORMATS_SAVEDMODEL_CHECKSUM_H
#define LOCO_LIB_FORMATS_SAVEDMODEL_CHECKSUM_H

#include "loco/Support/LLVM.h"

namespace loco::savedmodel {

/// CRC-32C of `bytes`, after the bytes whose checksum is `before`.
uint32_t crc32c(StringRef bytes, uint32_t before = 0);

/// A checksum as files store it.
constexpr uint32_t masked(uint32_t crc) { return ((crc >> 15) | (crc << 17)) + 0xa282ead8U; }

} // namespace loco::savedmodel

#endif // LOCO_LIB_FORMATS_SAVEDMODEL_CHECKSUM_H
