#include "loco/Conversion/CircleToTFLite/CircleToTFLite.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Transforms/GraphBuilder.h"
#include "loco/Transforms/Passes.h"

namespace loco {
#define GEN_PASS_DEF_CIRCLETOTFLITEPASS
#include "loco/Conversion/CircleToTFLite/Passes.h.inc"
} // namespace loco

using namespace loco;
using namespace loco::circle;

static Value asFloats(GraphBuilder &builder, Value value) {
  if (!isPresent(value) || dtypeOf(value.getType()) == DType::F32)
    return value;
  return builder.add<DequantizeOp>(value);
}

static Value asResultOf(GraphBuilder &builder, Operation *op, Value floats) {
  const Type type = op->getResult(0).getType();
  if (isQuantized(type))
    return builder.addTyped<QuantizeOp>(type, floats);
  return dtypeOf(type) == DType::F32 ? floats
                                     : builder.addTyped<CastOp>(type, floats, nullptr, nullptr);
}

/// `1 / sqrt(mean(squares) + epsilon)`. ONE's runtime reads an epsilon of 0 as `usual`.
static Value inverseDeviation(GraphBuilder &builder, Value squares, Value axes, float epsilon,
                              float usual) {
  const Value mean = builder.add<MeanOp>(squares, axes, /*keep_dims=*/true);
  const Value floor = builder.filled(epsilon == 0 ? usual : epsilon, builder.getF32Type());
  return builder.add<RsqrtOp>(builder.add<AddOp>(mean, floor));
}

/// A scale or a shift for each channel, which may be stored with more axes.
static Value channelVector(GraphBuilder &builder, Value factors) {
  const auto type = cast<TensorType>(factors.getType());
  const Value floats = asFloats(builder, factors);
  return type.hasRank() && type.getRank() <= 1 ? floats
                                               : builder.add<ReshapeOp>(floats, builder.ints({-1}));
}

static Value decomposeInstanceNorm(InstanceNormOp op, GraphBuilder &builder) {
  const TensorType type = op.getInput().getType();
  if (!type.hasRank() || type.getRank() != 4)
    return builder.refuse("INSTANCE_NORM can be written for TFLite only on images of rank 4");
  const Value input = asFloats(builder, op.getInput()), axes = builder.ints({1, 2});
  const Value centred = builder.add<SubOp>(input, builder.add<MeanOp>(input, axes, true));
  const Value inverse =
      inverseDeviation(builder, builder.add<MulOp>(centred, centred), axes, op.getEpsilon(), 1e-5F);
  const Value scale = builder.add<MulOp>(inverse, channelVector(builder, op.getGamma()));
  const Value scaled = builder.add<MulOp>(centred, scale);
  return asResultOf(builder, op,
                    builder.add<AddOp>(scaled, channelVector(builder, op.getBeta()),
                                       op.getFusedActivationFunction()));
}

static Value decomposeRmsNorm(RmsNormOp op, GraphBuilder &builder) {
  const Value input = asFloats(builder, op.getInput()), squares = builder.add<MulOp>(input, input);
  const Value inverse =
      inverseDeviation(builder, squares, builder.ints({-1}), op.getEpsilon(), 1e-6F);
  const Value unit = builder.add<MulOp>(input, inverse);
  return asResultOf(builder, op, builder.add<MulOp>(unit, channelVector(builder, op.getGamma())));
}

/// x * cos + concat(-second half, first half) * sin
static Value decomposeRope(RopeOp op, GraphBuilder &builder) {
  if (op.getMode() != RopeMode::GptNeox)
    return builder.refuse("ROPE can be written for TFLite only in mode GPT_NEOX, since no runtime "
                          "defines the tables of GPT_J");
  const Value input = asFloats(builder, op.getInput());
  const auto halves =
      builder.addMany<SplitOp>(builder.unknownTypes(2), builder.ints({-1}, {}), input, 2);
  const Value rotated =
      builder.add<ConcatenationOp>(ValueRange{builder.add<NegOp>(halves[1]), halves[0]}, -1);
  const Value direct = builder.add<MulOp>(input, asFloats(builder, op.getCosTable()));
  const Value crossed = builder.add<MulOp>(rotated, asFloats(builder, op.getSinTable()));
  return asResultOf(builder, op, builder.add<AddOp>(direct, crossed));
}

/// The update, reset and candidate parts of `input * weights + bias`.
static SmallVector<Value, 1> gruGates(GraphBuilder &builder, Value input, Value weights,
                                      Value bias) {
  const Value all =
      builder
          .addMany<FullyConnectedOp>(builder.unknownTypes(1), ValueRange{input, weights, bias},
                                     ArrayRef<NamedAttribute>())
          .front();
  return builder.addMany<SplitOp>(builder.unknownTypes(3), builder.ints({1}, {}), all, 3);
}

static Value decomposeGru(GruOp op, GraphBuilder &builder) {
  constexpr int64_t kMostSteps = 1024;
  // ONE's runtime takes the first axis for time and gives the last state, whatever the options say.
  const TensorType type = op.getInput().getType();
  if (!type.hasStaticShape() || type.getDimSize(1) != 1 || type.getDimSize(0) > kMostSteps ||
      (type.getDimSize(0) != 1 && (!op.getTimeMajor() || op.getReturnSequences())))
    return builder.refuse("GRU can be written for TFLite only if it gives the last state of one "
                          "time-major sequence of at most " +
                          Twine(kMostSteps) + " steps");
  const int32_t count = static_cast<int32_t>(type.getDimSize(0));
  const auto floats =
      llvm::map_to_vector(op->getOperands(), [&](Value each) { return asFloats(builder, each); });
  Value state = floats[5];
  for (const Value step :
       builder.addMany<UnpackOp>(builder.unknownTypes(count), floats[0], count, 0)) {
    const auto old = gruGates(builder, state, floats[1], floats[2]);
    const auto fresh = gruGates(builder, step, floats[3], floats[4]);
    const Value update = builder.add<LogisticOp>(builder.add<AddOp>(old[0], fresh[0]));
    const Value reset = builder.add<LogisticOp>(builder.add<AddOp>(old[1], fresh[1]));
    const Value candidate =
        builder.add<TanhOp>(builder.add<AddOp>(builder.add<MulOp>(reset, old[2]), fresh[2]));
    state = builder.add<AddOp>(candidate,
                               builder.add<MulOp>(update, builder.add<SubOp>(state, candidate)));
  }
  return asResultOf(builder, op, builder.add<ReshapeOp>(state, builder.ints({1, 1, -1})));
}

LogicalResult loco::decomposeForTFLite(ModuleOp module) {
  Lowerings lowerings;
  lowerings.add<InstanceNormOp>(decomposeInstanceNorm);
  lowerings.add<RmsNormOp>(decomposeRmsNorm);
  lowerings.add<RopeOp>(decomposeRope);
  lowerings.add<GruOp>(decomposeGru);
  GraphBuilder builder(module.getContext(), &lowerings);
  for (Block *body : bodiesOf(module)) {
    bool changed = false;
    for (Operation &op : llvm::make_early_inc_range(*body)) {
      if (lowerings.of(&op).empty())
        continue;
      builder.settle(&op);
      changed = true;
    }
    if (builder.failed())
      return failure();
    if (changed)
      eraseDeadOps(*body);
  }
  return success();
}

namespace {
struct CircleToTFLite : loco::impl::CircleToTFLitePassBase<CircleToTFLite> {
  void runOnOperation() override {
    if (failed(decomposeForTFLite(getOperation())))
      signalPassFailure();
  }
};
} // namespace
