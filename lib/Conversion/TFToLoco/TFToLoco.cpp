// The lowerings of the tf ops that have a canonical form, and the pass.

#include "loco/Conversion/TFToLoco/TFToLoco.h"

#include "loco/Dialect/Loco/IR/CanonicalOps.h"
#include "loco/Dialect/TF/IR/TFOps.h"

namespace loco {
#define GEN_PASS_DEF_TFTOLOCOPASS
#include "loco/Conversion/TFToLoco/Passes.h.inc"
} // namespace loco

using namespace loco;
using namespace loco::canonical;

//===----------------------------------------------------------------------===//
// Convolutions and pools
//===----------------------------------------------------------------------===//

static StringRef layoutOf(tf::DataFormat format) {
  return tf::isChannelsFirst(format) ? "NCHW" : "NHWC";
}

template <typename ConvOp, typename EncodeOp, typename OpT>
static Value lowerConv(OpT op, StringRef filterLayout, GraphBuilder &builder) {
  const StringRef layout = layoutOf(op.getDataFormat());
  const shape::Window window = tf::fullWindowOf(op);
  const Value feature = builder.add<FeatureEncodeOp>(op.getInput(), layout);
  const Value filter = builder.add<EncodeOp>(op.getFilter(), filterLayout);
  return builder.add<FeatureDecodeOp>(builder.add<ConvOp>(feature, filter, window.explicitPads,
                                                          window.strides, window.padding,
                                                          window.dilations),
                                      layout);
}

/// `extra` are the attributes that come before the window's.
template <typename PoolOp, typename OpT, typename... Extra>
static Value lowerPool(OpT op, GraphBuilder &builder, Extra... extra) {
  // TensorFlow also pools over channels. Whichever two axes it pools play height and width.
  std::string layout = layoutOf(op.getDataFormat()).str();
  const ArrayRef<int64_t> sizes = op.getKsize(), strides = op.getStrides();
  auto isPooled = [&](char axis) {
    return sizes[layout.find(axis)] != 1 || strides[layout.find(axis)] != 1;
  };
  for (const char axis : {'N', 'C'})
    for (const char spatial : {'W', 'H'})
      if (isPooled(axis) && !isPooled(spatial))
        std::swap(layout[layout.find(axis)], layout[layout.find(spatial)]);
  if (isPooled('N') || isPooled('C'))
    return builder.refuse("pooling over more than two axes is not supported");

  const size_t height = layout.find('H'), width = layout.find('W');
  const shape::Window window = tf::fullWindowOf(op);
  if (layout != layoutOf(op.getDataFormat()) && window.explicitPads != Shape(4, 0))
    return builder.refuse("pooling over the batch or the channels excludes explicit padding");
  const Value feature = builder.add<FeatureEncodeOp>(op.getInput(), layout);
  return builder.add<FeatureDecodeOp>(
      builder.add<PoolOp>(feature, extra..., Shape{sizes[height], sizes[width]},
                          window.explicitPads, Shape{strides[height], strides[width]},
                          window.padding),
      layout);
}

static Value lowerTransposedConv(tf::Conv2DBackpropInputOp op, GraphBuilder &builder) {
  const TensorType input = op.getOutBackprop().getType(), filter = op.getFilter().getType();
  shape::Window window = tf::fullWindowOf(op);
  const StringRef layout = layoutOf(op.getDataFormat());
  if (!input.hasStaticShape() || !filter.hasStaticShape() || !op.getType().hasStaticShape() ||
      window.dilations != Shape{1, 1} ||
      filter.getDimSize(2) != op.getType().getDimSize(layout.find('C')))
    return nullptr;
  Shape pad, remainder;
  for (const int axis : {0, 1}) {
    const size_t position = layout.find('H') + axis;
    const int64_t size = op.getType().getDimSize(position), stride = window.strides[axis];
    auto [front, back] =
        window.padding == Padding::Same
            ? shape::samePadding(size, filter.getDimSize(axis), stride)
            : std::pair(window.explicitPads[2 * axis], window.explicitPads[(2 * axis) + 1]);
    const int64_t reach = (stride * (input.getDimSize(position) - 1)) + filter.getDimSize(axis);
    pad.append({front, back});
    remainder.push_back(size + front + back - reach);
  }
  const Value feature = builder.add<FeatureEncodeOp>(op.getOutBackprop(), layout);
  const Value kernel = builder.add<FilterEncodeOp>(op.getFilter(), "HWOI");
  return builder.add<FeatureDecodeOp>(
      builder.add<TransposedConv2DOp>(feature, kernel, pad, window.strides, remainder), layout);
}

