// Composing views of constants, and computing their elements.

#include "loco/Core/Constant.h"

#include "mlir/IR/Builders.h"
#include "mlir/IR/DialectResourceBlobManager.h"

using namespace loco;

namespace {

/// A ViewAttr under construction.
struct View {
  struct Axis {
    int64_t size, stride;
    /// Empty, or one for each index.
    ArrayRef<float> factors;
  };

  DenseResourceElementsAttr source;
  int64_t offset = 0;
  SmallVector<Axis, 6> axes;

  bool regroup(ArrayRef<int64_t> shape);
  Constant finish(RankedTensorType type) const;
};

} // namespace

/// Gives the view the axes of `shape`, if strides can still express it and no scaled axis is cut.
bool View::regroup(ArrayRef<int64_t> shape) {
  SmallVector<Axis, 6> merged;
  for (const Axis &axis : axes) {
    if (axis.size == 1 && axis.factors.empty())
      continue;
    if (!merged.empty() && merged.back().factors.empty() && axis.factors.empty() &&
        merged.back().stride == axis.size * axis.stride)
      merged.back() = {merged.back().size * axis.size, axis.stride, {}};
    else
      merged.push_back(axis);
  }
  SmallVector<Axis, 6> result;
  Axis *next = merged.begin();
  for (const int64_t size : shape) {
    if (next != merged.end() && next->size == size) {
      result.push_back(*next++);
    } else if (size == 1) {
      result.push_back({1, 0, {}});
    } else if (next != merged.end() && next->factors.empty() && next->size % size == 0) {
      next->size /= size;
      result.push_back({size, next->size * next->stride, {}});
    } else {
      return false;
    }
  }
  if (next != merged.end())
    return false;
  axes = result;
  return true;
}

Constant View::finish(RankedTensorType type) const {
  Builder builder(type.getContext());
  const RankedTensorType plain = type.clone(type.getShape(), storageType(type));
  View flat = *this;
  if (type.getNumElements() == source.getType().getNumElements() &&
      flat.regroup({type.getNumElements()}) && flat.axes[0].stride == 1 &&
      flat.axes[0].factors.empty())
    return {type, DenseResourceElementsAttr::get(plain, source.getRawHandle())};

  Shape dims, strides;
  SmallVector<Attribute, 6> scales;
  for (const Axis &axis : axes) {
    dims.push_back(axis.size);
    strides.push_back(axis.stride);
    scales.push_back(builder.getDenseF32ArrayAttr(axis.factors));
  }
  const Constant view(type, ViewAttr::get(type.getContext(), plain, source, offset,
                                          builder.getDenseI64ArrayAttr(dims),
                                          builder.getDenseI64ArrayAttr(strides),
                                          builder.getArrayAttr(scales)));
  return view.size() <= Constant::kMostDenseElements ? Constant::from(view.tensor()) : view;
}

/// The view that a resource or a ViewAttr stands for.
static View viewOf(const Constant &constant) {
  View view;
  if (auto attr = dyn_cast<ViewAttr>(constant.attr())) {
    view = {attr.getSource(), attr.getOffset(), {}};
    for (auto [size, stride, factors] : llvm::zip_equal(
             attr.getDims().asArrayRef(), attr.getStrides().asArrayRef(), attr.getScales()))
      view.axes.push_back({size, stride, cast<DenseF32ArrayAttr>(factors)});
    return view;
  }
  view.source = cast<DenseResourceElementsAttr>(constant.attr());
  for (auto [size, stride] : llvm::zip_equal(constant.shape(), stridesOf(constant.shape())))
    view.axes.push_back({size, stride, {}});
  return view;
}

static bool isSmall(const Constant &constant) {
  return constant.size() <= Constant::kMostDenseElements;
}

/// A view with the very axes of a constant that is not small.
static View alignedViewOf(const Constant &constant) {
  if (!isa<DenseElementsAttr>(constant.attr()))
    if (View view = viewOf(constant); view.regroup(constant.shape()))
      return view;
  return viewOf(Constant::from(constant.tensor()));
}

/// Walks a constant that is small, from `offset` with `dims` and `strides`.
static Constant gather(const Constant &constant, int64_t offset, ArrayRef<int64_t> dims,
                       ArrayRef<int64_t> strides) {
  const int64_t bytes = bitWidth(constant.dtype()) / 8;
  const Tensor source = constant.tensor();
  Tensor result = Tensor::allocate(constant.type().clone(dims));
  if (result.size() != 0)
    copyStrided(result.mutableData<char>(), source.data<char>() + (offset * bytes), bytes, dims,
                strides);
  return Constant::from(result);
}

