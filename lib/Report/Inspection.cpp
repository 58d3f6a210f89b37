// Gathering an inspection, and printing it as text and as JSON.

#include "loco/Report/Inspection.h"

#include "loco/Support/Diagnostics.h"
#include "loco/Support/Names.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"

#include <map>

using namespace loco;
using Port = Inspection::Port;

static std::string describeWithScale(Type type) {
  std::string text = describe(type);
  if (const QuantType quant = quantizationOf(type); quant && !quant.isPerAxis())
    llvm::raw_string_ostream(text)
        << llvm::format(" (scale %g, zero point ", quant.getScales().front())
        << (quant.getZeroPoints().empty() ? 0 : quant.getZeroPoints().front()) << ")";
  return text;
}

static std::pair<std::vector<Port>, std::vector<Port>> describePorts(GraphOp graph) {
  std::vector<Port> inputs, outputs;
  const GraphPorts ports = portsOf(graph);
  for (PullOp pull : ports.pulls)
    inputs.push_back({portName(pull), describeWithScale(pull.getType())});
  for (PushOp push : ports.pushes)
    outputs.push_back({portName(push), describeWithScale(push.getInput().getType())});
  return {inputs, outputs};
}

void loco::sortCounts(Inspection::Counts &counts) {
  llvm::sort(counts, [](const auto &a, const auto &b) {
    return std::tie(b.second, a.first) < std::tie(a.second, b.first);
  });
}

LogicalResult Inspection::describeModel(ModuleOp module) {
  const FailureOr<SmallVector<Signature, 1>> stored = signaturesOf(module);
  if (failed(stored))
    return failure();
  if (!mainGraph(module))
    return module.emitError("there is no graph to inspect");
  std::tie(inputs, outputs) = describePorts(mainGraph(module));
  const SymbolTable symbols(module);
  for (const Signature &signature : *stored) {
    const auto [pulls, pushes] = describePorts(symbols.lookup<GraphOp>(signature.graph.getAttr()));
    Entry &entry = signatures.emplace_back(Entry{signature.key});
    for (const Signature::Port &port : signature.inputs)
      entry.inputs.push_back({port.key, pulls[port.index].type});
    for (const Signature::Port &port : signature.outputs)
      entry.outputs.push_back({port.key, pushes[port.index].type});
  }
  cost = costOf(module);
  std::map<std::string, int64_t> counts;
  for (const LayerCost &layer : cost->layers)
    ++counts[operatorLabel(layer.op)];
  operators.assign(counts.begin(), counts.end());
  sortCounts(operators);
  return success();
}

static void printPorts(ArrayRef<Port> ports, StringRef kind, StringRef indent, raw_ostream &out) {
  for (const Port &port : ports)
    out << indent << llvm::left_justify(kind, 8) << printable(port.name)
        << (port.type.empty() ? "" : "  ") << port.type << "\n";
}

static void printCounts(const Inspection::Counts &counts, StringRef title, raw_ostream &out) {
  if (counts.empty())
    return;
  int64_t total = 0;
  for (const auto &[name, count] : counts)
    total += count;
  out << "\n" << title << ": " << total << "\n";
  for (const auto &[name, count] : counts)
    out << llvm::format_decimal(count, 8) << "  " << printable(name) << "\n";
}

static void printCost(const ModelCost &cost, raw_ostream &out) {
  out << "\nParameters     " << formatCount(cost.parameters) << " in "
      << formatBytes(cost.weightBytes) << "\nMultiply-adds  " << formatCount(cost.multiplyAdds)
      << "\nPeak memory    " << formatBytes(cost.peakBytes) << "\n";
  constexpr size_t kHeaviest = 10;
  std::vector<LayerCost> layers = cost.layers;
  llvm::stable_sort(layers, [](const LayerCost &a, const LayerCost &b) {
    return std::tie(b.multiplyAdds, b.weightBytes) < std::tie(a.multiplyAdds, a.weightBytes);
  });
  llvm::erase_if(layers, [](const LayerCost &layer) { return layer.multiplyAdds == 0; });
  if (!layers.empty())
    out << "\nHeaviest layers\n  multiply-adds    weights  operator            name\n";
  for (const LayerCost &layer : ArrayRef(layers).take_front(kHeaviest))
    out << llvm::right_justify(formatCount(layer.multiplyAdds), 15)
        << llvm::right_justify(formatBytes(layer.weightBytes), 11) << "  "
        << llvm::left_justify(printable(operatorLabel(layer.op)), 19) << " "
        << printable(nodeName(layer.op->getLoc())) << "\n";
}

