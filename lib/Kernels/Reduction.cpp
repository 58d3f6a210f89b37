#include "loco/Kernels/Reduction.h"

#include "loco/Kernels/Elementwise.h"

#include <cmath>
#include <numeric>

using namespace loco;
using namespace loco::kernels;

Shape kernels::reducedStrides(ArrayRef<int64_t> shape, ArrayRef<int64_t> axes) {
  Shape kept(shape);
  for (const int64_t axis : axes)
    if (!shape.empty())
      kept[fromFront(axis, std::ssize(shape))] = 1;
  return broadcastStrides(kept, std::ssize(kept));
}

/// Calls `visit` with the neutral element and the function of the reduction.
template <typename Visitor>
static Error visitReduction(Reduction kind, DType dtype, Visitor visit) {
  if (kind == Reduction::Maximum || kind == Reduction::Minimum)
    return visitOrdered(dtype, [&]<typename T>(T) {
      using Limits = std::numeric_limits<T>;
      const T highest = Limits::has_infinity ? Limits::infinity() : Limits::max();
      if (kind == Reduction::Minimum)
        return visit(dtype == DType::Bool ? T(1) : highest, kSmaller);
      return visit(Limits::has_infinity ? T(-highest) : Limits::lowest(), kLarger);
    });
  return visitWorking(dtype, [&]<typename T>(T) {
    return kind == Reduction::Product ? visit(T(1), kMultiply) : visit(T(0), kAdd);
  });
}

/// Keeps several partial results, which is faster than one and loses less to rounding.
template <typename T, typename Combine>
static T foldRow(const T *values, int64_t count, T neutral, Combine combine) {
  constexpr int64_t kLanes = 16;
  T result = neutral;
  int64_t done = 0;
  if (count >= kLanes) {
    std::array<T, kLanes> lanes;
    lanes.fill(neutral);
    for (; done + kLanes <= count; done += kLanes)
      for (int64_t lane = 0; lane < kLanes; ++lane)
        lanes[lane] = combine(values[done + lane], lanes[lane]);
    result = std::accumulate(lanes.begin(), lanes.end(), neutral, combine);
  }
  for (; done < count; ++done)
    result = combine(values[done], result);
  return result;
}

template <typename T, typename Combine>
static void combineRow(const T *values, int64_t count, T *results, Combine combine) {
  for (int64_t i = 0; i < count; ++i)
    results[i] = combine(values[i], results[i]);
}

static Error mean(const Tensor &input, ArrayRef<int64_t> axes, Tensor &out) {
  // A sum of integers may need more bits than their mean.
  const Tensor terms = input.dtype() == DType::I32 ? convert(input, DType::I64) : input;
  Tensor sums = allocateAs(out, out.shape(), terms.dtype());
  if (Error error = reduce(Reduction::Sum, terms, axes, sums))
    return error;
  const int64_t count = out.size() ? input.size() / out.size() : 1;
  const Tensor divisor = Tensor::fromInts(sums.type().clone(Shape()),
                                          isFloat(out.dtype()) || count ? count : int64_t{1});
  Error error = binary(Binary::Div, sums, divisor, sums);
  out = convert(sums, out.dtype()).withType(out.type());
  return error;
}

Error kernels::reduce(Reduction kind, const Tensor &input, ArrayRef<int64_t> axes, Tensor &out) {
  if (input.dtype() != out.dtype())
    return unsupported();
  if (kind == Reduction::Mean)
    return mean(input, axes, out);
  const Shape strides = reducedStrides(input.shape(), axes);
  return visitReduction(kind, out.dtype(), [&]<typename T>(T neutral, auto combine) {
    llvm::fill(out.mutableValues<T>(), neutral);
    forEachRow(input.shape(), strides, strides, [&](const Row &row) {
      const T *values = input.data<T>() + row.position;
      T *results = out.mutableData<T>() + row.first;
      if (row.firstStep)
        combineRow(values, row.count, results, combine);
      else
        *results = combine(foldRow(values, row.count, neutral, combine), *results);
    });
    return ok();
  });
}

Error kernels::argExtreme(Reduction kind, const Tensor &input, int64_t axis, Tensor &out) {
  const AroundAxis loops(input.shape(), axis);
  if (loops.along == 0 && out.size())
    return invalid("an empty axis has no extreme");
  Shape best(out.size(), 0);
  Error error = visitOrdered(input.dtype(), [&]<typename T>(T) {
    for (int64_t at = 0; at < out.size(); ++at) {
      const T *values =
          input.data<T>() + (at / loops.inner * loops.along * loops.inner) + (at % loops.inner);
      for (int64_t i = 1; i < loops.along; ++i) {
        const T value = values[i * loops.inner], extreme = values[best[at] * loops.inner];
        if (kind == Reduction::Maximum ? value > extreme : value < extreme)
          best[at] = i;
      }
    }
    return ok();
  });
  out = Tensor::fromInts(out.type(), best);
  return error;
}

Error kernels::cumulativeSum(const Tensor &input, int64_t axis, bool exclusive, bool reverse,
                             Tensor &out) {
  const AroundAxis loops(input.shape(), axis);
  return visitWorking(input.dtype(), [&]<typename T>(T) {
    for (int64_t line = 0; line < loops.outer * loops.inner; ++line) {
      const int64_t first = (line / loops.inner * loops.along * loops.inner) + (line % loops.inner);
      T sum = 0;
      for (int64_t i = 0; i < loops.along; ++i) {
        const int64_t at = first + ((reverse ? loops.along - 1 - i : i) * loops.inner);
        const T before = std::exchange(sum, kAdd(sum, input.data<T>()[at]));
        out.mutableData<T>()[at] = exclusive ? before : sum;
      }
    }
    return ok();
  });
}

Error kernels::topK(const Tensor &input, Tensor &values, Tensor &indices) {
  const int64_t length = input.dim(-1), k = values.dim(-1);
  Shape order(length), picked;
  Error error = visitOrdered(input.dtype(), [&]<typename T>(T) {
    for (int64_t start = 0; start < input.size(); start += length) {
      const T *row = input.data<T>() + start;
      std::iota(order.begin(), order.end(), 0);
      // A NaN ranks highest, so that the order is a strict one.
      const auto isAbove = [](T a, T b) { return a > b || (std::isnan(a) && !std::isnan(b)); };
      std::partial_sort(order.begin(), order.begin() + k, order.end(), [&](int64_t a, int64_t b) {
        return isAbove(row[a], row[b]) || (!isAbove(row[b], row[a]) && a < b);
      });
      for (const int64_t index : ArrayRef(order).take_front(k)) {
        values.mutableData<T>()[picked.size()] = row[index];
        picked.push_back(index);
      }
    }
    return ok();
  });
  if (!error)
    indices = Tensor::fromInts(indices.type(), picked);
  return error;
}

Error kernels::reduceSegments(Reduction kind, const Tensor &input, const Tensor &ids, Tensor &out) {
  const Shape segments = ids.toInts();
  for (const int64_t id : segments)
    if (id >= out.dim(0))
      return checkIndex(id, out.dim(0));
  const int64_t count = countOf(out.shape().drop_front());
  return visitReduction(kind, out.dtype(), [&]<typename T>(T neutral, auto combine) {
    using Limits = std::numeric_limits<T>;
    llvm::fill(out.mutableValues<T>(), std::clamp(neutral, Limits::lowest(), Limits::max()));
    for (auto [i, id] : llvm::enumerate(segments))
      if (id >= 0)
        combineRow(input.data<T>() + (i * count), count, out.mutableData<T>() + (id * count),
                   combine);
    return ok();
  });
}