static bool isSplat(const Constant &constant) {
  auto dense = dyn_cast<DenseElementsAttr>(constant.attr());
  return dense && dense.isSplat();
}

static Constant resizeSplat(const Constant &constant, ArrayRef<int64_t> shape) {
  auto dense = cast<DenseElementsAttr>(constant.attr());
  return {constant.type().clone(shape), dense.resizeSplat(dense.getType().clone(shape))};
}

bool Constant::canRearrange() const {
  auto quant = dyn_cast<QuantType>(tensorType.getElementType());
  const int bits = bitWidth(dtype());
  return bits != 0 && bits % 8 == 0 &&
         (!quant || (!quant.isPerAxis() && quant.getDetails().empty()));
}

Constant Constant::reshaped(ArrayRef<int64_t> shape) const {
  const RankedTensorType type = tensorType.clone(shape);
  if (auto dense = dyn_cast<DenseElementsAttr>(value))
    return {type, dense.reshape(dense.getType().clone(shape))};
  return size() == 0 ? from(Tensor::zeros(type)) : viewOf(*this).finish(type);
}

Constant Constant::transposed(ArrayRef<int64_t> permutation) const {
  auto permute = [&](auto &&items) {
    return llvm::map_to_vector<6>(permutation, [&](int64_t axis) { return items[axis]; });
  };
  if (isSplat(*this))
    return resizeSplat(*this, permute(shape()));
  if (isSmall(*this))
    return gather(*this, 0, permute(shape()), permute(stridesOf(shape())));
  View view = alignedViewOf(*this);
  view.axes = permute(view.axes);
  return view.finish(tensorType.clone(permute(shape())));
}

Constant Constant::sliced(ArrayRef<int64_t> begins, ArrayRef<int64_t> sizes,
                          ArrayRef<int64_t> steps) const {
  if (llvm::is_contained(sizes, 0))
    return from(Tensor::zeros(tensorType.clone(sizes)));
  if (isSplat(*this))
    return resizeSplat(*this, sizes);
  if (isSmall(*this)) {
    Shape strides = stridesOf(shape());
    int64_t offset = 0;
    for (auto [stride, begin, step] : llvm::zip_equal(strides, begins, steps)) {
      offset += begin * stride;
      stride *= step;
    }
    return gather(*this, offset, sizes, strides);
  }
  View view = alignedViewOf(*this);
  SmallVector<SmallVector<float, 0>, 6> factors(sizes.size());
  for (auto [axis, kept, begin, size, step] :
       llvm::zip_equal(view.axes, factors, begins, sizes, steps)) {
    for (int64_t i = 0; !axis.factors.empty() && i < size; ++i)
      kept.push_back(axis.factors[begin + (i * step)]);
    view.offset += begin * axis.stride;
    axis = {size, axis.stride * step, kept};
  }
  return view.finish(tensorType.clone(sizes));
}

/// Multiplies `values`, of shape `dims`, by the factors of each axis that has some.
static void applyScales(float *values, ArrayRef<int64_t> dims, ArrayRef<ArrayRef<float>> scales) {
  const int64_t total = ShapedType::getNumElements(dims);
  int64_t run = total;
  for (auto [dim, factors] : llvm::zip_equal(dims, scales)) {
    run /= dim;
    if (factors.empty())
      continue;
    for (float *block = values; block != values + total; block += dim * run) {
      if (run == 1) {
        std::transform(block, block + dim, factors.begin(), block, std::multiplies());
        continue;
      }
      for (int64_t i = 0; i < dim; ++i)
        std::for_each_n(block + (i * run), run, [f = factors[i]](float &value) { value *= f; });
    }
  }
}

/// The axis of `view` that is the same as `axis` of `shape`, or null.
static View::Axis *findAxis(View &view, ArrayRef<int64_t> shape, int64_t axis) {
  const int64_t wantedOuter = ShapedType::getNumElements(shape.take_front(axis));
  int64_t outer = 1;
  for (View::Axis &candidate : view.axes) {
    if (outer == wantedOuter && candidate.size == shape[axis])
      return &candidate;
    outer *= candidate.size;
  }
  return nullptr;
}

