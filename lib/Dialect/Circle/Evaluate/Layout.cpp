// The kernels of the ops that reshape, reorder, join, pad or create tensors.

#include "Table.h"

#include "loco/Kernels/Quantized.h"
#include "loco/Shape/Common.h"

using namespace loco;
using namespace loco::circle;
using namespace loco::kernels;

static void addShapes(Table &table) {
  table.add<ShapeOp>(Passing::AsStored, [](ShapeOp op, Call &call) {
    return call.give(Tensor::fromInts(call.type(), call[op.getInput()].shape()));
  });
  table.add<RankOp>(Passing::AsStored, [](RankOp op, Call &call) {
    return call.give(Tensor::fromInts(call.type(), call[op.getInput()].rank()));
  });
  table.add<BroadcastArgsOp>(Passing::AsStored, [](BroadcastArgsOp op, Call &call) {
    const auto shape = shape::broadcastShapes(call.ints(op.getLhs()), call.ints(op.getRhs()));
    return shape ? call.give(Tensor::fromInts(call.type(), *shape))
                 : invalid("the shapes do not broadcast");
  });
  table.add<ReshapeOp, SqueezeOp, ExpandDimsOp>(
      Passing::AsStored, [](auto op, Call &call) { return call.give(call[op.getInput()]); });
}

static void addReordering(Table &table) {
  table.add<TransposeOp>(Passing::Moved, [](TransposeOp op, Call &call) {
    transpose(call[op.getInput()], call.ints(op.getPerm()), call.out());
  });
  table.add<ReverseV2Op>(Passing::Moved, [](ReverseV2Op op, Call &call) {
    kernels::reverse(call[op.getInput()], call.ints(op.getAxes()), call.out());
  });
  table.add<DepthToSpaceOp>(Passing::Moved, [](DepthToSpaceOp op, Call &call) {
    depthToSpace(call[op.getInput()], op.getBlockSize(), call.out());
  });
  table.add<SpaceToDepthOp>(Passing::Moved, [](SpaceToDepthOp op, Call &call) {
    spaceToDepth(call[op.getInput()], op.getBlockSize(), call.out());
  });
  table.add<SpaceToBatchNdOp>(Passing::Moved, [](SpaceToBatchNdOp op, Call &call) {
    spaceToBatch(call[op.getInput()], call.ints(op.getBlockShape()), call.ints(op.getPaddings()),
                 call.out());
  });
  table.add<BatchToSpaceNdOp>(Passing::Moved, [](BatchToSpaceNdOp op, Call &call) {
    batchToSpace(call[op.getInput()], call.ints(op.getBlockShape()), call.ints(op.getCrops()),
                 call.out());
  });
}

static void addJoining(Table &table) {
  table.add<ConcatenationOp>(Passing::Moved, [](ConcatenationOp op, Call &call) {
    for (Tensor &input : call.inputs())
      if (quantizationOf(input.type()) != quantizationOf(call.type()))
        if (Error error = quantized::rescaled(input, call.type()).moveInto(input))
          return error;
    concatenate(call.inputs(), op.getAxis(), call.out());
    return activate(op.getFusedActivationFunction(), call.out());
  });
  table.add<PackOp>(Passing::Moved, [](PackOp op, Call &call) {
    concatenate(call.inputs(), op.getAxis(), call.out());
  });
  table.add<UnpackOp>(Passing::Moved, [](UnpackOp op, Call &call) {
    split(call[op.getInput()], op.getAxis(), call.outs());
  });
  table.add<SplitOp, SplitVOp>(Passing::Moved, [](auto op, Call &call) {
    split(call[op.getInput()], call.ints(op.getAxis())[0], call.outs());
  });
}

static void addGrowing(Table &table) {
  table.add<PadOp, PadV2Op>(Passing::Moved, [](auto op, Call &call) {
    pad(call[op.getInput()], call.ints(op.getPaddings()), call[op.getFill()], call.out());
  });
  table.add<MirrorPadOp>(Passing::Moved, [](MirrorPadOp op, Call &call) {
    mirrorPad(call[op.getInput()], call.ints(op.getPaddings()), op.getMode(), call.out());
  });
  table.add<TileOp>(Passing::Moved, [](TileOp op, Call &call) {
    tile(call[op.getInput()], call.ints(op.getMultiples()), call.out());
  });
  table.add<BroadcastToOp>(Passing::Moved, [](BroadcastToOp op, Call &call) {
    broadcastTo(call[op.getInput()], call.out());
  });
  table.add<DilateOp>(Passing::Moved, [](DilateOp op, Call &call) {
    if (call[op.getFill()].size() != 1 || call[op.getFill()].dtype() != call.out().dtype())
      return unsupported();
    dilate(call[op.getInput()], call.ints(op.getDilations()), call[op.getFill()], call.out());
    return ok();
  });
}

static void addCreating(Table &table) {
  table.add<FillOp>(Passing::Moved,
                    [](FillOp op, Call &call) { broadcastTo(call[op.getValue()], call.out()); });
  table.add<RangeOp>(Passing::Numbers, [](RangeOp op, Call &call) {
    return range(call[op.getStart()], call[op.getDelta()], call.out());
  });
  table.add<OneHotOp>(Passing::Moved, [](OneHotOp op, Call &call) {
    oneHot(call[op.getIndices()], call[op.getOnValue()], call[op.getOffValue()], op.getAxis(),
           call.out());
  });
  table.add<MatrixDiagOp>(Passing::Moved, [](MatrixDiagOp op, Call &call) {
    fillWithZero(call.out());
    setDiagonals(call[op.getDiagonal()], call.out());
  });
  table.add<MatrixSetDiagOp>(Passing::Moved, [](MatrixSetDiagOp op, Call &call) {
    broadcastTo(call[op.getInput()], call.out());
    setDiagonals(call[op.getDiagonal()], call.out());
  });
}

void circle::addLayoutKernels(Table &table) {
  addShapes(table);
  addReordering(table);
  addJoining(table);
  addGrowing(table);
  addCreating(table);
}
