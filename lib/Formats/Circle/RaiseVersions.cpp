#include "Details.h"

#include "loco/Formats/Circle/CircleFile.h"

using namespace loco;

/// A kind of op with its stored version, and the later one that it needs.
using Shortfall = std::tuple<OperationName, Attribute, int32_t>;

static void forEachShortfall(ModuleOp module, function_ref<void(Operation *, Shortfall)> visit) {
  module.walk([&](Operation *op) {
    auto stored = dyn_cast_if_present<IntegerAttr>(op->getDiscardableAttr(circle::attrs::kVersion));
    if (stored && stored.getValue().slt(circle::requiredVersion(op)))
      visit(op, {op->getName(), stored, circle::requiredVersion(op)});
  });
}

LogicalResult circle::raiseVersionsAfter(ModuleOp module, function_ref<LogicalResult()> change) {
  DenseSet<Shortfall> before;
  forEachShortfall(module, [&](Operation *, const Shortfall &each) { before.insert(each); });
  if (failed(change()))
    return failure();
  forEachShortfall(module, [&](Operation *op, const Shortfall &each) {
    if (!before.contains(each))
      op->removeDiscardableAttr(attrs::kVersion);
  });
  return success();
}
