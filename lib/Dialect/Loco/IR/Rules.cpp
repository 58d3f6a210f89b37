// How each canonical op calls the shared shape rules. Those see a value of any domain as a tensor
// with the named axes in their listed order, which is also what lowering replaces it with.

#include "loco/Shape/Rules.h"
#include "loco/Dialect/Loco/IR/CanonicalOps.h"

using namespace loco;
using namespace loco::canonical;

static LogicalResult resultIn(Domain domain, Inference &inference, LogicalResult rule) {
  return failed(rule) ? rule : inference.moveTo(domain);
}

/// The result has the domain of `operands`, or the declared one if they are lowered already.
static LogicalResult inferElementwise(Inference &inference, ValueRange operands) {
  Domain domain = domainOf(operands.front().getType());
  if (domain == Domain::Tensor && !inference.declared().empty())
    domain = domainOf(inference.declared().front());
  return resultIn(domain, inference, shape::allAlike(inference, operands));
}

#define LOCO_INFER(Op, rule)                                                                       \
  LogicalResult Op::infer(Inference &inference, Adaptor op) { return rule; }

LOCO_INFER(ForwardOp, inferElementwise(inference, op.getOperands()))
LOCO_INFER(ReluOp, inferElementwise(inference, op.getOperands()))
LOCO_INFER(Relu6Op, inferElementwise(inference, op.getOperands()))
LOCO_INFER(TanhOp, inferElementwise(inference, op.getOperands()))
LOCO_INFER(EltwiseSqrtOp, inferElementwise(inference, op.getOperands()))
LOCO_INFER(EltwiseAddOp, inferElementwise(inference, op.getOperands()))
LOCO_INFER(EltwiseSubOp, inferElementwise(inference, op.getOperands()))
LOCO_INFER(EltwiseMulOp, inferElementwise(inference, op.getOperands()))
LOCO_INFER(EltwiseDivOp, inferElementwise(inference, op.getOperands()))
LOCO_INFER(EltwiseMaxOp, inferElementwise(inference, op.getOperands()))

static LogicalResult checkLayout(Inference &inference, Domain domain, StringRef layout) {
  if (std::ranges::is_permutation(layout, lettersOf(domain)))
    return success();
  return inference.fail("the layout of a ", domainName(domain), " has each letter of ",
                        lettersOf(domain), " once, unlike '", layout, "'");
}

static LogicalResult inferEncode(Inference &inference, Domain domain, Value input,
                                 StringRef layout) {
  if (failed(checkLayout(inference, domain, layout)) ||
      failed(shape::dimsOfRank(inference, input, domainRank(domain), domainName(domain))))
    return failure();
  return resultIn(
      domain, inference,
      shape::transposeBy(inference, input, permutationBetween(layout, lettersOf(domain))));
}

static LogicalResult inferDecode(Inference &inference, Domain domain, Value input,
                                 StringRef layout) {
  if (failed(checkLayout(inference, domain, layout)))
    return failure();
  return shape::transposeBy(inference, input, permutationBetween(lettersOf(domain), layout));
}

