// Reading TensorFlow's SavedModels.

#ifndef LOCO_FORMATS_SAVEDMODEL_SAVEDMODEL_H
#define LOCO_FORMATS_SAVEDMODEL_SAVEDMODEL_H

#include "loco/Formats/GraphDef/GraphDef.h"

namespace loco {

struct SavedModelOptions {
  /// Its ports name the keys of signatures, or else tensors of the main graph.
  GraphOptions graph;
  /// None means all.
  std::vector<std::string> signatures;
  /// None means the only meta graph, or else the one for serving.
  std::vector<std::string> tags;
};

/// Imports one graph for each signature, with its functions inlined and the variables that it only
/// reads frozen. `path` is the folder or its saved_model.pb. Null after an error.
OwningOpRef<ModuleOp> importSavedModel(MLIRContext *context, StringRef path,
                                       const SavedModelOptions &options);

} // namespace loco

#endif // LOCO_FORMATS_SAVEDMODEL_SAVEDMODEL_H
