// Tensor names. They live in locations, which rewrites carry along and CSE ignores:
//
//   NameLoc               the op's first result has this name, and result i has "name:i"
//   FusedLoc<["a", "b"]>  one name for each result
//   FusedLoc<"node">      a step within that node, whose results have no name of their own

#ifndef LOCO_SUPPORT_NAMES_H
#define LOCO_SUPPORT_NAMES_H

#include "loco/Support/LLVM.h"

#include <optional>
#include <string>

namespace loco {

/// The location of an op whose results have `names`.
Location namedLoc(ArrayRef<StringAttr> names, Location source);
Location namedLoc(MLIRContext *context, const Twine &name);

/// The location for the unnamed steps that the op at `loc` is made of.
Location stepLoc(Location loc);
Location stepLoc(StringAttr node, Location source);

/// The names that `loc` spells out for results; none for a step.
SmallVector<StringAttr, 1> resultNames(Location loc);

/// The name of the model's node that `loc` is, or is a step of; empty if there is none.
StringRef nodeName(Location loc);

std::optional<std::string> tensorName(Value value);

/// Names an op result, and leaves the names of its siblings.
void setTensorName(Value value, StringRef name);

} // namespace loco

#endif // LOCO_SUPPORT_NAMES_H
