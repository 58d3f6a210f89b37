// The kernels of the ops that work element by element.

#include "loco/Kernels/Elementwise.h"

#include "Table.h"

#include "loco/Kernels/Quantized.h"

using namespace loco;
using namespace loco::circle;
using namespace loco::kernels;

static Error runUnary(Unary kind, Call &call, float alpha = 0) {
  const Tensor &input = call.inputs()[0];
  if (!quantized::applies(input))
    return unary(kind, input, call.out(), alpha);
  auto table =
      call.prepare({}, [&] { return quantized::tabulate(kind, input.type(), call.type(), alpha); });
  if (table)
    quantized::lookUp(*table, input, call.out());
  return table.takeError();
}

static Error runBinary(Binary kind, Call &call, Activation activation = Activation::None,
                       bool shiftsOnly = false) {
  const Tensor &lhs = call.inputs()[0], &rhs = call.inputs()[1];
  if (quantized::applies(lhs))
    return quantized::binary(kind, lhs, rhs, activation, shiftsOnly, call.out());
  if (Error error = binary(kind, lhs, rhs, call.out()))
    return error;
  return activate(activation, call.out());
}

static Error runComparison(Comparison kind, Call &call) {
  const Tensor &lhs = call.inputs()[0], &rhs = call.inputs()[1];
  return (quantized::applies(lhs) ? quantized::compare : compare)(kind, lhs, rhs, call.out());
}

template <typename Op>
static void bind(Table &table, Unary kind) {
  table.add<Op>(Passing::Numbers, [kind](Op, Call &call) { return runUnary(kind, call); });
}

template <typename Op>
static void bind(Table &table, Binary kind) {
  table.add<Op>(Passing::Numbers, [kind](Op op, Call &call) {
    if constexpr (requires { op.getPotScaleInt16(); })
      return runBinary(kind, call, op.getFusedActivationFunction(), op.getPotScaleInt16());
    else if constexpr (requires { op.getFusedActivationFunction(); })
      return runBinary(kind, call, op.getFusedActivationFunction());
    else
      return runBinary(kind, call);
  });
}

template <typename Op>
static void bind(Table &table, Comparison kind) {
  table.add<Op>(Passing::Numbers, [kind](Op, Call &call) { return runComparison(kind, call); });
}

template <typename Op>
static void bind(Table &table, ComplexPart part) {
  table.add<Op>(Passing::AsStored, [part](Op op, Call &call) {
    return complexPart(part, call[op.getInput()], call.out());
  });
}

static void addUnary(Table &table) {
  bind<AbsOp>(table, Unary::Abs);
  bind<CeilOp>(table, Unary::Ceil);
  bind<CosOp>(table, Unary::Cos);
  bind<EluOp>(table, Unary::Elu);
  bind<ExpOp>(table, Unary::Exp);
  bind<FloorOp>(table, Unary::Floor);
  bind<HardSwishOp>(table, Unary::HardSwish);
  bind<LogOp>(table, Unary::Log);
  bind<LogicalNotOp>(table, Unary::Not);
  bind<LogisticOp>(table, Unary::Logistic);
  bind<NegOp>(table, Unary::Neg);
  bind<ReluOp>(table, Unary::Relu);
  bind<Relu0To1Op>(table, Unary::Relu0To1);
  bind<Relu6Op>(table, Unary::Relu6);
  bind<ReluN1To1Op>(table, Unary::ReluN1To1);
  bind<RoundOp>(table, Unary::Round);
  bind<RsqrtOp>(table, Unary::Rsqrt);
  bind<SignOp>(table, Unary::Sign);
  bind<SinOp>(table, Unary::Sin);
  bind<SqrtOp>(table, Unary::Sqrt);
  bind<SquareOp>(table, Unary::Square);
  bind<TanhOp>(table, Unary::Tanh);
  table.add<GeluOp>(Passing::Numbers, [](GeluOp op, Call &call) {
    return runUnary(op.getApproximate() ? Unary::GeluByTanh : Unary::Gelu, call);
  });
  table.add<LeakyReluOp>(Passing::Numbers, [](LeakyReluOp op, Call &call) {
    return runUnary(Unary::LeakyRelu, call, op.getAlpha());
  });
  bind<RealOp>(table, ComplexPart::Real);
  bind<ImagOp>(table, ComplexPart::Imaginary);
  bind<ComplexAbsOp>(table, ComplexPart::Magnitude);
  table.add<ZerosLikeOp>(Passing::Moved, [](auto, Call &call) { fillWithZero(call.out()); });
  table.add<BucketizeOp>(Passing::AsStored, [](BucketizeOp op, Call &call) {
    bucketize(call[op.getInput()], op.getBoundaries().value_or(ArrayRef<float>()), call.out());
  });
}

