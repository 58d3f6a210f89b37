#include "Histogram.h"

#include <numeric>

using namespace loco;

// 32 bins for each power of two from 2^-32 to 2^32, for each sign. Bin 0 holds the zeros.
static constexpr int kDroppedBits = 18;
static constexpr int32_t kFirstBin = (127 - 32) << 5, kBinsOfOneSign = 64 << 5;

Range Range::of(ArrayRef<float> values) {
  // Independent lanes let the compiler use vectors.
  constexpr size_t kLanes = 16;
  std::array<float, kLanes> lows, highs;
  lows.fill(INFINITY);
  highs.fill(-INFINITY);
  for (; values.size() >= kLanes; values = values.drop_front(kLanes)) {
    for (size_t i = 0; i < kLanes; ++i) {
      lows[i] = values.data()[i] < lows[i] ? values.data()[i] : lows[i];
      highs[i] = values.data()[i] > highs[i] ? values.data()[i] : highs[i];
    }
  }
  Range range{*llvm::min_element(lows), *llvm::max_element(highs)};
  for (const float value : values)
    range.include({value, value});
  return range;
}

static uint16_t binOf(float value) {
  const auto bits = llvm::bit_cast<uint32_t>(value);
  const int32_t magnitude = static_cast<int32_t>((bits & INT32_MAX) >> kDroppedBits) - kFirstBin;
  return std::clamp(magnitude, 0, kBinsOfOneSign - 1) + ((bits >> 31) * kBinsOfOneSign);
}

void Histogram::fillBins() {
  bins.resize(2 * kBinsOfOneSign);
  for (const uint16_t bin : std::exchange(listed, {}))
    ++bins[bin];
}

void Histogram::add(ArrayRef<float> values, uint64_t phase) {
  constexpr size_t kMostCounted = 4096, kMostListed = 2048;
  const Range range = Range::of(values);
  if (range.empty())
    return;
  seen.include(range);
  if (bins.empty() && listed.size() + values.size() <= kMostListed)
    return llvm::append_range(listed, llvm::map_range(values, binOf));
  fillBins();
  // A step that shares no factor with the size visits all channels alike.
  size_t step = llvm::divideCeil(values.size(), kMostCounted);
  while (std::gcd(step, values.size()) != 1)
    ++step;
  for (size_t i = phase % step; i < values.size(); i += step)
    bins[binOf(values[i])] += step;
  if (step > 1) {
    ++bins[binOf(range.low)];
    ++bins[binOf(range.high)];
  }
}

void Histogram::merge(const Histogram &other) {
  seen.include(other.seen);
  llvm::append_range(listed, other.listed);
  if (!bins.empty() || !other.bins.empty())
    fillBins();
  for (auto [total, count] : llvm::zip(bins, other.bins))
    total += count;
}

SmallVector<std::pair<uint32_t, uint64_t>> Histogram::filledBins() const {
  SmallVector<std::pair<uint32_t, uint64_t>> filled;
  for (auto [bin, count] : llvm::enumerate(bins))
    if (count != 0)
      filled.emplace_back(bin, count);
  auto sorted = llvm::to_vector(listed);
  llvm::sort(sorted);
  for (const uint16_t bin : sorted) {
    if (filled.empty() || filled.back().first != bin)
      filled.emplace_back(bin, 0);
    ++filled.back().second;
  }
  return filled;
}

Range Histogram::bestRange(Range relevant, int levels) const {
  const Range whole{std::min(relevant.clamp(seen.low), 0.0F),
                    std::max(relevant.clamp(seen.high), 0.0F)};
  SmallVector<std::pair<float, double>> points;
  for (auto [bin, weight] : filledBins()) {
    const uint32_t magnitude = bin % kBinsOfOneSign;
    if (magnitude == 0)
      continue;
    const auto middle =
        llvm::bit_cast<float>((((magnitude + kFirstBin) * 2) + 1) << (kDroppedBits - 1));
    points.emplace_back(whole.clamp(bin == magnitude ? middle : -middle), weight);
  }
  auto errorOf = [&](Range range) {
    const double step = (double{range.high} - range.low) / levels, rounding = step * step / 12;
    double error = 0;
    for (const auto &[value, weight] : points) {
      const double clipped = value - range.clamp(value);
      error += weight * ((clipped * clipped) + std::min(rounding, double{value} * value));
    }
    return error;
  };

  // Each end in turn moves in by up to a factor of eight.
  constexpr int kTrials = 48;
  Range best = whole;
  double least = errorOf(best);
  for (float Range::*end : {&Range::high, &Range::low, &Range::high}) {
    for (int trial = 0; trial <= kTrials && whole.*end != 0; ++trial) {
      Range candidate = best;
      candidate.*end = whole.*end * std::exp2(-3.0F * trial / kTrials);
      if (const double error = errorOf(candidate); error < least)
        std::tie(least, best) = std::pair(error, candidate);
    }
  }
  return best;
}
