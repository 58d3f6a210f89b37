#include "loco/Dialect/TF/Transforms/Lists.h"

#include "loco/Dialect/TF/IR/TFOps.h"
#include "loco/Shape/Common.h"
#include "loco/Transforms/GraphBuilder.h"
#include "loco/Transforms/Passes.h"

#include "mlir/IR/TypeUtilities.h"

using namespace loco;
using namespace loco::tf;

namespace {

/// All values that one list passes through, and the ops on them.
struct Family {
  SetVector<Value> values;
  SetVector<Operation *> ops;

  template <typename... Ops>
  int64_t count() const {
    return llvm::count_if(ops, llvm::IsaPred<Ops...>);
  }
  /// The shapes of the written items, as far as their ranks are known.
  SmallVector<Shape> items() const;
};

} // namespace

/// For each value, the others that branches and loops pass it to or from.
static DenseMap<Value, SmallVector<Value, 2>> passagesOf(ModuleOp module) {
  DenseMap<Value, SmallVector<Value, 2>> passages;
  auto link = [&](Value a, Value b) {
    passages[a].push_back(b);
    passages[b].push_back(a);
  };
  SymbolTable symbols(module);
  module.walk([&](Operation *op) {
    if (!isa<IfOp, WhileOp>(op))
      return;
    auto loop = dyn_cast<WhileOp>(op);
    for (const FlatSymbolRefAttr callee : calleesOf(op)) {
      auto graph = symbols.lookup<GraphOp>(callee.getAttr());
      for (auto [input, pull] :
           llvm::zip(op->getOperands().drop_front(loop ? 0 : 1), pullsOf(graph)))
        link(input, pull);
      if (!loop || callee == loop.getBodyAttr())
        for (auto [result, push] : llvm::zip(op->getResults(), pushesOf(graph)))
          link(result, push.getInput());
    }
    if (loop)
      for (auto [input, result] : llvm::zip(op->getOperands(), op->getResults()))
        link(input, result);
  });
  return passages;
}

static bool isWrite(Operation *op) {
  return isa<TensorListSetItemOp, TensorListScatterIntoExistingListOp>(op);
}

static SmallVector<Family, 0> familiesOf(ModuleOp module) {
  SmallVector<Family, 0> families;
  const auto passages = passagesOf(module);
  DenseSet<Value> seen;
  module.walk([&](Operation *start) {
    if (!isa<TensorListReserveOp, TensorListFromTensorOp>(start) ||
        seen.contains(start->getResult(0)))
      return;
    Family &family = families.emplace_back();
    family.values.insert(start->getResult(0));
    for (size_t next = 0; next < family.values.size(); ++next) {
      const Value value = family.values[next];
      seen.insert(value);
      family.values.insert_range(passages.lookup(value));
      if (Operation *maker = value.getDefiningOp()) {
        family.ops.insert(maker);
        if (isWrite(maker) || isa<IdentityOp>(maker))
          family.values.insert(maker->getOperand(0));
      }
      for (Operation *user : value.getUsers()) {
        family.ops.insert(user);
        if ((isWrite(user) || isa<IdentityOp>(user)) && user->getOperand(0) == value)
          family.values.insert(user->getResult(0));
      }
    }
  });
  return families;
}

SmallVector<Shape> Family::items() const {
  SmallVector<Shape> shapes;
  auto add = [&](TensorType type, int64_t leading) {
    if (type.hasRank() && type.getRank() >= leading)
      shapes.emplace_back(type.getShape().drop_front(leading));
  };
  for (Operation *op : ops) {
    if (auto write = dyn_cast<TensorListSetItemOp>(op))
      add(write.getItem().getType(), 0);
    else if (auto scatter = dyn_cast<TensorListScatterIntoExistingListOp>(op))
      add(scatter.getTensor().getType(), 1);
    else if (auto rows = dyn_cast<TensorListFromTensorOp>(op); rows && values.contains(rows))
      add(rows.getType(), 1);
  }
  return shapes;
}

/// What holds for all `shapes`; none if there are none, or their ranks differ.
static std::optional<Shape> joinAll(ArrayRef<Shape> shapes) {
  if (shapes.empty())
    return std::nullopt;
  Shape joined = shapes.front();
  for (const Shape &dims : shapes) {
    if (dims.size() != joined.size())
      return std::nullopt;
    for (auto [dim, other] : llvm::zip_equal(joined, dims))
      dim = dim == other ? dim : kUnknown;
  }
  return joined;
}

bool tf::refineLists(ModuleOp module) {
  bool hasChanged = false;
  for (const Family &family : familiesOf(module)) {
    std::optional<Shape> dims = joinAll(family.items());
    if (!dims)
      continue;
    dims->insert(dims->begin(), kUnknown);
    for (Operation *op : family.ops) {
      auto reserve = dyn_cast<TensorListReserveOp>(op);
      if (!reserve)
        continue;
      const Type both = meetTypes(reserve.getType(), reserve.getType().clone(*dims));
      if (both && both != reserve.getType()) {
        refineType(reserve, both);
        hasChanged = true;
      }
    }
  }
  return hasChanged;
}

namespace {

/// A list whose items differ in length is a matrix of all their rows, sorted by one more column
/// that holds the item's index. A first and a last row keep every part of it from being empty.
struct RaggedList {
  Value slice(Value list, ValueRange begins, ValueRange ends, int64_t endMask);
  Value rowsBefore(Value list, Value index, bool orEqual);
  Value rewrite(Operation *op);

