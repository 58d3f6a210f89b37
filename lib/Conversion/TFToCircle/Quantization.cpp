// Ops that round floats to a grid, or that map integers to floats. They keep their values.

#include "Families.h"

using namespace loco;
using namespace loco::lowering;

template <typename OpT>
static Term fakeQuantize(OpT op, Term x, Term min, Term max) {
  const int64_t bits = op.getNumBits();
  if (bits < 2 || bits > 16)
    return x.refuse("num_bits must be from 2 to 16, not " + Twine(bits));
  auto scalarOf = [](Term bound) {
    const Constant constant = Constant::of(bound);
    return constant && constant.size() == 1
               ? static_cast<float>(constant.tensor().toDoubles().front())
               : NAN;
  };
  if (!op.getNarrowRange() && !Constant::of(x) && scalarOf(min) < scalarOf(max))
    return x.apply<circle::FakeQuantOp>(scalarOf(min), scalarOf(max), static_cast<int32_t>(bits),
                                        false);

  // The bounds are moved so that zero lies on the grid. If both are zero, so is the result.
  const double low = op.getNarrowRange() ? 1 : 0, high = (1 << bits) - 1;
  const Term range = max - min, safeRange = select(equal(range, 0), 1, range);
  const Term scale = safeRange / (high - low), inverse = (high - low) / safeRange;
  const Term zero = (clamp(low - min / scale, low, high) + 0.5).floor();
  const Term first = (low - zero) * scale, last = (high - zero) * scale;
  const Term shifted = (clamp(x, first, last) - first) * inverse;
  const Term steps = (shifted - (zero - low) + 0.5).floor();
  return steps * (range / (high - low));
}

/// `bounds` in a shape that broadcasts along `axis` of `x`; -1 means one bound for all.
static Term alongAxis(Term bounds, Term x, int64_t axis) {
  if (axis == -1)
    return bounds.reshape({});
  if (axis < 0 || axis >= x.rank())
    return x.refuse("the axis " + Twine(axis) + " is out of range");
  Shape dims(x.rank() - axis, 1);
  dims.front() = -1;
  return bounds.reshape(dims);
}

static Term lowerRoundTrip(tf::QuantizeAndDequantizeV2Op op, Term x, Term min, Term max) {
  const int64_t bits = op.getNumBits();
  if (bits < 2 || bits > 24 || !llvm::is_contained({"HALF_TO_EVEN", "HALF_UP"}, op.getRoundMode()))
    return x.refuse("num_bits must be from 2 to 24, and round_mode HALF_TO_EVEN or HALF_UP");
  if (!op.getRangeGiven()) {
    Shape axes = llvm::to_vector<6>(llvm::seq(x.rank()));
    llvm::erase(axes, op.getAxis());
    min = x.apply<circle::ReduceMinOp>(x.ints(axes), false);
    max = x.apply<circle::ReduceMaxOp>(x.ints(axes), false);
  }
  min = alongAxis(min, x, op.getAxis());
  max = alongAxis(max, x, op.getAxis());
  const double high = (1 << (op.getSignedInput() ? bits - 1 : bits)) - 1;
  const double low = op.getSignedInput() ? -high - (op.getNarrowRange() ? 0 : 1) : 0;
  // The side that reaches further sets the step.
  constexpr double kNoBound = std::numeric_limits<float>::max();
  Term step = max / high, scale = select(0 < max, high / max, kNoBound);
  if (low < 0) {
    const Term fromBelow = select(min < 0, low / min, kNoBound);
    step = select(fromBelow < scale, min / low, step);
    scale = minimum(fromBelow, scale);
  }
  const Term scaled = x * scale;
  const Term steps =
      op.getRoundMode() == "HALF_UP" ? (scaled + 0.5).floor() : scaled.apply<circle::RoundOp>();
  return (op.getRangeGiven() ? clamp(steps, low, high) : steps) * step;
}

static Term lowerDequantize(tf::DequantizeOp op, Term q, Term min, Term max) {
  const int bits = bitWidth(q.dtype());
  if (bits == 0 || bits > 32)
    return q.refuse("the op is not supported on " + describe(q.element()));
  min = alongAxis(min, q, op.getAxis());
  max = alongAxis(max, q, op.getAxis());
  const double steps = std::ldexp(1, bits) - 1,
               lowest = isUnsigned(q.dtype()) ? 0 : -std::ldexp(1, bits - 1);
  const Term x = q.widen(q.builder().getF32Type());
  const Type element = op.getType().getElementType();
  if (op.getMode() == "SCALED") {
    const Term upwards = max / (lowest + steps);
    return (x * (lowest == 0 ? upwards
                             : maximum(upwards, min / (lowest + (op.getNarrowRange() ? 1 : 0)))))
        .cast(element);
  }
  if (op.getMode() != "MIN_COMBINED" && op.getMode() != "MIN_FIRST")
    return q.refuse("the mode '" + op.getMode() + "' is not known");
  const Term scale = (max - min) / steps;
  if (op.getMode() == "MIN_FIRST") {
    // The lowest value is moved to a multiple of the scale.
    const Term multiples = min / scale, sign = multiples.apply<circle::SignOp>();
    const Term moved = (multiples.abs() + 0.5).floor() * sign * scale;
    min = select(equal(scale, 0), min, moved);
  }
  const Term start = min - scale * lowest;
  return (x * scale + start).cast(element);
}

void lowering::addQuantizationLowerings(Lowerings &all) {
  define<1, tf::FakeQuantWithMinMaxArgsOp>(all, [](tf::FakeQuantWithMinMaxArgsOp op, Term x) {
    const Term min = x.number(op.getMin());
    return fakeQuantize(op, x, min, x.number(op.getMax()));
  });
  define<3, tf::FakeQuantWithMinMaxVarsOp>(all, fakeQuantize<tf::FakeQuantWithMinMaxVarsOp>);
  define<3, tf::FakeQuantWithMinMaxVarsPerChannelOp>(
      all, fakeQuantize<tf::FakeQuantWithMinMaxVarsPerChannelOp>);
  define<3, tf::QuantizeAndDequantizeV2Op>(all, lowerRoundTrip);
  define<3, tf::DequantizeOp>(all, lowerDequantize);
}
