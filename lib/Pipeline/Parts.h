// What each part of the pipeline contributes to the whole.

#ifndef LOCO_LIB_PIPELINE_PARTS_H
#define LOCO_LIB_PIPELINE_PARTS_H

#include "loco/Pipeline/Pipeline.h"

namespace loco {

void registerTensorFlow(DialectRegistry &registry);
void registerTensorFlowPasses();
OwningOpRef<ModuleOp> loadTensorFlow(MLIRContext *context, StringRef path, Format format,
                                     const LoadOptions &options);

void registerCanonical(DialectRegistry &registry);
void registerOptimizerPasses();

void registerKernels(DialectRegistry &registry);

} // namespace loco

#endif // LOCO_LIB_PIPELINE_PARTS_H