Constant Constant::scaled(int64_t axis, ArrayRef<float> factors) const {
  assert(dtype() == DType::F32 && "only f32 constants scale");
  if (size() == 0)
    return *this;
  if (isSmall(*this)) {
    Tensor result = Tensor::from(tensorType, tensor().values<float>());
    const bool single = factors.size() == 1;
    const int64_t outer = single ? 1 : ShapedType::getNumElements(shape().take_front(axis));
    const int64_t count = std::ssize(factors);
    applyScales(result.mutableData<float>(), {outer, count, size() / outer / count},
                {{}, factors, {}});
    return from(result);
  }
  View view = isView() ? viewOf(*this) : alignedViewOf(*this);
  View::Axis *target = nullptr;
  if (factors.size() == 1) {
    // Any axis can carry a single factor; one that is scaled already costs nothing more.
    target = llvm::max_element(view.axes, [](const View::Axis &a, const View::Axis &b) {
      return std::pair(!a.factors.empty(), a.size > 1) < std::pair(!b.factors.empty(), b.size > 1);
    });
  } else if (target = findAxis(view, shape(), axis); !target) {
    view = alignedViewOf(*this);
    target = &view.axes[axis];
  }
  SmallVector<float> product(target->size);
  for (auto [i, factor] : llvm::enumerate(product))
    factor = factors[factors.size() == 1 ? 0 : i] *
             (target->factors.empty() ? 1.0F : target->factors[i]);
  target->factors = product;
  return view.finish(tensorType);
}

ConstantStream::ConstantStream(const Constant &constant) {
  constexpr int64_t kPieceBytes = 256 << 10;
  constexpr int64_t kStoredPieceBytes = 4 << 20;
  std::optional<ArrayRef<char>> stored = constant.storedBytes();
  if (!stored && !constant.isView() &&
      llvm::is_contained({DType::Bool, DType::String}, constant.dtype())) {
    decoded = constant.tensor();
    stored = decoded.bytes();
  }
  if (stored) {
    source = stored->data();
    isStored = true;
    totalBytes = rowCount = std::ssize(*stored);
    rowsPerPiece = kStoredPieceBytes;
    return;
  }

  auto held = cast<ShapedType>(constant.attr().getType());
  elementBytes = bitWidth(dtypeOf(held)) / 8;
  totalBytes = byteSize(held).value_or(0);
  if (constant.isView()) {
    const View view = viewOf(constant);
    source = view.source.getRawHandle().getBlob()->getData().data() + (view.offset * elementBytes);
    for (const View::Axis &axis : view.axes) {
      if (axis.size == 1 && axis.factors.empty() && &axis != &view.axes.back())
        continue;
      dims.push_back(axis.size);
      strides.push_back(axis.stride);
      scales.push_back(axis.factors);
    }
  } else {
    source = cast<DenseElementsAttr>(constant.attr()).getRawData().data();
    dims = {held.getNumElements()};
    strides = {0};
    scales.emplace_back();
  }
  rowCount = dims.front();
  // Transposing reads a cache line of the source for each 16 rows.
  constexpr int64_t kRowGroup = 16;
  rowsPerPiece = llvm::alignTo((kPieceBytes / (totalBytes / rowCount)) + 1, kRowGroup);
}

void ConstantStream::computeRows(int64_t first, int64_t count, char *target) const {
  Shape part = dims;
  part.front() = count;
  copyStrided(target, source + (first * strides.front() * static_cast<int64_t>(elementBytes)),
              elementBytes, part, strides);
  SmallVector<ArrayRef<float>, 6> factors = scales;
  if (!factors.front().empty())
    factors.front() = factors.front().slice(first, count);
  applyScales(reinterpret_cast<float *>(target), part, factors);
}

ConstantStream::Piece ConstantStream::read(int64_t piece, SmallVectorImpl<char> &buffer) const {
  const int64_t rowBytes = totalBytes / rowCount;
  const int64_t first = piece * rowsPerPiece;
  const int64_t count = std::min(rowsPerPiece, rowCount - first);
  if (isStored)
    return {first, {source + first, static_cast<size_t>(count)}};
  buffer.resize_for_overwrite(count * rowBytes);
  computeRows(first, count, buffer.data());
  return {first * rowBytes, buffer};
}

void ConstantStream::readAll(char *target) const {
  if (isStored) {
    std::copy_n(source, totalBytes, target);
    return;
  }
  for (int64_t first = 0; first < rowCount; first += rowsPerPiece)
    computeRows(first, std::min(rowsPerPiece, rowCount - first),
                target + (first * (totalBytes / rowCount)));
}
