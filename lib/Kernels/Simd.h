// The inner loops that are compiled once for each kind of vector unit.

#ifndef LOCO_LIB_KERNELS_SIMD_H
#define LOCO_LIB_KERNELS_SIMD_H

#include <cstdint>
#include <span>

namespace loco::kernels::simd {

/// The inputs that share a lane: one float, or a pair of 16-bit integers.
template <typename Input>
constexpr int64_t kInputsPerLane = 4 / sizeof(Input);

/// Sums of products, which is every convolution and matrix product. Each row of results reads
/// `depth` inputs from `rows[row] + taps[tap]` for each tap; if depthwise, each output reads only
/// the input of its own index from there.
template <typename Input, typename Sum>
struct Product {
  const Input *input;
  std::span<const int64_t> rows, taps;
  int64_t depth, outputs;
  bool isDepthwise;
  /// [panels, taps, depth, outputs of a panel]; integers have pairs of depths as a last axis.
  const Input *weights;
  /// Padded to whole panels.
  const Sum *bias;
  Sum *out;
  int64_t outStride;
  /// Floats are clamped to these.
  float lowest, highest;
};

/// How rows of `channels` sums become bytes. The arrays are padded to whole panels.
struct Rescaling {
  const int32_t *mantissas, *shifts;
  int64_t channels;
  int32_t zero, lowest, highest;
};

/// The parts of a `Multiplier`.
struct Factor {
  int32_t mantissa, shift;
};

/// How two quantized numbers give one.
struct Combination {
  enum Kind : uint8_t { Sum, Difference, SquaredDifference, Product, Prelu } kind;
  enum Storage : uint8_t { Signed, Unsigned, Wide } storage;
  int32_t firstZero, secondZero, zero, lowest, highest;
  /// The bits that terms are shifted up by before their factors.
  int headroom;
  Factor first, second, result;
};

struct Routines {
  /// The outputs that are computed together.
  int64_t panel;
  void (*multiplyFloats)(const Product<float, float> &);
  void (*multiplyInts)(const Product<int16_t, int32_t> &);
  void (*rescale)(const int32_t *sums, int64_t rows, const Rescaling &, uint8_t *out);
  void (*combine)(const void *a, const void *b, int64_t count, const Combination &, void *out);
  /// In these three, `out` may be an operand.
  void (*logistic)(const float *values, int64_t count, float *out);
  void (*combineFloats)(const float *a, const float *b, int64_t count, bool multiplies, float *out);
  void (*clamp)(const float *values, int64_t count, float lowest, float highest, float *out);
  /// Winograd's transforms, from 4x4 pixels to 16 points that lie `stride` apart, and from those to
  /// 2x2 pixels. The channels fill whole vectors.
  void (*spreadPatch)(const float *const *pixels, int64_t channels, float *points, int64_t stride);
  void (*gatherPatch)(const float *points, int64_t stride, int64_t channels, float lowest,
                      float highest, float *const *pixels);
  void (*centre)(const uint8_t *bytes, int64_t count, bool isSigned, int32_t zero, int16_t *out);
};

/// Those for the best vector unit of this machine.
const Routines &routines();

} // namespace loco::kernels::simd

#endif // LOCO_LIB_KERNELS_SIMD_H
