// A value to compute with, so that a lowering reads like the formula that it stands for.

#ifndef LOCO_LIB_CONVERSION_TFTOCIRCLE_TERM_H
#define LOCO_LIB_CONVERSION_TFTOCIRCLE_TERM_H

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Transforms/GraphBuilder.h"

namespace loco::lowering {

/// Each method adds circle ops. Once the builder has failed, types may be unknown and no method
/// minds that.
class Term {
public:
  Term(GraphBuilder &builder, Value value) : owner(&builder), held(value) {}
  operator Value() const { return held; }
  Value value() const { return held; }
  GraphBuilder &builder() const { return *owner; }
  Term with(Value other) const { return {*owner, other}; }
  Term refuse(const Twine &cause) const { return with(owner->refuse(cause)); }

  TensorType type() const { return tensorOf(held.getType()); }
  Type element() const { return type().getElementType(); }
  DType dtype() const { return dtypeOf(held.getType()); }
  bool hasRank() const { return type().hasRank(); }
  /// Refuses the op if the rank is not known.
  int64_t rank() const;
  /// `kUnknown` unless the rank and that dimension are known. A negative axis counts from the end.
  int64_t dim(int64_t axis) const;
  /// The only element of `axis`, from the front if the rank is known. Refuses a computed one.
  int64_t constantAxis(Term axis) const;
  std::optional<Ints> knownInts() const { return owner->knownIntsOf(held); }

  /// The op with this as its first operand.
  template <typename OpT, typename... Rest>
  Term apply(Rest &&...rest) const {
    return with(owner->add<OpT>(held, std::forward<Rest>(rest)...));
  }

  /// A scalar of this element type.
  Term number(double value) const;
  Term ints(ArrayRef<int64_t> values) const { return with(owner->ints(values)); }
  Term scalar(int64_t value) const { return with(owner->ints(value, {})); }
  /// A vector of i32 scalars.
  Term vector(ArrayRef<Term> scalars) const;

  Term cast(Type to) const;
  Term cast(DType to) const { return cast(elementType(owner->getContext(), to)); }
  /// `cast`, but a constant is converted now even if it grows.
  Term widen(Type to) const;
  Term bitcast(Type to) const;
  /// As the i32 that kernels take sizes and axes in. Constants that do not fit are clamped.
  Term asInts() const;
  /// The same where a number may well be out of range, so that computed ones are clamped too.
  Term asClampedInts() const;
  /// As i32 or i64.
  Term asIndices() const { return dtype() == DType::I64 ? *this : cast(DType::I32); }

  /// The dimensions, and one of them, when the model runs.
  Term shape() const;
  Term size(int64_t axis) const;
  /// The product of the dimensions from `first` up to `last`.
  Term size(int64_t first, int64_t last) const;
  /// The numbers from 0 up to this scalar.
  Term iota() const;

  Term reshape(ArrayRef<int64_t> dims) const { return reshapeTo(ints(dims)); }
  Term reshapeTo(Term dims) const;
  Term expand(int64_t axis) const;
  Term transpose(ArrayRef<int64_t> permutation) const;
  Term broadcastTo(Term dims) const;
  /// The elements from `begin` up to `end`, or to the end, of one axis.
  Term slice(int64_t axis, int64_t begin, std::optional<int64_t> end = std::nullopt) const;
  /// The first elements of the first axis.
  Term takeFront(Term count) const;
  /// Pads one axis with zeros.
  Term pad(int64_t axis, Term front, Term back) const;
  Term gather(Term indices, int64_t axis = 0) const;
  Term sum(ArrayRef<int64_t> axes, bool keepDims = false) const;

  Term abs() const { return apply<circle::AbsOp>(); }
  Term exp() const { return apply<circle::ExpOp>(); }
  Term floor() const { return apply<circle::FloorOp>(); }
  Term log() const { return apply<circle::LogOp>(); }
  Term operator-() const { return apply<circle::NegOp>(); }

private:
  GraphBuilder *owner;
  Value held;
};

/// A term, or a number that takes the element type of the term beside it.
class Operand {
public:
  Operand(Term term) : term(term) {}
  Operand(double number) : number(number) {}
  Term beside(const Operand &other) const { return term ? *term : other.term->number(number); }

private:
  std::optional<Term> term;
  double number = 0;
};

Term operator+(Operand lhs, Operand rhs);
Term operator-(Operand lhs, Operand rhs);
Term operator*(Operand lhs, Operand rhs);
Term operator/(Operand lhs, Operand rhs);
Term operator<(Operand lhs, Operand rhs);
Term operator<=(Operand lhs, Operand rhs);
Term equal(Operand lhs, Operand rhs);
Term maximum(Operand lhs, Operand rhs);
Term minimum(Operand lhs, Operand rhs);
Term clamp(Term x, Operand low, Operand high);
Term both(Term lhs, Term rhs);
Term select(Term condition, Operand onTrue, Operand onFalse);

Term concat(ArrayRef<Term> parts, int64_t axis);
Term pack(ArrayRef<Term> parts, int64_t axis);
/// Both at the shape that they broadcast to.
std::pair<Term, Term> broadcastTogether(Term lhs, Term rhs);

} // namespace loco::lowering

#endif // LOCO_LIB_CONVERSION_TFTOCIRCLE_TERM_H
