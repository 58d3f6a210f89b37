#include "Term.h"

using namespace loco;
using namespace loco::lowering;

int64_t Term::rank() const {
  if (hasRank())
    return type().getRank();
  refuse("the rank of an operand must be known; give the inputs a shape with --input");
  return 0;
}

int64_t Term::dim(int64_t axis) const {
  if (!hasRank() || axis >= rank() || axis < -rank())
    return kUnknown;
  return type().getDimSize(axis < 0 ? axis + rank() : axis);
}

int64_t Term::constantAxis(Term axis) const {
  const std::optional<Ints> known = axis.knownInts();
  if (!known || known->size() != 1) {
    refuse("the axis must be a constant");
    return 0;
  }
  return known->front() < 0 && hasRank() ? known->front() + rank() : known->front();
}

Term Term::number(double value) const {
  if (element().isIntOrFloat())
    return with(owner->filled(value, element()));
  if (dtype() == DType::C64)
    return with(owner->filled(value, owner->getF32Type())).cast(element());
  return refuse("the op is not supported on " + describe(element()));
}

Term Term::vector(ArrayRef<Term> scalars) const {
  Ints known;
  for (const Term scalar : scalars)
    llvm::append_range(known, scalar.knownInts().value_or(Ints{kUnknown}));
  return areKnown(known) ? ints(known) : pack(scalars, 0);
}

Term Term::cast(Type to) const {
  if (element() == to)
    return *this;
  return with(owner->addTyped<circle::CastOp>(UnrankedTensorType::get(to), held, nullptr, nullptr));
}

Term Term::widen(Type to) const {
  const Constant constant = Constant::of(held);
  if (!constant || element() == to || !element().isIntOrFloat())
    return cast(to);
  return with(owner->constant(
      Tensor::fromDoubles(constant.type().clone(to), constant.tensor().toDoubles())));
}

Term Term::bitcast(Type to) const {
  return with(owner->addTyped<circle::BitcastOp>(UnrankedTensorType::get(to), held));
}

Term Term::asInts() const {
  if (dtype() == DType::I32)
    return *this;
  if (const std::optional<Ints> known = knownInts())
    return with(owner->ints(*known, type().getShape()));
  return cast(DType::I32);
}

Term Term::asClampedInts() const {
  if (dtype() != DType::I64 || knownInts() ||
      isa_and_present<circle::ArgMaxOp, circle::ArgMinOp>(held.getDefiningOp()))
    return asInts();
  return clamp(*this, -INT32_MAX, INT32_MAX).asInts();
}

Term Term::shape() const {
  return type().hasStaticShape() ? ints(type().getShape())
                                 : apply<circle::ShapeOp>(owner->getI32Type());
}

Term Term::size(int64_t axis) const {
  if (isKnown(dim(axis)))
    return scalar(dim(axis));
  return shape().apply<circle::StridedSliceOp>(ints(axis), ints(axis + 1), ints(1), 0, 0, 0, 0,
                                               /*shrink_axis_mask=*/1);
}

Term Term::size(int64_t first, int64_t last) const {
  int64_t known = 1;
  std::optional<Term> rest;
  for (int64_t axis = first; axis < last; ++axis) {
    if (isKnown(dim(axis)))
      known *= dim(axis);
    else
      rest = rest ? *rest * size(axis) : size(axis);
  }
  if (!rest)
    return scalar(known);
  return known == 1 ? *rest : *rest * scalar(known);
}

Term Term::iota() const { return number(0).apply<circle::RangeOp>(held, number(1)); }

Term Term::reshapeTo(Term dims) const {
  // A constant shape lets runtimes plan their memory before they run.
  if (std::optional<Ints> known = owner->intsOf(dims);
      known && llvm::count(*known, kUnknown) == 1 &&
      llvm::all_of(*known, [](int64_t dim) { return !isKnown(dim) || dim > 0; })) {
    llvm::replace(*known, kUnknown, int64_t{-1});
    dims = ints(*known);
  }
  if (type().hasStaticShape() && dims.knownInts() == Ints(type().getShape()))
    return *this;
  return apply<circle::ReshapeOp>(dims.value());
}

Term Term::expand(int64_t axis) const { return apply<circle::ExpandDimsOp>(scalar(axis)); }

Term Term::transpose(ArrayRef<int64_t> permutation) const {
  return llvm::is_sorted(permutation) ? *this : apply<circle::TransposeOp>(ints(permutation));
}

Term Term::broadcastTo(Term dims) const {
  if (type().hasStaticShape() && dims.knownInts() == Ints(type().getShape()))
    return *this;
  return apply<circle::BroadcastToOp>(dims);
}

