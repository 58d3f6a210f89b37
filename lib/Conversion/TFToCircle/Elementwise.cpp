// Ops that work element by element.

#include "Families.h"

#include <numbers>

using namespace loco;
using namespace loco::lowering;

/// Below this, two terms of a series are more exact than a sum with 1.
constexpr double kTiny = 2e-3;

static Term log1p(Term x, Term magnitude) {
  const Term series = x * (1 - x * 0.5);
  const Term direct = (x + 1).log();
  return select(magnitude < kTiny, series, direct);
}

static Term expm1(Term x) {
  const Term series = x * (x * 0.5 + 1);
  const Term direct = x.exp() - 1;
  return select(x.abs() < kTiny, series, direct);
}

static Term cosh(Term x) {
  const Term half = (x.abs() - std::numbers::ln2).exp();
  return half + 0.25 / half;
}

/// atanh(erf(x)), by a fit that gives erf within 5e-7 of its value.
static Term erfExponent(Term x) {
  static constexpr double kCoefficients[] = {2.53052589e-07,  -6.63781426e-06, 9.04625589e-05,
                                             -0.000620210074, -0.000198867447, 0.102774617,
                                             1.12837871};
  const Term square = minimum(x * x, 16);
  Term sum = x.number(-3.94968819e-09);
  for (const double coefficient : kCoefficients)
    sum = sum * square + coefficient;
  return x * sum;
}

static Term atan2(Term y, Term x) {
  // The kernel does not broadcast.
  const auto [rise, run] = broadcastTogether(y, x);
  return rise.apply<circle::Atan2Op>(run);
}

static Term cosineOfAsin(Term x) {
  const Term below = 1 - x;
  return (below * (x + 1)).apply<circle::SqrtOp>();
}

static Term log1p(Term x) { return log1p(x, x.abs()); }

static Term asinh(Term x) {
  // Past this the square adds nothing, and might overflow.
  constexpr double kLarge = 1e8;
  const Term size = x.abs(), small = minimum(size, kLarge), square = small * small;
  const Term share = small / ((square + 1).apply<circle::SqrtOp>() + 1);
  const Term magnitude = log1p(size * (share + 1));
  return x.apply<circle::SignOp>() * magnitude;
}

static Term acosh(Term x) {
  const Term below = (x - 1).apply<circle::SqrtOp>();
  return log1p(below * (below + (x + 1).apply<circle::SqrtOp>()));
}

static Term atanh(Term x) {
  const Term rising = log1p(x);
  return (rising - log1p(-x)) * 0.5;
}

static Term selu(Term x) {
  constexpr double kScale = 1.0507009873554805, kAlpha = 1.6732632423543772;
  const Term negative = minimum(x, 0).apply<circle::EluOp>() * (kScale * kAlpha);
  return negative + x.apply<circle::ReluOp>() * kScale;
}

static Term softplus(Term x) {
  const Term small = (-x.abs()).exp();
  const Term rest = log1p(small, small);
  return x.apply<circle::ReluOp>() + rest;
}

static Term filledLike(Term x, double value) {
  return x.shape().apply<circle::FillOp>(x.number(value));
}

/// The kernel divides floats in f64, where 1 / 0.1F is just below 10.
static Term floorDivide(Term x, Term y) {
  return isFloat(x.dtype()) ? (x / y).floor() : x.apply<circle::FloorDivOp>(y);
}

static Term truncatedMod(Term x, Term y) {
  // The lowest integer has no magnitude, but this way loses no digits of integers.
  if (isInteger(x.dtype())) {
    const Term floored = x.apply<circle::FloorModOp>(y), sign = x.apply<circle::SignOp>();
    const Term isOpposed = sign * floored.apply<circle::SignOp>() < 0;
    return select(isOpposed, floored - y, floored);
  }
  const Term magnitude = x.abs();
  const Term rest = magnitude.apply<circle::FloorModOp>(y.abs());
  return x.apply<circle::SignOp>() * rest;
}

/// `value`, but 0 wherever `x` is.
static Term zeroWith(Term x, Term value) { return select(equal(x, 0), 0, value); }

static Value lowerAddN(tf::AddNOp op, Term first) {
  if (op.getInputs().size() > 2 && first.dtype() == DType::F32)
    return first.builder().add<circle::AddNOp>(op.getInputs());
  for (const Value next : op.getInputs().drop_front())
    first = first + first.with(next);
  return first;
}

