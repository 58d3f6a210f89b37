// Branches and loops, whose graphs are written as if they could see the values around them.
// Those values then become further inputs. Handles of variables never do: each graph makes its own.

#ifndef LOCO_LIB_FORMATS_GRAPHDEF_SUBGRAPHS_H
#define LOCO_LIB_FORMATS_GRAPHDEF_SUBGRAPHS_H

#include "Importer.h"

namespace loco::graphdef {

/// Adds ops at the builder's place, and gives the results.
using GraphBody = function_ref<FailureOr<Values>(ValueRange arguments)>;

/// A `tf.If`, or only the branch that is taken if that is known.
FailureOr<Values> addIf(Importer &importer, Value condition, GraphBody onTrue, GraphBody onFalse);
FailureOr<Values> addWhile(Importer &importer, ValueRange initial, GraphBody condition,
                           GraphBody body);

/// Whether `op`, or a graph that it runs, changes state.
bool writesState(const Importer &importer, Operation *op);

/// Fails if functions, loops and branches lie too deep in one another.
LogicalResult checkDepth(Importer &importer);

} // namespace loco::graphdef

#endif // LOCO_LIB_FORMATS_GRAPHDEF_SUBGRAPHS_H
