// The rules of Layout.h that reshape, reorder, join and cut.

#include "loco/Shape/Layout.h"

#include "loco/Shape/Elementwise.h"
#include "loco/Support/Limits.h"

#include "llvm/ADT/SmallBitVector.h"

using namespace loco;

static LogicalResult checkIndexElement(Inference &inference, Type element) {
  if (!isInteger(dtypeOf(element)))
    return inference.fail("the result must hold integers, not ", element);
  return success();
}

LogicalResult shape::shapeOf(Inference &inference, Value input, Type element) {
  const TensorType type = inference.type(input);
  if (failed(checkIndexElement(inference, element)) ||
      failed(inference.result({type.hasRank() ? type.getRank() : kUnknown}, element)))
    return failure();
  if (type.hasRank())
    inference.setInts(type.getShape());
  return success();
}

static LogicalResult scalarResult(Inference &inference, int64_t value, Type element) {
  if (failed(checkIndexElement(inference, element)) || failed(inference.result({}, element)))
    return failure();
  inference.setInts(value);
  return success();
}

LogicalResult shape::rankOf(Inference &inference, Value input) {
  const TensorType type = inference.type(input);
  return scalarResult(inference, type.hasRank() ? type.getRank() : kUnknown,
                      inference.element(DType::I32));
}

LogicalResult shape::sizeOf(Inference &inference, Value input, Type element) {
  const TensorType type = inference.type(input);
  return scalarResult(inference, type.hasRank() ? product(type.getShape()) : kUnknown, element);
}

/// A result with the elements of `input`, in their order.
static LogicalResult sameElements(Inference &inference, Value input, ArrayRef<int64_t> dims) {
  if (failed(inference.result(dims, inference.element(input))))
    return failure();
  if (inference.wantsInts())
    if (const std::optional<Ints> values = inference.ints(input))
      inference.setInts(*values);
  return success();
}

LogicalResult shape::reshapeTo(Inference &inference, Value input, ArrayRef<int64_t> dims) {
  if (llvm::count(dims, -1) > 1)
    return inference.fail("the shape ", dims, " has more than one -1");
  const TensorType type = inference.type(input);
  const int64_t count = type.hasRank() ? product(type.getShape()) : kUnknown;
  Shape result(dims);
  llvm::replace(result, int64_t{-1}, kUnknown);
  const int64_t open = llvm::count(result, kUnknown);
  const int64_t given = product(llvm::filter_to_vector(result, isKnown));
  if (!isKnown(count) || !isKnown(given))
    return sameElements(inference, input, result);
  if (open == 0 || given == 0 ? given != count : count % given != 0)
    return inference.fail("the input ", type, " cannot take the shape ", dims);
  if (open == 1 && given != 0) {
    llvm::replace(result, kUnknown, count / given);
  } else if (open == 1 && areKnown(dims) && areKnown(type.getShape())) {
    // With no elements to count, runtimes compare the dimensions that are not 0.
    auto positive = [](ArrayRef<int64_t> all) {
      return product(llvm::filter_to_vector(all, [](int64_t dim) { return dim > 0; }));
    };
    llvm::replace(result, kUnknown, positive(type.getShape()) / positive(dims));
  }
  return sameElements(inference, input, result);
}

LogicalResult shape::reshape(Inference &inference, Value input, Value dims) {
  if (const TensorType type = inference.type(dims); type.hasRank() && type.getRank() > 1)
    return inference.fail("a shape must be a vector, but is ", type);
  const std::optional<Ints> values = inference.ints(dims);
  return values ? reshapeTo(inference, input, *values)
                : inference.unranked(inference.element(input));
}

LogicalResult shape::squeeze(Inference &inference, Value input, ArrayRef<int64_t> axes) {
  const TensorType type = inference.type(input);
  if (!type.hasRank() || (axes.empty() && !areKnown(type.getShape())))
    return inference.unranked(type.getElementType());
  llvm::SmallBitVector listed(type.getRank());
  for (const int64_t axis : axes) {
    const FailureOr<int64_t> index = resolveAxis(inference, axis, type.getRank());
    if (failed(index))
      return failure();
    if (const int64_t size = type.getDimSize(*index); isKnown(size) && size != 1)
      return inference.fail("axis ", axis, " of ", type, " has size ", size,
                            ", so it cannot be squeezed");
    listed.set(*index);
  }
  Shape dims;
  for (auto [axis, size] : llvm::enumerate(type.getShape()))
    if (axes.empty() ? size != 1 : !listed[axis])
      dims.push_back(size);
  return sameElements(inference, input, dims);
}

