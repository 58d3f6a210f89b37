// Complex numbers, Fourier transforms and audio features.

#include "Families.h"

#include "loco/Dialect/COp/IR/COpOps.h"

#include <numbers>

using namespace loco;
using namespace loco::lowering;

namespace {
/// Kernels do little with complex numbers, so they are computed part by part.
struct Parts {
  static Parts of(Term z);
  Term joined() const;
  Term real, imaginary;
};
} // namespace

Parts Parts::of(Term z) {
  auto bitcast = z.value().getDefiningOp<circle::BitcastOp>();
  if (auto pair = bitcast ? bitcast.getInput().getDefiningOp<circle::PackOp>() : nullptr;
      pair && pair.getAxis() == -1 && pair.getInputs().size() == 2 &&
      dtypeOf(pair.getType()) == DType::F32)
    return {z.with(pair.getInputs()[0]), z.with(pair.getInputs()[1])};
  return {z.apply<circle::RealOp>(), z.apply<circle::ImagOp>()};
}

/// Both parts must have one shape.
Term Parts::joined() const {
  if (real.dtype() != DType::F32)
    return real.refuse("complex numbers must have parts of f32");
  return pack({real, imaginary}, -1).bitcast(ComplexType::get(real.element()));
}

template <typename... Ops>
static void onComplex(Lowerings &lowerings, Parts (*formula)(Parts, Parts)) {
  lowerings.add<Ops...>([formula](Operation *op, GraphBuilder &builder) -> Value {
    if (!isComplex(dtypeOf(op->getOperand(0).getType())))
      return nullptr;
    const Parts first = Parts::of({builder, op->getOperand(0)});
    return formula(first,
                   op->getNumOperands() == 1 ? first : Parts::of({builder, op->getOperand(1)}))
        .joined();
  });
}

static Parts multiply(Parts a, Parts b) {
  const Term direct = a.real * b.real, real = direct - a.imaginary * b.imaginary;
  const Term crossed = a.real * b.imaginary;
  return {real, crossed + a.imaginary * b.real};
}

static Parts divide(Parts a, Parts b) {
  // The squares of the parts themselves might overflow or vanish.
  const Term width = b.real.abs(), size = maximum(width, b.imaginary.abs());
  const Parts unit{b.real / size, b.imaginary / size};
  const Term square = unit.real * unit.real,
             norm = (square + unit.imaginary * unit.imaginary) * size;
  return multiply(a, {unit.real / norm, -unit.imaginary / norm});
}

static Parts exponential(Parts z, Parts) {
  const Term magnitude = z.real.exp();
  return {magnitude * z.imaginary.apply<circle::CosOp>(),
          magnitude * z.imaginary.apply<circle::SinOp>()};
}

/// Cuts the last axis to `length`, or pads it with zeros.
static Term fitLastAxis(Term x, int64_t length) {
  if (!isKnown(x.dim(-1)) || x.dim(-1) < length)
    x = x.pad(-1, x.scalar(0), maximum(x.scalar(length) - x.size(-1), 0));
  return x.dim(-1) == length ? x : x.slice(-1, 0, length);
}

/// The length of a transform. Unless it is a power of two, it takes two matrices of that size.
static std::optional<int64_t> lengthOf(Term x, Term lengths) {
  constexpr int64_t kLongestByMatrix = 4096, kLongest = 1 << 24;
  const std::optional<Ints> known = lengths.knownInts();
  if (known &&
      known->front() <= (llvm::isPowerOf2_64(known->front()) ? kLongest : kLongestByMatrix) &&
      x.rank() > 0)
    return known->front();
  x.refuse("fft_length must be a constant, and a power of two if it is over " +
           Twine(kLongestByMatrix));
  return std::nullopt;
}

/// `x` times the matrix of `entry(i, j)`, where `i` runs over the last axis of `x`.
static Term transform(Term x, int64_t inputs, int64_t outputs,
                      function_ref<double(int64_t, int64_t)> entry) {
  GraphBuilder &builder = x.builder();
  Tensor matrix = Tensor::allocate(RankedTensorType::get({outputs, inputs}, builder.getF32Type()));
  for (auto [place, weight] : llvm::enumerate(matrix.mutableValues<float>()))
    weight = static_cast<float>(
        entry(static_cast<int64_t>(place) % inputs, static_cast<int64_t>(place) / inputs));
  return x.with(builder.add<circle::FullyConnectedOp>(
      ValueRange{x, builder.constant(matrix), builder.none()},
      ArrayRef<NamedAttribute>{{"keep_num_dims", builder.getBoolAttr(true)}}));
}

static double angleOf(int64_t sample, int64_t bin, int64_t length) {
  return 2 * std::numbers::pi * static_cast<double>(sample * bin % length) /
         static_cast<double>(length);
}

static bool hasKernel(int64_t length) { return length >= 4 && llvm::isPowerOf2_64(length); }

static Term rfftByKernel(Term x, int64_t length) {
  const Term spectrum = x.expand(-2).apply<circle::Rfft2DOp>(x.ints({1, length}));
  return spectrum.apply<circle::SqueezeOp>(x.builder().getDenseI32ArrayAttr(-2));
}