//===----------------------------------------------------------------------===//
// Ops that have a canonical form in the common case
//===----------------------------------------------------------------------===//

/// Whether `op` computes f32 tensors of a rank that every kernel takes, at run time.
static bool isCommonCase(Operation *op) {
  constexpr int64_t kMostAxes = 4;
  auto isCommon = [](Type type) {
    auto tensor = dyn_cast<RankedTensorType>(type);
    return tensor && tensor.getRank() <= kMostAxes && !llvm::is_contained(tensor.getShape(), 0);
  };
  return llvm::any_of(op->getOperands(),
                      [](Value value) { return !value.getDefiningOp<ConstOp>(); }) &&
         dtypeOf(op->getResultTypes().front()) == DType::F32 &&
         llvm::all_of(op->getResultTypes(), isCommon) &&
         llvm::all_of(op->getOperandTypes(), isCommon);
}

template <typename... Ops, typename Lower>
static void addCommon(Lowerings &lowerings, Lower lower) {
  lowerings.add<Ops...>([lower](auto op, GraphBuilder &builder) -> Value {
    return isCommonCase(op) ? lower(op, builder) : nullptr;
  });
}

template <typename To>
static Value lowerUnary(Operation *op, GraphBuilder &builder) {
  return builder.add<To>(op->getOperand(0));
}

template <typename To>
static Value lowerBinary(Operation *op, GraphBuilder &builder) {
  // A dynamic dimension may turn out to be 1, and broadcast.
  auto type = cast<TensorType>(op->getOperand(0).getType());
  if (!type.hasStaticShape() || type != op->getOperand(1).getType())
    return nullptr;
  return builder.add<To>(op->getOperands());
}

static Value lowerBiasAdd(tf::BiasAddOp op, GraphBuilder &builder) {
  const int64_t axis = tf::isChannelsFirst(op.getDataFormat()) ? 1 : op.getType().getRank() - 1;
  return builder.add<TensorBiasAddOp>(op.getValue(), builder.add<BiasEncodeOp>(op.getBias()), axis);
}

static Value lowerConcat(tf::ConcatV2Op op, GraphBuilder &builder) {
  const std::optional<Ints> axis = builder.knownIntsOf(op.getAxis());
  if (!axis)
    return nullptr;
  const int64_t written = axis->front();
  return builder.add<TensorConcatOp>(op.getValues(),
                                     written < 0 ? written + op.getType().getRank() : written);
}

static Value lowerMean(tf::MeanOp op, GraphBuilder &builder) {
  std::optional<Ints> axes = builder.knownIntsOf(op.getReductionIndices());
  if (!axes || axes->empty())
    return nullptr;
  for (int64_t &axis : *axes)
    axis += axis < 0 ? op.getInput().getType().getRank() : 0;
  llvm::sort(*axes);
  axes->erase(llvm::unique(*axes), axes->end());
  return builder.add<TensorReduceOp>(op.getInput(), *axes, ReduceFunction::Mean, op.getKeepDims());
}

static Value lowerPad(Operation *op, GraphBuilder &builder) {
  const std::optional<Ints> amounts = builder.knownIntsOf(op->getOperand(1));
  if (!amounts || amounts->empty())
    return nullptr;
  Shape front, back;
  for (auto [index, amount] : llvm::enumerate(*amounts))
    (index % 2 == 0 ? front : back).push_back(amount);
  const Value fill =
      isa<tf::PadV2Op>(op) ? op->getOperand(2) : builder.filled(0, builder.getF32Type(), {1});
  return builder.add<TensorConstantPadOp>(op->getOperand(0), fill, front, back);
}

static Value lowerReshape(Operation *op, GraphBuilder &builder) {
  auto type = cast<TensorType>(op->getResultTypes().front());
  if (llvm::count(type.getShape(), kUnknown) > 1)
    return nullptr;
  Shape dims(type.getShape());
  llvm::replace(dims, kUnknown, int64_t{-1});
  return builder.add<FixedReshapeOp>(op->getOperand(0), dims);
}

