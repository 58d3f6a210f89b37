#include "Matching.h"

using namespace loco;
using namespace loco::circle;

int64_t circle::estimatedElements(Value value) {
  int64_t count = 1;
  if (isRanked(value))
    for (const int64_t dim : dimsOf(value))
      count *= isKnown(dim) ? dim : 1;
  return count;
}

int64_t circle::estimatedBytes(Value value) {
  return estimatedElements(value) * std::max(bitWidth(dtypeOf(value.getType())) / 8, 1);
}

bool circle::isOutput(Value value) { return llvm::any_of(value.getUsers(), llvm::IsaPred<PushOp>); }

bool circle::haveOneElementType(Value a, Value b) {
  auto quant = dyn_cast_if_present<QuantType>(elementOf(a));
  return elementOf(a) == elementOf(b) &&
         (!quant || (!quant.isPerAxis() && quant.getDetails().empty()));
}

bool circle::keepsElements(Operation *op) {
  const Value input = op->getOperand(0), output = op->getResult(0);
  return isRanked(input) && isRanked(output) && haveOneElementType(input, output);
}

bool circle::broadcastsInto(Value small, Value full) {
  if (!isRanked(small) || !isRanked(full) || rankOf(small) > rankOf(full))
    return false;
  return llvm::all_of(llvm::zip(llvm::reverse(dimsOf(small)), llvm::reverse(dimsOf(full))),
                      [](auto dims) {
                        auto [dim, other] = dims;
                        return dim == 1 || (isKnown(dim) && dim == other);
                      });
}

std::optional<Ints> circle::constantInts(Value value) {
  const Constant constant = Constant::of(value);
  if (!constant || !isInteger(constant.dtype()) || constant.size() > Facts::kMostTrackedInts)
    return std::nullopt;
  Ints values = constant.tensor().toInts();
  return areKnown(values) ? std::optional(std::move(values)) : std::nullopt;
}

std::optional<double> circle::uniformValue(Value value) {
  const Constant constant = Constant::of(value);
  if (!constant || constant.size() == 0 || constant.isView() || isQuantized(constant.type()) ||
      !llvm::is_contained({DType::F32, DType::I32, DType::I64}, constant.dtype()))
    return std::nullopt;
  auto dense = dyn_cast<DenseElementsAttr>(constant.attr());
  const ArrayRef<char> bytes = dense ? dense.getRawData() : *constant.storedBytes();
  const size_t width = bitWidth(constant.dtype()) / 8;
  if (!bytes.drop_front(width).equals(bytes.drop_back(width)))
    return std::nullopt;
  auto read = [&]<typename T>(T number) {
    std::memcpy(&number, bytes.data(), sizeof(T));
    return static_cast<double>(number);
  };
  if (constant.dtype() == DType::F32)
    return read(float{});
  return constant.dtype() == DType::I32 ? read(int32_t{}) : read(int64_t{});
}

bool circle::isClose(double a, double b) {
  constexpr double kTolerance = 4 * std::numeric_limits<float>::epsilon();
  return std::abs(a - b) <= kTolerance * std::abs(b);
}

/// Calls `function` with `op` as its own class if it can have a fused activation.
template <typename Function>
static void withActivation(Operation *op, Function function) {
  llvm::TypeSwitch<Operation *>(op)
      .Case<Conv2DOp, AddOp, MulOp, DepthwiseConv2DOp, FullyConnectedOp, SubOp, DivOp,
            AveragePool2DOp, MaxPool2DOp, L2Pool2DOp, TransposeConvOp, ConcatenationOp, Conv3DOp,
            InstanceNormOp>(function);
}

Activation circle::activationOf(Operation *op) {
  Activation activation = Activation::None;
  withActivation(op, [&](auto typed) { activation = typed.getFusedActivationFunction(); });
  return activation;
}

bool circle::takesActivation(Operation *op, Target target) {
  bool hasField = false;
  withActivation(op, [&](auto) { hasField = true; });
  return hasField && !isa<ConcatenationOp>(op) &&
         (!isa<TransposeConvOp>(op) || target != Target::Circle);
}

void circle::setActivation(Operation *op, Activation activation) {
  withActivation(op, [&](auto typed) { typed.setFusedActivationFunction(activation); });
  if (isa<TransposeConvOp>(op))
    forgetVersion(op);
}