LogicalResult shape::expandDims(Inference &inference, Value input, Value axis) {
  const TensorType type = inference.type(input);
  const FailureOr<Ints> position = intsOfLength(inference, axis, 1, "axis");
  if (failed(position) || !type.hasRank())
    return failed(position) ? failure() : inference.unranked(type.getElementType());
  if (!areKnown(*position))
    return inference.result(Shape(type.getRank() + 1, kUnknown), type.getElementType());
  const FailureOr<int64_t> index = resolveAxis(inference, position->front(), type.getRank() + 1);
  if (failed(index))
    return failure();
  Shape dims(type.getShape());
  dims.insert(dims.begin() + *index, 1);
  return sameElements(inference, input, dims);
}

LogicalResult shape::transposeBy(Inference &inference, Value input, ArrayRef<int64_t> permutation) {
  const int64_t rank = std::ssize(permutation);
  const TensorType type = inference.type(input);
  if (type.hasRank() && type.getRank() != rank)
    return inference.fail("perm ", permutation, " does not have one entry for each axis of ", type);
  llvm::SmallBitVector named(rank);
  Shape dims(rank, kUnknown);
  for (auto [dim, axis] : llvm::zip_equal(dims, permutation)) {
    if (!isKnown(axis))
      continue;
    const int64_t index = axis < 0 ? axis + rank : axis;
    if (index < 0 || index >= rank || named[index])
      return inference.fail("perm ", permutation, " must name each axis below ", rank, " once");
    named.set(index);
    dim = type.hasRank() ? type.getDimSize(index) : kUnknown;
  }
  return inference.result(dims, type.getElementType());
}

LogicalResult shape::transpose(Inference &inference, Value input, Value permutation) {
  if (const std::optional<Ints> order = inference.ints(permutation))
    return transposeBy(inference, input, *order);
  const TensorType type = inference.type(input);
  return type.hasRank() ? transposeBy(inference, input, Ints(type.getRank(), kUnknown))
                        : inference.unranked(type.getElementType());
}

/// The elements of `inputs`, one after another, are those of the last result.
static void joinInts(Inference &inference, ValueRange inputs) {
  if (!inference.wantsInts())
    return;
  Ints all;
  for (const Value input : inputs)
    all.append(inference.ints(input).value_or(Ints()));
  inference.setInts(all);
}

LogicalResult shape::concat(Inference &inference, ValueRange inputs, int64_t axis) {
  const FailureOr<Type> element = commonElement(inference, inputs);
  if (failed(element))
    return failure();
  const auto ranked =
      llvm::find_if(inputs, [&](Value input) { return inference.type(input).hasRank(); });
  if (ranked == inputs.end())
    return inference.unranked(*element);
  const TensorType first = inference.type(*ranked);
  Shape dims(first.getRank(), kUnknown);
  if (!isKnown(axis))
    return inference.result(dims, *element);
  const FailureOr<int64_t> along = resolveAxis(inference, axis, first.getRank());
  if (failed(along))
    return failure();
  dims[*along] = 0;
  for (const Value input : inputs) {
    const TensorType type = inference.type(input);
    bool fits = !type.hasRank() || type.getRank() == first.getRank();
    for (int64_t i = 0; fits && i < first.getRank(); ++i) {
      const int64_t size = type.hasRank() ? type.getDimSize(i) : kUnknown;
      if (i == *along)
        dims[i] = plus(dims[i], size);
      else
        fits = unify(dims[i], size);
    }
    if (!fits)
      return inference.fail("the operands ", first, " and ", type, " cannot be joined on axis ",
                            axis);
  }
  if (failed(inference.result(dims, *element)))
    return failure();
  if (*along == 0)
    joinInts(inference, inputs);
  return success();
}