static Value lowerSoftmax(tf::SoftmaxOp op, GraphBuilder &builder) {
  return builder.add<TensorSoftmaxOp>(op.getLogits(), op.getType().getRank() - 1);
}

static Value lowerTranspose(tf::TransposeOp op, GraphBuilder &builder) {
  const std::optional<Ints> permutation = builder.knownIntsOf(op.getPerm());
  if (!permutation || llvm::any_of(*permutation, [](int64_t axis) { return axis < 0; }))
    return nullptr;
  return builder.add<TensorTransposeOp>(op.getX(), *permutation);
}

static Value lowerMatMul(tf::MatMulOp op, GraphBuilder &builder) {
  const Value lhs = builder.add<MatrixEncodeOp>(op.getA(), op.getTransposeA() ? "WH" : "HW");
  const Value rhs = builder.add<MatrixEncodeOp>(op.getB(), op.getTransposeB() ? "WH" : "HW");
  return builder.add<MatrixDecodeOp>(builder.add<MatMulOp>(lhs, rhs), "HW");
}

void loco::addTFToLocoLowerings(Lowerings &lowerings) {
  lowerings.add<tf::Conv2DOp>([](tf::Conv2DOp op, GraphBuilder &builder) {
    return lowerConv<Conv2DOp, FilterEncodeOp>(op, "HWIO", builder);
  });
  lowerings.add<tf::DepthwiseConv2dNativeOp>([](auto op, GraphBuilder &builder) {
    return lowerConv<DepthwiseConv2DOp, DepthwiseFilterEncodeOp>(op, "HWCM", builder);
  });
  lowerings.add<tf::MaxPoolOp>(
      [](tf::MaxPoolOp op, GraphBuilder &builder) { return lowerPool<MaxPool2DOp>(op, builder); });
  lowerings.add<tf::AvgPoolOp>([](tf::AvgPoolOp op, GraphBuilder &builder) {
    return lowerPool<AvgPool2DOp>(op, builder, Convention::Valid);
  });

  addCommon<tf::Conv2DBackpropInputOp>(lowerings, lowerTransposedConv);
  addCommon<tf::IdentityOp, tf::StopGradientOp>(lowerings, lowerUnary<ForwardOp>);
  addCommon<tf::ReluOp>(lowerings, lowerUnary<ReluOp>);
  addCommon<tf::Relu6Op>(lowerings, lowerUnary<Relu6Op>);
  addCommon<tf::TanhOp>(lowerings, lowerUnary<TanhOp>);
  addCommon<tf::SqrtOp>(lowerings, lowerUnary<EltwiseSqrtOp>);
  addCommon<tf::AddOp, tf::AddV2Op>(lowerings, lowerBinary<EltwiseAddOp>);
  addCommon<tf::SubOp>(lowerings, lowerBinary<EltwiseSubOp>);
  addCommon<tf::MulOp>(lowerings, lowerBinary<EltwiseMulOp>);
  addCommon<tf::RealDivOp>(lowerings, lowerBinary<EltwiseDivOp>);
  addCommon<tf::MaximumOp>(lowerings, lowerBinary<EltwiseMaxOp>);
  addCommon<tf::BiasAddOp>(lowerings, lowerBiasAdd);
  addCommon<tf::ConcatV2Op>(lowerings, lowerConcat);
  addCommon<tf::MeanOp>(lowerings, lowerMean);
  addCommon<tf::PadOp, tf::PadV2Op>(lowerings, lowerPad);
  addCommon<tf::ReshapeOp, tf::SqueezeOp>(lowerings, lowerReshape);
  addCommon<tf::SoftmaxOp>(lowerings, lowerSoftmax);
  addCommon<tf::TransposeOp>(lowerings, lowerTranspose);
  addCommon<tf::MatMulOp>(lowerings, lowerMatMul);
}

namespace {
struct TFToLoco : loco::impl::TFToLocoPassBase<TFToLoco> {
  void runOnOperation() override {
    Lowerings lowerings;
    addTFToLocoLowerings(lowerings);
    if (failed(sweep(getOperation(), lowerings)))
      signalPassFailure();
  }
};
} // namespace
