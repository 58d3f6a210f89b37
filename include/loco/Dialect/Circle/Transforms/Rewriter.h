// What a rewrite changes the graph with.

#ifndef LOCO_DIALECT_CIRCLE_TRANSFORMS_REWRITER_H
#define LOCO_DIALECT_CIRCLE_TRANSFORMS_REWRITER_H

#include "loco/Dialect/Circle/Transforms/Optimizer.h"
#include "loco/Transforms/GraphBuilder.h"

namespace loco::circle {

/// Runs rewrites from a worklist: each op once, and again only when its neighbourhood changes. An
/// op that a change leaves unused goes at once, so use counts are always exact.
///
/// A static dimension that a rewrite sees is one that follows from the graph's inputs.
class Rewriter : private GraphBuilder {
public:
  /// `written` has the types that a file declares and inference does not bear out. Its entries
  /// follow the values as those are replaced.
  Rewriter(MLIRContext *context, Target target, ArrayRef<const Rewrite *> rewrites,
           DenseMap<Value, Type> &written);

  LogicalResult run(Block &body);

  Target target() const { return format; }
  Phase phase() const { return running; }

  /// Runs `change`, with new ops going before `root`, as one RewriteAction. False if a handler
  /// skips it. Everything below is for use within `change`.
  bool apply(Operation *root, function_ref<void()> change);
  /// Applies the replacement of the one result of `op` with what `build` gives.
  bool replaceWith(Operation *op, function_ref<Value()> build);
  /// Applies the replacement of the results of `op` with values that exist already, unless that
  /// makes an output the same tensor as an input or as another output.
  bool bypass(Operation *op, ValueRange values);

  /// Adds an op with the operands and attributes that its generated builder takes.
  template <typename OpT, typename... Arguments>
  Value make(Arguments &&...arguments) {
    return makeTyped<OpT>(unknownTensor(getContext()), std::forward<Arguments>(arguments)...);
  }
  /// The same, for a result whose type says more than the op's rule can.
  template <typename OpT, typename... Arguments>
  Value makeTyped(Type declared, Arguments &&...arguments) {
    return makeMany<OpT>(TypeRange(declared), std::forward<Arguments>(arguments)...).front();
  }
  /// The same, for any number of results.
  template <typename OpT, typename... Arguments>
  ResultRange makeMany(TypeRange declared, Arguments &&...arguments) {
    return adopt(OpT::create(*this, getLoc(), declared, std::forward<Arguments>(arguments)...))
        ->getResults();
  }
  /// Adds an op like `model` on other operands, with the options that `adjust` sets. Its results
  /// keep their element types, and their shapes are inferred anew.
  Operation *remake(Operation *model, ValueRange operands,
                    function_ref<void(Operation *)> adjust = nullptr);

  Value constant(const Constant &value) { return own(GraphBuilder::constant(value)); }
  Value ints(ArrayRef<int64_t> values) { return own(GraphBuilder::ints(values)); }
  Value ints(ArrayRef<int64_t> values, ArrayRef<int64_t> shape) {
    return own(GraphBuilder::ints(values, shape));
  }
  Value floats(ArrayRef<float> values, ArrayRef<int64_t> shape);
  Value scalar(double value) { return floats(static_cast<float>(value), {}); }
  Value filled(double value, Type element, ArrayRef<int64_t> shape) {
    return own(GraphBuilder::filled(value, element, shape));
  }
  Value none() { return own(GraphBuilder::none()); }
  using GraphBuilder::getContext, GraphBuilder::getF32Type, GraphBuilder::getI32Type;
  using GraphBuilder::moveTo;

  /// Redirects the uses of `op` and erases it. New values take over its names.
  void replace(Operation *op, ValueRange values);
  /// The same, where the op that gives `value` now does the work of `op` too, and takes its name.
  void fuse(Operation *op, Value value);
  void setOperand(Operation *op, unsigned index, Value value);
  /// Makes `value` operand `index`, which may be one past the last.
  void setConstant(Operation *op, unsigned index, const Constant &value);
  /// Says that the options of `op` were changed in place.
  void changed(Operation *op);
  /// Says that the result of `op` has other values now, so that its name no longer fits.
  void changedValues(Operation *op);
  /// Lets `push` keep the name of its operand for another one, and takes that name from the
  /// operand.
  void detachName(PushOp push);

  /// Applies the replacement of `op` with constants, if the kernels or its rule can give them.
  bool fold(Operation *op);
  /// Tries the active rewrites until none applies. For rewrites of a whole graph, between actions.
  void drain();

private:
  /// Infers the types of a new op, and queues it.
  Operation *adopt(Operation *op);
  /// Lets the op that gives `value` go if the action leaves it unused.
  Value own(Value value);
  void runPhase(Block &body, Phase phase);
  void visit(Operation *op);
  void enqueue(Operation *op);
  void enqueueUsers(Value value);
  void release(Operation *op);
  void eraseOrphans();

  Target format;
  Phase running = Phase::Prepare;
  ArrayRef<const Rewrite *> rewrites;
  DenseMap<Value, Type> &written;

  DenseMap<TypeID, SmallVector<const Rewrite *, 4>> activeByRoot;
  SmallVector<const Rewrite *, 2> activeAnywhere;
  const Rewrite *current = nullptr;

  /// An entry of either stack counts only while it is in the set, which erased ops leave.
  SmallVector<Operation *> stack, orphans;
  DenseSet<Operation *> queued, maybeUnused;
  /// Bounds the work, also if rewrites that an embedder adds undo one another.
  int64_t actionsLeft = 0;
};

} // namespace loco::circle

#endif // LOCO_DIALECT_CIRCLE_TRANSFORMS_REWRITER_H