bool circle::isUnaryElementwise(Operation *op) {
  return isa<ReluOp, Relu6Op, LogisticOp, TanhOp, HardSwishOp, LeakyReluOp, GeluOp, AbsOp, CeilOp,
             CosOp, EluOp, ExpOp, FloorOp, LogOp, LogicalNotOp, NegOp, Relu0To1Op, ReluN1To1Op,
             RoundOp, RsqrtOp, SignOp, SinOp, SqrtOp, SquareOp, CastOp, QuantizeOp, DequantizeOp,
             FakeQuantOp>(op);
}

bool circle::isBroadcasting(Operation *op) {
  return isa<AddOp, MulOp, SubOp, DivOp, MaximumOp, MinimumOp, SquaredDifferenceOp, PreluOp, PowOp,
             FloorDivOp, FloorModOp, LogicalAndOp, LogicalOrOp, EqualOp, NotEqualOp, LessOp,
             LessEqualOp, GreaterOp, GreaterEqualOp, SelectV2Op>(op);
}

bool circle::isReduction(Operation *op) {
  return isa<MeanOp, SumOp, ReduceMaxOp, ReduceMinOp, ReduceProdOp, ReduceAnyOp, ReduceAllOp>(op);
}

bool circle::keepsDims(Operation *reduction) {
  auto flag = reduction->getAttrOfType<BoolAttr>("keep_dims");
  return flag && flag.getValue();
}

static std::optional<Ints> axesOperand(Operation *op) {
  std::optional<Ints> axes = constantInts(op->getOperand(1));
  if (!axes || !isRanked(op->getOperand(0)))
    return std::nullopt;
  for (int64_t &axis : *axes)
    axis = fromFront(axis, rankOf(op->getOperand(0)));
  return axes;
}

std::optional<Ints> circle::reducedAxes(Operation *reduction) {
  std::optional<Ints> axes = axesOperand(reduction);
  if (!axes || rankOf(reduction->getOperand(0)) == 0)
    return std::nullopt;
  llvm::sort(*axes);
  axes->erase(llvm::unique(*axes), axes->end());
  return axes;
}

std::optional<Ints> circle::permutationOf(TransposeOp op) {
  return op && keepsElements(op) ? axesOperand(op) : std::nullopt;
}

Ints circle::inverseOf(ArrayRef<int64_t> permutation) {
  Ints inverse(permutation.size());
  for (auto [position, axis] : llvm::enumerate(permutation))
    inverse[axis] = static_cast<int64_t>(position);
  return inverse;
}

bool circle::keepsOrder(ArrayRef<int64_t> dims, ArrayRef<int64_t> permutation) {
  return llvm::is_sorted(
      llvm::filter_to_vector<6>(permutation, [&](int64_t axis) { return dims[axis] != 1; }));
}

std::optional<Ints> circle::padAmounts(Operation *op) {
  if (!isa_and_present<PadOp, PadV2Op>(op) || !keepsElements(op))
    return std::nullopt;
  return constantInts(op->getOperand(1));
}

bool circle::padsWithZero(Operation *op) {
  return isa<PadOp, PadV2Op>(op) && (op->getNumOperands() < 3 || !isPresent(op->getOperand(2)) ||
                                     uniformValue(op->getOperand(2)) == 0.0);
}

bool circle::isReshapeTarget(Value value) {
  return isRanked(value) && llvm::count(dimsOf(value), kUnknown) <= 1 &&
         !llvm::is_contained(dimsOf(value), 0);
}

Value circle::makeReshape(Rewriter &rewriter, Value input, ArrayRef<int64_t> dims) {
  Shape written(dims);
  llvm::replace(written, kUnknown, int64_t{-1});
  return rewriter.make<ReshapeOp>(input, rewriter.ints(written));
}

Value circle::makeTranspose(Rewriter &rewriter, Value input, ArrayRef<int64_t> permutation) {
  if (const Constant constant = Constant::of(input); constant && constant.canRearrange())
    return rewriter.constant(constant.transposed(permutation));
  return rewriter.make<TransposeOp>(input, rewriter.ints(permutation));
}
