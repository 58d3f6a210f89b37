// One accessor for constants, whether dense, mapped from a file or not yet computed.

#ifndef LOCO_CORE_CONSTANT_H
#define LOCO_CORE_CONSTANT_H

#include "loco/Core/Tensor.h"

namespace loco {

/// The value of a `loco.const`. Reshaping, transposing, slicing and scaling a large one compose a
/// view, so that its elements are computed once, as they stream into the output file.
class Constant {
public:
  /// Constants of up to this many elements are dense attributes, which read well in text.
  static constexpr int64_t kMostDenseElements = 32;

  Constant() = default;
  Constant(RankedTensorType type, TypedAttr value) : tensorType(type), value(value) {}

  /// Null unless `value` is the result of a `loco.const` whose data was not elided.
  static Constant of(Value value);

  /// Shares the data of a large `tensor`, which need not be aligned here.
  static Constant from(const Tensor &tensor);
  /// Repeats the single element of `element`, and takes no memory for it.
  static Constant splat(RankedTensorType type, const Tensor &element);

  /// Checks that `value` holds exactly the elements of `type`.
  static LogicalResult verify(Type type, Attribute value,
                              function_ref<InFlightDiagnostic()> emitError);

  explicit operator bool() const { return static_cast<bool>(value); }
  RankedTensorType type() const { return tensorType; }
  TypedAttr attr() const { return value; }
  DType dtype() const { return dtypeOf(tensorType); }
  ArrayRef<int64_t> shape() const { return tensorType.getShape(); }
  int64_t size() const { return tensorType.getNumElements(); }
  /// False if the text that it was read from left the data out.
  bool hasData() const;
  bool isView() const { return isa<ViewAttr>(value); }

  /// The elements. Computes a view or a splat anew on each call, and copies misaligned data.
  Tensor tensor() const;
  /// The bytes as they lie in memory at any alignment, unless they have to be computed.
  std::optional<ArrayRef<char>> storedBytes() const;

  /// These need elements of whole bytes and no per-axis quantization.
  bool canRearrange() const;
  Constant reshaped(ArrayRef<int64_t> shape) const;
  /// Axis `i` of the result is axis `permutation[i]`.
  Constant transposed(ArrayRef<int64_t> permutation) const;
  /// Along each axis, `sizes` elements from `begins`, `steps` apart.
  Constant sliced(ArrayRef<int64_t> begins, ArrayRef<int64_t> sizes, ArrayRef<int64_t> steps) const;
  /// Multiplies f32 elements by one factor for each index of `axis`, or all by a single factor.
  Constant scaled(int64_t axis, ArrayRef<float> factors) const;

private:
  RankedTensorType tensorType;
  TypedAttr value;
};

/// The bytes of a constant in pieces that fit the cache. Any thread may read any piece.
class ConstantStream {
public:
  struct Piece {
    int64_t offset;
    ArrayRef<char> bytes;
  };

  explicit ConstantStream(const Constant &constant);

  int64_t byteCount() const { return totalBytes; }
  int64_t pieceCount() const { return rowCount ? llvm::divideCeil(rowCount, rowsPerPiece) : 0; }
  /// The bytes are in `buffer` if they had to be computed.
  Piece read(int64_t piece, SmallVectorImpl<char> &buffer) const;
  void readAll(char *target) const;

private:
  void computeRows(int64_t first, int64_t count, char *target) const;

  Tensor decoded;
  const char *source = nullptr;
  bool isStored = false;
  size_t elementBytes = 1;
  Shape dims, strides;
  SmallVector<ArrayRef<float>, 6> scales;
  int64_t totalBytes = 0, rowCount = 0, rowsPerPiece = 1;
};

} // namespace loco

#endif // LOCO_CORE_CONSTANT_H
