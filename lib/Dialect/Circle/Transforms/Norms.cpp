// Recognises normalisations and rotary embeddings that are spelled out, and shortens those that the
// target has no operator for.

#include "Activations.h"
#include "Affine.h"
#include "Boxes.h"
#include "Rewrites.h"
#include "Terms.h"

using namespace loco;
using namespace loco::circle;

/// What `value` reduces, if that is by an `OpT` over just `axes` which keeps them.
template <typename OpT>
static Value reducedOver(Value value, ArrayRef<int64_t> axes) {
  auto op = value.getDefiningOp<OpT>();
  return isPlainArithmetic(op) && op.getKeepDims() && reducedAxes(op) == Ints(axes) ? op.getInput()
                                                                                    : Value();
}

/// `v` and `epsilon`, if `value` is `rsqrt(op(v, epsilon))` for a positive number.
template <typename OpT>
static std::optional<WithNumber> guardedRsqrt(Value value) {
  auto rsqrt = value.getDefiningOp<RsqrtOp>();
  auto guard = rsqrt ? rsqrt.getInput().getDefiningOp<OpT>() : nullptr;
  const std::optional<WithNumber> split =
      isPlainArithmetic(guard) ? splitNumber(guard) : std::nullopt;
  return split && split->number > 0 ? split : std::nullopt;
}

namespace {
/// `x - mean`, or just `x` if `mean` is null.
struct Deviation {
  Value x, mean;

  static Deviation of(Value value) {
    auto sub = value.getDefiningOp<SubOp>();
    return isPlainArithmetic(sub) ? Deviation{sub.getLhs(), sub.getRhs()} : Deviation{value};
  }
  bool operator==(const Deviation &) const = default;

  /// The epsilon, if `value` is `rsqrt(mean(this^2) + epsilon)` over `axes`.
  std::optional<double> epsilonIn(Value value, ArrayRef<int64_t> axes) const;
  /// The same, if `mean` is that of each channel of each image, and the axes are those.
  std::optional<double> instanceEpsilonIn(Value value) const;
};
} // namespace

std::optional<double> Deviation::epsilonIn(Value value, ArrayRef<int64_t> axes) const {
  const std::optional<WithNumber> variance = guardedRsqrt<AddOp>(value);
  const Value squares = variance ? reducedOver<MeanOp>(variance->value, axes) : Value();
  if (!squares)
    return std::nullopt;
  auto both = squares.getDefiningOp<SquaredDifferenceOp>();
  const Value root = baseOfSquare(squares);
  const bool matches = both ? *this == Deviation{both.getLhs(), both.getRhs()} ||
                                  *this == Deviation{both.getRhs(), both.getLhs()}
                            : root && *this == of(root);
  return matches ? std::optional(variance->number) : std::nullopt;
}

std::optional<double> Deviation::instanceEpsilonIn(Value value) const {
  if (!mean || !hasRank(x, 4) || !isKnown(lastDim(x)) || reducedOver<MeanOp>(mean, {1, 2}) != x)
    return std::nullopt;
  return epsilonIn(value, {1, 2});
}

/// Gives `replace` each way to read `op` as a value, times an rsqrt, times a number for each
/// channel.
static bool replaceNormalized(MulOp op,
                              function_ref<bool(Value, Value, const Channelwise &)> replace) {
  Product product = Product::of(op);
  auto take = [&](auto predicate) {
    auto *found = llvm::find_if(product.factors, predicate);
    const Value factor = found == product.factors.end() ? Value() : *found;
    if (factor)
      product.factors.erase(found);
    return factor;
  };
  const Value rsqrt = take([](Value factor) { return factor.getDefiningOp<RsqrtOp>(); });
  const Value constant = take([](Value factor) { return factor.getDefiningOp<ConstOp>(); });
  if (!rsqrt || product.factors.size() != 1 || !isPlainF32(op) || !isClamp(activationOf(op)))
    return false;
  const Value value = product.factors.front();
  std::optional<Channelwise> gamma =
      constant ? Channelwise::of(constant, value) : Channelwise::uniform(1);
  if (gamma)
    gamma = gamma->times(Channelwise::uniform(static_cast<float>(product.coefficient)));
  return gamma && gamma->trailing == 0 && isPlainF32(value) && isKnown(lastDim(value)) &&
         replace(value, rsqrt, *gamma);
}

static Value makeVector(Rewriter &rewriter, const Channelwise &numbers, int64_t length) {
  return numbers.isUniform() ? rewriter.filled(numbers[0], rewriter.getF32Type(), {length})
                             : rewriter.constant(numbers.asConstant(rewriter.getContext()));
}

