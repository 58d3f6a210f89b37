// Which stored tensor belongs to which variable of a SavedModel's graph.

#ifndef LOCO_LIB_FORMATS_SAVEDMODEL_CHECKPOINT_H
#define LOCO_LIB_FORMATS_SAVEDMODEL_CHECKPOINT_H

#include "Bundle.h"
#include "NodeTable.h"

namespace loco::savedmodel {

/// Opens its files only once a value is needed.
class Checkpoint {
public:
  Checkpoint(MLIRContext *context, std::string folder, const proto::saved::MetaGraphDef &meta,
             const graphdef::ProtoFile &file, graphdef::NodeTable &nodes)
      : context(context), folder(std::move(folder)), meta(meta), file(file), nodes(nodes) {}

  /// Null if nothing is stored for `variable`.
  FailureOr<Constant> valueOf(const proto::NodeDef &variable);

private:
  LogicalResult open();
  LogicalResult bindThroughObjects();
  LogicalResult bindThroughRestoreOps();
  std::optional<graphdef::Edge> sourceOf(const proto::NodeDef &node, int input) const;

  MLIRContext *context;
  std::string folder;
  const proto::saved::MetaGraphDef &meta;
  const graphdef::ProtoFile &file;
  graphdef::NodeTable &nodes;
  std::optional<Bundle> bundle;
  DenseMap<const proto::NodeDef *, std::string> keys;
};

} // namespace loco::savedmodel

#endif // LOCO_LIB_FORMATS_SAVEDMODEL_CHECKPOINT_H
