// A model's graphs in Graphviz's language, and as a picture.

#include "loco/Report/Inspection.h"

#include "loco/Support/Diagnostics.h"
#include "loco/Support/Files.h"
#include "loco/Support/Names.h"

#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/Program.h"

using namespace loco;

/// `text` for the inside of a quoted label, where Graphviz reads escapes and HTML entities.
static std::string label(StringRef text, size_t most = 400) {
  std::string result = text.size() > most ? "..." : "";
  for (const char c : printable(text.take_back(most)))
    result += c == '&' ? "&amp;" : c == '"' || c == '\\' ? std::string{'\\', c} : std::string{c};
  // XML has no place for U+FFFE and U+FFFF, so they become the replacement character.
  for (size_t at = 0; (at = result.find("\xEF\xBF", at)) != std::string::npos; at += 3)
    if (static_cast<uint8_t>(result[at + 2]) > 0xBD)
      result[at + 2] = '\xBD';
  return result;
}

static void printGraph(GraphOp graph, ArrayRef<LayerCost> layers, int64_t mostMultiplyAdds,
                       DenseMap<Operation *, size_t> &numbers, raw_ostream &out) {
  constexpr size_t kNameLength = 32;
  auto printNode = [&](Operation *op, const std::string &text, StringRef name, StringRef style) {
    const size_t number = numbers.try_emplace(op, numbers.size()).first->second;
    out << "    n" << number << " [label=\"" << text << "\" tooltip=\"" << label(name) << "\" "
        << style << "];\n";
    for (const Value operand : op->getOperands())
      if (const auto from = numbers.find(operand.getDefiningOp()); from != numbers.end())
        out << "    n" << from->second << " -> n" << number << " [label=\" "
            << label(describe(operand.getType())) << "\"];\n";
  };
  constexpr StringLiteral kPortStyle = R"(shape=ellipse fillcolor="#dcedc8")";
  for (PullOp pull : pullsOf(graph))
    printNode(pull, label(portName(pull), kNameLength), portName(pull), kPortStyle);
  for (const LayerCost &layer : layers) {
    const StringRef name = nodeName(layer.op->getLoc());
    std::string text = label(operatorLabel(layer.op));
    if (auto fused = layer.op->getAttrOfType<StringAttr>("fused_activation_function");
        fused && fused != "NONE")
      text += " + " + label(fused.getValue().lower());
    text += "\\n" + label(name, kNameLength);
    if (layer.multiplyAdds > 0)
      text += "\\n" + formatCount(layer.multiplyAdds) + " multiply-adds, " +
              formatBytes(layer.weightBytes);
    // The more of the work a layer does, the deeper its colour.
    const int64_t depth =
        layer.multiplyAdds ? 2 + (layer.multiplyAdds / ((mostMultiplyAdds / 4) + 1)) : 1;
    printNode(layer.op, text, name, "fillcolor=\"/blues9/" + std::to_string(depth) + "\"");
  }
  for (PushOp push : pushesOf(graph))
    printNode(push, label(portName(push), kNameLength), portName(push), kPortStyle);
}

void loco::printDot(ModuleOp module, const ModelCost &cost, raw_ostream &out) {
  int64_t most = 0;
  for (const LayerCost &layer : cost.layers)
    most = std::max(most, layer.multiplyAdds);
  out << R"(digraph model {
  graph [fontname="Helvetica" ranksep=0.25 nslimit=4 mclimit=0.5 color="#b0bec5"];
  node [fontname="Helvetica" fontsize=10 shape=box style="filled,rounded" color="#607d8b"];
  edge [fontname="Helvetica" fontsize=9 color="#607d8b" fontcolor="#455a64" arrowsize=0.6];
)";
  DenseMap<Operation *, size_t> numbers;
  ArrayRef<LayerCost> rest = cost.layers;
  for (auto [index, each] : llvm::enumerate(module.getOps<GraphOp>())) {
    GraphOp graph = each;
    const ArrayRef<LayerCost> own =
        rest.take_while([&](const LayerCost &layer) { return layer.op->getParentOp() == graph; });
    rest = rest.drop_front(own.size());
    out << "  subgraph cluster_" << index << " {\n    label=\"" << label(graph.getSymName())
        << "\";\n";
    printGraph(graph, own, most, numbers, out);
    out << "  }\n";
  }
  out << "}\n";
}

FailureOr<std::string> loco::drawSvg(ModuleOp module, const ModelCost &cost) {
  MLIRContext *context = module.getContext();
  if (cost.layers.size() > kMostDrawnOperators)
    return emitModelError(context)
           << "more than " << kMostDrawnOperators
           << " operators are not drawn; cut a part out with --input and --output";
  const llvm::ErrorOr<std::string> dot = llvm::sys::findProgramByName("dot");
  if (!dot)
    return emitModelError(context) << "drawing needs the program 'dot'; install Graphviz";
  SmallString<128> source, picture;
  const bool created = !llvm::sys::fs::createTemporaryFile("loco", "dot", source) &&
                       !llvm::sys::fs::createTemporaryFile("loco", "svg", picture);
  const llvm::FileRemover removeSource(source), removePicture(picture);
  if (!created)
    return emitModelError(context) << "cannot create a temporary file for Graphviz";
  if (failed(writeFile(context, source, [&](raw_ostream &out) {
        printDot(module, cost, out);
        return success();
      })))
    return failure();
  if (llvm::sys::ExecuteAndWait(*dot, {*dot, "-q", "-Tsvg", source, "-o", picture}) != 0)
    return emitModelError(context) << "Graphviz could not draw the graph";
  const FailureOr<MappedFile> svg = mapFile(context, picture);
  if (failed(svg))
    return failure();
  return (*svg)->getBuffer().str();
}
