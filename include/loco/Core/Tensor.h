// A tensor's values in memory.

#ifndef LOCO_CORE_TENSOR_H
#define LOCO_CORE_TENSOR_H

#include "loco/Core/Types.h"

#include <memory>

namespace loco {

using Shape = SmallVector<int64_t, 6>;

/// A static type and row-major data, aligned for its elements. Copies share the data.
///
/// The layout is that of a model file: a byte for each bool, narrow integers packed from the low
/// bits, and strings as a count, count + 1 offsets and the bytes.
class Tensor {
public:
  /// Vector kernels may read this far past the end of an allocated tensor.
  static constexpr size_t kSlackBytes = 64;

  Tensor() = default;
  /// A view of `bytes`, which `owner` keeps alive unless they outlive the tensor anyway.
  Tensor(RankedTensorType type, ArrayRef<char> bytes, std::shared_ptr<const void> owner = {});

  /// Leaves the elements uninitialised.
  static Tensor allocate(RankedTensorType type);
  static Tensor zeros(RankedTensorType type);

  /// Converts to any integer, float or bool type. One value fills the whole shape.
  static Tensor fromInts(RankedTensorType type, ArrayRef<int64_t> values);
  static Tensor fromDoubles(RankedTensorType type, ArrayRef<double> values);
  static Tensor fromStrings(RankedTensorType type, ArrayRef<StringRef> values);
  /// Copies `values`, whose C++ type is that of the elements.
  template <typename T>
  static Tensor from(RankedTensorType type, ArrayRef<T> values) {
    Tensor tensor = allocate(type);
    assert(tensor.bytes().size() == values.size() * sizeof(T) && "wrong number of values");
    llvm::copy(values, tensor.mutableData<T>());
    return tensor;
  }

  explicit operator bool() const { return static_cast<bool>(tensorType); }

  RankedTensorType type() const { return tensorType; }
  DType dtype() const { return storage; }
  ArrayRef<int64_t> shape() const { return tensorType.getShape(); }
  int64_t rank() const { return std::ssize(shape()); }
  int64_t dim(int64_t axis) const { return shape()[axis < 0 ? axis + rank() : axis]; }
  /// The number of elements.
  int64_t size() const { return count; }

  ArrayRef<char> bytes() const { return contents; }
  template <typename T>
  const T *data() const {
    return reinterpret_cast<const T *>(contents.data());
  }
  template <typename T>
  ArrayRef<T> values() const {
    return {data<T>(), contents.size() / sizeof(T)};
  }
  /// Only for a tensor that the caller allocated.
  template <typename T>
  T *mutableData() {
    return const_cast<T *>(data<T>());
  }
  template <typename T>
  MutableArrayRef<T> mutableValues() {
    return {mutableData<T>(), contents.size() / sizeof(T)};
  }

  /// The stored numbers of any integer, float or bool type; quantization is not applied.
  Shape toInts() const;
  SmallVector<double> toDoubles() const;
  SmallVector<StringRef> toStrings() const;

  /// The same bytes under another shape or quantization.
  Tensor withType(RankedTensorType type) const { return {type, contents, owner}; }
  Tensor reshaped(ArrayRef<int64_t> shape) const { return withType(tensorType.clone(shape)); }

private:
  RankedTensorType tensorType;
  ArrayRef<char> contents;
  std::shared_ptr<const void> owner;
  int64_t count = 0;
  DType storage = DType::Unknown;
};

/// The strings in `bytes`, if those are `count` strings in the layout of a model file.
std::optional<SmallVector<StringRef>> unpackStrings(ArrayRef<char> bytes, int64_t count);

/// The strides of a row-major tensor, in elements.
Shape stridesOf(ArrayRef<int64_t> shape);

/// Fills row-major `target`, of shape `dims`, from `source` walked with `strides`, which count
/// elements and may be zero or negative. This is transposing, slicing, reversing and broadcasting.
void copyStrided(char *target, const char *source, size_t elementBytes, ArrayRef<int64_t> dims,
                 ArrayRef<int64_t> strides);

} // namespace loco

#endif // LOCO_CORE_TENSOR_H