LogicalResult shape::pack(Inference &inference, ValueRange inputs, int64_t axis) {
  Inference each = inference;
  if (failed(allAlike(each, inputs)))
    return failure();
  const TensorType type = tensorOf(each.results().back());
  if (!type.hasRank())
    return inference.result(type);
  const FailureOr<int64_t> along = resolveAxis(inference, axis, type.getRank() + 1);
  if (failed(along))
    return failure();
  Shape dims(type.getShape());
  dims.insert(dims.begin() + *along, std::ssize(inputs));
  if (failed(inference.result(dims, type.getElementType())))
    return failure();
  if (*along == 0)
    joinInts(inference, inputs);
  return success();
}

/// Cuts `axis`, which may be unknown, into `sizes`. A size of -1 takes what the others leave.
static LogicalResult cut(Inference &inference, Value input, int64_t axis, Ints sizes,
                         bool dropsAxis) {
  const TensorType type = inference.type(input);
  if (!type.hasRank() || !isKnown(axis)) {
    const Type part =
        type.hasRank() ? TensorType(type.clone(Shape(type.getRank(), kUnknown))) : type;
    return success(llvm::all_of(sizes, [&](int64_t) { return succeeded(inference.result(part)); }));
  }
  const int64_t whole = type.getDimSize(axis);
  int64_t given = 0;
  for (const int64_t size : sizes)
    given = shape::plus(given, size == -1 ? 0 : size);
  const int64_t open = llvm::count(sizes, -1), rest = shape::minus(whole, given);
  if (open > 1 || (isKnown(rest) && (open ? rest < 0 : rest != 0)))
    return inference.fail("axis ", axis, " of ", type, " cannot be cut into ", sizes);
  llvm::replace(sizes, int64_t{-1}, rest);

  const bool tracks = type.getRank() == 1 && isInteger(dtypeOf(type)) && areKnown(sizes) &&
                      whole <= Facts::kMostTrackedInts;
  const Ints values = tracks ? inference.ints(input).value_or(Ints()) : Ints();
  ArrayRef<int64_t> left = values;
  for (const int64_t size : sizes) {
    Shape dims(type.getShape());
    dims[axis] = size;
    if (dropsAxis)
      dims.erase(dims.begin() + axis);
    if (failed(inference.result(dims, type.getElementType())))
      return failure();
    if (!left.empty() && size <= std::ssize(left)) {
      inference.setInts(left.take_front(size));
      left = left.drop_front(size);
    }
  }
  return success();
}

/// Checks the number of parts, and gives the axis from the front, or unknown.
static FailureOr<int64_t> axisToCut(Inference &inference, Value input, int64_t axis,
                                    int64_t count) {
  if (count < 0 || count > limits::kResults)
    return inference.fail("the number of results ", count, " is not between 0 and the limit of ",
                          limits::kResults);
  const TensorType type = inference.type(input);
  return type.hasRank() && isKnown(axis) ? shape::resolveAxis(inference, axis, type.getRank())
                                         : FailureOr<int64_t>(kUnknown);
}

LogicalResult shape::unpack(Inference &inference, Value input, int64_t count, int64_t axis) {
  const FailureOr<int64_t> along = axisToCut(inference, input, axis, count);
  return failed(along) ? failure() : cut(inference, input, *along, Ints(count, 1), true);
}

LogicalResult shape::split(Inference &inference, Value axis, Value input, int64_t count) {
  if (failed(intsOfLength(inference, axis, 1, "axis")))
    return failure();
  const FailureOr<int64_t> along = axisToCut(inference, input, inference.scalar(axis), count);
  if (failed(along))
    return failure();
  const int64_t whole = isKnown(*along) ? inference.type(input).getDimSize(*along) : kUnknown;
  if (count == 0 || (isKnown(whole) && whole % count != 0))
    return inference.fail("the input ", inference.type(input), " does not divide into ", count,
                          " equal parts");
  return cut(inference, input, *along, Ints(count, isKnown(whole) ? whole / count : kUnknown),
             false);
}

