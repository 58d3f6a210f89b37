// Dividing the nodes of a hypergraph in two at the least cost.

#ifndef LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_MINCUT_H
#define LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_MINCUT_H

#include "loco/Support/LLVM.h"

#include "llvm/ADT/BitVector.h"

namespace loco::circle {

/// Costs `weight` unless all its nodes are on one side.
struct Net {
  SmallVector<int, 3> nodes;
  int64_t weight;

  bool isCutBy(const llvm::BitVector &sides) const;
};

/// The nodes that are fixed to the side `false` and to the side `true`.
constexpr int kFalseNode = 0, kTrueNode = 1;

/// The side of each of `count` nodes; `true` for as many as the least cost allows. The search ends
/// after a fixed number of linear rounds, with a valid answer that is then not always the best.
llvm::BitVector findMinCut(int count, ArrayRef<Net> nets);

} // namespace loco::circle

#endif // LOCO_LIB_DIALECT_CIRCLE_TRANSFORMS_MINCUT_H
