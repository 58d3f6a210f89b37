// The kernels of the ops that pick or place elements by index.

#include "loco/Kernels/Indexing.h"

#include "Table.h"

#include "loco/Kernels/Elementwise.h"
#include "loco/Shape/Indexing.h"

using namespace loco;
using namespace loco::circle;
using namespace loco::kernels;

Box circle::boxOf(Operation *op, ArrayRef<int64_t> input, ArrayRef<Tensor> operands,
                  ArrayRef<int64_t> result) {
  auto strided = dyn_cast<StridedSliceOp>(op);
  if (!strided)
    return Box::at(operands[1].toInts(), result);
  const auto bounds = [&](int index) {
    Shape values = operands[index].toInts();
    llvm::replace(values, kUnknown, kUnknown + 1);
    return values;
  };
  const shape::ResolvedSlice slice = *shape::resolveStridedSlice(
      input, bounds(1), bounds(2), bounds(3),
      {strided.getBeginMask(), strided.getEndMask(), strided.getEllipsisMask(),
       strided.getNewAxisMask(), strided.getShrinkAxisMask(), strided.getOffset()});
  return {slice.begins, slice.sizes, slice.steps};
}

static void addPicking(Table &table) {
  table.add<SliceOp, StridedSliceOp>(Passing::Moved, [](auto op, Call &call) {
    const Tensor &input = call[op.getInput()];
    readBox(input, boxOf(op, input.shape(), call.inputs(), call.type().getShape()), call.out());
  });
  table.add<GatherOp>(Passing::Moved, [](GatherOp op, Call &call) {
    return gather(call[op.getInput()], call[op.getIndices()], op.getAxis(), op.getBatchDims(),
                  call.out());
  });
  table.add<GatherNdOp>(Passing::Moved, [](GatherNdOp op, Call &call) {
    return gatherNd(call[op.getInput()], call[op.getIndices()], call.out());
  });
  table.add<ReverseSequenceOp>(Passing::Moved, [](ReverseSequenceOp op, Call &call) {
    return reverseSequence(call[op.getInput()], call.ints(op.getLengths()), op.getSeqDim(),
                           op.getBatchDim(), call.out());
  });
  table.add<WhereOp>(Passing::AsStored, [](WhereOp op, Call &call) {
    llvm::Expected<Tensor> found = where(call[op.getCondition()]);
    return found ? call.give(convert(*found, dtypeOf(call.type()))) : found.takeError();
  });
  table.add<UniqueOp>(Passing::Moved, [](UniqueOp op, Call &call) {
    return kernels::unique(call[op.getInput()], call.out(0), call.out(1));
  });
}

static void addPlacing(Table &table) {
  table.add<DynamicUpdateSliceOp>(Passing::Moved, [](DynamicUpdateSliceOp op, Call &call) {
    updateSlice(call[op.getInput()], call[op.getUpdate()], call.ints(op.getBegins()), call.out());
  });
  table.add<ScatterNdOp>(Passing::Floats, [](ScatterNdOp op, Call &call) {
    return scatterNd(call[op.getIndices()], call[op.getUpdates()], call.out());
  });
  table.add<SparseToDenseOp>(Passing::Moved, [](SparseToDenseOp op, Call &call) {
    return sparseToDense(call[op.getIndices()], call[op.getValues()], call[op.getFallback()],
                         call.out());
  });
}

void circle::addIndexingKernels(Table &table) {
  addPicking(table);
  addPlacing(table);
}
