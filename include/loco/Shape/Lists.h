// Rules of lists of tensors. A list has the type of its items stacked along a new first axis.

#ifndef LOCO_SHAPE_LISTS_H
#define LOCO_SHAPE_LISTS_H

#include "loco/Shape/Common.h"

namespace loco::shape {

/// A negative entry of `itemDims` is unknown, and a scalar leaves the rank unknown.
LogicalResult reserveList(Inference &inference, Value itemDims, Value length, Type element);
/// The items may differ in shape, so those written say nothing about the list.
LogicalResult writeList(Inference &inference, Value list, Value written, bool grows);
LogicalResult listLength(Inference &inference, Value list);
LogicalResult concatList(Inference &inference, Value list);

} // namespace loco::shape

#endif // LOCO_SHAPE_LISTS_H
