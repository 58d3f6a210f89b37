// What kernels are written with. A kernel fills a result that its caller allocated. It trusts the
// shapes, which a rule has checked, and checks element types and data. An absent operand is null.

#ifndef LOCO_KERNELS_COMMON_H
#define LOCO_KERNELS_COMMON_H

#include "loco/Core/Tensor.h"

#include "llvm/Support/Error.h"

namespace loco::kernels {

using llvm::Error;

inline Error ok() { return Error::success(); }
/// The data cannot be computed with.
Error invalid(const Twine &cause);
/// There is no kernel for the element types. The caller names the op and its operands.
Error unsupported();
/// The message of `error`; empty if it came from `unsupported`.
std::string causeOf(Error error);

/// Fails unless `index` is in [0, count).
Error checkIndex(int64_t index, int64_t count);

inline int64_t elementBytes(const Tensor &tensor) { return bitWidth(tensor.dtype()) / 8; }
inline int64_t countOf(ArrayRef<int64_t> dims) { return ShapedType::getNumElements(dims); }
inline int64_t fromFront(int64_t axis, int64_t rank) { return axis < 0 ? axis + rank : axis; }

/// An uninitialised tensor, in the context of `like`.
Tensor allocateAs(const Tensor &like, ArrayRef<int64_t> shape, DType dtype);
/// A copy that shares no data.
Tensor copyOf(const Tensor &tensor);
/// Whether each of `tensors` is absent or has elements of `dtype`.
bool areAll(DType dtype, ArrayRef<Tensor> tensors);

/// A shape as the three loops before, along and after an axis.
struct AroundAxis {
  AroundAxis(ArrayRef<int64_t> shape, int64_t axis);
  int64_t outer, along, inner;
};

/// One run of the innermost loop of a walk over two tensors. All is counted in elements.
struct Row {
  /// The row-major position of the row's start within the walk, and its length.
  int64_t position, count;
  int64_t first, firstStep;
  int64_t second, secondStep;
};

/// Walks `dims` in row-major order, in rows as long as the strides of both tensors allow.
void forEachRow(ArrayRef<int64_t> dims, ArrayRef<int64_t> firstStrides,
                ArrayRef<int64_t> secondStrides, function_ref<void(const Row &)> visit);

/// The strides that read a tensor of `shape` as if it were broadcast to `rank` axes.
Shape broadcastStrides(ArrayRef<int64_t> shape, int64_t rank);

/// Computes `count` results from as many elements of each operand.
using RowFunction = function_ref<void(const void *lhs, const void *rhs, void *out, int64_t count)>;
/// Applies `function` to operands that broadcast to the shape of `out`.
void mapBroadcast(const Tensor &lhs, const Tensor &rhs, Tensor &out, RowFunction function);

template <typename T, typename Result = T, typename Function>
Error mapPairs(const Tensor &lhs, const Tensor &rhs, Tensor &out, Function function) {
  mapBroadcast(lhs, rhs, out, [&](const void *a, const void *b, void *results, int64_t count) {
    for (int64_t i = 0; i < count; ++i)
      static_cast<Result *>(results)[i] =
          function(static_cast<const T *>(a)[i], static_cast<const T *>(b)[i]);
  });
  return ok();
}

template <typename T, typename Result = T, typename Function>
Error mapEach(const Tensor &input, Tensor &out, Function function) {
  const T *values = input.data<T>();
  auto *results = out.mutableData<Result>();
  for (int64_t i = 0, count = input.size(); i < count; ++i)
    results[i] = function(values[i]);
  return ok();
}

/// Each of these calls `visit` with a value of the C++ type of `dtype`, if that is in its set.
/// Arithmetic is done in four types; the caller widens the others.
template <typename Visitor>
Error visitWorking(DType dtype, Visitor visit) {
  // clang-format off
  switch (dtype) {
  case DType::F32: return visit(float());
  case DType::F64: return visit(double());
  case DType::I32: return visit(int32_t());
  case DType::I64: return visit(int64_t());
  default: return unsupported();
  }
  // clang-format on
}

/// The types in which quantized activations are stored.
template <typename Visitor>
Error visitNarrow(DType dtype, Visitor visit) {
  // clang-format off
  switch (dtype) {
  case DType::I8: return visit(int8_t());
  case DType::U8: return visit(uint8_t());
  case DType::I16: return visit(int16_t());
  default: return unsupported();
  }
  // clang-format on
}

constexpr bool isNarrow(DType dtype) {
  return dtype == DType::I8 || dtype == DType::U8 || dtype == DType::I16;
}

/// Both sets and bools, for kernels that only compare the stored numbers.
template <typename Visitor>
Error visitOrdered(DType dtype, Visitor visit) {
  if (dtype == DType::Bool)
    dtype = DType::U8;
  return isNarrow(dtype) ? visitNarrow(dtype, visit) : visitWorking(dtype, visit);
}

/// The type in which arithmetic on `T` wraps around instead of overflowing.
template <typename T>
using Wrapping =
    std::conditional_t<std::is_integral_v<T>, std::make_unsigned<T>, std::type_identity<T>>::type;

inline constexpr auto kAdd = []<typename T>(T a, T b) -> T { return Wrapping<T>(a) + b; };
inline constexpr auto kSubtract = []<typename T>(T a, T b) -> T { return Wrapping<T>(a) - b; };
inline constexpr auto kMultiply = []<typename T>(T a, T b) -> T { return Wrapping<T>(a) * b; };
inline constexpr auto kLarger = []<typename T>(T a, T b) -> T { return a > b ? a : b; };
inline constexpr auto kSmaller = []<typename T>(T a, T b) -> T { return a < b ? a : b; };

} // namespace loco::kernels

#endif // LOCO_KERNELS_COMMON_H
