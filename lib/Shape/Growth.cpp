// The rules of Layout.h that pad, repeat and create.

#include "loco/Shape/Layout.h"

#include <cmath>

using namespace loco;

LogicalResult shape::padBy(Inference &inference, Value input, ArrayRef<int64_t> amounts) {
  FailureOr<Shape> dims = dimsOfRank(inference, input, std::ssize(amounts) / 2, "padded input");
  if (failed(dims))
    return failure();
  if (amounts.size() % 2 != 0 ||
      llvm::any_of(amounts, [](int64_t amount) { return isKnown(amount) && amount < 0; }))
    return inference.fail("the paddings ", amounts, " must be two counts for each axis");
  for (auto [axis, dim] : llvm::enumerate(*dims))
    dim = plus(dim, plus(amounts[2 * axis], amounts[(2 * axis) + 1]));
  return inference.result(*dims, inference.element(input));
}

/// `perAxis` entries for each axis of `input`; none if its rank is not known either.
static std::optional<Ints> intsForAxes(Inference &inference, Value input, Value list, int perAxis) {
  if (std::optional<Ints> values = inference.ints(list))
    return values;
  const TensorType type = inference.type(input);
  return type.hasRank() ? std::optional(Ints(perAxis * type.getRank(), kUnknown)) : std::nullopt;
}

static LogicalResult checkSingle(Inference &inference, Value operand, StringRef role) {
  return shape::intsOfLength(inference, operand, 1, role);
}

LogicalResult shape::pad(Inference &inference, Value input, Value amounts, Value fill) {
  if (isPresent(fill) && (failed(commonElement(inference, {input, fill})) ||
                          failed(checkSingle(inference, fill, "fill value"))))
    return failure();
  const std::optional<Ints> values = intsForAxes(inference, input, amounts, 2);
  return values ? padBy(inference, input, *values) : inference.result(inference.type(input));
}

LogicalResult shape::mirrorPad(Inference &inference, Value input, Value amounts, MirrorMode mode) {
  if (failed(pad(inference, input, amounts)))
    return failure();
  const TensorType type = inference.type(input);
  const Ints values = type.hasRank() ? inference.ints(amounts).value_or(Ints()) : Ints();
  for (auto [i, amount] : llvm::enumerate(values)) {
    const int64_t most = minus(type.getDimSize(i / 2), mode == MirrorMode::Reflect ? 1 : 0);
    if (amount > 0 && isKnown(most) && amount > most)
      return inference.fail("the paddings ", values, " are more than ", type, " has to mirror");
  }
  return success();
}

/// Gives each dimension of `input` the size `grow(dim, factor)`.
static LogicalResult growAxes(Inference &inference, Value input, Value factors, int64_t least,
                              function_ref<int64_t(int64_t, int64_t)> grow) {
  const std::optional<Ints> values = intsForAxes(inference, input, factors, 1);
  if (!values)
    return inference.result(inference.type(input));
  FailureOr<Shape> dims = shape::dimsOfRank(inference, input, std::ssize(*values), "input");
  if (failed(dims))
    return failure();
  for (auto [dim, factor] : llvm::zip_equal(*dims, *values)) {
    if (isKnown(factor) && factor < least)
      return inference.fail("the factors ", *values, " must be at least ", least);
    dim = grow(dim, factor);
  }
  return inference.result(*dims, inference.element(input));
}

LogicalResult shape::tile(Inference &inference, Value input, Value multiples) {
  return growAxes(inference, input, multiples, 0, times);
}

LogicalResult shape::dilate(Inference &inference, Value input, Value dilations) {
  return growAxes(inference, input, dilations, 1, [](int64_t dim, int64_t factor) {
    return dim == 0 ? 0 : plus(times(minus(dim, 1), factor), 1);
  });
}

LogicalResult shape::broadcastTo(Inference &inference, Value input, Value dims) {
  const TensorType type = inference.type(input);
  std::optional<Ints> target = inference.ints(dims);
  if (!target || !type.hasRank())
    return resultFromDims(inference, dims, type.getElementType());
  bool fits = type.getRank() <= std::ssize(*target);
  for (auto [size, wanted] : llvm::zip(llvm::reverse(type.getShape()), llvm::reverse(*target)))
    fits &= size == 1 || unify(wanted, size);
  if (!fits)
    return inference.fail("the input ", type, " does not broadcast to ", *target);
  return inference.result(*target, type.getElementType());
}

LogicalResult shape::broadcastArgs(Inference &inference, Value lhs, Value rhs) {
  const FailureOr<Type> element = commonElement(inference, {lhs, rhs});
  const std::optional<Ints> a = inference.ints(lhs), b = inference.ints(rhs);
  if (failed(element) || !a || !b)
    return failed(element) ? failure() : inference.result({kUnknown}, *element);
  const std::optional<Shape> both = broadcastShapes(*a, *b);
  if (!both)
    return inference.fail("the shapes ", *a, " and ", *b, " do not broadcast");
  if (failed(inference.result({std::ssize(*both)}, *element)))
    return failure();
  inference.setInts(*both);
  return success();
}