static Term lowerBiasAdd(tf::BiasAddOp op, Term x, Term bias) {
  if (!tf::isChannelsFirst(op.getDataFormat()) || x.rank() <= 2)
    return x + bias;
  Shape dims(x.rank() - 1, 1);
  dims.front() = -1;
  return x + bias.reshape(dims);
}

static Term lowerCast(tf::CastOp op, Term x) {
  const DType to = dtypeOf(op.getDstT());
  if (op.getTruncate() && isFloat(to) && isFloat(x.dtype()) && bitWidth(to) < bitWidth(x.dtype()))
    return x.refuse("a cast that truncates the digits of floats is not supported");
  return x.cast(op.getDstT());
}

template <typename... Ops>
static void unary(Lowerings &lowerings, Term (*formula)(Term)) {
  define<1, Ops...>(lowerings, [formula](Operation *, Term x) { return formula(x); });
}

template <typename... Ops>
static void binary(Lowerings &lowerings, Term (*formula)(Term, Term)) {
  define<2, Ops...>(lowerings, [formula](Operation *, Term x, Term y) { return formula(x, y); });
}

static void addRenamings(Lowerings &all) {
  rename<circle::AbsOp, tf::AbsOp>(all);
  rename<circle::CeilOp, tf::CeilOp>(all);
  rename<circle::CosOp, tf::CosOp>(all);
  rename<circle::EluOp, tf::EluOp>(all);
  rename<circle::ExpOp, tf::ExpOp>(all);
  rename<circle::FloorOp, tf::FloorOp>(all);
  rename<circle::LogOp, tf::LogOp>(all);
  rename<circle::LogicalNotOp, tf::LogicalNotOp>(all);
  rename<circle::LogisticOp, tf::SigmoidOp>(all);
  rename<circle::NegOp, tf::NegOp>(all);
  rename<circle::ReluOp, tf::ReluOp>(all);
  rename<circle::Relu6Op, tf::Relu6Op>(all);
  rename<circle::RoundOp, tf::RoundOp>(all);
  rename<circle::RsqrtOp, tf::RsqrtOp>(all);
  rename<circle::SignOp, tf::SignOp>(all);
  rename<circle::SinOp, tf::SinOp>(all);
  rename<circle::SqrtOp, tf::SqrtOp>(all);
  rename<circle::SquareOp, tf::SquareOp>(all);
  rename<circle::TanhOp, tf::TanhOp>(all);

  rename<circle::AddOp, tf::AddOp, tf::AddV2Op>(all);
  rename<circle::SubOp, tf::SubOp>(all);
  rename<circle::MulOp, tf::MulOp>(all);
  rename<circle::DivOp, tf::DivOp, tf::RealDivOp>(all);
  rename<circle::FloorModOp, tf::FloorModOp>(all);
  rename<circle::MaximumOp, tf::MaximumOp>(all);
  rename<circle::MinimumOp, tf::MinimumOp>(all);
  rename<circle::PowOp, tf::PowOp>(all);
  rename<circle::BitwiseXorOp, tf::BitwiseXorOp>(all);
  rename<circle::RightShiftOp, tf::RightShiftOp>(all);
  rename<circle::LogicalAndOp, tf::LogicalAndOp>(all);
  rename<circle::LogicalOrOp, tf::LogicalOrOp>(all);
  rename<circle::EqualOp, tf::EqualOp>(all);
  rename<circle::NotEqualOp, tf::NotEqualOp>(all);
  rename<circle::LessOp, tf::LessOp>(all);
  rename<circle::LessEqualOp, tf::LessEqualOp>(all);
  rename<circle::GreaterOp, tf::GreaterOp>(all);
  rename<circle::GreaterEqualOp, tf::GreaterEqualOp>(all);
  rename<circle::SelectOp, tf::SelectOp>(all);
  rename<circle::SelectV2Op, tf::SelectV2Op>(all);
}

