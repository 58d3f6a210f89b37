// Reading TensorFlow graphs.

#ifndef LOCO_FORMATS_GRAPHDEF_GRAPHDEF_H
#define LOCO_FORMATS_GRAPHDEF_GRAPHDEF_H

#include "loco/Formats/Ports.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <map>

namespace loco {

struct GraphOptions {
  Ports ports;
  /// Lists the inputs and outputs in place of `ports`, if it is not empty.
  std::string infoFile;
  /// Describes the results of custom ops, if it is not empty.
  std::string customOpFile;
  /// Whether any unknown op becomes a `cop.call`.
  bool allowCustom = false;
};

/// Imports the nodes that the outputs need into the tf dialect. Null after an error.
OwningOpRef<ModuleOp> importGraphDef(MLIRContext *context, StringRef path, bool isText,
                                     const GraphOptions &options);

/// What the importer makes of each TensorFlow op that it reads. The tf dialect must be loaded.
std::map<std::string, std::string> importedTensorFlowOps(MLIRContext *context);

} // namespace loco

#endif // LOCO_FORMATS_GRAPHDEF_GRAPHDEF_H
