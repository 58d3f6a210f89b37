#include "loco/Shape/Elementwise.h"

using namespace loco;

static LogicalResult sameShape(Inference &inference, Value input, Type element) {
  return inference.result(withElement(inference.type(input), element));
}

static void forwardInts(Inference &inference, Value input) {
  if (inference.wantsInts())
    if (const std::optional<Ints> values = inference.ints(input))
      inference.setInts(*values);
}

LogicalResult shape::identity(Inference &inference, Value input) {
  return castTo(inference, input, inference.element(input));
}

LogicalResult shape::unary(Inference &inference, Value input) {
  return sameShape(inference, input, computedElement(inference, input));
}

LogicalResult shape::alongLastAxis(Inference &inference, Value input) {
  if (const TensorType type = inference.type(input); type.hasRank() && type.getRank() == 0)
    return inference.fail("the input must have an axis, but is the scalar ", type);
  return unary(inference, input);
}

LogicalResult shape::alongAxes(Inference &inference, Value input, Value axes) {
  if (const TensorType type = inference.type(input); type.hasRank())
    for (const int64_t axis : inference.ints(axes).value_or(Ints()))
      if (isKnown(axis) && failed(resolveAxis(inference, axis, type.getRank())))
        return failure();
  return sameShape(inference, input, inference.element(input));
}

LogicalResult shape::predicate(Inference &inference, Value input) {
  return sameShape(inference, input, inference.element(DType::Bool));
}

LogicalResult shape::realPart(Inference &inference, Value input) {
  const Type element = inference.element(input);
  auto complex = dyn_cast<ComplexType>(element);
  return sameShape(inference, input, complex ? complex.getElementType() : element);
}

LogicalResult shape::castTo(Inference &inference, Value input, Type element) {
  if (failed(sameShape(inference, input, element)))
    return failure();
  if (!isQuantized(inference.type(input)))
    forwardInts(inference, input);
  return success();
}

LogicalResult shape::castToDeclared(Inference &inference, Value input) {
  return castTo(inference, input, inference.declaredElement());
}

LogicalResult shape::dequantize(Inference &inference, Value input) {
  const Type written = inference.declaredElement();
  return sameShape(inference, input,
                   isFloat(dtypeOf(written)) ? written : inference.element(DType::F32));
}

LogicalResult shape::bitcastTo(Inference &inference, Value input, Type element) {
  const TensorType type = inference.type(input);
  const int from = bitWidth(dtypeOf(type)), to = bitWidth(dtypeOf(element));
  if (!type.hasRank() || from == 0 || to == 0)
    return inference.unranked(element);
  Shape dims(type.getShape());
  if (from > to)
    dims.push_back(from / to);
  if (from < to) {
    if (dims.empty() || !unify(dims.back(), to / from))
      return inference.fail("the last dimension of ", type, " must be ", to / from,
                            " to be read as ", element);
    dims.pop_back();
  }
  return inference.result(dims, element);
}

LogicalResult shape::bitcastToDeclared(Inference &inference, Value input) {
  return bitcastTo(inference, input, inference.declaredElement());
}

LogicalResult shape::bucketize(Inference &inference, Value input) {
  return sameShape(inference, input, inference.element(DType::I32));
}

LogicalResult shape::broadcast(Inference &inference, ValueRange operands, Type element) {
  Shape dims;
  bool hasRank = true;
  for (const Value operand : operands) {
    const TensorType type = inference.type(operand);
    hasRank &= type.hasRank();
    if (!type.hasRank())
      continue;
    std::optional<Shape> both = broadcastShapes(dims, type.getShape());
    if (!both)
      return inference.fail("the shapes ", RankedTensorType::get(dims, type.getElementType()),
                            " and ", type, " do not broadcast");
    dims = std::move(*both);
  }
  return hasRank ? inference.result(dims, element) : inference.unranked(element);
}

LogicalResult shape::binary(Inference &inference, Value lhs, Value rhs) {
  const FailureOr<Type> element = commonElement(inference, {lhs, rhs});
  if (failed(element))
    return failure();
  return broadcast(inference, {lhs, rhs},
                   isa<QuantType>(*element) ? computedElement(inference, lhs) : *element);
}

/// `binary`; `combine` gets two elements, of which either may be unknown.
static LogicalResult arithmetic(Inference &inference, Value lhs, Value rhs,
                                function_ref<int64_t(int64_t, int64_t)> combine) {
  if (failed(shape::binary(inference, lhs, rhs)))
    return failure();
  if (!inference.wantsInts())
    return success();
  const std::optional<Ints> a = inference.ints(lhs), b = inference.ints(rhs);
  Ints values(cast<ShapedType>(inference.results().back()).getNumElements());
  auto spansResult = [&](const std::optional<Ints> &side) {
    return side && (side->size() == 1 || side->size() == values.size());
  };
  if (!spansResult(a) || !spansResult(b))
    return success();
  for (auto [i, value] : llvm::enumerate(values)) {
    const int64_t x = (*a)[i % a->size()], y = (*b)[i % b->size()];
    auto isExact = [](int64_t number) { return !isKnown(number) || llvm::isInt<32>(number); };
    value = isExact(x) && isExact(y) ? combine(x, y) : kUnknown;
  }
  inference.setInts(values);
  return success();
}

