// The zip archive of labels and vocabularies that may follow a model's flatbuffer.

#ifndef LOCO_LIB_FORMATS_CIRCLE_ZIP_H
#define LOCO_LIB_FORMATS_CIRCLE_ZIP_H

#include "loco/Support/LLVM.h"

namespace loco::circle {

/// The archive with which `file` ends; empty if there is none.
ArrayRef<char> findAppendedZip(ArrayRef<char> file);

/// A copy of `zip` whose offsets count from the start of a file in which it lies at `position`.
SmallVector<char, 0> moveZip(ArrayRef<char> zip, uint64_t position);

} // namespace loco::circle

#endif // LOCO_LIB_FORMATS_CIRCLE_ZIP_H
