// The inputs and outputs of the graphs that a model is entered by.

#include "Scope.h"

#include "loco/Support/Diagnostics.h"
#include "loco/Support/Names.h"

using namespace loco;
using namespace loco::graphdef;

static FailureOr<Edge> findPort(Importer &importer, StringRef tensor, StringRef role) {
  const std::optional<Edge> edge = importer.nodes.find(tensor);
  if (edge && !edge->isControl())
    return *edge;
  return emitModelError(importer.context) << "there is no node for the " << role << " '" << tensor
                                          << "'" << importer.nodes.suggest(tensor);
}

/// What the nodes above an inner tensor say of it; they need not be supported or even valid.
TensorType Importer::inferredTypeOf(Edge edge) {
  const ScopedDiagnosticHandler mute(context, [](Diagnostic &) {});
  const std::unique_ptr<Importer> trial = create(context, file, graph, options, opDefs);
  Request request{.addsPlaceholders = true};
  request.outputs.push_back({"", nodes[edge.node].name() + ":" + std::to_string(edge.output)});
  const FailureOr<GraphOp> entry = trial->addEntry("trial", request);
  return failed(entry) ? unknownTensor(context) : pushNode(*entry, 0).getInput().getType();
}

FailureOr<TensorType> Importer::typeOfInput(const Request::Input &input, Edge edge) {
  const proto::NodeDef &node = nodes[edge.node];
  const Location loc = namedLoc(context, node.name());
  const bool isDeclared = isPlaceholder(node.op()) || node.op() == "PlaceholderWithDefault";
  if (isDeclared && edge.output != 0)
    return emitError(loc) << "a placeholder has no output " << edge.output;
  if (input.port.shape && input.port.element && !input.mustAgree)
    return input.port.applyTo(unknownTensor(context));

  TensorType declared = isDeclared ? unknownTensor(context) : inferredTypeOf(edge);
  Type element = declared.getElementType();
  for (const StringRef name : {"dtype", "T"})
    if (isa<UnknownType>(element) && edge.output == 0)
      element = elementOf(context, attrOf(node, name).type());
  declared = withElement(declared, element);
  const proto::TensorShapeProto *shape = nullptr;
  // Early graphs wrote an unknown shape as that of a scalar.
  constexpr int kLastProducerWithoutScalars = 21;
  if (const proto::AttrValue &own = attrOf(node, "shape");
      isDeclared && own.has_shape() &&
      (own.shape().dim_size() != 0 || graph.versions().producer() > kLastProducerWithoutScalars))
    shape = &own.shape();
  else if (const auto &noted = attrOf(node, "_output_shapes").list().shape();
           edge.output < noted.size() && !declared.hasRank())
    shape = &noted[edge.output];
  if (shape) {
    const FailureOr<TensorType> type = tensorTypeOf(*shape, element, loc);
    if (failed(type))
      return failure();
    declared = *type;
  }

  const TensorType asked = input.port.applyTo(declared);
  if (!input.mustAgree)
    return asked;
  if (const Type both = meetTypes(declared, asked))
    return cast<TensorType>(both);
  return emitError(loc) << "the graph declares " << describe(declared)
                        << ", but the file of --info says " << describe(asked);
}

FailureOr<Value> Importer::addInput(const Request::Input &input, Edge edge, int64_t &pulls) {
  const FailureOr<TensorType> type = typeOfInput(input, edge);
  if (failed(type))
    return failure();
  builder.setLoc(namedLoc(context, input.port.name));
  const DType dtype = dtypeOf(*type);
  if (dtype == DType::Unknown)
    return cannot("the graph does not say what type this input has; state it, as in --input '" +
                      input.port.name + "=1x8xf32'",
                  {});
  if (dtype == DType::Resource || dtype == DType::Variant)
    return cannot("a handle or a list cannot be an input", {});
  if (!input.fixed)
    return PullOp::create(builder, builder.getLoc(), *type, pulls++).getResult();
  const FailureOr<Constant> value = fixedValue(*input.fixed, *type);
  if (failed(value))
    return failure();
  return builder.constant(*value);
}

using Outputs = std::vector<std::pair<std::string, Value>>;