static Term lowerRfft(Operation *, Term x, Term lengths) {
  const std::optional<int64_t> length = lengthOf(x, lengths);
  if (!length)
    return x;
  const int64_t n = *length, bins = n / 2 + 1;
  x = fitLastAxis(x, n);
  if (hasKernel(n))
    return rfftByKernel(x, n);
  return Parts{
      transform(x, n, bins, [&](int64_t t, int64_t k) { return std::cos(angleOf(t, k, n)); }),
      transform(x, n, bins, [&](int64_t t, int64_t k) { return -std::sin(angleOf(t, k, n)); })}
      .joined();
}

/// The Hartley transform of a real signal, from the first half of its spectrum.
static Term hartley(Parts half) {
  const Term mirrored = (half.real + half.imaginary).slice(-1, 1, -1);
  const Term back = mirrored.apply<circle::ReverseV2Op>(mirrored.ints(mirrored.rank() - 1));
  return concat({half.real - half.imaginary, back}, -1);
}

static Term lowerIrfft(Operation *, Term z, Term lengths) {
  const std::optional<int64_t> length = lengthOf(z, lengths);
  if (!length)
    return z;
  const int64_t n = *length, bins = n / 2 + 1;
  Parts half = Parts::of(z);
  half = {fitLastAxis(half.real, bins), fitLastAxis(half.imaginary, bins)};
  if (hasKernel(n)) {
    // The Hartley transform undoes itself. The first and the last bin are taken as real.
    half.imaginary = half.imaginary.slice(-1, 1, -1).pad(-1, z.scalar(1), z.scalar(1));
    return hartley(Parts::of(rfftByKernel(hartley(half), n))) * (1.0 / static_cast<double>(n));
  }
  auto weight = [&](int64_t k) {
    return (k == 0 || 2 * k == n ? 1.0 : 2.0) / static_cast<double>(n);
  };
  const Term even = transform(half.real, bins, n, [&](int64_t k, int64_t t) {
    return weight(k) * std::cos(angleOf(t, k, n));
  });
  return even - transform(half.imaginary, bins, n, [&](int64_t k, int64_t t) {
           return weight(k) * std::sin(angleOf(t, k, n));
         });
}

static Term lowerRfft2D(Operation *, Term x, Term lengths) {
  const std::optional<Ints> known = lengths.knownInts();
  if (!known || !llvm::all_of(*known, llvm::isPowerOf2_64) || known->back() < 2)
    return x.refuse("fft_length must be two constant powers of two");
  return x.apply<circle::Rfft2DOp>(lengths.asInts());
}

/// One of the custom operators that come with TFLite.
static Value callCustom(Operation *op, GraphBuilder &builder, ArrayRef<NamedAttribute> attrs) {
  return builder.addTyped<cop::CallOp>(op->getResultTypes().front(), op->getOperands(),
                                       op->getName().stripDialect(),
                                       builder.getDictionaryAttr(attrs), nullptr);
}

static Value lowerMfcc(tf::MfccOp op, GraphBuilder &builder) {
  // TFLite reads these as integers.
  for (const float limit : {op.getLowerFrequencyLimit(), op.getUpperFrequencyLimit()})
    if (limit != std::trunc(limit))
      return builder.refuse("the frequency limits must be whole numbers");
  return callCustom(op, builder, op->getAttrs());
}

void lowering::addSignalLowerings(Lowerings &all) {
  onComplex<tf::AddOp, tf::AddV2Op>(
      all, [](Parts a, Parts b) { return Parts{a.real + b.real, a.imaginary + b.imaginary}; });
  onComplex<tf::SubOp>(
      all, [](Parts a, Parts b) { return Parts{a.real - b.real, a.imaginary - b.imaginary}; });
  onComplex<tf::MulOp, tf::SquareOp>(all, multiply);
  onComplex<tf::DivOp, tf::RealDivOp>(all, divide);
  onComplex<tf::ExpOp>(all, exponential);
  onComplex<tf::NegOp>(all, [](Parts z, Parts) { return Parts{-z.real, -z.imaginary}; });
  onComplex<tf::ConjOp>(all, [](Parts z, Parts) { return Parts{z.real, -z.imaginary}; });
  define<2, tf::ComplexOp>(all, [](Operation *, Term x, Term y) {
    const auto [real, imaginary] = broadcastTogether(x, y);
    return Parts{real, imaginary}.joined();
  });
  define<1, tf::RealOp>(all, [](Operation *, Term z) { return Parts::of(z).real; });
  define<1, tf::ImagOp>(all, [](Operation *, Term z) { return Parts::of(z).imaginary; });
  define<1, tf::AngleOp>(all, [](Operation *, Term z) {
    const Parts parts = Parts::of(z);
    return parts.imaginary.apply<circle::Atan2Op>(parts.real);
  });
  rename<circle::ComplexAbsOp, tf::ComplexAbsOp>(all);
  define<2, tf::RFFTOp>(all, lowerRfft);
  define<2, tf::IRFFTOp>(all, lowerIrfft);
  define<2, tf::RFFT2DOp>(all, lowerRfft2D);
  all.add<tf::AudioSpectrogramOp>(
      [](Operation *op, GraphBuilder &builder) { return callCustom(op, builder, op->getAttrs()); });
  all.add<tf::MfccOp>(lowerMfcc);
}
