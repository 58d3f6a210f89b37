#include "Details.h"

#include "loco/Formats/Circle/CircleFile.h"

using namespace loco;

void circle::raiseVersions(ModuleOp module) {
  module.walk([](Operation *op) {
    auto stored = dyn_cast_if_present<IntegerAttr>(op->getDiscardableAttr(attrs::kVersion));
    if (stored && stored.getValue().slt(requiredVersion(op)))
      op->removeDiscardableAttr(attrs::kVersion);
  });
}
