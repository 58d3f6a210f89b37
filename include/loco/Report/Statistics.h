// What a model costs. A dynamic dimension counts as 1, and the body of a loop as one round.

#ifndef LOCO_REPORT_STATISTICS_H
#define LOCO_REPORT_STATISTICS_H

#include "loco/Core/Graph.h"

namespace loco {

struct LayerCost {
  Operation *op;
  /// Of the constants that it reads.
  int64_t parameters = 0, weightBytes = 0;
  int64_t multiplyAdds = 0;
  /// The inputs and computed tensors of its graph that are alive while it runs.
  int64_t liveBytes = 0;
};

struct ModelCost {
  /// The operators of all graphs, in order; the first `mainLayers` are those of the main graph.
  std::vector<LayerCost> layers;
  size_t mainLayers = 0;
  /// A constant that several layers read counts once.
  int64_t parameters = 0, weightBytes = 0;
  int64_t multiplyAdds = 0;
  /// Of the main graph.
  int64_t peakBytes = 0;
};

/// Takes a model of circle and cop ops.
ModelCost costOf(ModuleOp module);

/// `circle.conv_2d` is "conv_2d", and a custom operator goes by its own name.
std::string operatorLabel(Operation *op);

/// "1.23 M" for counts, and "1.23 MB" for bytes, in powers of 1000.
std::string formatCount(int64_t count);
std::string formatBytes(int64_t bytes);

} // namespace loco

#endif // LOCO_REPORT_STATISTICS_H
