// What the values of a tensor were over all samples.

#ifndef LOCO_LIB_QUANTIZE_HISTOGRAM_H
#define LOCO_LIB_QUANTIZE_HISTOGRAM_H

#include "loco/Support/LLVM.h"

#include <cmath>

namespace loco {

/// An interval of floats, which starts empty.
struct Range {
  float low = INFINITY, high = -INFINITY;

  static Range all() { return {-INFINITY, INFINITY}; }
  static Range of(ArrayRef<float> values);
  bool empty() const { return low > high; }
  /// The largest magnitude.
  float peak() const { return std::max(-low, high); }
  void include(Range other) { *this = {std::min(low, other.low), std::max(high, other.high)}; }
  float clamp(float value) const { return std::min(std::max(value, low), high); }
};

/// The bins are those of a float's leading bits, so one pass fills them without knowing the range,
/// and two histograms add up exactly.
class Histogram {
public:
  /// Counts the extremes of a long tensor, and an even share of the rest; `phase` varies the share.
  void add(ArrayRef<float> values, uint64_t phase = 0);
  void merge(const Histogram &other);

  Range extremes() const { return seen; }
  /// The range whose `levels` steps leave the least squared error. Values count as clamped to
  /// `relevant`, beyond which nothing tells them apart.
  Range bestRange(Range relevant, int levels) const;

private:
  /// Moves the listed values into the bins.
  void fillBins();
  /// The bins that are not empty, in order, with their counts.
  SmallVector<std::pair<uint32_t, uint64_t>> filledBins() const;

  Range seen;
  /// The bins take 32 KB, so the values of a small tensor are first listed, by their bins.
  std::vector<uint16_t> listed;
  std::vector<uint64_t> bins;
};

} // namespace loco

#endif // LOCO_LIB_QUANTIZE_HISTOGRAM_H
