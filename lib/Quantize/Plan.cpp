#include "Plan.h"

#include "Weights.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Support/Diagnostics.h"
#include "loco/Support/Names.h"

using namespace loco;
using namespace loco::circle;

FailureOr<DenseSet<Operation *>> loco::findLayers(ModuleOp module, ArrayRef<std::string> names,
                                                  StringRef flag) {
  llvm::StringMap<SmallVector<Operation *, 1>> layers;
  if (!names.empty())
    module.walk([&](BuiltinOpInterface op) { layers[nodeName(op->getLoc())].push_back(op); });
  DenseSet<Operation *> found;
  for (const std::string &name : names) {
    if (!layers.contains(name))
      return module.emitError() << flag << " '" << name << "' is no layer of the optimised model"
                                << suggestNames(name, llvm::to_vector(layers.keys()));
    found.insert_range(layers[name]);
  }
  return found;
}

/// TFLite's kernels for each storage type, beyond those that all three have.
static bool rescales(Operation *op, DType storage) {
  if (isa<AddOp, SubOp, MulOp, MeanOp, ReluOp, Relu6Op, LeakyReluOp>(op))
    return true;
  if (isa<AbsOp, RsqrtOp, ExpOp, LogOp, BatchMatMulOp>(op))
    return storage != DType::U8;
  if (isa<HardSwishOp, GeluOp, PreluOp, ReluN1To1Op, Relu0To1Op>(op))
    return storage != DType::I16;
  return isa<SumOp, SquaredDifferenceOp, EluOp>(op) && storage == DType::I8;
}

/// Whether `value` can be an operand or a result of an op that is to compute in integers.
static bool suitsPlan(Value value) {
  if (isQuantized(value.getType()))
    return false;
  if (isFloat32(value)) // Calibration sees computed tensors alone.
    return !isa<VariableOp, UndefinedOp, EncodedConstOp>(value.getDefiningOp());
  return !isPresent(value) || isInteger(dtypeOf(value.getType()));
}

static std::optional<Role> roleOf(Operation *op, DType storage) {
  if (auto fused = op->getAttrOfType<StringAttr>("fused_activation_function");
      fused && (fused == "TANH" || fused == "SIGN_BIT"))
    return std::nullopt;
  if (op->getNumResults() == 0 ||
      !llvm::all_of(llvm::concat<Value>(op->getOperands(), op->getResults()), suitsPlan))
    return std::nullopt;
  if (isa<ShapeOp, RankOp>(op) || (isa<ArgMaxOp, ArgMinOp>(op) && storage != DType::I16))
    return Role::Reading;
  if (!isFloat32(op->getResult(0)) || (isa<BatchMatMulOp>(op) && !isFloat32(op->getOperand(1))))
    return std::nullopt;
  if (weightedLayer(op))
    return Role::Weighted;
  if (rescales(op, storage))
    return Role::Rescaling;
  if (isa<LogisticOp, TanhOp, SoftmaxOp>(op) ||
      (isa<LogSoftmaxOp, L2NormalizationOp>(op) && storage != DType::I16))
    return Role::Prescribed;
  if (isa<ReshapeOp, SqueezeOp, ExpandDimsOp, TransposeOp, SliceOp, StridedSliceOp, SplitOp,
          SplitVOp, UnpackOp, PackOp, ConcatenationOp, GatherOp, GatherNdOp, PadOp, PadV2Op,
          MirrorPadOp, MaxPool2DOp, AveragePool2DOp, ResizeBilinearOp, ResizeNearestNeighborOp,
          SpaceToBatchNdOp, BatchToSpaceNdOp, BroadcastToOp, MaximumOp, MinimumOp, ReduceMaxOp,
          ReduceMinOp, ReverseV2Op>(op) ||
      (isa<SpaceToDepthOp, DepthToSpaceOp, TileOp>(op) && storage != DType::I16))
    return Role::Sharing;
  return isa<FakeQuantOp>(op) ? std::optional(Role::Stating) : std::nullopt;
}

QuantType loco::prescribedType(Operation *op, Type storage) {
  if (dtypeOf(storage) == DType::I16)
    return QuantType::get(storage, 1.0F / 32768, int64_t{0});
  const int64_t middle = dtypeOf(storage) == DType::U8 ? 128 : 0;
  if (isa<LogSoftmaxOp>(op))
    return QuantType::get(storage, 1.0F / 16, middle + 127);
  if (isa<TanhOp, L2NormalizationOp>(op))
    return QuantType::get(storage, 1.0F / 128, middle);
  return QuantType::get(storage, 1.0F / 256, middle - 128);
}

/// An op that only moves or reads numbers gains nothing from integers between ops on floats.
static void leaveIslandsFloat(Block &body, Plan &plan) {
  DenseSet<Operation *> integer;
  auto isPassive = [&](Operation *op) {
    return llvm::is_contained({Role::Sharing, Role::Reading}, plan.steps.at(op).role);
  };
  for (Operation &op : body)
    if (plan.steps.contains(&op) &&
        (!isPassive(&op) || llvm::any_of(op.getOperands(), [&](Value each) {
          return isFloat32(each) && integer.contains(each.getDefiningOp());
        })))
      integer.insert(&op);
  for (Operation &op : llvm::reverse(body)) {
    if (!plan.steps.contains(&op) || integer.contains(&op))
      continue;
    if (plan.steps.at(&op).role == Role::Sharing &&
        llvm::any_of(op.getUsers(), [&](Operation *user) { return integer.contains(user); }))
      integer.insert(&op);
    else
      plan.steps.erase(&op);
  }
}

FailureOr<Plan> loco::makePlan(ModuleOp module, const QuantizeOptions &options) {
  const auto floats = findLayers(module, options.keepFloat, "--keep-float");
  const auto wide = findLayers(module, options.keepInt16, "--keep-int16");
  if (failed(floats) || failed(wide))
    return failure();
  if (!wide->empty() && options.scheme == Scheme::UInt8)
    return module.emitError("--keep-int16 needs the scheme int8: nothing converts ui8 to i16");
  GraphOp main = mainGraph(module);
  Plan plan;
  module.walk([&](Operation *op) {
    const bool hasFloats = llvm::any_of(op->getOperands(), isFloat32);
    if (!hasFloats || isa<PushOp, QuantizeOp>(op) || floats->contains(op))
      return;
    const DType storage = wide->contains(op) ? DType::I16 : storageOf(options.scheme);
    if (const std::optional<Role> role =
            op->getParentOp() == main ? roleOf(op, storage) : std::nullopt)
      plan.steps[op] = {*role, elementType(op->getContext(), storage)};
    else
      plan.lacking.push_back(op);
  });
  leaveIslandsFloat(*main.getBody(), plan);
  if (plan.steps.empty())
    return module.emitError("the main graph has no float operator that could be quantized");
  return plan;
}