LogicalResult shape::splitBySizes(Inference &inference, Value input, Value sizes, Value axis,
                                  int64_t count) {
  if (failed(intsOfLength(inference, axis, 1, "axis")))
    return failure();
  const FailureOr<int64_t> along = axisToCut(inference, input, inference.scalar(axis), count);
  if (failed(along))
    return failure();
  const FailureOr<Ints> parts = intsOfLength(inference, sizes, count, "list of sizes");
  return failed(parts) ? failure() : cut(inference, input, *along, *parts, false);
}

/// `dim / divisor`, if that leaves no remainder.
static FailureOr<int64_t> divideExactly(Inference &inference, Value input, int64_t dim,
                                        int64_t divisor) {
  if (!isKnown(dim) || !isKnown(divisor))
    return kUnknown;
  if (divisor <= 0 || dim % divisor != 0)
    return inference.fail("the size ", dim, " of ", inference.type(input),
                          " does not divide into blocks of ", divisor);
  return dim / divisor;
}

LogicalResult shape::depthToSpace(Inference &inference, Value input, int64_t block) {
  const FailureOr<Shape> in = dimsOfRank(inference, input, 4, "input");
  if (failed(in))
    return failure();
  const FailureOr<int64_t> depth = divideExactly(inference, input, (*in)[3], times(block, block));
  if (failed(depth))
    return failure();
  return inference.result({(*in)[0], times((*in)[1], block), times((*in)[2], block), *depth},
                          inference.element(input));
}

LogicalResult shape::spaceToDepth(Inference &inference, Value input, int64_t block) {
  FailureOr<Shape> dims = dimsOfRank(inference, input, 4, "input");
  if (failed(dims))
    return failure();
  for (const int axis : {1, 2}) {
    const FailureOr<int64_t> size = divideExactly(inference, input, (*dims)[axis], block);
    if (failed(size))
      return failure();
    (*dims)[axis] = *size;
  }
  dims->back() = times(dims->back(), times(block, block));
  return inference.result(*dims, inference.element(input));
}

/// The two directions between space and batch: `toBatch` pads by `margins`, the other crops.
static LogicalResult moveBlocks(Inference &inference, Value input, Value blocks, Value margins,
                                bool toBatch) {
  const TensorType type = inference.type(input);
  const std::optional<Ints> sizes = inference.ints(blocks);
  if (!type.hasRank())
    return inference.result(type);
  if (!sizes)
    return inference.result(Shape(type.getRank(), kUnknown), type.getElementType());
  if (std::ssize(*sizes) >= type.getRank() ||
      llvm::any_of(*sizes, [](int64_t size) { return isKnown(size) && size < 1; }))
    return inference.fail("the blocks ", *sizes, " do not fit the spatial axes of ", type);
  const FailureOr<Ints> edges =
      shape::intsOfLength(inference, margins, 2 * std::ssize(*sizes), "list of margins");
  if (failed(edges))
    return failure();
  if (llvm::any_of(*edges, [](int64_t edge) { return isKnown(edge) && edge < 0; }))
    return inference.fail("the margins ", *edges, " must not be negative");

  Shape dims(type.getShape());
  for (auto [i, size] : llvm::enumerate(*sizes)) {
    const int64_t margin = shape::plus((*edges)[2 * i], (*edges)[(2 * i) + 1]);
    const FailureOr<int64_t> moved =
        toBatch ? divideExactly(inference, input, shape::plus(dims[i + 1], margin), size)
                : shape::minus(shape::times(dims[i + 1], size), margin);
    if (failed(moved))
      return failure();
    dims[i + 1] = *moved;
  }
  const FailureOr<int64_t> batch =
      toBatch ? shape::times(dims[0], shape::product(*sizes))
              : divideExactly(inference, input, dims[0], shape::product(*sizes));
  if (failed(batch))
    return failure();
  dims[0] = *batch;
  return inference.result(dims, type.getElementType());
}

LogicalResult shape::spaceToBatch(Inference &inference, Value input, Value blocks, Value paddings) {
  return moveBlocks(inference, input, blocks, paddings, true);
}

LogicalResult shape::batchToSpace(Inference &inference, Value input, Value blocks, Value crops) {
  return moveBlocks(inference, input, blocks, crops, false);
}
