#include "loco/Formats/GraphDef/GraphDef.h"

#include "Importer.h"

#include "loco/Dialect/TF/IR/TFOps.h"
#include "loco/Dialect/TF/Transforms/ControlFlow.h"
#include "loco/Formats/GraphDef/Survey.h"
#include "loco/Support/Diagnostics.h"

using namespace loco;
using namespace loco::graphdef;

FailureOr<Request> graphdef::requestOf(MLIRContext *context, const GraphOptions &options) {
  FailureOr<Request> request =
      options.infoFile.empty() ? Request() : readInfoFile(context, options.infoFile);
  if (failed(request))
    return failure();
  const Ports &ports = options.ports;
  for (const InputPort &port : ports.inputs)
    request->inputs.push_back({port, port.name});
  for (const std::string &name : ports.outputs)
    request->outputs.push_back({name, name});

  auto spelledShort = [](StringRef name) {
    return name.ends_with(":0") ? name.drop_back(2) : name;
  };
  for (const FixedPort &port : ports.fixed) {
    const auto listed = llvm::find_if(request->inputs, [&](const Request::Input &input) {
      return !input.fixed && spelledShort(input.tensor) == spelledShort(port.name);
    });
    (listed != request->inputs.end()
         ? *listed
         : request->inputs.emplace_back(Request::Input{{port.name}, port.name}))
        .fixed = &port;
  }
  request->addsPlaceholders = options.infoFile.empty() && ports.inputs.empty();
  return request;
}

static LogicalResult readGraph(MLIRContext *context, StringRef path, bool isText, ProtoFile &file,
                               proto::GraphDef &graph) {
  return isText ? ProtoFile::readText(context, path, "GraphDef", graph)
                : file.readBinary(context, path, ProtoFile::Level::Graph, "GraphDef", graph);
}

OwningOpRef<ModuleOp> loco::importGraphDef(MLIRContext *context, StringRef path, bool isText,
                                           const GraphOptions &options) {
  const auto file = std::make_shared<ProtoFile>();
  auto &graph = file->create<proto::GraphDef>();
  if (failed(readGraph(context, path, isText, *file, graph)))
    return nullptr;
  if (graph.node().empty()) {
    emitFileError(context, path) << "the file has no nodes, so it is empty, corrupt or no GraphDef";
    return nullptr;
  }
  const FailureOr<Request> request = requestOf(context, options);
  if (failed(request))
    return nullptr;
  const std::unique_ptr<Importer> importer = Importer::create(context, *file, graph, options);
  if (!importer || failed(importer->addEntry("main", *request)))
    return nullptr;
  OwningOpRef<ModuleOp> module = importer->finish(nullptr);
  return module && succeeded(tf::inferControlFlow(*module)) ? std::move(module) : nullptr;
}

FailureOr<GraphSurvey> loco::surveyGraphDef(MLIRContext *context, StringRef path, bool isText) {
  const auto file = std::make_shared<ProtoFile>();
  auto &graph = file->create<proto::GraphDef>();
  if (failed(readGraph(context, path, isText, *file, graph)))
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
