#include "loco/Core/Tensor.h"

#include <cstring>

using namespace loco;

namespace {

/// One loop of a copy. The steps are in bytes.
struct Loop {
  int64_t count, sourceStep, targetStep;
};

using Lanes = uint32_t __attribute__((vector_size(16)));

} // namespace

/// Transposes 4x4 words: reads four rows `sourceStep` apart, and writes four `targetStep` apart.
static void transposeBlock(char *target, int64_t targetStep, const char *source,
                           int64_t sourceStep) {
  std::array<Lanes, 4> in;
  for (int i = 0; i < 4; ++i)
    std::memcpy(&in[i], source + (i * sourceStep), sizeof(Lanes));
  const Lanes low01 = __builtin_shufflevector(in[0], in[1], 0, 4, 1, 5);
  const Lanes high01 = __builtin_shufflevector(in[0], in[1], 2, 6, 3, 7);
  const Lanes low23 = __builtin_shufflevector(in[2], in[3], 0, 4, 1, 5);
  const Lanes high23 = __builtin_shufflevector(in[2], in[3], 2, 6, 3, 7);
  const std::array<Lanes, 4> out{__builtin_shufflevector(low01, low23, 0, 1, 4, 5),
                                 __builtin_shufflevector(low01, low23, 2, 3, 6, 7),
                                 __builtin_shufflevector(high01, high23, 0, 1, 4, 5),
                                 __builtin_shufflevector(high01, high23, 2, 3, 6, 7)};
  for (int i = 0; i < 4; ++i)
    std::memcpy(target + (i * targetStep), &out[i], sizeof(Lanes));
}

/// Copies one tile, whose `inner` loop is contiguous in the target.
template <size_t Bytes>
static void copyTile(char *target, const char *source, Loop outer, Loop inner) {
  int64_t doneOuter = 0, doneInner = 0;
  if (Bytes == 4 && outer.sourceStep == 4) {
    doneOuter = outer.count & ~3;
    doneInner = inner.count & ~3;
    for (int64_t o = 0; o < doneOuter; o += 4)
      for (int64_t i = 0; i < doneInner; i += 4)
        transposeBlock(target + (o * outer.targetStep) + (i * 4), outer.targetStep,
                       source + (o * 4) + (i * inner.sourceStep), inner.sourceStep);
  }
  for (int64_t o = 0; o < outer.count; ++o)
    for (int64_t i = o < doneOuter ? doneInner : 0; i < inner.count; ++i)
      std::memcpy(target + (o * outer.targetStep) + (i * Bytes),
                  source + (o * outer.sourceStep) + (i * inner.sourceStep), Bytes);
}

/// Copies the two innermost loops, in tiles that use whole cache lines on both sides.
template <size_t Bytes>
static void copyPlane(char *target, const char *source, Loop outer, Loop inner) {
  if (inner.sourceStep == Bytes) {
    for (int64_t o = 0; o < outer.count; ++o)
      std::memcpy(target + (o * outer.targetStep), source + (o * outer.sourceStep),
                  inner.count * Bytes);
    return;
  }
  constexpr int64_t kTile = 16;
  for (int64_t i = 0; i < inner.count; i += kTile)
    for (int64_t o = 0; o < outer.count; o += kTile)
      copyTile<Bytes>(target + (o * outer.targetStep) + (i * Bytes),
                      source + (o * outer.sourceStep) + (i * inner.sourceStep),
                      {std::min(kTile, outer.count - o), outer.sourceStep, outer.targetStep},
                      {std::min(kTile, inner.count - i), inner.sourceStep, inner.targetStep});
}

template <size_t Bytes>
static void copyLoops(char *target, const char *source, ArrayRef<Loop> loops) {
  if (loops.size() == 2)
    return copyPlane<Bytes>(target, source, loops[0], loops[1]);
  for (int64_t i = 0; i < loops[0].count; ++i)
    copyLoops<Bytes>(target + (i * loops[0].targetStep), source + (i * loops[0].sourceStep),
                     loops.drop_front());
}

void loco::copyStrided(char *target, const char *source, size_t elementBytes,
                       ArrayRef<int64_t> dims, ArrayRef<int64_t> strides) {
  if (llvm::is_contained(dims, 0))
    return;
  const auto bytes = static_cast<int64_t>(elementBytes);
  // From the innermost axis out, merging axes that are neighbours in the source too.
  SmallVector<Loop, 6> loops;
  int64_t targetStep = bytes;
  for (auto [dim, stride] : llvm::zip_equal(llvm::reverse(dims), llvm::reverse(strides))) {
    if (dim == 1)
      continue;
    if (!loops.empty() && loops.back().count * loops.back().sourceStep == stride * bytes)
      loops.back().count *= dim;
    else
      loops.push_back({dim, stride * bytes, targetStep});
    targetStep *= dim;
  }
  loops.resize(std::max<size_t>(loops.size(), 2), {1, 0, 0});
  // The loop that is contiguous in the source shares the tiles with the innermost one.
  auto *contiguous = std::find_if(loops.begin() + 1, loops.end(),
                                  [&](Loop loop) { return loop.sourceStep == bytes; });
  if (contiguous != loops.end())
    std::swap(loops[1], *contiguous);
  std::ranges::reverse(loops);

  switch (elementBytes) {
  case 1:
    return copyLoops<1>(target, source, loops);
  case 2:
    return copyLoops<2>(target, source, loops);
  case 4:
    return copyLoops<4>(target, source, loops);
  case 8:
    return copyLoops<8>(target, source, loops);
  default:
    assert(elementBytes == 16 && "no element has this size");
    return copyLoops<16>(target, source, loops);
  }
}
