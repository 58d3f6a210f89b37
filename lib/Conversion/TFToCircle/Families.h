// The families of lowerings.

#ifndef LOCO_LIB_CONVERSION_TFTOCIRCLE_FAMILIES_H
#define LOCO_LIB_CONVERSION_TFTOCIRCLE_FAMILIES_H

#include "Term.h"

#include "loco/Dialect/TF/IR/TFOps.h"

namespace loco::lowering {

/// These come first: they take the ops on half-precision and on complex numbers.
void addPrecisionLowerings(Lowerings &lowerings);
void addSignalLowerings(Lowerings &lowerings);

void addElementwiseLowerings(Lowerings &lowerings);
void addIndexingLowerings(Lowerings &lowerings);
void addLayoutLowerings(Lowerings &lowerings);
void addLinearLowerings(Lowerings &lowerings);
void addNetworkLowerings(Lowerings &lowerings);
void addQuantizationLowerings(Lowerings &lowerings);
void addReductionLowerings(Lowerings &lowerings);
void addStateLowerings(Lowerings &lowerings);

/// Lowerings of the circle ops on element types and ranks that TFLite has no kernel for.
void addKernelLimits(Lowerings &lowerings);

/// Replaces the product that `op` ends with circle.gelu, if it is one.
void recognizeGelu(tf::MulOp op, GraphBuilder &builder);

/// Adds `lower`, which takes the op and then a `Term` for each of its first `Count` operands.
template <size_t Count, typename... Ops, typename Lower>
void define(Lowerings &lowerings, Lower lower) {
  lowerings.add<Ops...>([lower](auto op, GraphBuilder &builder) {
    return [&]<size_t... Index>(std::index_sequence<Index...>) {
      return lower(op, Term(builder, op->getOperand(Index))...);
    }(std::make_index_sequence<Count>());
  });
}

/// For ops that differ in name alone.
template <typename To, typename... From>
void rename(Lowerings &lowerings) {
  lowerings.add<From...>(
      [](Operation *op, GraphBuilder &builder) { return builder.add<To>(op->getOperands()); });
}

/// Matrix products of the last two axes, as `tf.BatchMatMulV2` has them.
Term matMul(Term lhs, Term rhs, bool transposeLhs = false, bool transposeRhs = false);
/// `table` with its rows `indices` replaced by `rows`; of repeated indices the last counts.
Term replaceRows(Term table, Term indices, Term rows);

} // namespace loco::lowering

#endif // LOCO_LIB_CONVERSION_TFTOCIRCLE_FAMILIES_H