  GraphBuilder &builder;
  Type element;
  Shape rowDims;
  int64_t width;
};

} // namespace

Value RaggedList::slice(Value list, ValueRange begins, ValueRange ends, int64_t endMask) {
  return builder.add<StridedSliceOp>(list, builder.add<PackOp>(begins, 0),
                                     builder.add<PackOp>(ends, 0),
                                     builder.ints(Shape(begins.size(), 1)), 0, endMask);
}

Value RaggedList::rowsBefore(Value list, Value index, bool orEqual) {
  const Value ids = builder.add<GatherV2Op>(list, builder.ints(width, {}), builder.ints(1, {}));
  const Value isBefore =
      orEqual ? builder.add<LessEqualOp>(ids, index) : builder.add<LessOp>(ids, index);
  return builder.add<SumOp>(builder.add<CastOp>(isBefore, builder.getI32Type()), builder.ints({0}));
}

Value RaggedList::rewrite(Operation *op) {
  builder.moveTo(op);
  const Value zero = builder.ints(0, {});
  if (isa<TensorListReserveOp>(op)) {
    SmallVector<double> ends(2 * (width + 1), -1);
    ends.back() = 1 << 30;
    return builder.constant(
        Tensor::fromDoubles(RankedTensorType::get({2, width + 1}, element), ends));
  }
  const Value list = op->getOperand(0);
  if (isa<TensorListConcatOp>(op))
    return builder.add<ReshapeOp>(slice(list, {builder.ints(1, {}), zero},
                                        {builder.ints(-1, {}), builder.ints(width, {})}, 0),
                                  builder.ints(rowDims));
  auto write = cast<TensorListSetItemOp>(op);
  const Value index = builder.add<CastOp>(write.getIndex(), element);
  const Value rows =
      builder.add<PadV2Op>(builder.add<ReshapeOp>(write.getItem(), builder.ints({-1, width})),
                           builder.ints({0, 0, 0, 1}, {2, 2}), index);
  const SmallVector<Value> parts{slice(list, zero, rowsBefore(list, index, false), 0), rows,
                                 slice(list, rowsBefore(list, index, true), zero, 1)};
  return builder.add<ConcatV2Op>(parts, zero);
}

static LogicalResult rewriteRagged(const Family &family, Shape item) {
  constexpr int64_t kMostRowElements = 1 << 20;
  const Value first = family.values.front();
  const Type element = getElementTypeOrSelf(first);
  const int64_t width = shape::product(ArrayRef(item).drop_front());
  if (family.count<TensorListReserveOp, TensorListSetItemOp, TensorListConcatOp, IdentityOp, IfOp,
                   WhileOp, PullOp, PushOp>() != std::ssize(family.ops) ||
      width <= 0 || width > kMostRowElements ||
      !isTensorOf(first.getType(), {DType::F32, DType::I32, DType::I64}))
    return emitError(first.getLoc(), "a list whose items differ in length can only be written item "
                                     "by item and concatenated, and needs rows of known size");
  for (Value value : family.values)
    value.setType(RankedTensorType::get({kUnknown, width + 1}, element));
  item.front() = -1;
  GraphBuilder builder(first.getContext());
  RaggedList list{builder, element, item, width};
  SmallVector<std::pair<Operation *, Value>> replacements;
  for (Operation *op : family.ops)
    if (isa<TensorListReserveOp, TensorListSetItemOp, TensorListConcatOp>(op))
      replacements.emplace_back(op, list.rewrite(op));
  for (auto [op, value] : replacements)
    builder.replace(op, value);
  return failure(builder.failed());
}

/// Items are stored at the shape of the last one, which is right if they are all alike. Ops that
/// stack items demand that, but one that reads a single item does not.
static LogicalResult checkItemsAreAlike(const Family &family, const std::optional<Shape> &item) {
  const bool readsOne = llvm::any_of(family.ops, [](Operation *op) {
    auto read = dyn_cast<TensorListGatherOp>(op);
    return read &&
           (!read.getIndices().getType().hasRank() || read.getIndices().getType().getRank() == 0);
  });
  const bool isPromised = llvm::any_of(family.ops, [](Operation *op) {
    auto reserve = dyn_cast<TensorListReserveOp>(op);
    return reserve &&
           (reserve.getIdenticalElementShapes() ||
            (reserve.getType().hasRank() && areKnown(reserve.getType().getShape().drop_front())));
  });
  const bool isWrittenAtOnce =
      family.count<TensorListSetItemOp>() == 0 && family.items().size() <= 1;
  if (!readsOne || isPromised || isWrittenAtOnce || (item && areKnown(*item)))
    return success();
  return emitError(family.values.front().getLoc(),
                   "single items are read from a list whose items may differ in shape; give the "
                   "inputs static shapes with --input");
}

LogicalResult tf::legalizeLists(ModuleOp module) {
  for (const Family &family : familiesOf(module)) {
    const std::optional<Shape> item = joinAll(family.items());
    const bool isRagged = family.count<TensorListConcatOp>() != 0 &&
                          family.count<TensorListSetItemOp>() != 0 && item && !item->empty() &&
                          !isKnown(item->front());
    if (failed(isRagged ? rewriteRagged(family, *item) : checkItemsAreAlike(family, item)))
      return failure();
  }
  return success();
}
