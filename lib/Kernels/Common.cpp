#include "loco/Kernels/Common.h"

#include "loco/Kernels/Room.h"

#include <cstring>

using namespace loco;
using namespace loco::kernels;

Error kernels::invalid(const Twine &cause) { return llvm::createStringError(cause); }
Error kernels::unsupported() { return invalid(""); }
std::string kernels::causeOf(Error error) { return toString(std::move(error)); }

Error kernels::checkIndex(int64_t index, int64_t count) {
  if (index < 0 || index >= count)
    return invalid("index " + Twine(index) + " is outside [0, " + Twine(count) + ")");
  return ok();
}

Error kernels::checkRoom(RankedTensorType type) {
  // A fuzzer would take a model that rightly asks for gigabytes for a fault.
  constexpr int64_t kMostElements = __has_feature(coverage_sanitizer) ? 1 << 22 : INT32_MAX;
  int64_t count = 1;
  for (const int64_t dim : type.getShape())
    if (llvm::MulOverflow(count, std::max<int64_t>(dim, 1), count) || count > kMostElements)
      return invalid(describe(type) + " is past the limit of 2^31 - 1 elements in a run");
  return ok();
}

Tensor kernels::allocateAs(const Tensor &like, ArrayRef<int64_t> shape, DType dtype) {
  return Tensor::allocate(
      RankedTensorType::get(shape, elementType(like.type().getContext(), dtype)));
}

Tensor kernels::copyOf(const Tensor &tensor) {
  Tensor copy = Tensor::allocate(tensor.type());
  llvm::copy(tensor.bytes(), copy.mutableData<char>());
  return copy;
}

bool kernels::areAll(DType dtype, ArrayRef<Tensor> tensors) {
  return llvm::all_of(tensors, [&](const Tensor &each) { return !each || each.dtype() == dtype; });
}

AroundAxis::AroundAxis(ArrayRef<int64_t> shape, int64_t axis) {
  axis = fromFront(axis, std::ssize(shape));
  outer = countOf(shape.take_front(axis));
  along = shape[axis];
  inner = countOf(shape.drop_front(axis + 1));
}

void kernels::forEachRow(ArrayRef<int64_t> dims, ArrayRef<int64_t> firstStrides,
                         ArrayRef<int64_t> secondStrides, function_ref<void(const Row &)> visit) {
  struct Loop {
    int64_t count, first, second, index = 0;
  };
  if (llvm::is_contained(dims, 0))
    return;
  SmallVector<Loop, 6> loops; // The innermost comes first.
  for (int64_t axis = std::ssize(dims) - 1; axis >= 0; --axis) {
    if (dims[axis] == 1)
      continue;
    const Loop next{dims[axis], firstStrides[axis], secondStrides[axis]};
    if (!loops.empty() && next.first == loops.back().first * loops.back().count &&
        next.second == loops.back().second * loops.back().count)
      loops.back().count *= next.count;
    else
      loops.push_back(next);
  }
  if (loops.empty())
    loops.push_back({1, 1, 1});

  Row row{0, loops[0].count, 0, loops[0].first, 0, loops[0].second};
  for (const int64_t total = countOf(dims); row.position < total; row.position += row.count) {
    visit(row);
    for (Loop &loop : llvm::drop_begin(loops)) {
      const int64_t moved = ++loop.index < loop.count ? 1 : 1 - loop.count;
      row.first += moved * loop.first;
      row.second += moved * loop.second;
      if (moved == 1)
        break;
      loop.index = 0;
    }
  }
}

Shape kernels::broadcastStrides(ArrayRef<int64_t> shape, int64_t rank) {
  Shape strides(rank - shape.size(), 0);
  for (auto [dim, stride] : llvm::zip_equal(shape, stridesOf(shape)))
    strides.push_back(dim == 1 ? 0 : stride);
  return strides;
}

/// Fills `count` elements of `target` with the one at `element`.
static void repeat(char *target, const char *element, int64_t bytes, int64_t count) {
  std::memcpy(target, element, bytes);
  for (int64_t done = bytes, total = bytes * count; done < total; done *= 2)
    std::memcpy(target + done, target, std::min(done, total - done));
}

void kernels::mapBroadcast(const Tensor &lhs, const Tensor &rhs, Tensor &out,
                           RowFunction function) {
  // A repeated operand is spelled out piece by piece, so that each function needs only one loop.
  constexpr int64_t kPiece = 512;
  alignas(64) std::array<char, kPiece * sizeof(double)> repeated;
  const int64_t bytes = elementBytes(lhs), outBytes = elementBytes(out);
  const auto visit = [&](const Row &row) {
    const char *a = lhs.data<char>() + (row.first * bytes);
    const char *b = rhs.data<char>() + (row.second * bytes);
    char *results = out.mutableData<char>() + (row.position * outBytes);
    if (row.firstStep && row.secondStep)
      return function(a, b, results, row.count);
    const char *&fixed = row.firstStep ? b : a;
    repeat(repeated.data(), fixed, bytes, std::min(kPiece, row.count));
    fixed = repeated.data();
    for (int64_t i = 0; i < row.count; i += kPiece)
      function(a + (i * row.firstStep * bytes), b + (i * row.secondStep * bytes),
               results + (i * outBytes), std::min(kPiece, row.count - i));
  };
  forEachRow(out.shape(), broadcastStrides(lhs.shape(), out.rank()),
             broadcastStrides(rhs.shape(), out.rank()), visit);
}
