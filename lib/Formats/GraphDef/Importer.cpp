#include "Importer.h"

#include "Scope.h"
#include "Subgraphs.h"

#include "loco/Dialect/COp/IR/COpOps.h"
#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Dialect/TF/IR/TFOps.h"
#include "loco/Dialect/TF/Transforms/ControlFlow.h"
#include "loco/Support/Diagnostics.h"
#include "loco/Support/Limits.h"
#include "loco/Support/Names.h"

#include "llvm/Support/SaveAndRestore.h"

using namespace loco;
using namespace loco::graphdef;

// The attributes of the ops that stand in for problems.
static constexpr StringLiteral kUnsupportedOp = "loco.unsupported", kCause = "loco.cause";

Importer::Importer(MLIRContext *context, const ProtoFile &file, const proto::GraphDef &graph,
                   const GraphOptions &options, OpDefs opDefs, NodeTable nodes)
    : context(context), file(file), graph(graph), options(options), opDefs(std::move(opDefs)),
      builder(context), nodes(std::move(nodes)),
      result(ModuleOp::create(UnknownLoc::get(context))) {
  for (const proto::FunctionDef &function : graph.library().function())
    functions[function.signature().name()].def = &function;
}

std::unique_ptr<Importer> Importer::create(MLIRContext *context, const ProtoFile &file,
                                           const proto::GraphDef &graph,
                                           const GraphOptions &options, OpDefs opDefs) {
  context->loadDialect<tf::TFDialect, circle::CircleDialect, cop::COpDialect>();
  FailureOr<NodeTable> nodes = NodeTable::of(context, graph);
  if (failed(nodes))
    return nullptr;
  std::unique_ptr<Importer> importer(
      new Importer(context, file, graph, options, std::move(opDefs), std::move(*nodes)));
  return failed(importer->readCustomOps()) ? nullptr : std::move(importer);
}

Importer::~Importer() {
  // After an error a subgraph may still use the values around it.
  if (result)
    result.get()->dropAllReferences();
}

GraphOp Importer::addGraph(StringRef stem) {
  std::string name = stem.str();
  while (!graphNames.try_emplace(name, 0).second)
    name = (stem + "_" + Twine(++graphNames[stem])).str();
  auto end = OpBuilder::atBlockEnd(result->getBody());
  return GraphOp::create(end, UnknownLoc::get(context), name);
}

// Functions that each call the next twice would otherwise never end.
static constexpr int64_t kMostRepeatedNodes = int64_t{1} << 20;

int64_t Importer::reachOf(StringRef name, int level) {
  const auto found = functions.find(name);
  if (found == functions.end() || level > limits::kCallDepth)
    return 0;
  std::optional<int64_t> &reach = found->second.reach;
  if (reach)
    return *reach;
  reach = 0; // Recursion is refused for its depth.
  int64_t count = 1;
  for (const proto::NodeDef &node : found->second.def->node_def()) {
    count += 1 + reachOf(node.op(), level + 1);
    for (const proto::AttrEntry &attr : node.attr()) {
      if (attr.value().has_func())
        count += reachOf(attr.value().func().name(), level + 1);
      for (const proto::NameAttrList &branch : attr.value().list().func())
        count += reachOf(branch.name(), level + 1);
    }
  }
  return reach.emplace(std::min(count, kMostRepeatedNodes + 1));
}

LogicalResult Importer::spend(int64_t nodeCount, int64_t stillToCome) {
  inlinedNodes += nodeCount;
  if (inlinedNodes + stillToCome <= kMostRepeatedNodes)
    return success();
  return builder.emitError("the inlined functions and branches are past the limit of ")
         << kMostRepeatedNodes << " nodes";
}

