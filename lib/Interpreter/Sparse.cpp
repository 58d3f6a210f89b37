// Each level of a sparse constant's tree is dense, or lists the children of each node.

#include "Sparse.h"

#include <cstring>

using namespace loco;

namespace {

struct Level {
  bool isDense;
  /// The number of indices, and how many dense elements lie between two of them.
  int64_t size, stride;
  ArrayRef<int32_t> segments, indices;
};

} // namespace

static ArrayRef<int32_t> intsAt(DictionaryAttr table, StringRef name) {
  const auto array = table.getAs<DenseI32ArrayAttr>(name);
  return array ? array.asArrayRef() : ArrayRef<int32_t>();
}

static std::optional<SmallVector<Level>> levelsOf(ArrayRef<int64_t> shape,
                                                  DictionaryAttr sparsity) {
  const ArrayRef<int32_t> order = intsAt(sparsity, "traversal_order");
  const ArrayRef<int32_t> blocked = intsAt(sparsity, "block_map");
  const auto metadata = sparsity.getAs<ArrayAttr>("dim_metadata");
  if (!metadata || metadata.size() != order.size() || blocked.size() > shape.size() ||
      order.size() != shape.size() + blocked.size() ||
      !llvm::all_of(llvm::seq<int32_t>(order.size()),
                    [&](int32_t axis) { return llvm::is_contained(order, axis); }))
    return std::nullopt;
  SmallVector<Level> levels;
  for (const Attribute each : metadata) {
    const auto table = dyn_cast<DictionaryAttr>(each);
    if (!table)
      return std::nullopt;
    const auto format = table.getAs<StringAttr>("format");
    const auto size = table.getAs<IntegerAttr>("dense_size");
    levels.push_back({!format || format == "DENSE",
                      size ? size.getValue().trySExtValue().value_or(0) : 0, 0,
                      intsAt(table, "array_segments"), intsAt(table, "array_indices")});
  }
  const auto levelOf = [&](size_t axis) -> Level & {
    return levels[llvm::find(order, static_cast<int32_t>(axis)) - order.begin()];
  };
  for (auto [axis, dim, stride] : llvm::enumerate(shape, stridesOf(shape)))
    std::tie(levelOf(axis).size, levelOf(axis).stride) = std::pair(dim, stride);
  for (auto [index, axis] : llvm::enumerate(blocked)) {
    Level &inner = levelOf(shape.size() + index);
    if (axis < 0 || axis >= std::ssize(shape) || inner.size < 1 || levelOf(axis).size % inner.size)
      return std::nullopt;
    inner.stride = levelOf(axis).stride;
    levelOf(axis).stride *= inner.size;
    levelOf(axis).size /= inner.size;
  }
  return levels;
}

/// Where the children of the nodes at `parents` lie in the dense tensor.
static std::optional<Shape> descend(ArrayRef<int64_t> parents, const Level &level) {
  Shape children;
  for (auto [node, position] : llvm::enumerate(parents)) {
    if (!level.isDense && node + 1 >= level.segments.size())
      return std::nullopt;
    const int64_t begin = level.isDense ? 0 : level.segments[node];
    const int64_t end = level.isDense ? level.size : level.segments[node + 1];
    if (begin < 0 || end < begin || end - begin > level.size ||
        (!level.isDense && end > std::ssize(level.indices)))
      return std::nullopt;
    for (int64_t child = begin; child < end; ++child) {
      const int64_t index = level.isDense ? child : level.indices[child];
      if (index < 0 || index >= level.size)
        return std::nullopt;
      children.push_back(position + (index * level.stride));
    }
  }
  return children;
}

FailureOr<Tensor> loco::densify(Location loc, RankedTensorType type, ArrayRef<char> stored,
                                DictionaryAttr sparsity) {
  const size_t bytes = bitWidth(dtypeOf(type)) / 8;
  if (!bytes)
    return emitError(loc, "there is no kernel for a sparse constant of ") << describe(type);
  if (type.getNumElements() == 0)
    return Tensor::zeros(type);
  const auto levels = levelsOf(type.getShape(), sparsity);
  std::optional<Shape> positions = levels ? std::optional(Shape{0}) : std::nullopt;
  for (size_t depth = 0; positions && depth < levels->size(); ++depth)
    positions = descend(*positions, (*levels)[depth]);
  if (!positions || positions->size() * bytes > stored.size())
    return emitError(loc, "the indices of the sparse constant do not fit its shape and data");
  Tensor dense = Tensor::zeros(type);
  for (auto [index, position] : llvm::enumerate(*positions))
    std::memcpy(dense.mutableData<char>() + (position * bytes), &stored[index * bytes], bytes);
  return dense;
}
