// Rewrites that are off by default, because they change values or suit only some back ends.

#include "Activations.h"
#include "Affine.h"
#include "Rewrites.h"
#include "Terms.h"

#include "loco/Interfaces/Evaluate.h"
#include "loco/Support/Limits.h"

using namespace loco;
using namespace loco::circle;

//===----------------------------------------------------------------------===//
// Those that change values
//===----------------------------------------------------------------------===//

static bool removeFakeQuant(FakeQuantOp op, Rewriter &rewriter) {
  return rewriter.bypass(op, op.getInput());
}

/// fake_quant(x) -> dequantize(quantize(x)), which XNNPACK takes. A tie may round the other way.
static bool fakeQuantToQuantize(FakeQuantOp op, Rewriter &rewriter) {
  constexpr float kSteps = UINT8_MAX;
  const float scale = (op.getMax() - op.getMin()) / kSteps;
  if (op.getNumBits() != 8 || op.getNarrowRange() || !isPlainArithmetic(op) ||
      !std::isnormal(scale) || scale < 0)
    return false;
  return rewriter.replaceWith(op, [&] {
    const int64_t zero = std::lround(std::clamp(-op.getMin() / scale, 0.0F, kSteps)) + INT8_MIN;
    const Type grid = QuantType::get(elementType(op.getContext(), DType::I8), scale, zero);
    return rewriter.make<DequantizeOp>(
        rewriter.makeTyped<QuantizeOp>(UnrankedTensorType::get(grid), op.getInput()));
  });
}

/// dequantize(quantize(x)) -> x
static bool removeQuantizeDequantize(DequantizeOp op, Rewriter &rewriter) {
  auto quantize = op.getInput().getDefiningOp<QuantizeOp>();
  return quantize && rewriter.bypass(op, quantize.getInput());
}

/// quantize(quantize(x)) and quantize(dequantize(quantize(x))) -> quantize(x), for a float `x`.
static bool mergeQuantizes(QuantizeOp op, Rewriter &rewriter) {
  auto between = op.getInput().getDefiningOp<DequantizeOp>();
  auto first = (between ? between.getInput() : op.getInput()).getDefiningOp<QuantizeOp>();
  return first && isPlainF32(first.getInput()) &&
         rewriter.apply(op, [&] { rewriter.setOperand(op, 0, first.getInput()); });
}

/// gather(x, floor_mod(i + n, n)) -> gather(x, i), which is wrong for a negative `i`.
static bool removeGatherGuard(GatherOp op, Rewriter &rewriter) {
  const std::optional<WithNumber> wrap = splitNumber(op.getIndices().getDefiningOp<FloorModOp>());
  const std::optional<WithNumber> lift =
      wrap ? splitNumber(wrap->value.getDefiningOp<AddOp>()) : std::nullopt;
  if (!lift || lift->number != wrap->number || !isRanked(op.getInput()))
    return false;
  const int64_t size = dimsOf(op.getInput())[fromFront(op.getAxis(), rankOf(op.getInput()))];
  return static_cast<double>(size) == wrap->number &&
         rewriter.apply(op, [&] { rewriter.setOperand(op, 1, lift->value); });
}

//===----------------------------------------------------------------------===//
// Those that make a file larger
//===----------------------------------------------------------------------===//

/// Half-precision and quantized weights that are widened at run time -> f32 weights.
static bool expandWeights(DequantizeOp op, Rewriter &rewriter) {
  const Constant weights = Constant::of(op.getInput());
  const EvaluateInterface *evaluator = EvaluateInterface::of(op);
  if (!weights || !evaluator)
    return false;
  const auto wide = evaluator->evaluate(op, weights.tensor(), std::nullopt);
  return succeeded(wide) &&
         rewriter.replaceWith(op, [&] { return rewriter.constant(Constant::from(wide->front())); });
}

static bool expandBroadcastConstant(Operation *op, Rewriter &rewriter) {
  const Value output = op->getResult(0);
  for (OpOperand &operand : op->getOpOperands()) {
    const Constant constant = Constant::of(operand.get());
    if (!constant || !constant.canRearrange() || !isStatic(output) ||
        constant.shape() == dimsOf(output) || estimatedElements(output) == 0 ||
        estimatedBytes(output) > limits::kRepeatedConstantBytes)
      continue;
    Shape strides(rankOf(output) - constant.shape().size(), 0);
    for (auto [dim, stride] : llvm::zip_equal(constant.shape(), stridesOf(constant.shape())))
      strides.push_back(dim == 1 ? 0 : stride);
    return rewriter.apply(op, [&] {
      Tensor full = Tensor::allocate(constant.type().clone(dimsOf(output)));
      copyStrided(full.mutableData<char>(), constant.tensor().data<char>(),
                  bitWidth(full.dtype()) / 8, full.shape(), strides);
      rewriter.setConstant(op, operand.getOperandNumber(), Constant::from(full));
    });
  }
  return false;
}

//===----------------------------------------------------------------------===//
// Those for back ends that lack an operator, or are faster with another
//===----------------------------------------------------------------------===//

static bool decomposeHardSwish(HardSwishOp op, Rewriter &rewriter) {
  return isPlainArithmetic(op) && rewriter.replaceWith(op, [&] {
    const Value gate = rewriter.make<AddOp>(op.getInput(), rewriter.scalar(3), Activation::Relu6);
    return makeScaled(rewriter, rewriter.make<MulOp>(op.getInput(), gate), 1.0 / 6);
  });
}

