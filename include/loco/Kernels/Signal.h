// Fourier transforms and audio features.

#ifndef LOCO_KERNELS_SIGNAL_H
#define LOCO_KERNELS_SIGNAL_H

#include "loco/Kernels/Common.h"

namespace loco::kernels {

/// Crops or pads the last two axes to `lengths`, which must be powers of two.
Error realFourier2D(const Tensor &input, ArrayRef<int64_t> lengths, Tensor &out);

/// [samples, channels] gives [channels, windows, frequencies], with a periodic Hann window.
llvm::Expected<Tensor> spectrogram(const Tensor &samples, int64_t window, int64_t stride,
                                   bool isSquared);

struct MelBands {
  double lowestHertz, highestHertz;
  int64_t count;
};

/// The first `coefficients` of the cosine transform of a power spectrum's logarithmic mel bands.
llvm::Expected<Tensor> cepstrum(const Tensor &spectrum, double sampleRate, MelBands bands,
                                int64_t coefficients);

} // namespace loco::kernels

#endif // LOCO_KERNELS_SIGNAL_H
