#include "loco/Editing/Editing.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Transforms/GraphBuilder.h"
#include "loco/Transforms/Passes.h"

#include "llvm/ADT/TypeSwitch.h"

using namespace loco;
using namespace loco::circle;

namespace {

struct Batch {
  int64_t before, after;
};

/// A reshape whose first dimension was set free, and the types that it had.
struct FreedReshape {
  ReshapeOp op;
  TensorType input, result;
};

} // namespace

/// The change of the first dimension, if all inputs whose first dimension changes agree on it.
static std::optional<Batch> batchChange(ArrayRef<ChangedInput> changes) {
  std::optional<Batch> batch;
  for (const auto &[value, before] : changes) {
    const auto after = cast<TensorType>(value.getType());
    if (!before.hasRank() || !after.hasRank() || before.getRank() == 0 ||
        before.getRank() != after.getRank() || before.getDimSize(0) == after.getDimSize(0))
      continue;
    if (batch && (batch->before != before.getDimSize(0) || batch->after != after.getDimSize(0)))
      return std::nullopt;
    batch = {before.getDimSize(0), after.getDimSize(0)};
  }
  return batch && isKnown(batch->before) ? batch : std::nullopt;
}

static bool startsWith(TensorType type, int64_t size) {
  return type.hasRank() && type.getRank() > 0 && type.getDimSize(0) == size;
}

/// Lets a reshape that keeps a first dimension of `batch.before` take it from its input.
static bool freeBatch(ReshapeOp op, TensorType input, Batch batch, GraphBuilder &builder) {
  const TensorType result = op.getType();
  if ((isPresent(op.getShape()) && !Constant::of(op.getShape())) || !input.hasStaticShape() ||
      !result.hasStaticShape() || !startsWith(input, batch.before) ||
      !startsWith(result, batch.before) || result.getNumElements() == 0)
    return false;
  Shape dims(result.getShape());
  const std::optional<Ints> written =
      isPresent(op.getShape()) ? builder.knownIntsOf(op.getShape()) : std::nullopt;
  if (written && written->size() == dims.size() && written->front() == -1)
    return false;
  dims.front() = -1;
  builder.moveTo(op);
  op.getShapeMutable().assign(builder.ints(dims));
  if (op.getNewShapeAttr())
    op.setNewShape(llvm::to_vector_of<int32_t>(dims));
  return true;
}

/// Gives the constant output shape of a transposed convolution the batch of its input.
static void followBatch(TransposeConvOp op, TensorType input, Batch batch, GraphBuilder &builder) {
  const std::optional<Ints> dims = builder.knownIntsOf(op.getOutputShape());
  if (!dims || dims->size() != 4 || dims->front() != batch.before ||
      !startsWith(input, batch.before))
    return;
  builder.moveTo(op);
  Value wanted;
  if (isKnown(batch.after)) {
    wanted = builder.ints({batch.after, (*dims)[1], (*dims)[2], (*dims)[3]});
  } else {
    // Built plainly, because the input still has its old type and its shape would fold.
    const Type i32 = builder.getI32Type();
    auto vector = [&](int64_t length) { return RankedTensorType::get({length}, i32); };
    const Value all = ShapeOp::create(builder, vector(4), op.getInput(), i32);
    const Value first =
        SliceOp::create(builder, vector(1), all, builder.ints({0}), builder.ints({1}));
    wanted = ConcatenationOp::create(
        builder, vector(4), ValueRange{first, builder.ints(ArrayRef(*dims).drop_front())}, 0);
  }
  op.getOutputShapeMutable().assign(wanted);
}

static SmallVector<FreedReshape> adaptToBatch(ArrayRef<ChangedInput> changes, Batch batch) {
  DenseMap<Value, TensorType> dependent;
  for (const auto &[value, before] : changes)
    dependent[value] = before;
  Block &body = *changes.front().value.getDefiningOp()->getBlock();
  GraphBuilder builder(body.getParentOp()->getContext());
  SmallVector<FreedReshape> freed;
  for (Operation &op : body) {
    if (llvm::none_of(op.getOperands(), [&](Value each) { return dependent.contains(each); }))
      continue;
    for (const Value result : op.getResults())
      dependent[result] = tensorOf(result.getType());
    if (auto reshape = dyn_cast<ReshapeOp>(op); reshape && dependent.contains(reshape.getInput())) {
      const TensorType input = dependent[reshape.getInput()];
      if (freeBatch(reshape, input, batch, builder))
        freed.push_back({reshape, input, reshape.getType()});
    } else if (auto conv = dyn_cast<TransposeConvOp>(op);
               conv && dependent.contains(conv.getInput())) {
      followBatch(conv, dependent[conv.getInput()], batch, builder);
    }
  }
  return freed;
}

/// The axis of its input along which a recurrent layer has its samples; none for other ops.
static std::optional<int64_t> batchAxisOf(Operation *op) {
  return llvm::TypeSwitch<Operation *, std::optional<int64_t>>(op)
      .Case<RnnOp, LstmOp, SvdfOp>([](auto) { return 0; })
      .Case<UnidirectionalSequenceRnnOp, BidirectionalSequenceRnnOp, UnidirectionalSequenceLstmOp,
            BidirectionalSequenceLstmOp>([](auto layer) { return layer.getTimeMajor() ? 1 : 0; })
      .Default(std::nullopt);
}

/// Gives the state of each recurrent layer a row for each sample of its input.
static LogicalResult resizeStates(Block &body) {
  for (VariableOp state : body.getOps<VariableOp>()) {
    const TensorType type = state.getType();
    for (Operation *layer : state->getUsers()) {
      const std::optional<int64_t> axis = batchAxisOf(layer);
      const TensorType input = tensorOf(layer->getOperand(0).getType());
      if (!axis || !input.hasRank() || !type.hasStaticShape() || type.getRank() != 2 ||
          !isKnown(input.getDimSize(*axis)) || input.getDimSize(*axis) == type.getDimSize(0))
        continue;
      if (!state->hasOneUse())
        return layer->emitError("the layer shares its state, so its batch size cannot change");
      state.getResult().setType(type.clone({input.getDimSize(*axis), type.getDimSize(1)}));
      state.removeDataAttr();
    }
  }
  return success();
}

LogicalResult loco::reinferShapes(ModuleOp module, ArrayRef<ChangedInput> changes) {
  SmallVector<FreedReshape> freed;
  if (const std::optional<Batch> batch = batchChange(changes))
    freed = adaptToBatch(changes, *batch);
  if (failed(inferShapes(module, llvm::map_to_vector(changes, [](const ChangedInput &change) {
                           return change.value;
                         }))))
    return failure();
  for (auto [op, input, result] : freed) {
    const TensorType now = op.getInput().getType();
    if (!now.hasRank() || now.getRank() == 0 ||
        now.getShape().drop_front() != input.getShape().drop_front())
      return op.emitError("the model reshapes ")
             << describe(input) << " to " << describe(result)
             << ", which does not say what to do with " << describe(now);
  }
  if (!freed.empty())
    eraseDeadOps(*freed.front().op->getBlock());
  return resizeStates(*changes.front().value.getDefiningOp()->getBlock());
}
