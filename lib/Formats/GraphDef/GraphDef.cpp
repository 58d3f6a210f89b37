#include "loco/Formats/GraphDef/GraphDef.h"

#include "Importer.h"

#include "loco/Dialect/TF/Transforms/ControlFlow.h"
#include "loco/Support/Diagnostics.h"

using namespace loco;
using namespace loco::graphdef;

static GraphSurvey surveyOf(Importer &importer) {
  const auto supported = importedTensorFlowOps(importer.context);
  GraphSurvey survey;
  for (const proto::NodeDef &node : importer.graph.node()) {
    ++survey.ops[node.op()];
    if (!supported.contains(node.op()) && !importer.hasFunction(node.op()))
      survey.unsupported.try_emplace(node.op(), node.name());
    if (isPlaceholder(node.op()))
      survey.inputs.push_back(node.name());
  }
  for (const Edge edge : importer.nodes.unreadNodes())
    if (importer.nodes[edge.node].op() != "Const")
      survey.outputs.push_back(importer.nodes[edge.node].name());
  return survey;
}

OwningOpRef<ModuleOp> loco::importGraphDef(MLIRContext *context, StringRef path, bool isText,
                                           const GraphOptions &options) {
  const auto file = std::make_shared<ProtoFile>();
  auto &graph = file->create<proto::GraphDef>();
  if (failed(isText ? ProtoFile::readText(context, path, "GraphDef", graph)
                    : file->readBinary(context, path, ProtoFile::Level::Graph, "GraphDef", graph)))
    return nullptr;
  if (graph.node().empty()) {
    emitFileError(context, path) << "the file has no nodes, so it is empty, corrupt or no GraphDef";
    return nullptr;
  }
  const FailureOr<Request> request = requestOf(context, options);
  if (failed(request))
    return nullptr;
  const std::unique_ptr<Importer> importer = Importer::create(context, *file, graph, options);
  if (importer && options.survey)
    *options.survey = surveyOf(*importer);
  if (!importer || failed(importer->addEntry("main", *request)))
    return nullptr;
  OwningOpRef<ModuleOp> module = importer->finish(nullptr);
  return module && succeeded(tf::inferControlFlow(*module)) ? std::move(module) : nullptr;
}
