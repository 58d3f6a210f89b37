// Rules of ops that run other graphs. Without a pass that looks into those, the results are as
// declared.

#ifndef LOCO_SHAPE_CONTROL_H
#define LOCO_SHAPE_CONTROL_H

#include "loco/Shape/Common.h"

namespace loco::shape {

LogicalResult call(Inference &inference, FlatSymbolRefAttr graph, ValueRange arguments);
/// Runs one of `graphs`.
LogicalResult branch(Inference &inference, ArrayRef<FlatSymbolRefAttr> graphs,
                     ValueRange arguments);
LogicalResult ifElse(Inference &inference, Value condition, FlatSymbolRefAttr thenGraph,
                     FlatSymbolRefAttr elseGraph, ValueRange arguments);
LogicalResult loop(Inference &inference, FlatSymbolRefAttr condition, FlatSymbolRefAttr body,
                   ValueRange initial);

} // namespace loco::shape

#endif // LOCO_SHAPE_CONTROL_H
