// The kernels of pooling, resizing, normalising and quantizing.

#include "Table.h"

#include "loco/Kernels/Image.h"
#include "loco/Kernels/Normalization.h"
#include "loco/Kernels/Quantized.h"

using namespace loco;
using namespace loco::circle;
using namespace loco::kernels;

template <typename Op>
static void bindPool(Table &table, Pooling kind) {
  table.add<Op>(Passing::Floats, [kind](Op op, Call &call) {
    return pool(kind, call[op.getInput()], {op.getFilterHeight(), op.getFilterWidth()},
                {{op.getStrideH(), op.getStrideW()}, {}, op.getPadding()},
                op.getFusedActivationFunction(), call.out());
  });
}

static void addImages(Table &table) {
  bindPool<AveragePool2DOp>(table, Pooling::Average);
  bindPool<MaxPool2DOp>(table, Pooling::Maximum);
  bindPool<L2Pool2DOp>(table, Pooling::RootMeanSquare);
  table.add<ResizeBilinearOp>(Passing::Floats, [](ResizeBilinearOp op, Call &call) {
    return resizeBilinear(call[op.getInput()], {op.getAlignCorners(), op.getHalfPixelCenters()},
                          call.out());
  });
  table.add<ResizeNearestNeighborOp>(Passing::Moved, [](ResizeNearestNeighborOp op, Call &call) {
    return call.give(resizeNearest(call[op.getInput()],
                                   {op.getAlignCorners(), op.getHalfPixelCenters()},
                                   call.type().getShape()));
  });
}

static void addRows(Table &table) {
  table.add<SoftmaxOp>(Passing::Floats, [](SoftmaxOp op, Call &call) {
    const Tensor &input = call[op.getInput()];
    return (quantized::applies(input) ? quantized::softmax : softmax)(input, op.getBeta(),
                                                                      call.out());
  });
  table.add<LogSoftmaxOp>(Passing::Floats, [](LogSoftmaxOp op, Call &call) {
    const Tensor &input = call[op.getInput()];
    return (quantized::applies(input) ? quantized::logSoftmax : logSoftmax)(input, call.out());
  });
  table.add<L2NormalizationOp>(Passing::Floats, [](L2NormalizationOp op, Call &call) {
    if (op.getFusedActivationFunction() != Activation::None)
      return invalid("runtimes apply no fused activation here");
    const Tensor &input = call[op.getInput()];
    return (quantized::applies(input) ? quantized::l2Normalize : l2Normalize)(input, call.out());
  });
  table.add<LocalResponseNormalizationOp>(Passing::Floats, [](auto op, Call &call) {
    return normalizeLocally(call[op.getInput()],
                            {op.getRadius(), op.getBias(), op.getAlpha(), op.getBeta()},
                            call.out());
  });
}

/// ONE's runtime reads an epsilon of 0 as the usual one.
static float epsilonOr(float epsilon, float usual) { return epsilon == 0 ? usual : epsilon; }

static void addCircleNorms(Table &table) {
  table.add<InstanceNormOp>(Passing::Reals, [](InstanceNormOp op, Call &call) {
    if (Error error = instanceNorm(call[op.getInput()], call[op.getGamma()], call[op.getBeta()],
                                   epsilonOr(op.getEpsilon(), 1e-5F), call.out()))
      return error;
    return activate(op.getFusedActivationFunction(), call.out());
  });
  table.add<RmsNormOp>(Passing::Reals, [](RmsNormOp op, Call &call) {
    return rmsNorm(call[op.getInput()], call[op.getGamma()], epsilonOr(op.getEpsilon(), 1e-6F),
                   call.out());
  });
  table.add<RopeOp>(Passing::Reals, [](RopeOp op, Call &call) {
    if (op.getMode() != RopeMode::GptNeox)
      return invalid("no runtime defines the tables of the mode GPT_J");
    return rotateHalves(call[op.getInput()], call[op.getSinTable()], call[op.getCosTable()],
                        call.out());
  });
}

static void addQuantizing(Table &table) {
  table.add<QuantizeOp>(Passing::Floats, [](QuantizeOp op, Call &call) {
    return quantize(call[op.getInput()], call.out());
  });
  table.add<DequantizeOp>(Passing::Floats, [](DequantizeOp op, Call &call) {
    const Tensor &input = call[op.getInput()];
    if (dtypeOf(call.type()) != DType::F32 ||
        !(isQuantized(input.type()) || isFloat(input.dtype())))
      return unsupported();
    return call.give(dequantize(input));
  });
  table.add<FakeQuantOp>(Passing::Floats, [](FakeQuantOp op, Call &call) {
    if (op.getNarrowRange())
      return invalid("runtimes take no narrow range");
    return fakeQuantize(call[op.getInput()], {op.getMin(), op.getMax()}, op.getNumBits(),
                        call.out());
  });
  // Whoever reads a sparse constant has expanded it.
  table.add<DensifyOp>(Passing::AsStored,
                       [](DensifyOp op, Call &call) { return call.give(call[op.getInput()]); });
}

void circle::addNetworkKernels(Table &table) {
  addImages(table);
  addRows(table);
  addCircleNorms(table);
  addQuantizing(table);
}