static void addUnaryFormulas(Lowerings &all) {
  constexpr double kLargest = std::numeric_limits<float>::max();
  unary<tf::IdentityOp, tf::StopGradientOp>(all, [](Term x) { return x; });
  unary<tf::AcosOp>(all, [](Term x) { return cosineOfAsin(x).apply<circle::Atan2Op>(x); });
  unary<tf::AsinOp>(all, [](Term x) { return x.apply<circle::Atan2Op>(cosineOfAsin(x)); });
  unary<tf::AtanOp>(all, [](Term x) { return x.apply<circle::Atan2Op>(filledLike(x, 1)); });
  unary<tf::AcoshOp>(all, acosh);
  unary<tf::AsinhOp>(all, asinh);
  unary<tf::AtanhOp>(all, atanh);
  unary<tf::CoshOp>(all, cosh);
  unary<tf::ErfOp>(all, [](Term x) { return erfExponent(x).apply<circle::TanhOp>(); });
  unary<tf::ErfcOp>(all, [](Term x) { return 2 / ((erfExponent(x) * 2).exp() + 1); });
  unary<tf::Expm1Op>(all, expm1);
  unary<tf::Log1pOp>(all, log1p);
  unary<tf::OnesLikeOp>(all, [](Term x) { return filledLike(x, 1); });
  unary<tf::ZerosLikeOp>(all, [](Term x) { return filledLike(x, 0); });
  unary<tf::ReciprocalOp>(all, [](Term x) { return 1 / x; });
  unary<tf::SeluOp>(all, selu);
  unary<tf::SinhOp>(all, [](Term x) { return cosh(x) * x.apply<circle::TanhOp>(); });
  unary<tf::SoftplusOp>(all, softplus);
  unary<tf::SoftsignOp>(all, [](Term x) { return x / (x.abs() + 1); });
  unary<tf::TanOp>(all, [](Term x) { return x.apply<circle::SinOp>() / x.apply<circle::CosOp>(); });
  unary<tf::IsFiniteOp>(all, [](Term x) { return x.abs() <= kLargest; });
  unary<tf::IsInfOp>(all, [](Term x) { return kLargest < x.abs(); });
  unary<tf::IsNanOp>(all, [](Term x) { return x.apply<circle::NotEqualOp>(x); });
}

static void addBinaryFormulas(Lowerings &all) {
  binary<tf::Atan2Op>(all, atan2);
  binary<tf::FloorDivOp>(all, floorDivide);
  binary<tf::ModOp>(all, truncatedMod);
  binary<tf::DivNoNanOp>(all, [](Term x, Term y) { return zeroWith(y, x / y); });
  binary<tf::MulNoNanOp>(all, [](Term x, Term y) { return zeroWith(y, x * y); });
  binary<tf::XdivyOp>(all, [](Term x, Term y) { return zeroWith(x, x / y); });
  binary<tf::XlogyOp>(all, [](Term x, Term y) { return zeroWith(x, x * y.log()); });
  binary<tf::Xlog1pyOp>(all, [](Term x, Term y) { return zeroWith(x, x * log1p(y)); });
  binary<tf::SquaredDifferenceOp>(all, [](Term x, Term y) {
    if (x.dtype() == DType::F32 || x.dtype() == DType::I32)
      return x.apply<circle::SquaredDifferenceOp>(y);
    return isComplex(x.dtype()) ? x.refuse("the op is not supported on complex numbers")
                                : (x - y).apply<circle::SquareOp>();
  });
  binary<tf::ReluGradOp>(all, [](Term gradient, Term x) { return select(0 < x, gradient, 0); });
  binary<tf::SigmoidGradOp>(all, [](Term y, Term gradient) { return (1 - y) * y * gradient; });
  binary<tf::TanhGradOp>(all, [](Term y, Term gradient) { return (1 - y * y) * gradient; });
}

void lowering::addElementwiseLowerings(Lowerings &all) {
  addRenamings(all);
  addUnaryFormulas(all);
  addBinaryFormulas(all);
  define<1, tf::AddNOp>(all, lowerAddN);
  define<2, tf::BiasAddOp>(all, lowerBiasAdd);
  define<1, tf::CastOp>(all, lowerCast);
  define<1, tf::BitcastOp>(
      all, [](tf::BitcastOp op, Term x) { return x.bitcast(op.getTypeAttr().getValue()); });
  define<3, tf::ClipByValueOp>(
      all, [](Operation *, Term x, Term low, Term high) { return clamp(x, low, high); });
  define<1, tf::LeakyReluOp>(
      all, [](tf::LeakyReluOp op, Term x) { return x.apply<circle::LeakyReluOp>(op.getAlpha()); });
  define<1, tf::BucketizeOp>(all, [](tf::BucketizeOp op, Term x) {
    return x.apply<circle::BucketizeOp>(op.getBoundariesAttr());
  });
}