void loco::printText(const Inspection &inspection, raw_ostream &out) {
  out << printable(inspection.file) << "\n";
  printPorts(inspection.inputs, "input", "  ", out);
  printPorts(inspection.outputs, "output", "  ", out);
  for (const Inspection::Entry &entry : inspection.signatures) {
    out << "  signature " << printable(entry.key) << "\n";
    printPorts(entry.inputs, "input", "    ", out);
    printPorts(entry.outputs, "output", "    ", out);
  }
  printCounts(inspection.sourceOps, "TensorFlow nodes", out);
  if (!inspection.unsupported.empty())
    out << "\nUnsupported ops\n";
  for (const auto &[op, node] : inspection.unsupported)
    out << "  " << printable(op) << ", at '" << printable(node) << "'\n";
  printCounts(inspection.operators, "Operators", out);
  if (inspection.cost)
    printCost(*inspection.cost, out);
}

std::string loco::jsonText(StringRef text) {
  return llvm::json::isUTF8(text) ? text.str() : llvm::json::fixUTF8(text);
}

namespace {

struct JsonPrinter {
  llvm::json::OStream json;

  template <typename Range, typename Print>
  void objects(StringRef key, const Range &items, Print print) {
    json.attributeArray(key, [&] {
      for (const auto &item : items)
        json.object([&] { print(item); });
    });
  }

  void ports(StringRef key, ArrayRef<Port> list) {
    objects(key, list, [&](const Port &port) {
      json.attribute("name", jsonText(port.name));
      json.attribute("type", port.type);
    });
  }

  void counts(StringRef key, const Inspection::Counts &list) {
    json.attributeObject(key, [&] {
      for (const auto &[name, count] : list)
        json.attribute(jsonText(name), count);
    });
  }

  void cost(const ModelCost &total) {
    json.attribute("parameters", total.parameters);
    json.attribute("weight_bytes", total.weightBytes);
    json.attribute("multiply_adds", total.multiplyAdds);
    json.attribute("peak_bytes", total.peakBytes);
    objects("layers", total.layers, [&](const LayerCost &layer) {
      json.attribute("name", jsonText(nodeName(layer.op->getLoc())));
      json.attribute("operator", jsonText(operatorLabel(layer.op)));
      json.attribute("graph", jsonText(cast<GraphOp>(layer.op->getParentOp()).getSymName()));
      json.attribute("results",
                     llvm::json::Array(llvm::map_range(layer.op->getResultTypes(), describe)));
      json.attribute("parameters", layer.parameters);
      json.attribute("weight_bytes", layer.weightBytes);
      json.attribute("multiply_adds", layer.multiplyAdds);
      json.attribute("live_bytes", layer.liveBytes);
    });
  }

  void all(const Inspection &inspection) {
    json.attribute("file", jsonText(inspection.file));
    ports("inputs", inspection.inputs);
    ports("outputs", inspection.outputs);
    objects("signatures", inspection.signatures, [&](const Inspection::Entry &entry) {
      json.attribute("key", jsonText(entry.key));
      ports("inputs", entry.inputs);
      ports("outputs", entry.outputs);
    });
    counts("tensorflow_ops", inspection.sourceOps);
    objects("unsupported", inspection.unsupported, [&](const auto &entry) {
      json.attribute("op", jsonText(entry.first));
      json.attribute("node", jsonText(entry.second));
    });
    counts("operators", inspection.operators);
    if (inspection.cost)
      cost(*inspection.cost);
  }
};

} // namespace

void loco::printJson(const Inspection &inspection, raw_ostream &out) {
  JsonPrinter printer{llvm::json::OStream(out, 2)};
  printer.json.object([&] { printer.all(inspection); });
  out << "\n";
}
