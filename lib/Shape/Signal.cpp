#include "loco/Shape/Signal.h"

using namespace loco;

/// `input` with `length`, or the bins of a real transform of that length, as its last dimension.
static LogicalResult transformLastAxis(Inference &inference, Value input, Value length,
                                       bool givesBins, DType element) {
  const FailureOr<Ints> lengths = shape::intsOfLength(inference, length, 1, "fft_length");
  if (failed(lengths))
    return failure();
  const int64_t size = lengths->front();
  if (isKnown(size) && size <= 0)
    return inference.fail("fft_length must be positive, not ", size);
  const TensorType type = inference.type(input);
  if (!type.hasRank())
    return inference.unranked(inference.element(element));
  if (type.getRank() == 0)
    return inference.fail("a scalar has no axis to transform");
  Shape dims(type.getShape());
  dims.back() = givesBins && isKnown(size) ? size / 2 + 1 : size;
  return inference.result(dims, inference.element(element));
}

LogicalResult shape::rfft(Inference &inference, Value input, Value length) {
  const bool isDouble = dtypeOf(inference.type(input)) == DType::F64;
  return transformLastAxis(inference, input, length, true, isDouble ? DType::C128 : DType::C64);
}

LogicalResult shape::irfft(Inference &inference, Value input, Value length) {
  const bool isDouble = dtypeOf(inference.type(input)) == DType::C128;
  return transformLastAxis(inference, input, length, false, isDouble ? DType::F64 : DType::F32);
}

LogicalResult shape::spectrogram(Inference &inference, Value samples, int64_t window,
                                 int64_t stride) {
  const FailureOr<Shape> dims = dimsOfRank(inference, samples, 2, "audio");
  if (failed(dims))
    return failure();
  if (window < 2 || window > INT32_MAX || stride < 1)
    return inference.fail("window_size ", window, " must be at least 2, and stride ", stride,
                          " at least 1");
  const int64_t length = dims->front();
  int64_t windows = kUnknown;
  if (isKnown(length))
    windows = length < window ? 0 : 1 + (length - window) / stride;
  const int64_t bins = static_cast<int64_t>(llvm::PowerOf2Ceil(window)) / 2 + 1;
  return inference.result({dims->back(), windows, bins}, inference.element(DType::F32));
}

LogicalResult shape::cepstrum(Inference &inference, Value spectrum, int64_t coefficients) {
  FailureOr<Shape> dims = dimsOfRank(inference, spectrum, 3, "spectrogram");
  if (failed(dims))
    return failure();
  if (coefficients < 1)
    return inference.fail("dct_coefficient_count must be positive, not ", coefficients);
  dims->back() = coefficients;
  return inference.result(*dims, inference.element(DType::F32));
}