Term Term::slice(int64_t axis, int64_t begin, std::optional<int64_t> end) const {
  const int64_t count = rank();
  if (owner->failed())
    return *this;
  axis += axis < 0 ? count : 0;
  Shape begins(count, 0), ends(count, 0);
  begins[axis] = begin;
  ends[axis] = end.value_or(0);
  const uint32_t all = llvm::maskTrailingOnes<uint32_t>(count), others = all & ~(1U << axis);
  return apply<circle::StridedSliceOp>(ints(begins), ints(ends), ints(Shape(count, 1)), others,
                                       end ? others : all);
}

Term Term::takeFront(Term count) const {
  SmallVector<Term> sizes(std::max<int64_t>(rank(), 1), scalar(-1));
  sizes.front() = count;
  return apply<circle::SliceOp>(ints(Shape(sizes.size(), 0)), vector(sizes));
}

Term Term::pad(int64_t axis, Term front, Term back) const {
  const int64_t count = rank();
  if (owner->failed() || (front.knownInts() == Ints{0} && back.knownInts() == Ints{0}))
    return *this;
  axis += axis < 0 ? count : 0;
  SmallVector<Term> amounts(2 * count, scalar(0));
  amounts[2 * axis] = front;
  amounts[(2 * axis) + 1] = back;
  return apply<circle::PadOp>(vector(amounts).reshape({count, 2}).value());
}

Term Term::gather(Term indices, int64_t axis) const {
  return apply<circle::GatherOp>(indices.asIndices(), static_cast<int32_t>(axis));
}

Term Term::sum(ArrayRef<int64_t> axes, bool keepDims) const {
  return axes.empty() ? *this : apply<circle::SumOp>(ints(axes), keepDims);
}

template <typename OpT>
static Term binary(Operand lhs, Operand rhs) {
  const Term first = lhs.beside(rhs);
  return first.apply<OpT>(rhs.beside(lhs).value());
}

Term lowering::operator+(Operand lhs, Operand rhs) { return binary<circle::AddOp>(lhs, rhs); }
Term lowering::operator-(Operand lhs, Operand rhs) { return binary<circle::SubOp>(lhs, rhs); }
Term lowering::operator*(Operand lhs, Operand rhs) { return binary<circle::MulOp>(lhs, rhs); }
Term lowering::operator/(Operand lhs, Operand rhs) { return binary<circle::DivOp>(lhs, rhs); }
Term lowering::operator<(Operand lhs, Operand rhs) { return binary<circle::LessOp>(lhs, rhs); }
Term lowering::operator<=(Operand lhs, Operand rhs) {
  return binary<circle::LessEqualOp>(lhs, rhs);
}
Term lowering::equal(Operand lhs, Operand rhs) { return binary<circle::EqualOp>(lhs, rhs); }
Term lowering::maximum(Operand lhs, Operand rhs) { return binary<circle::MaximumOp>(lhs, rhs); }
Term lowering::minimum(Operand lhs, Operand rhs) { return binary<circle::MinimumOp>(lhs, rhs); }
Term lowering::clamp(Term x, Operand low, Operand high) { return maximum(minimum(x, high), low); }
Term lowering::both(Term lhs, Term rhs) { return binary<circle::LogicalAndOp>(lhs, rhs); }

Term lowering::select(Term condition, Operand onTrue, Operand onFalse) {
  const Term first = onTrue.beside(onFalse);
  return condition.apply<circle::SelectV2Op>(first, onFalse.beside(onTrue));
}

Term lowering::concat(ArrayRef<Term> parts, int64_t axis) {
  const Term first = parts.front();
  if (parts.size() == 1)
    return first;
  return first.with(first.builder().add<circle::ConcatenationOp>(llvm::to_vector_of<Value>(parts),
                                                                 static_cast<int32_t>(axis)));
}

Term lowering::pack(ArrayRef<Term> parts, int64_t axis) {
  const Term first = parts.front();
  return first.with(first.builder().add<circle::PackOp>(llvm::to_vector_of<Value>(parts),
                                                        static_cast<int32_t>(parts.size()),
                                                        static_cast<int32_t>(axis)));
}

std::pair<Term, Term> lowering::broadcastTogether(Term lhs, Term rhs) {
  if (lhs.type().hasStaticShape() && lhs.type() == rhs.type())
    return {lhs, rhs};
  const Term first = lhs.shape();
  const Term dims = first.apply<circle::BroadcastArgsOp>(rhs.shape());
  return {lhs.broadcastTo(dims), rhs.broadcastTo(dims)};
}