LogicalResult shape::fill(Inference &inference, Value dims, Value value) {
  if (failed(checkSingle(inference, value, "fill value")) ||
      failed(resultFromDims(inference, dims, inference.element(value))))
    return failure();
  if (inference.wantsInts())
    inference.setInts(Ints(cast<ShapedType>(inference.results().back()).getNumElements(),
                           inference.scalar(value)));
  return success();
}

/// The only element of an integer or float operand, if it is known.
static std::optional<double> numberOf(Inference &inference, Value operand) {
  if (const int64_t whole = inference.scalar(operand); isKnown(whole))
    return static_cast<double>(whole);
  const Tensor value = inference.facts().valueOf(operand);
  return value && isFloat(value.dtype()) ? std::optional(value.toDoubles().front()) : std::nullopt;
}

LogicalResult shape::range(Inference &inference, Value start, Value limit, Value delta) {
  const FailureOr<Type> element = commonElement(inference, {start, limit, delta});
  if (failed(element) || failed(checkSingle(inference, start, "start")) ||
      failed(checkSingle(inference, limit, "limit")) ||
      failed(checkSingle(inference, delta, "step")))
    return failure();
  const auto from = numberOf(inference, start), to = numberOf(inference, limit),
             step = numberOf(inference, delta);
  if (!from || !to || !step)
    return inference.result({kUnknown}, *element);
  // Runtimes divide in the operands' own precision, which decides the count at a boundary.
  const double steps =
      dtypeOf(*element) == DType::F32
          ? (static_cast<float>(*to) - static_cast<float>(*from)) / static_cast<float>(*step)
          : (*to - *from) / *step;
  if (!std::isfinite(steps) || steps < 0 || steps > INT32_MAX)
    return inference.fail("no range leads from ", *from, " to ", *to, " in steps of ", *step);
  const auto count = static_cast<int64_t>(std::ceil(steps));
  if (failed(inference.result({count}, *element)))
    return failure();
  if (inference.wantsInts())
    inference.setInts(llvm::map_to_vector(llvm::seq(count), [&](int64_t i) {
      return plus(inference.scalar(start), times(i, inference.scalar(delta)));
    }));
  return success();
}

LogicalResult shape::random(Inference &inference, Value dims) {
  return resultFromDims(inference, dims, inference.declaredElement(inference.element(DType::F32)));
}

LogicalResult shape::multinomial(Inference &inference, Value logits, Value samples) {
  const FailureOr<Shape> dims = dimsOfRank(inference, logits, 2, "logits");
  if (failed(dims) || failed(checkSingle(inference, samples, "number of samples")))
    return failure();
  return inference.result({dims->front(), inference.scalar(samples)},
                          inference.declaredElement(inference.element(DType::I64)));
}

LogicalResult shape::oneHot(Inference &inference, Value indices, Value depth, Value on, Value off,
                            int64_t axis) {
  const FailureOr<Type> element = commonElement(inference, {on, off});
  if (failed(element) || failed(checkSingle(inference, depth, "depth")) ||
      failed(checkSingle(inference, on, "on value")) ||
      failed(checkSingle(inference, off, "off value")))
    return failure();
  const TensorType type = inference.type(indices);
  if (!type.hasRank())
    return inference.unranked(*element);
  const FailureOr<int64_t> along = resolveAxis(inference, axis, type.getRank() + 1);
  if (failed(along))
    return failure();
  Shape dims(type.getShape());
  dims.insert(dims.begin() + *along, inference.scalar(depth));
  return inference.result(dims, *element);
}

LogicalResult shape::matrixDiag(Inference &inference, Value diagonal) {
  const TensorType type = inference.type(diagonal);
  if (!type.hasRank())
    return inference.result(type);
  if (type.getRank() == 0)
    return inference.fail("the diagonal must have an axis, but is the scalar ", type);
  Shape dims(type.getShape());
  dims.push_back(type.getShape().back());
  return inference.result(dims, type.getElementType());
}

LogicalResult shape::matrixSetDiag(Inference &inference, Value input, Value diagonal) {
  const TensorType type = inference.type(input);
  if (failed(commonElement(inference, {input, diagonal})))
    return failure();
  if (!type.hasRank())
    return inference.result(type);
  if (type.getRank() < 2)
    return inference.fail("the input must hold matrices, but is ", type);
  Shape wanted(type.getShape().drop_back());
  const ArrayRef<int64_t> matrix = type.getShape().take_back(2);
  wanted.back() = areKnown(matrix) ? *llvm::min_element(matrix) : kUnknown;
  if (!meetTypes(type.clone(wanted), inference.type(diagonal)))
    return inference.fail("the diagonal ", inference.type(diagonal), " does not fit ", type);
  return inference.result(type);
}
