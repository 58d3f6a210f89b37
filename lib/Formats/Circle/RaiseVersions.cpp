#include "Details.h"

#include "loco/Formats/Circle/CircleFile.h"

using namespace loco;

/// A kind of op with its stored version, and the later one that it needs.
using Shortfall = std::tuple<OperationName, Attribute, int32_t>;

/// False if no op has a stored version.
static bool forEachShortfall(ModuleOp module, function_ref<void(Operation *, Shortfall)> visit) {
  bool hasVersions = false;
  module.walk([&](Operation *op) {
    auto stored = dyn_cast_if_present<IntegerAttr>(op->getDiscardableAttr(circle::attrs::kVersion));
    hasVersions |= stored != nullptr;
    if (stored && stored.getValue().slt(circle::requiredVersion(op)))
      visit(op, {op->getName(), stored, circle::requiredVersion(op)});
  });
  return hasVersions;
}

LogicalResult circle::raiseVersionsAfter(ModuleOp module, function_ref<LogicalResult()> change) {
  DenseSet<Shortfall> before;
  const bool hasVersions =
      forEachShortfall(module, [&](Operation *, const Shortfall &each) { before.insert(each); });
  if (failed(change()))
    return failure();
  if (!hasVersions)
    return success();
  forEachShortfall(module, [&](Operation *op, const Shortfall &each) {
    if (!before.contains(each))
      op->removeDiscardableAttr(attrs::kVersion);
  });
  return success();
}
