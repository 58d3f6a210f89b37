// Describing a model to people and to scripts.

#ifndef LOCO_REPORT_INSPECTION_H
#define LOCO_REPORT_INSPECTION_H

#include "loco/Report/Statistics.h"

namespace loco {

struct Inspection {
  struct Port {
    std::string name, type;
  };
  struct Entry {
    std::string key;
    std::vector<Port> inputs, outputs;
  };
  using Counts = std::vector<std::pair<std::string, int64_t>>;

  std::string file;
  std::vector<Port> inputs, outputs;
  std::vector<Entry> signatures;
  /// The most frequent come first. `sourceOps` are the nodes of a TensorFlow graph.
  Counts operators, sourceOps;
  /// Each TensorFlow op that loco cannot convert, with one node that has it.
  std::vector<std::pair<std::string, std::string>> unsupported;
  /// None if the model could not be lowered.
  std::optional<ModelCost> cost;

  /// Fills in all that a model of circle and cop ops says, which must outlive the inspection.
  LogicalResult describeModel(ModuleOp module);
};

/// Sorts the most frequent to the front.
void sortCounts(Inspection::Counts &counts);

void printText(const Inspection &inspection, raw_ostream &out);
void printJson(const Inspection &inspection, raw_ostream &out);

/// `text` as the valid UTF-8 that a JSON string needs, whatever bytes it holds.
std::string jsonText(StringRef text);

/// The graphs of `module`, with the shapes on their edges.
void printDot(ModuleOp module, const ModelCost &cost, raw_ostream &out);
/// The same, laid out by Graphviz's `dot`.
FailureOr<std::string> drawSvg(ModuleOp module, const ModelCost &cost);

/// One page with the graph, the layers and the memory over time.
LogicalResult printHtml(const Inspection &inspection, ModuleOp module, raw_ostream &out);

/// Graphviz takes minutes for more operators than this.
constexpr size_t kMostDrawnOperators = 5000;

} // namespace loco

#endif // LOCO_REPORT_INSPECTION_H
