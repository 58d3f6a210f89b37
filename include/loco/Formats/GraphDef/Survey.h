// What can be said of a GraphDef without importing it.

#ifndef LOCO_FORMATS_GRAPHDEF_SURVEY_H
#define LOCO_FORMATS_GRAPHDEF_SURVEY_H

#include "loco/Support/LLVM.h"

#include <map>

namespace loco {

struct GraphSurvey {
  /// How many nodes have each op.
  std::map<std::string, int64_t> ops;
  /// The first node of each op that the importer does not read.
  std::map<std::string, std::string> unsupported;
  /// The placeholders, and the nodes that nothing reads.
  std::vector<std::string> inputs, outputs;
};

FailureOr<GraphSurvey> surveyGraphDef(MLIRContext *context, StringRef path, bool isText);

} // namespace loco

#endif // LOCO_FORMATS_GRAPHDEF_SURVEY_H
