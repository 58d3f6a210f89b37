// Telling a model's format.

#ifndef LOCO_PIPELINE_DETECT_H
#define LOCO_PIPELINE_DETECT_H

#include "loco/Pipeline/Pipeline.h"

namespace loco {

/// By the content where the format has an identifier, and else by the extension.
FailureOr<Format> detectFormat(MLIRContext *context, StringRef path);

} // namespace loco

#endif // LOCO_PIPELINE_DETECT_H
