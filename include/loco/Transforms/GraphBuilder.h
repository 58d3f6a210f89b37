// Building ops that are inferred, folded and lowered as they are made.

#ifndef LOCO_TRANSFORMS_GRAPHBUILDER_H
#define LOCO_TRANSFORMS_GRAPHBUILDER_H

#include "loco/Core/Inference.h"

namespace loco {

class GraphBuilder;

/// The values that replace an op's results; none if a lowering does not apply to the op.
using Replacement = std::optional<SmallVector<Value, 1>>;

/// How to express ops by other ops.
class Lowerings {
public:
  using Function = std::function<Replacement(Operation *, GraphBuilder &)>;

  /// Adds `lower`, which takes an op of one of `Ops` and a builder, and gives a Value or a
  /// Replacement. It declines by giving null before it builds anything; the lowerings of an op are
  /// tried in the order of adding. To refuse the model it gives `builder.refuse(...)`.
  template <typename... Ops, typename Lower>
  void add(Lower lower) {
    (table[TypeID::get<Ops>()].push_back([lower](Operation *op, GraphBuilder &builder) {
      return asReplacement(lower(cast<Ops>(op), builder));
    }),
     ...);
  }

  ArrayRef<Function> of(Operation *op) const;

private:
  static Replacement asReplacement(Replacement values) { return values; }
  static Replacement asReplacement(Value value) {
    return value ? Replacement(std::in_place, {value}) : std::nullopt;
  }

  DenseMap<TypeID, SmallVector<Function, 1>> table;
};

/// Each op that it adds gets its inferred types, and is replaced at once if it folds to a constant
/// or has a lowering. So an op meets its axes, paddings and predicates as constants.
///
/// After an error the builder has `failed()`, and goes on giving values of unknown type.
class GraphBuilder : public ImplicitLocOpBuilder, public Facts {
public:
  explicit GraphBuilder(MLIRContext *context, const Lowerings *lowerings = nullptr);

  /// Adds ops before `op`, as steps of its node.
  void moveTo(Operation *op);

  /// `arguments` are the op's operands and attributes, as its generated builder takes them.
  template <typename OpT, typename... Arguments>
  Value add(Arguments &&...arguments) {
    return addTyped<OpT>(unknown, std::forward<Arguments>(arguments)...);
  }
  /// The same, for a result whose element type or dimensions the rule cannot know.
  template <typename OpT, typename... Arguments>
  Value addTyped(Type declared, Arguments &&...arguments) {
    return addMany<OpT>(TypeRange(declared), std::forward<Arguments>(arguments)...).front();
  }
  /// The same, for any number of results; see `unknownTypes`.
  template <typename OpT, typename... Arguments>
  SmallVector<Value, 1> addMany(TypeRange declared, Arguments &&...arguments) {
    return settle(OpT::create(*this, getLoc(), declared, std::forward<Arguments>(arguments)...));
  }
  SmallVector<Type> unknownTypes(size_t count) const { return SmallVector<Type>(count, unknown); }

  Value constant(const Constant &value);
  Value constant(const Tensor &value) { return constant(Constant::from(value)); }
  /// An i32 vector, or a tensor of `shape`. Numbers that are too large are clamped.
  Value ints(ArrayRef<int64_t> values) { return ints(values, {std::ssize(values)}); }
  Value ints(ArrayRef<int64_t> values, ArrayRef<int64_t> shape);
  /// A constant of `shape` in which every element is `value`.
  Value filled(double value, Type element, ArrayRef<int64_t> shape = {});
  Value none() { return NoneOp::create(*this, getLoc()); }

  /// What is known of the elements of a small integer tensor; see `Inference::ints`.
  std::optional<Ints> intsOf(Value value);
  std::optional<Ints> knownIntsOf(Value value);

  /// Infers, folds and lowers an op that is in the graph, and gives what stands for its results.
  SmallVector<Value, 1> settle(Operation *op);
  /// Runs the op's rule, and refines its types.
  LogicalResult refine(Operation *op);
  /// Redirects the uses of `op` and erases it. New, unnamed values take over its names.
  void replace(Operation *op, ValueRange values);

  /// Reports why the current op cannot be converted, and gives a value to go on with.
  Value refuse(const Twine &cause);
  bool failed() const { return hasFailed; }

  std::optional<Ints> partialIntsOf(Value value) override;
  bool tracksInts() const override { return true; }

private:
  Replacement fold(Operation *op);
  Replacement lower(Operation *op);

  const Lowerings *lowerings;
  Type unknown;
  DenseMap<Value, Ints> partialInts;
  int64_t foldedBytes = 0;
  bool hasFailed = false;
};

/// Settles every op of `module` in one sweep, and drops what is then dead.
LogicalResult sweep(ModuleOp module, const Lowerings &lowerings);

} // namespace loco

#endif // LOCO_TRANSFORMS_GRAPHBUILDER_H
