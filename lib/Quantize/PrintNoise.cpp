// The report of each layer's noise, as text and as JSON.

#include "loco/Quantize/Quantize.h"
#include "loco/Report/Inspection.h"
#include "loco/Support/Diagnostics.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/JSON.h"

#include <cmath>

using namespace loco;

void loco::printNoiseText(ArrayRef<LayerNoise> noise, raw_ostream &out) {
  out << "  SNR dB  lost dB  type  operator            layer\n";
  for (const LayerNoise &layer : noise) {
    out << llvm::format("%8.1f", layer.snr);
    if (layer.lost)
      out << llvm::format("%9.1f", *layer.lost);
    out.indent(layer.lost ? 2 : 11)
        << llvm::left_justify(layer.type, 6) << llvm::left_justify(printable(layer.op), 19) << " "
        << printable(layer.name) << "\n";
  }
}

void loco::printNoiseJson(const QuantizeResult &result, raw_ostream &out) {
  using llvm::json::Object;
  // JSON has no infinity.
  auto number = [](double value) {
    return std::isfinite(value) ? llvm::json::Value(value) : nullptr;
  };
  llvm::json::Array layers, floats;
  for (const LayerNoise &layer : result.noise)
    layers.push_back(Object{{"name", jsonText(layer.name)},
                            {"operator", jsonText(layer.op)},
                            {"type", layer.type},
                            {"snr_db", number(layer.snr)},
                            {"lost_db", number(layer.lost.value_or(NAN))}});
  for (const auto &[op, name] : result.floatLayers)
    floats.push_back(Object{{"name", jsonText(name)}, {"operator", jsonText(op)}});
  llvm::json::OStream(out, 2).value(
      Object{{"layers", std::move(layers)}, {"float_layers", std::move(floats)}});
  out << "\n";
}