static bool decomposeSoftmax(SoftmaxOp op, Rewriter &rewriter) {
  return isPlainArithmetic(op) && op.getBeta() > 0 && rewriter.replaceWith(op, [&] {
    const Value x = op.getInput(), last = rewriter.ints({-1});
    const Value shifted = rewriter.make<SubOp>(x, rewriter.make<ReduceMaxOp>(x, last, true));
    const Value powers = rewriter.make<ExpOp>(makeScaled(rewriter, shifted, op.getBeta()));
    return rewriter.make<DivOp>(powers, rewriter.make<SumOp>(powers, last, true));
  });
}

/// x - c -> x + (-c)
static bool subToAdd(SubOp op, Rewriter &rewriter) {
  const Constant constant = Constant::of(op.getRhs());
  return constant && isPlainF32(op.getRhs()) && isPlainF32(op) && rewriter.replaceWith(op, [&] {
    return rewriter.make<AddOp>(op.getLhs(), rewriter.constant(constant.scaled(0, -1.0F)),
                                activationOf(op));
  });
}

/// x * s + t along the channels -> a 1x1 depthwise convolution.
static bool affineToDepthwise(AddOp op, Rewriter &rewriter) {
  const std::optional<Affine> shift = Affine::of(op);
  const std::optional<Affine> scale =
      shift ? Affine::of(solePlain<MulOp>(shift->input)) : std::nullopt;
  if (!scale || !scale->isOnLastAxis() || !shift->isOnLastAxis() || !hasRank(op, 4) ||
      !isKnown(lastDim(op)))
    return false;
  return rewriter.replaceWith(op, [&] {
    auto vector = [&](const Channelwise &numbers, ArrayRef<int64_t> dims) {
      SmallVector<float, 1> values = numbers.values;
      values.resize(dims.back(), numbers[0]);
      return rewriter.floats(values, dims);
    };
    const Value filter = vector(scale->scale, {1, 1, 1, lastDim(op)});
    return rewriter.make<DepthwiseConv2DOp>(scale->input, filter,
                                            vector(shift->shift, {lastDim(op)}), Padding::Valid, 1,
                                            1, 1, 1, 1, activationOf(op));
  });
}

/// A fully connected layer whose weights are computed at run time -> batch_matmul.
static bool denseToMatMul(FullyConnectedOp op, Rewriter &rewriter) {
  const Value weights = op.getWeights();
  if (isa_and_present<ConstOp, DequantizeOp, DensifyOp, EncodedConstOp>(weights.getDefiningOp()) ||
      !isPlainF32(weights) || !isPlainF32(op.getInput()) || !isKnown(lastDim(weights)) ||
      !isRanked(op.getInput()) || rankOf(op.getInput()) < 2 || !isClamp(activationOf(op)))
    return false;
  return rewriter.replaceWith(op, [&] {
    Value rows = op.getInput();
    if (!op.getKeepNumDims() && (rankOf(rows) != 2 || lastDim(rows) != lastDim(weights)))
      rows = makeReshape(rewriter, rows, {kUnknown, lastDim(weights)});
    Value result = rewriter.make<BatchMatMulOp>(rows, weights, false, true);
    if (isPresent(op.getBias()))
      result = rewriter.make<AddOp>(result, op.getBias());
    return makeActivation(rewriter, result, activationOf(op));
  });
}

/// Interleaves each 16 rows of the weights, for onert's kernel on ARM.
static bool shuffleWeights(FullyConnectedOp op, Rewriter &rewriter) {
  constexpr int64_t kRows = 16;
  const Constant weights = Constant::of(op.getWeights());
  if (!weights || !isPlainF32(op.getWeights()) || op.getWeightsFormat() != WeightsFormat::Default ||
      weights.size() == 0 || weights.shape().front() % kRows != 0)
    return false;
  return rewriter.apply(op, [&] {
    const ArrayRef<int64_t> dims = weights.shape();
    op.setWeightsFormat(WeightsFormat::Shuffled16x1float32);
    rewriter.setConstant(
        op, 1,
        weights.reshaped({dims[0] / kRows, kRows, dims[1]}).transposed({0, 2, 1}).reshaped(dims));
  });
}

void circle::addOptionalRewrites(RewriteList &list) {
  const size_t first = list.all().size();
  list.add<FakeQuantOp>("remove-fake-quant", removeFakeQuant, Phase::Prepare);
  list.add<DequantizeOp>("remove-quantize-dequantize", removeQuantizeDequantize, Phase::Prepare);
  list.add<QuantizeOp>("merge-quantizes", mergeQuantizes, Phase::Prepare);
  list.add<GatherOp>("remove-gather-guard", removeGatherGuard, Phase::Prepare);
  list.add<DequantizeOp>("expand-weights", expandWeights, Phase::Prepare);
  list.add<FakeQuantOp>("fake-quant-to-quantize", fakeQuantToQuantize, Phase::Finish);
  list.add<AddOp>("affine-to-depthwise", affineToDepthwise, Phase::Finish);
  list.add<SubOp>("sub-to-add", subToAdd, Phase::Finish);
  list.add<AddOp, SubOp, MulOp, DivOp>("expand-broadcast-constants", expandBroadcastConstant,
                                       Phase::Finish);
  list.add<HardSwishOp>("decompose-hard-swish", decomposeHardSwish, Phase::Finish);
  list.add<SoftmaxOp>("decompose-softmax", decomposeSoftmax, Phase::Finish);
  list.add<FullyConnectedOp>("dense-to-matmul", denseToMatMul, Phase::Finish);
  list.add<FullyConnectedOp>("shuffle-weights", shuffleWeights, Phase::Finish).target =
      Target::Circle;
  for (Rewrite &rewrite : list.all().drop_front(first))
    rewrite.isDefault = false;
  // onert loads no HARD_SWISH. This early, the layers around it absorb the sixth.
  list.add<HardSwishOp>("decompose-hard-swish", decomposeHardSwish, Phase::Prepare).target =
      Target::Circle;
}
