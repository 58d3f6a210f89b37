// An inspection as one page, which needs no script and no other file.

#include "loco/Report/Inspection.h"

#include "loco/Support/Diagnostics.h"
#include "loco/Support/Names.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"

using namespace loco;

static std::string html(StringRef text) {
  std::string result;
  llvm::raw_string_ostream out(result);
  llvm::printHTMLEscaped(printable(text), out);
  return result;
}

static constexpr StringLiteral kHead = R"(<!DOCTYPE html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<style>
body { font: 14px/1.4 system-ui, sans-serif; color: #263238; margin: 2em auto; max-width: 76em; padding: 0 1em; }
h1 { font-size: 1.4em; overflow-wrap: anywhere; } h2 { font-size: 1.1em; margin-top: 1.6em; }
table { border-collapse: collapse; } td, th { padding: .2em .8em; text-align: left; white-space: nowrap; }
th { background: #eceff1; position: sticky; top: 0; } tr:nth-child(even) { background: #fafafa; }
.number { text-align: right; font-variant-numeric: tabular-nums; }
.name { white-space: normal; overflow-wrap: anywhere; } .box table { width: 100%; }
.box { border: 1px solid #cfd8dc; max-height: 75vh; overflow: auto; }
.box > svg { display: block; margin: auto; }
#memory { width: 100%; height: 10em; border-bottom: 1px solid #607d8b; }
#memory rect { fill: #6baed6; } #memory rect:hover, #memory .peak { fill: #08519c; }
</style>
)";

static void printOverview(const Inspection &inspection, raw_ostream &out) {
  out << "<table>";
  auto row = [&](StringRef key, StringRef value) {
    out << "<tr><td>" << html(key) << "<td class=name>" << html(value) << "\n";
  };
  for (const Inspection::Port &port : inspection.inputs)
    row("Input", port.name + ": " + port.type);
  for (const Inspection::Port &port : inspection.outputs)
    row("Output", port.name + ": " + port.type);
  for (const Inspection::Entry &entry : inspection.signatures)
    row("Signature", entry.key);
  const ModelCost &cost = *inspection.cost;
  row("Operators", llvm::join(llvm::map_range(inspection.operators,
                                              [](const auto &entry) {
                                                return std::to_string(entry.second) + " " +
                                                       entry.first;
                                              }),
                              ", "));
  row("Parameters", formatCount(cost.parameters) + " in " + formatBytes(cost.weightBytes));
  row("Multiply-adds", formatCount(cost.multiplyAdds));
  row("Peak memory", formatBytes(cost.peakBytes));
  out << "</table>\n";
}

/// A bar for each operator of the main graph, which leads to its row of the table.
static void printMemory(const ModelCost &cost, raw_ostream &out) {
  out << "<h2>Memory over time</h2><p>The tensors alive at each operator, up to "
      << formatBytes(cost.peakBytes) << ".</p>\n<svg id=memory viewBox=\"0 0 " << cost.mainLayers
      << " 100\" preserveAspectRatio=none shape-rendering=crispEdges>\n";
  for (auto [step, layer] : llvm::enumerate(ArrayRef(cost.layers).take_front(cost.mainLayers))) {
    const double height = 100.0 * layer.liveBytes / std::max<int64_t>(cost.peakBytes, 1);
    out << "<a href=\"#layer" << step << "\"><rect x=" << step << " width=1 "
        << llvm::format(R"(y="%.2f" height="%.2f")", 100 - height, height)
        << (layer.liveBytes == cost.peakBytes ? " class=peak" : "") << "><title>"
        << formatBytes(layer.liveBytes) << " at " << html(nodeName(layer.op->getLoc()))
        << "</title></rect></a>\n";
  }
  out << "</svg>\n";
}

static void printLayers(const ModelCost &cost, raw_ostream &out) {
  out << "<h2>Layers</h2><div class=box><table><tr><th class=number>#<th>Operator<th>Name<th>Result"
         "<th class=number>Weights<th class=number>Multiply-adds<th class=number>Memory\n";
  for (auto [step, layer] : llvm::enumerate(cost.layers))
    out << "<tr id=layer" << step << "><td class=number>" << step << "<td>"
        << html(operatorLabel(layer.op)) << "<td class=name>" << html(nodeName(layer.op->getLoc()))
        << "<td>"
        << llvm::join(llvm::map_range(layer.op->getResultTypes(),
                                      [](Type type) { return html(describe(type)); }),
                      "<br>")
        << "<td class=number>" << (layer.weightBytes ? formatBytes(layer.weightBytes) : "")
        << "<td class=number>" << (layer.multiplyAdds ? formatCount(layer.multiplyAdds) : "")
        << "<td class=number>" << formatBytes(layer.liveBytes) << "\n";
  out << "</table></div>\n";
}

LogicalResult loco::printHtml(const Inspection &inspection, ModuleOp module, raw_ostream &out) {
  const ModelCost &cost = *inspection.cost;
  out << kHead << "<title>" << html(inspection.file) << "</title>\n<h1>" << html(inspection.file)
      << "</h1>\n";
  printOverview(inspection, out);
  printMemory(cost, out);
  printLayers(cost, out);
  out << "<h2>Graph</h2>";
  if (cost.layers.size() > kMostDrawnOperators) {
    out << "<p>More than " << kMostDrawnOperators << " operators are not drawn.</p></html>\n";
    return success();
  }
  const FailureOr<std::string> svg = drawSvg(module, cost);
  if (failed(svg))
    return failure();
  out << "<div class=box>" << StringRef(*svg).substr(svg->find("<svg")) << "</div></html>\n";
  return success();
}
