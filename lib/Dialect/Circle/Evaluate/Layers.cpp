// The kernels of convolutions and matrix products.

#include "Table.h"

#include "loco/Kernels/Layer.h"

using namespace loco;
using namespace loco::circle;
using namespace loco::kernels;

template <typename Op>
static LayerOptions optionsOf(Op op, const Shape &filterAxes) {
  LayerOptions options{.filterAxes = filterAxes,
                       .activation = op.getFusedActivationFunction(),
                       .isAsymmetric = true};
  if constexpr (requires { op.getStrideH(); }) {
    options.window = {{op.getStrideH(), op.getStrideW()}, {}, op.getPadding()};
    options.multipliesScalesAsFloats = dtypeOf(op.getInput().getType()) == DType::U8;
  }
  if constexpr (requires { op.getDilationHFactor(); })
    options.window.dilations = {op.getDilationHFactor(), op.getDilationWFactor()};
  if constexpr (requires { op.getStrideD(); }) {
    options.window.strides.insert(options.window.strides.begin(), op.getStrideD());
    options.window.dilations.insert(options.window.dilations.begin(), op.getDilationDFactor());
  }
  if constexpr (requires { op.getQuantizedBiasType(); })
    options.hasNarrowSums =
        op.getQuantizedBiasType() && dtypeOf(*op.getQuantizedBiasType()) == DType::I32;
  options.isTransposed = requires { op.getOutputShape(); };
  return options;
}

static Error runLayer(Call &call, Value input, Value filter, Value bias,
                      function_ref<LayerOptions()> getOptions) {
  if (dtypeOf(call.type()) == DType::I32) // Only a BATCH_MATMUL gives its raw sums.
    return unsupported();
  auto layer = call.prepare({filter, bias}, [&] {
    const LayerOptions options = getOptions();
    RankedTensorType from = call[input].type(), to = call.type();
    if (options.window.strides.empty()) {
      const int64_t rows = countOf(to.getShape().drop_back());
      from = from.clone({rows, call[filter].dim(1)});
      to = to.clone({rows, call[filter].dim(0)});
    }
    return Layer::prepare(from, call[filter], call[bias], to, options);
  });
  if (layer)
    layer->run(call[input], call.out());
  return layer.takeError();
}

template <typename Op>
static void bindConvolution(Table &table, const Shape &filterAxes) {
  table.add<Op>(Passing::Floats, [filterAxes](Op op, Call &call) {
    return runLayer(call, op.getInput(), op.getFilter(), op.getBias(), [&] {
      LayerOptions options = optionsOf(op, filterAxes);
      // TFLite picks the kernel of a hybrid convolution by whether its scales differ.
      if (const QuantType quant = quantizationOf(call[op.getFilter()].type());
          quant && std::is_same_v<Op, Conv2DOp>)
        options.isAsymmetric = !llvm::all_equal(quant.getScales());
      return options;
    });
  });
}

static Error runFullyConnected(FullyConnectedOp op, Call &call) {
  if (op.getWeightsFormat() != WeightsFormat::Default)
    return invalid("there is no kernel for shuffled weights");
  return runLayer(call, op.getInput(), op.getWeights(), op.getBias(), [&] {
    LayerOptions options = optionsOf(op, {0, 1});
    const QuantType quant = quantizationOf(call[op.getWeights()].type());
    options.isAsymmetric = op.getAsymmetricQuantizeInputs();
    options.multipliesScalesAsFloats = quant && !quant.isPerAxis();
    return options;
  });
}

/// Matrix `index` of a stack. It shares the data, and does not keep it alive.
static Tensor matrixAt(const Tensor &stack, int64_t index) {
  const RankedTensorType type = stack.type().clone(stack.shape().take_back(2));
  const int64_t bytes = *byteSize(type);
  return {type, stack.bytes().slice(index * bytes, bytes)};
}

static llvm::Expected<std::vector<Layer>> prepareMatrices(BatchMatMulOp op, const Tensor &lhs,
                                                          Tensor rhs, RankedTensorType out) {
  if (bitWidth(rhs.dtype()) < 8)
    return unsupported();
  if (QuantType quant = quantizationOf(rhs.type()); quant && quant.isPerAxis())
    rhs = rhs.withType(rhs.type().clone(QuantType::get(quant.getStorage(), quant.getScales(),
                                                       quant.getZeroPoints(),
                                                       quant.getAxis() - (rhs.rank() - 2))));
  const LayerOptions options{.filterAxes = op.getAdjointRhs() ? Shape{0, 1} : Shape{1, 0},
                             .isAsymmetric = op.getAsymmetricQuantizeInputs(),
                             .multipliesScalesAsFloats = true};
  std::vector<Layer> layers;
  for (const int64_t index : llvm::seq(countOf(rhs.shape().drop_back(2)))) {
    llvm::Expected<Layer> layer =
        Layer::prepare(lhs.type().clone(lhs.shape().take_back(2)), matrixAt(rhs, index), {},
                       out.clone(out.getShape().take_back(2)), options);
    if (!layer)
      return layer.takeError();
    layers.push_back(std::move(*layer));
  }
  return layers;
}

static Error runBatchMatMul(BatchMatMulOp op, Call &call) {
  Tensor lhs = call[op.getLhs()];
  const Tensor &rhs = call[op.getRhs()];
  if (bitWidth(lhs.dtype()) < 8)
    return unsupported();
  if (op.getAdjointLhs()) {
    Shape axes = llvm::to_vector<6>(llvm::seq(lhs.rank()));
    std::swap(axes.back(), axes[axes.size() - 2]);
    lhs = transposed(lhs, axes);
  }
  auto layers =
      call.prepare(op.getRhs(), [&] { return prepareMatrices(op, lhs, rhs, call.type()); });
  if (!layers)
    return layers.takeError();
  const ArrayRef<int64_t> batch = call.out().shape().drop_back(2);
  forEachRow(batch, broadcastStrides(lhs.shape().drop_back(2), std::ssize(batch)),
             broadcastStrides(rhs.shape().drop_back(2), std::ssize(batch)), [&](const Row &row) {
               for (int64_t i = 0; i < row.count; ++i) {
                 Tensor result = matrixAt(call.out(), row.position + i);
                 (*layers)[row.second + (i * row.secondStep)].run(
                     matrixAt(lhs, row.first + (i * row.firstStep)), result);
               }
             });
  return ok();
}

void circle::addLayerKernels(Table &table) {
  bindConvolution<Conv2DOp>(table, {0, 1, 2, 3});
  bindConvolution<DepthwiseConv2DOp>(table, {3, 1, 2, 0});
  bindConvolution<TransposeConvOp>(table, {0, 1, 2, 3});
  bindConvolution<Conv3DOp>(table, {4, 0, 1, 2, 3});
  bindConvolution<Conv3DTransposeOp>(table, {3, 0, 1, 2, 4});
  table.add<FullyConnectedOp>(Passing::Floats, runFullyConnected);
  table.add<BatchMatMulOp>(Passing::Floats, runBatchMatMul);
}