#define LOCO_INFER_CODEC(Name, layout)                                                             \
  LOCO_INFER(Name##EncodeOp, inferEncode(inference, Domain::Name, op.getInput(), layout))          \
  LOCO_INFER(Name##DecodeOp, inferDecode(inference, Domain::Name, op.getInput(), layout))

LOCO_INFER_CODEC(Feature, op.getLayout())
LOCO_INFER_CODEC(Filter, op.getLayout())
LOCO_INFER_CODEC(DepthwiseFilter, op.getLayout())
LOCO_INFER_CODEC(Matrix, op.getLayout())
LOCO_INFER_CODEC(Bias, lettersOf(Domain::Bias))

/// An attribute that text leaves out is not there yet when a parser asks for the result's type.
static Shape valuesOr(DenseI64ArrayAttr values, size_t count, int64_t fallback) {
  return values ? Shape(values.asArrayRef()) : Shape(count, fallback);
}

/// Checks the window of `op`, and gives the feature whose shape `slide` works out with it.
template <typename Adaptor>
static LogicalResult
inferWindowed(Inference &inference, Adaptor &op, DenseI64ArrayAttr dilation,
              function_ref<FailureOr<Shape>(ArrayRef<int64_t>, const shape::Window &)> slide) {
  const shape::Window window{valuesOr(op.getStrideAttr(), 2, 1), valuesOr(dilation, 2, 1),
                             op.getPadding(), valuesOr(op.getPadAttr(), 4, 0)};
  if (llvm::any_of(window.explicitPads, [](int64_t pad) { return pad < 0; }))
    return inference.fail("pad ", window.explicitPads, " has a negative amount");
  if (window.padding == Padding::Same && window.explicitPads != Shape(4, 0))
    return inference.fail("SAME padding excludes pad ", window.explicitPads);
  const FailureOr<Type> element = shape::commonElement(inference, op.getOperands());
  const FailureOr<Shape> input = shape::dimsOfRank(inference, op.getIfm(), 4, "feature");
  if (failed(element) || failed(input))
    return failure();
  const FailureOr<Shape> output = slide(*input, window);
  return failed(output) ? failure()
                        : resultIn(Domain::Feature, inference, inference.result(*output, *element));
}

LogicalResult Conv2DOp::infer(Inference &inference, Adaptor op) {
  const FailureOr<Shape> filter = shape::dimsOfRank(inference, op.getKer(), 4, "filter");
  if (failed(filter))
    return failure();
  return inferWindowed(inference, op, op.getDilationAttr(), [&](auto input, const auto &window) {
    return shape::convolve(inference, input, *filter, window);
  });
}

LogicalResult DepthwiseConv2DOp::infer(Inference &inference, Adaptor op) {
  const FailureOr<Shape> filter = shape::dimsOfRank(inference, op.getKer(), 4, "filter");
  if (failed(filter))
    return failure();
  auto slide = [&](ArrayRef<int64_t> input, const shape::Window &window) -> FailureOr<Shape> {
    int64_t depth = input.back();
    if (!shape::unify(depth, (*filter)[2]))
      return inference.fail("the feature ", input, " and the depthwise filter ", *filter,
                            " differ in depth");
    FailureOr<Shape> output =
        shape::slideWindow(inference, input, ArrayRef(*filter).take_front(2), window);
    if (succeeded(output))
      output->back() = shape::times(depth, filter->back());
    return output;
  };
  return inferWindowed(inference, op, op.getDilationAttr(), slide);
}

template <typename Adaptor>
static LogicalResult inferPool(Inference &inference, Adaptor &op) {
  return inferWindowed(inference, op, nullptr, [&](auto input, const auto &window) {
    return shape::slideWindow(inference, input, op.getWindow(), window);
  });
}

LOCO_INFER(MaxPool2DOp, inferPool(inference, op))
LOCO_INFER(AvgPool2DOp, inferPool(inference, op))

LogicalResult TransposedConv2DOp::infer(Inference &inference, Adaptor op) {
  const FailureOr<Shape> input = shape::dimsOfRank(inference, op.getIfm(), 4, "feature");
  const FailureOr<Shape> filter = shape::dimsOfRank(inference, op.getKer(), 4, "filter");
  const FailureOr<Type> element = shape::commonElement(inference, op.getOperands());
  if (failed(input) || failed(filter) || failed(element))
    return failure();
  if (int64_t depth = input->back(); !shape::unify(depth, filter->back()))
    return inference.fail("the feature ", *input, " and the filter ", *filter, " differ in depth");

  const Shape pad = valuesOr(op.getPadAttr(), 4, 0), stride = valuesOr(op.getStrideAttr(), 2, 1),
              remainder = valuesOr(op.getRemainderAttr(), 2, 0);
  Shape output{input->front(), kUnknown, kUnknown, filter->front()};
  for (const int axis : {0, 1}) {
    const int64_t front = pad[2 * axis], back = pad[(2 * axis) + 1];
    if (front < 0 || back < 0 || remainder[axis] < 0 || remainder[axis] >= stride[axis])
      return inference.fail("pad ", pad, " and remainder ", remainder,
                            " must not be negative, and stride ", stride,
                            " must exceed the remainder");
    const int64_t reach = shape::plus(
        shape::times(shape::minus((*input)[axis + 1], 1), stride[axis]), (*filter)[axis + 1]);
    output[axis + 1] = shape::minus(shape::plus(reach, remainder[axis]), shape::plus(front, back));
  }
  return resultIn(Domain::Feature, inference, inference.result(output, *element));
}

LOCO_INFER(FeatureBiasAddOp, resultIn(Domain::Feature, inference,
                                      shape::biasAdd(inference, op.getValue(), op.getBias(), -1)))
LOCO_INFER(MatMulOp, resultIn(Domain::Matrix, inference,
                              shape::matMul(inference, op.getLhs(), op.getRhs(), false, false)))

LogicalResult FixedReshapeOp::infer(Inference &inference, Adaptor op) {
  if (llvm::any_of(op.getShape(), [](int64_t dim) { return dim < 1 && dim != -1; }))
    return inference.fail("shape ", op.getShape(), " has a dimension that is not positive or -1");
  return shape::reshapeTo(inference, op.getInput(), op.getShape());
}

LogicalResult TensorConstantPadOp::infer(Inference &inference, Adaptor op) {
  const TensorType fill = inference.type(op.getConstant());
  if (fill.hasStaticShape() && fill.getNumElements() != 1)
    return inference.fail("the constant must have one element, but is ", fill);
  if (op.getFront().size() != op.getBack().size())
    return inference.fail("front ", op.getFront(), " and back ", op.getBack(), " differ in length");
  if (failed(shape::commonElement(inference, op.getOperands())))
    return failure();
  Shape amounts;
  for (auto [front, back] : llvm::zip_equal(op.getFront(), op.getBack()))
    amounts.append({front, back});
  return shape::padBy(inference, op.getInput(), amounts);
}

LogicalResult TensorBroadcastOp::infer(Inference &inference, Adaptor op) {
  if (op.getAxes().size() != op.getSizes().size())
    return inference.fail("axes ", op.getAxes(), " and sizes ", op.getSizes(), " differ in length");
  const TensorType input = inference.type(op.getInput());
  if (!input.hasRank())
    return inference.result(input);
  Shape output(input.getShape());
  for (auto [written, size] : llvm::zip_equal(op.getAxes(), op.getSizes())) {
    const FailureOr<int64_t> axis = shape::resolveAxis(inference, written, input.getRank());
    if (failed(axis))
      return failure();
    if (!shape::unify(output[*axis], 1) || size < 1)
      return inference.fail("axis ", written, " of ", input, " cannot grow from 1 to ", size);
    output[*axis] = size;
  }
  return inference.result(output, input.getElementType());
}

LogicalResult TensorSoftmaxOp::infer(Inference &inference, Adaptor op) {
  const TensorType input = inference.type(op.getInput());
  if (input.hasRank() && failed(shape::resolveAxis(inference, op.getAxis(), input.getRank())))
    return failure();
  return shape::unary(inference, op.getInput());
}
