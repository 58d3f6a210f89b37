// Rules of Fourier transforms and audio features.

#ifndef LOCO_SHAPE_SIGNAL_H
#define LOCO_SHAPE_SIGNAL_H

#include "loco/Shape/Common.h"

namespace loco::shape {

LogicalResult rfft(Inference &inference, Value input, Value length);
LogicalResult irfft(Inference &inference, Value input, Value length);
/// [samples, channels] gives [channels, windows, frequencies].
LogicalResult spectrogram(Inference &inference, Value samples, int64_t window, int64_t stride);
/// [channels, windows, frequencies] gives [channels, windows, coefficients].
LogicalResult cepstrum(Inference &inference, Value spectrum, int64_t coefficients);

} // namespace loco::shape

#endif // LOCO_SHAPE_SIGNAL_H
