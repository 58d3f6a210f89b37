#include "loco/Formats/GraphDef/Survey.h"

#include "Importer.h"

#include "loco/Dialect/TF/IR/TFOps.h"

using namespace loco;
using namespace loco::graphdef;

FailureOr<GraphSurvey> loco::surveyGraphDef(MLIRContext *context, StringRef path, bool isText) {
  const auto file = std::make_shared<ProtoFile>();
  auto &graph = file->create<proto::GraphDef>();
  if (failed(isText ? ProtoFile::readText(context, path, "GraphDef", graph)
                    : file->readBinary(context, path, ProtoFile::Level::Graph, "GraphDef", graph)))
    return failure();
  DenseSet<StringRef> read;
  for (const proto::NodeDef &node : graph.node())
    for (const StringRef input : node.input())
      read.insert(input.ltrim('^').split(':').first);

  context->loadDialect<tf::TFDialect>();
  const auto supported = importedTensorFlowOps(context);
  GraphSurvey survey;
  for (const proto::NodeDef &node : graph.node()) {
    ++survey.ops[node.op()];
    if (!supported.contains(node.op()))
      survey.unsupported.try_emplace(node.op(), node.name());
    if (node.op() == "Placeholder")
      survey.inputs.push_back(node.name());
    else if (!read.contains(node.name()) && node.op() != "NoOp" && node.op() != "Const")
      survey.outputs.push_back(node.name());
  }
  return survey;
}
