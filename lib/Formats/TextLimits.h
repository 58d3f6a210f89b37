// The parsers of MLIR and JSON have no limits of their own, so text is held against ours first.

#ifndef LOCO_LIB_FORMATS_TEXTLIMITS_H
#define LOCO_LIB_FORMATS_TEXTLIMITS_H

#include "loco/Support/LLVM.h"

namespace loco {

/// Fails if parsing or printing `text` would recurse too deeply, or take more than linear time.
/// `emitError` is given the line.
LogicalResult checkTextLimits(StringRef text, function_ref<InFlightDiagnostic(unsigned)> emitError);

} // namespace loco

#endif // LOCO_LIB_FORMATS_TEXTLIMITS_H
