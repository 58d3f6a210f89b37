// Matrix products and Einstein summation.

#include "Families.h"

#include "loco/Shape/Einsum.h"

using namespace loco;
using namespace loco::lowering;

static Term swapLastAxes(Term x) {
  auto axes = llvm::to_vector<6>(llvm::seq(x.rank()));
  if (axes.size() >= 2)
    std::swap(axes.end()[-1], axes.end()[-2]);
  return x.transpose(axes);
}

static bool isWeights(Term x) { return x.dtype() == DType::F32 && Constant::of(x); }

Term lowering::matMul(Term lhs, Term rhs, bool transposeLhs, bool transposeRhs) {
  const bool isFullyConnected =
      isWeights(rhs) && rhs.rank() == 2 && rhs.type().getNumElements() != 0 && lhs.hasRank();
  if (!isFullyConnected && !isInteger(lhs.dtype()))
    return lhs.apply<circle::BatchMatMulOp>(rhs, transposeLhs, transposeRhs);
  lhs = transposeLhs ? swapLastAxes(lhs) : lhs;
  rhs = transposeRhs ? rhs : swapLastAxes(rhs);
  if (isFullyConnected) {
    GraphBuilder &builder = lhs.builder();
    return lhs.with(builder.add<circle::FullyConnectedOp>(
        ValueRange{lhs, rhs, builder.none()},
        ArrayRef<NamedAttribute>{{"keep_num_dims", builder.getBoolAttr(lhs.rank() != 2)}}));
  }
  // No kernel multiplies plain integer matrices.
  const Term rows = lhs.expand(-2);
  return (rows * rhs.expand(-3)).sum(-1);
}

namespace {

/// An operand of a summation, with the label of each axis.
struct Labelled {
  bool has(int64_t label) const { return llvm::is_contained(labels, label); }
  int64_t axisOf(int64_t label) const { return llvm::find(labels, label) - labels.begin(); }
  Shape those(function_ref<bool(int64_t)> test) const {
    return llvm::filter_to_vector<6>(labels, test);
  }
  SmallVector<Term> sizes(ArrayRef<int64_t> wanted) const {
    return llvm::map_to_vector(wanted, [&](int64_t label) { return term.size(axisOf(label)); });
  }
  Term inOrder(ArrayRef<int64_t> order) const {
    return term.transpose(llvm::map_to_vector(order, [&](int64_t label) { return axisOf(label); }));
  }
  /// Sums over the labels that are not `needed`.
  void reduce(function_ref<bool(int64_t)> needed);
  /// The axes `kept`, then one axis for each of `groups`.
  Term grouped(ArrayRef<int64_t> kept, ArrayRef<Shape> groups) const;

  Term term;
  Shape labels;
};

} // namespace

void Labelled::reduce(function_ref<bool(int64_t)> needed) {
  term = term.sum(llvm::map_to_vector(those(std::not_fn(needed)),
                                      [&](int64_t label) { return axisOf(label); }));
  labels = those(needed);
}

Term Labelled::grouped(ArrayRef<int64_t> kept, ArrayRef<Shape> groups) const {
  Shape order(kept);
  for (const Shape &group : groups)
    llvm::append_range(order, group);
  const Term ordered = inOrder(order);
  if (llvm::all_of(groups, [](const Shape &group) { return group.size() == 1; }))
    return ordered;
  SmallVector<Term> dims = sizes(kept);
  int64_t first = std::ssize(kept);
  for (const Shape &group : groups) {
    dims.push_back(ordered.size(first, first + std::ssize(group)));
    first += std::ssize(group);
  }
  return ordered.reshapeTo(term.vector(dims));
}

static Labelled contract(Labelled lhs, Labelled rhs, ArrayRef<int64_t> output) {
  auto isOutput = [&](int64_t label) { return llvm::is_contained(output, label); };
  lhs.reduce([&](int64_t label) { return isOutput(label) || rhs.has(label); });
  rhs.reduce([&](int64_t label) { return isOutput(label) || lhs.has(label); });
  if (isWeights(lhs.term) && !isWeights(rhs.term))
    std::swap(lhs, rhs);
  const Shape batch = lhs.those([&](int64_t label) { return rhs.has(label) && isOutput(label); }),
              inner = lhs.those(std::not_fn(isOutput)),
              rows = lhs.those([&](int64_t label) { return !rhs.has(label); }),
              columns = rhs.those([&](int64_t label) { return !lhs.has(label); });

  // A fully connected layer takes any number of axes for its rows.
  const bool keepsRows = batch.empty() && !rows.empty() && isWeights(rhs.term);
  const Term left = keepsRows ? lhs.grouped(rows, inner) : lhs.grouped(batch, {rows, inner});
  const bool isTransposed = !inner.empty() && rhs.labels.back() == inner.back();
  Term product = matMul(left,
                        isTransposed ? rhs.grouped(batch, {columns, inner})
                                     : rhs.grouped(batch, {inner, columns}),
                        false, isTransposed);
  if (columns.size() != 1 || (rows.size() != 1 && !keepsRows)) {
    auto dims = llvm::map_to_vector(llvm::seq(std::ssize(batch)),
                                    [&](int64_t axis) { return product.size(axis); });
    dims.append(lhs.sizes(rows));
    dims.append(rhs.sizes(columns));
    product = product.reshapeTo(product.vector(dims));
  }
  return {product,
          llvm::to_vector_of<int64_t, 6>(llvm::concat<const int64_t>(batch, rows, columns))};
}

static Term lowerEinsum(tf::EinsumOp op, Term first) {
  const Term last = first.with(op.getInputs().back());
  Shape ranks{first.rank(), last.rank()};
  ranks.resize(op.getInputs().size());
  if (first.builder().failed())
    return first;
  const shape::Equation equation = *shape::parseEquation(op.getEquation(), ranks);
  auto repeats = [](const Shape &labels) {
    return DenseSet<int64_t>(llvm::from_range, labels).size() != labels.size();
  };
  if (llvm::any_of(equation.inputs, repeats) || repeats(equation.output))
    return first.refuse("the equation '" + op.getEquation() +
                        "' takes a diagonal, which is not supported");
  Labelled result{first, equation.inputs.front()};
  if (ranks.size() == 2)
    result = contract(result, {last, equation.inputs.back()}, equation.output);
  else
    result.reduce([&](int64_t label) { return llvm::is_contained(equation.output, label); });
  return result.inOrder(equation.output);
}

void lowering::addLinearLowerings(Lowerings &all) {
  define<2, tf::MatMulOp>(all, [](tf::MatMulOp op, Term a, Term b) {
    return matMul(a, b, op.getTransposeA(), op.getTransposeB());
  });
  define<2, tf::BatchMatMulV2Op>(all, [](tf::BatchMatMulV2Op op, Term x, Term y) {
    return matMul(x, y, op.getAdjX(), op.getAdjY());
  });
  define<1, tf::EinsumOp>(all, lowerEinsum);
}
