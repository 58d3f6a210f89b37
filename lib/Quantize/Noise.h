// Measuring how far a quantized model is from its float original.

#ifndef LOCO_LIB_QUANTIZE_NOISE_H
#define LOCO_LIB_QUANTIZE_NOISE_H

#include "Calibration.h"

#include "mlir/IR/IRMapping.h"

namespace loco {

struct Energies {
  double signal = 0, noise = 0;

  void add(const Tensor &original, const Tensor &approximate);
  double decibels() const;
};

/// The noise in each result of `quantized`, whose values `originals` maps to those of `original`.
FailureOr<std::vector<LayerNoise>> measureNoise(ModuleOp quantized, ModuleOp original,
                                                const IRMapping &originals,
                                                const SampleRunner &runner);

} // namespace loco

#endif // LOCO_LIB_QUANTIZE_NOISE_H