static bool recognizeInstanceNorm(MulOp op, Rewriter &rewriter) {
  return replaceNormalized(op, [&](Value value, Value rsqrt, const Channelwise &gamma) {
    const Deviation deviation = Deviation::of(value);
    const std::optional<double> epsilon = deviation.instanceEpsilonIn(rsqrt);
    return epsilon && rewriter.replaceWith(op, [&] {
      const int64_t channels = lastDim(value);
      return rewriter.make<InstanceNormOp>(deviation.x, makeVector(rewriter, gamma, channels),
                                           makeVector(rewriter, Channelwise::uniform(0), channels),
                                           static_cast<float>(*epsilon), activationOf(op));
    });
  });
}

/// Also the second half of a layer norm, which is the RMS norm of the deviation from the mean.
static bool recognizeRmsNorm(MulOp op, Rewriter &rewriter) {
  return replaceNormalized(op, [&](Value value, Value rsqrt, const Channelwise &gamma) {
    const std::optional<double> epsilon = Deviation::of(value).epsilonIn(rsqrt, rankOf(value) - 1);
    // The ranks that ONE's kernels take.
    return epsilon && (rankOf(value) == 3 || rankOf(value) == 4) && rewriter.replaceWith(op, [&] {
      const Value norm = rewriter.make<RmsNormOp>(
          value, makeVector(rewriter, gamma, lastDim(value)), static_cast<float>(*epsilon));
      return makeActivation(rewriter, norm, activationOf(op));
    });
  });
}

/// x * rsqrt(max(sum(x^2), 1e-12)) -> l2_normalization(x), whose kernel has just that floor.
static bool recognizeL2Norm(MulOp op, Rewriter &rewriter) {
  return replaceNormalized(op, [&](Value value, Value rsqrt, const Channelwise &gamma) {
    constexpr double kFloor = 1e-12;
    const std::optional<WithNumber> sum = guardedRsqrt<MaximumOp>(rsqrt);
    const Value squares = sum ? reducedOver<SumOp>(sum->value, rankOf(value) - 1) : Value();
    if (!squares || baseOfSquare(squares) != value || !isClose(sum->number, kFloor) ||
        rankOf(value) > kMostBroadcastAxes)
      return false;
    return rewriter.replaceWith(op, [&] {
      Value norm = rewriter.make<L2NormalizationOp>(value);
      if (!gamma.is(1))
        norm = rewriter.make<MulOp>(norm, rewriter.constant(gamma.asConstant(op.getContext())));
      return makeActivation(rewriter, norm, activationOf(op));
    });
  });
}

//===----------------------------------------------------------------------===//
// x * c - mean * c
//===----------------------------------------------------------------------===//

namespace {
struct Term {
  Value value;
  bool isNegative;
};
} // namespace

static void collectTerms(Operation *op, bool isNegative, int depth, SmallVectorImpl<Term> &terms) {
  for (auto [side, operand] : llvm::enumerate(op->getOperands())) {
    const bool sign = isNegative != (side == 1 && isa<SubOp>(op));
    Operation *inner = operand.getDefiningOp();
    if (depth > 0 && operand.hasOneUse() && isa_and_present<AddOp, SubOp>(inner) &&
        isPlainArithmetic(inner))
      collectTerms(inner, sign, depth - 1, terms);
    else
      terms.push_back({operand, sign});
  }
}

/// `term` without the factor `common`, if it is a product of that and one other.
static std::optional<Term> without(Term term, Value common) {
  auto product = solePlain<MulOp>(term.value);
  if (!product || (product.getLhs() == common) == (product.getRhs() == common))
    return std::nullopt;
  const Value rest = product->getOperand(product.getLhs() == common ? 1 : 0);
  if (auto negation = solePlain<NegOp>(rest))
    return Term{negation.getInput(), !term.isNegative};
  return Term{rest, term.isNegative};
}

static Value makeSum(Rewriter &rewriter, Value positive, Term term) {
  return term.isNegative ? rewriter.make<SubOp>(positive, term.value)
                         : rewriter.make<AddOp>(positive, term.value);
}

static bool becomesInstanceNorm(Term first, Term second, Value common, Target target) {
  auto scaled = common.getDefiningOp<MulOp>();
  auto normalizes = [&](Value rsqrt) {
    return Deviation{first.value, second.value}.instanceEpsilonIn(rsqrt).has_value();
  };
  return target == Target::Circle && second.isNegative &&
         (scaled ? llvm::any_of(scaled->getOperands(), normalizes) : normalizes(common));
}