LogicalResult shape::add(Inference &inference, Value lhs, Value rhs, Activation then) {
  return then != Activation::None ? binary(inference, lhs, rhs)
                                  : arithmetic(inference, lhs, rhs, plus);
}

LogicalResult shape::subtract(Inference &inference, Value lhs, Value rhs, Activation then) {
  return then != Activation::None ? binary(inference, lhs, rhs)
                                  : arithmetic(inference, lhs, rhs, minus);
}

LogicalResult shape::multiply(Inference &inference, Value lhs, Value rhs, Activation then) {
  return then != Activation::None ? binary(inference, lhs, rhs)
                                  : arithmetic(inference, lhs, rhs, times);
}

static int64_t floorQuotient(int64_t a, int64_t b) {
  return areKnown({a, b}) && b != 0 ? llvm::divideFloorSigned(a, b) : kUnknown;
}

LogicalResult shape::floorDivide(Inference &inference, Value lhs, Value rhs) {
  return arithmetic(inference, lhs, rhs, floorQuotient);
}

LogicalResult shape::floorModulo(Inference &inference, Value lhs, Value rhs) {
  return arithmetic(inference, lhs, rhs, [](int64_t a, int64_t b) {
    return b == 0 ? kUnknown : minus(a, times(floorQuotient(a, b), b));
  });
}

LogicalResult shape::maximum(Inference &inference, Value lhs, Value rhs) {
  return arithmetic(inference, lhs, rhs, [](int64_t a, int64_t b) {
    return areKnown({a, b}) ? std::max(a, b) : kUnknown;
  });
}

LogicalResult shape::minimum(Inference &inference, Value lhs, Value rhs) {
  return arithmetic(inference, lhs, rhs, [](int64_t a, int64_t b) {
    return areKnown({a, b}) ? std::min(a, b) : kUnknown;
  });
}

LogicalResult shape::compare(Inference &inference, Value lhs, Value rhs) {
  if (failed(commonElement(inference, {lhs, rhs})))
    return failure();
  return broadcast(inference, {lhs, rhs}, inference.element(DType::Bool));
}

LogicalResult shape::allAlike(Inference &inference, ValueRange inputs) {
  const FailureOr<Type> element = commonElement(inference, inputs);
  if (failed(element))
    return failure();
  Type all = withElement(inference.type(inputs.front()), *element);
  for (const Value input : inputs.drop_front()) {
    const Type both = meetTypes(all, inference.type(input));
    if (!both)
      return inference.fail("the operands ", all, " and ", inference.type(input),
                            " differ in shape");
    all = both;
  }
  return inference.result(all);
}

LogicalResult shape::selectRows(Inference &inference, Value condition, Value onTrue,
                                Value onFalse) {
  const TensorType mask = inference.type(condition);
  auto isSingle = [&](Value operand) {
    const TensorType type = inference.type(operand);
    return type.hasStaticShape() && type.getNumElements() == 1;
  };
  // TFLite lets single elements of any rank meet, and then gives the shape that is declared.
  if (isSingle(condition) && isSingle(onTrue) && isSingle(onFalse) &&
      inference.type(onTrue).getShape() != inference.type(onFalse).getShape())
    return select(inference, condition, onTrue, onFalse);
  if (failed(allAlike(inference, {onTrue, onFalse})))
    return failure();
  const TensorType values = tensorOf(inference.results().back());
  if (!mask.hasRank() || !values.hasRank() || mask.getRank() == 0 ||
      (isSingle(condition) && isSingle(onTrue)))
    return success();
  const ArrayRef<int64_t> chosen =
      mask.getRank() == 1 ? values.getShape().take_front() : values.getShape();
  if (!meetTypes(mask, mask.clone(chosen)))
    return inference.fail("the condition ", mask, " chooses neither elements nor rows of ", values);
  return success();
}

LogicalResult shape::select(Inference &inference, Value condition, Value onTrue, Value onFalse) {
  const FailureOr<Type> element = commonElement(inference, {onTrue, onFalse});
  return failed(element) ? failure() : broadcast(inference, {condition, onTrue, onFalse}, *element);
}

LogicalResult shape::biasAdd(Inference &inference, Value input, Value bias, int64_t axis) {
  const FailureOr<Type> element = commonElement(inference, {input, bias});
  if (failed(element))
    return failure();
  const FailureOr<Shape> length = dimsOfRank(inference, bias, 1, "bias");
  const TensorType type = inference.type(input);
  if (failed(length) || !type.hasRank())
    return failed(length) ? failure() : inference.unranked(*element);
  const FailureOr<int64_t> along = resolveAxis(inference, axis, type.getRank());
  if (failed(along))
    return failure();
  Shape dims(type.getShape());
  if (!unify(dims[*along], length->front()))
    return inference.fail("the bias ", inference.type(bias), " does not fit axis ", *along, " of ",
                          type);
  return inference.result(dims, *element);
}