static void addBinary(Table &table) {
  bind<AddOp>(table, Binary::Add);
  bind<Atan2Op>(table, Binary::Atan2);
  bind<BitwiseXorOp>(table, Binary::Xor);
  bind<DivOp>(table, Binary::Div);
  bind<FloorDivOp>(table, Binary::FloorDiv);
  bind<FloorModOp>(table, Binary::FloorMod);
  bind<LogicalAndOp>(table, Binary::Minimum);
  bind<LogicalOrOp>(table, Binary::Maximum);
  bind<MaximumOp>(table, Binary::Maximum);
  bind<MinimumOp>(table, Binary::Minimum);
  bind<MulOp>(table, Binary::Mul);
  bind<PowOp>(table, Binary::Pow);
  bind<PreluOp>(table, Binary::Prelu);
  bind<SquaredDifferenceOp>(table, Binary::SquaredDifference);
  bind<SubOp>(table, Binary::Sub);
  table.add<RightShiftOp>(Passing::Numbers, [](RightShiftOp op, Call &call) {
    return rightShift(call[op.getLhs()], call[op.getRhs()], bitWidth(dtypeOf(op.getType())),
                      call.out());
  });
  table.add<AddNOp>(Passing::Numbers, [](AddNOp, Call &call) {
    if (bitWidth(call.out().dtype()) < 8)
      return unsupported();
    broadcastTo(call.inputs()[0], call.out());
    for (const Tensor &term : call.inputs().drop_front())
      if (Error error = binary(Binary::Add, call.out(), term, call.out()))
        return error;
    return ok();
  });
}

static void addChoices(Table &table) {
  bind<EqualOp>(table, Comparison::Equal);
  bind<NotEqualOp>(table, Comparison::NotEqual);
  bind<LessOp>(table, Comparison::Less);
  bind<LessEqualOp>(table, Comparison::LessEqual);
  bind<GreaterOp>(table, Comparison::Greater);
  bind<GreaterEqualOp>(table, Comparison::GreaterEqual);
  table.add<SelectOp, SelectV2Op>(Passing::Moved, [](auto op, Call &call) {
    Tensor condition = call[op.getCondition()];
    if (std::is_same_v<decltype(op), SelectOp>) { // It lines the axes up from the front.
      Shape shape(condition.shape());
      shape.resize(call.out().rank(), 1);
      condition = condition.reshaped(shape);
    }
    select(condition, call[op.getOnTrue()], call[op.getOnFalse()], call.out());
  });
}

static void addConversions(Table &table) {
  table.add<CastOp>(Passing::AsStored, [](CastOp op, Call &call) {
    return call.give(convert(call[op.getInput()], call.type().getElementType()));
  });
  table.add<BitcastOp>(Passing::AsStored, [](BitcastOp op, Call &call) {
    // The copy is aligned for wider elements.
    return call.give(copyOf(call[op.getInput()]).withType(call.type()));
  });
}

void circle::addElementwiseKernels(Table &table) {
  addUnary(table);
  addBinary(table);
  addChoices(table);
  addConversions(table);
}