FailureOr<Values> Importer::inlineFunction(StringRef name, ValueRange arguments,
                                           const std::string &prefix) {
  const llvm::SaveAndRestore deeper(depth, depth + 1);
  const Location caller = builder.getLoc();
  const auto found = functions.find(name);
  if (found == functions.end())
    return emitError(caller) << "the graph has no function '" << name << "'";
  auto &[def, table, reach] = found->second;
  if (!table)
    table = NodeTable::of(context, *def, opDefs);
  const int64_t ownNodes = def->node_def_size() + 1;
  if (!table || failed(checkDepth(*this)) || failed(spend(ownNodes, reachOf(name) - ownNodes)))
    return failure();
  const proto::OpDef &signature = def->signature();
  if (signature.input_arg_size() != std::ssize(arguments))
    return emitError(caller) << "the function '" << name << "' takes " << signature.input_arg_size()
                             << " inputs, but is given " << arguments.size();

  llvm::StringMap<StringRef> returned;
  for (const proto::NameEntry &entry : def->ret())
    returned[entry.key()] = entry.value();
  SmallVector<std::string> tensors;
  for (const proto::OpDef::ArgDef &output : signature.output_arg())
    tensors.push_back(returned.lookup(output.name()).ltrim('^').str());
  for (const proto::NameEntry &entry : def->control_ret())
    tensors.push_back("^" + entry.value());
  llvm::sort(llvm::drop_begin(tensors, signature.output_arg_size()));
  SmallVector<Edge> targets;
  for (const std::string &tensor : tensors) {
    const std::optional<Edge> edge = table->find(tensor);
    if (!edge)
      return emitError(caller) << "the function '" << name << "' has no node for its result '"
                               << tensor << "'";
    targets.push_back(*edge);
  }

  Scope scope(*this, *table, prefix);
  for (auto [index, argument] : llvm::enumerate(arguments))
    scope.bind({static_cast<int>(index)}, argument);
  FailureOr<Values> results = scope.import(targets);
  builder.setLoc(caller);
  return results;
}

void Importer::discard(Operation *op) {
  op->dropAllReferences();
  op->remove();
  discarded.emplace_back(op);
}

static Value addProblem(GraphBuilder &builder, StringRef key, const Twine &text,
                        ValueRange operands) {
  auto op = UnrealizedConversionCastOp::create(builder, builder.getLoc(), builder.unknownTypes(1),
                                               operands);
  op->setAttr(key, builder.getStringAttr(text));
  return op.getResult(0);
}

Value Importer::unsupported(StringRef op, ValueRange operands) {
  hasProblems = true;
  // It may change a variable, whether or not anything reads its results.
  if (llvm::any_of(operands, isHandle))
    unsupportedOps.try_emplace(op.str(), nodeName(builder.getLoc()));
  return addProblem(builder, kUnsupportedOp, op, operands);
}

Value Importer::cannot(const Twine &cause, ValueRange operands) {
  hasProblems = true;
  return addProblem(builder, kCause, cause, operands);
}

LogicalResult Importer::reportProblem(Operation *op) {
  return op->emitError(op->getAttrOfType<StringAttr>(kCause).getValue());
}

LogicalResult Importer::reportProblems() {
  Operation *first = nullptr;
  result->walk([&](UnrealizedConversionCastOp op) {
    if (auto name = op->getAttrOfType<StringAttr>(kUnsupportedOp))
      unsupportedOps.try_emplace(name.str(), nodeName(op.getLoc()));
    else if (!first)
      first = op;
  });
  if (unsupportedOps.empty())
    return first ? reportProblem(first) : success();
  InFlightDiagnostic error = emitModelError(context);
  error << (unsupportedOps.size() == 1 ? "unsupported op: " : "unsupported ops: ");
  llvm::interleaveComma(unsupportedOps, error, [&](const auto &entry) {
    error << entry.first << " (node '" << entry.second << "')";
  });
  error << "; cut the graph with --input and --output, "
        << (entries.size() > 1 ? "choose a --signature, " : "")
        << "or keep such ops with --allow-custom";
  return failure();
}

void Importer::dropUnreadPulls() {
  if (optionalPulls.empty())
    return;
  for (PullOp pull : optionalPulls)
    if (pull->use_empty())
      pull.erase();
  for (Operation *entry : entries)
    for (auto [index, pull] : llvm::enumerate(pullsOf(cast<GraphOp>(entry))))
      pull.setIndex(static_cast<int64_t>(index));
}

OwningOpRef<ModuleOp> Importer::finish(VariableSource source) {
  if (failed(resolveVariables(source)) || failed(tf::simplifyControlFlow(*result, entries)) ||
      (hasProblems && failed(reportProblems())))
    return nullptr;
  dropUnreadPulls();
  return std::move(result);
}