static FailureOr<Outputs> importUnread(Scope &scope, NodeTable &nodes) {
  const SmallVector<Edge> targets = nodes.unreadNodes();
  const FailureOr<std::vector<Values>> results = scope.importUnconditional(targets);
  if (failed(results))
    return failure();
  Outputs outputs;
  for (auto [target, values] : llvm::zip_equal(targets, *results)) {
    const proto::NodeDef &node = nodes[target.node];
    const bool hasOnlyOneResult =
        node.op().starts_with("FusedBatchNorm") || isOp(node.op(), "Merge");
    for (auto [index, value] : llvm::enumerate(values))
      if (value && (index == 0 || !hasOnlyOneResult))
        outputs.emplace_back(node.name() + (index == 0 ? "" : ":" + std::to_string(index)), value);
  }
  return outputs;
}

static FailureOr<Outputs> importListed(Importer &importer, Scope &scope, const Request &request) {
  SmallVector<Edge> targets;
  for (const Request::Output &output : request.outputs) {
    const FailureOr<Edge> edge = findPort(importer, output.tensor, "output");
    if (failed(edge))
      return failure();
    targets.push_back(*edge);
  }
  const FailureOr<Values> values = scope.import(targets);
  if (failed(values))
    return failure();
  Outputs outputs;
  for (auto [output, edge, value] : llvm::zip_equal(request.outputs, targets, *values)) {
    const StringRef op = importer.nodes[edge.node].op();
    const bool isFlow =
        op == "TensorArrayV3" || op == "TensorArrayWriteV3" || op == "TensorArrayScatterV3";
    const auto type = cast<TensorType>(value.getType());
    const bool isList = isFlow && (!type.hasRank() || type.getRank() != 0);
    outputs.emplace_back(
        output.name, isList ? importer.builder.filled(0, importer.builder.getF32Type()) : value);
  }
  return outputs;
}

FailureOr<GraphOp> Importer::addEntry(StringRef name, const Request &request) {
  GraphOp entry = addGraph(name);
  entries.push_back(entry);
  builder.setInsertionPointToEnd(entry.getBody());
  Scope scope(*this, nodes);
  DenseSet<std::pair<int, int>> fed;
  int64_t pulls = 0;
  auto feed = [&](const Request::Input &input, Edge edge) -> FailureOr<Value> {
    if (!fed.insert(edge.key()).second)
      return emitModelError(context) << "the tensor '" << input.tensor << "' is an input twice";
    const FailureOr<Value> value = addInput(input, edge, pulls);
    if (failed(value))
      return failure();
    scope.bind(edge, *value);
    if (auto pull = value->getDefiningOp<PullOp>(); pull && input.isOptional)
      optionalPulls.push_back(pull);
    return value;
  };
  for (const Request::Input &input : request.inputs) {
    const FailureOr<Edge> edge = findPort(*this, input.tensor, "input");
    if (failed(edge))
      return failure();
    const FailureOr<Value> value = feed(input, *edge);
    if (failed(value))
      return failure();
    if (isProblem(*value))
      return reportProblem(value->getDefiningOp());
  }
  for (int node = 0; request.addsPlaceholders && node < nodes.size(); ++node) {
    if (!isPlaceholder(nodes.opOf(node)) || fed.contains({node, 0}))
      continue;
    const std::string &own = nodes[node].name();
    if (failed(
            feed({.port = {own}, .tensor = own, .isOptional = !request.outputs.empty()}, {node})))
      return failure();
  }

  const FailureOr<Outputs> outputs =
      request.outputs.empty() ? importUnread(scope, nodes) : importListed(*this, scope, request);
  if (failed(outputs))
    return failure();
  if (outputs->empty())
    return emitModelError(context)
           << "the graph has no result that is left unread; name the outputs with --output";
  for (auto [index, output] : llvm::enumerate(*outputs)) {
    builder.setLoc(namedLoc(context, output.first));
    Value value = dereference(output.second);
    if (isHandle(value))
      value = cannot("the handle of a variable or a table cannot be an output", {});
    PushOp::create(builder, builder.getLoc(), value, static_cast<int64_t>(index));
  }
  return entry;
}
