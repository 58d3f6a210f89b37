// Reading TensorFlow graphs.

#ifndef LOCO_FORMATS_GRAPHDEF_GRAPHDEF_H
#define LOCO_FORMATS_GRAPHDEF_GRAPHDEF_H

#include "loco/Formats/Ports.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

#include <map>

namespace loco {

/// What the nodes of a GraphDef say, which holds even if they cannot be imported.
struct GraphSurvey {
  /// How many nodes have each op.
  std::map<std::string, int64_t> ops;
  /// The first node of each op that the importer does not read.
  std::map<std::string, std::string> unsupported;
  /// The placeholders, and the nodes that nothing reads.
  std::vector<std::string> inputs, outputs;
};

struct GraphOptions {
  Ports ports;
  /// Lists the inputs and outputs in place of `ports`, if it is not empty.
  std::string infoFile;
  /// Describes the results of custom ops, if it is not empty.
  std::string customOpFile;
  /// Whether any unknown op becomes a `cop.call`.
  bool allowCustom = false;
  /// Is filled in before any node is imported, if it is not null.
  GraphSurvey *survey = nullptr;
};

/// Imports the nodes that the outputs need into the tf dialect. Null after an error.
OwningOpRef<ModuleOp> importGraphDef(MLIRContext *context, StringRef path, bool isText,
                                     const GraphOptions &options);

/// What the importer makes of each TensorFlow op that it reads. The tf dialect must be loaded.
std::map<std::string, std::string> importedTensorFlowOps(MLIRContext *context);

} // namespace loco

#endif // LOCO_FORMATS_GRAPHDEF_GRAPHDEF_H