/// a * c + (t - b * c) -> (a - b) * c + t, in any order and with any signs. This is how TensorFlow
/// and Keras spell a layer norm.
static bool factorProducts(Operation *op, Rewriter &rewriter) {
  SmallVector<Term, 4> terms;
  collectTerms(op, false, 1, terms);
  if (!isPlainF32(op->getResult(0)) || !isClamp(activationOf(op)))
    return false;
  for (const Term &one : terms) {
    auto product = solePlain<MulOp>(one.value);
    if (!product)
      continue;
    for (const Value common : product->getOperands()) {
      const std::optional<Term> first = without(one, common);
      if (!first || first->isNegative || common.getDefiningOp<ConstOp>())
        continue;
      for (const Term &other : terms) {
        const std::optional<Term> second = &other == &one ? std::nullopt : without(other, common);
        // If one product is small, the sum before it would be more work than it saves.
        if (!second || (one.value.getType() != other.value.getType() &&
                        !becomesInstanceNorm(*first, *second, common, rewriter.target())))
          continue;
        return rewriter.replaceWith(op, [&] {
          Value sum = rewriter.make<MulOp>(makeSum(rewriter, first->value, *second), common);
          for (const Term &rest : terms)
            if (&rest != &one && &rest != &other)
              sum = makeSum(rewriter, sum, rest);
          return makeActivation(rewriter, sum, activationOf(op));
        });
      }
    }
  }
  return false;
}

/// y * (r * gamma) -> (y * r) * gamma, if the inner product is what grows to the full size. It is
/// no more work, and the next layer may absorb `gamma`.
static bool hoistConstantFactor(MulOp op, Rewriter &rewriter) {
  for (const int side : {0, 1}) {
    auto inner = solePlain<MulOp>(op->getOperand(side));
    const Value other = op->getOperand(1 - side);
    if (!inner || inner.getType() != op.getType() || other.getType() != op.getType() ||
        other.getDefiningOp<ConstOp>())
      continue;
    const bool constantIsLast = inner.getRhs().getDefiningOp<ConstOp>();
    const Value constant = inner->getOperand(constantIsLast),
                small = inner->getOperand(!constantIsLast);
    if (Channelwise::of(constant, other) && small.getType() != op.getType())
      return rewriter.replaceWith(op, [&] {
        return rewriter.make<MulOp>(rewriter.make<MulOp>(other, small), constant, activationOf(op));
      });
  }
  return false;
}

//===----------------------------------------------------------------------===//
// Rotary position embedding
//===----------------------------------------------------------------------===//

/// `x`, if `value` is `concat(-second half of x, first half of x)` along the last axis.
static Value rotatedHalves(Value value) {
  auto concat = solePlain<ConcatenationOp>(value);
  if (!concat || concat->getNumOperands() != 2 || !hasRank(value, 4) ||
      fromFront(concat.getAxis(), 4) != 3 || !isKnown(lastDim(value)))
    return nullptr;
  const std::optional<Affine> negation = Affine::of(concat->getOperand(0).getDefiningOp());
  if (!negation || !negation->scale.is(-1) || negation->shifts() ||
      !isPlainArithmetic(concat->getOperand(0).getDefiningOp()))
    return nullptr;
  const std::optional<Box> second = boxOf(negation->input), first = boxOf(concat->getOperand(1));
  auto isHalf = [&](const std::optional<Box> &box, int64_t index) {
    return box && box->input.getType() == value.getType() && box->cutsOnly(3) &&
           2 * box->sizes[3] == lastDim(value) && box->begins[3] == index * box->sizes[3];
  };
  return isHalf(first, 0) && isHalf(second, 1) && first->input == second->input ? first->input
                                                                                : Value();
}

/// x * cos + rotated(x) * sin -> rope(x, sin, cos)
static bool recognizeRope(AddOp op, Rewriter &rewriter) {
  for (const int side : {0, 1}) {
    auto turned = solePlain<MulOp>(op->getOperand(side));
    for (int position = 0; turned && position < 2; ++position) {
      const Value x = rotatedHalves(turned->getOperand(position));
      const std::optional<Term> cos =
          x ? without({op->getOperand(1 - side), false}, x) : std::nullopt;
      // ONE's kernels read only the first row of a table.
      auto isOneRow = [&](Value table) {
        return isStatic(table) && broadcastsInto(table, x) && lastDim(table) == lastDim(x) &&
               estimatedElements(table) == lastDim(x);
      };
      const Value sin = turned->getOperand(1 - position);
      if (cos && !cos->isNegative && isOneRow(cos->value) && isOneRow(sin) && isPlainArithmetic(op))
        return rewriter.replaceWith(op, [&] {
          auto row = [&](Value table) {
            return makeReshape(rewriter, table, {1, 1, 1, lastDim(x)});
          };
          const Value sines = row(sin);
          return rewriter.make<RopeOp>(x, sines, row(cos->value));
        });
    }
  }
  return false;
}

void circle::addNormRewrites(RewriteList &list) {
  list.add<MulOp>("recognize-instance-norm", recognizeInstanceNorm).target = Target::Circle;
  list.add<MulOp>("recognize-rms-norm", recognizeRmsNorm).target = Target::Circle;
  list.add<AddOp>("recognize-rope", recognizeRope).target = Target::Circle;
  list.add<MulOp>("recognize-l2-norm", recognizeL2Norm);
  list.add<AddOp, SubOp>("factor-products", factorProducts);
  list.add<MulOp>("factor-products", hoistConstantFactor);
}
