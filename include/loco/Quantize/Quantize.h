// Quantizing a float model, and measuring what that costs.

#ifndef LOCO_QUANTIZE_QUANTIZE_H
#define LOCO_QUANTIZE_QUANTIZE_H

#include "loco/Quantize/Samples.h"

namespace loco {

enum class Scheme : uint8_t { Int8, Int16, UInt8, WeightsInt8, WeightsInt4, WeightsFloat16 };

constexpr bool isWeightsOnly(Scheme scheme) { return scheme >= Scheme::WeightsInt8; }

struct QuantizeOptions {
  Scheme scheme = Scheme::Int8;
  /// Whether inputs and outputs are quantized too.
  bool integerPorts = false;
  /// Layers, by the name of their result.
  std::vector<std::string> keepFloat, keepInt16;
  /// The refinements beyond plain minima and maxima.
  bool searchRanges = true, correctBiases = true, equalize = true;
  /// Whether to measure each layer's noise, which runs all samples again.
  bool measure = false;
  /// Is told how far a stage has come, by one thread at a time.
  std::function<void(StringRef stage, int64_t done, int64_t total)> progress;
};

struct LayerNoise {
  std::string name, op, type;
  /// Signal to noise in dB, of the result or else of the weights; infinite if there is no noise.
  double snr;
  /// How many dB below its noisiest operand it is.
  std::optional<double> lost;
};

struct QuantizeResult {
  /// The operator and the name of each layer that has no integer kernel.
  std::vector<std::pair<std::string, std::string>> floatLayers;
  /// Worst first.
  std::vector<LayerNoise> noise;
};

/// Quantizes a model of circle ops. Without `samples`, which may be null, activations take their
/// ranges from `fake_quant` ops alone.
FailureOr<QuantizeResult> quantize(ModuleOp module, const Samples *samples,
                                   const QuantizeOptions &options);

void printNoiseText(ArrayRef<LayerNoise> noise, raw_ostream &out);
void printNoiseJson(const QuantizeResult &result, raw_ostream &out);

} // namespace loco

#endif // LOCO_QUANTIZE_QUANTIZE_H
