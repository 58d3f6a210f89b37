// The families of rewrites, one for each file.

#ifndef LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_REWRITES_H
#define LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_REWRITES_H

#include "loco/Dialect/Circle/Transforms/Rewriter.h"

namespace loco::circle {

void addRedundancyRewrites(RewriteList &list);
void addReshapeRewrites(RewriteList &list);
void addSliceRewrites(RewriteList &list);
void addGateRewrites(RewriteList &list);
void addNormRewrites(RewriteList &list);
void addActivationRewrites(RewriteList &list);
void addAffineRewrites(RewriteList &list);
void addArithmeticRewrites(RewriteList &list);
void addConvolutionRewrites(RewriteList &list);
void addWorkRewrites(RewriteList &list);
void addMatrixRewrites(RewriteList &list);
void addLayoutRewrites(RewriteList &list);
void addCustomOpRewrites(RewriteList &list);
void addBackEndRewrites(RewriteList &list);
void addOptionalRewrites(RewriteList &list);
void addLstmRewrites(RewriteList &list);
void addScheduleRewrites(RewriteList &list);

/// Merges the pure ops that have the same options and operands.
void mergeDuplicates(Block &body, Rewriter &rewriter);

} // namespace loco::circle

#endif // LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_REWRITES_H
