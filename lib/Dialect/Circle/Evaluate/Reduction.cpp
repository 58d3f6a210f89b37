// The kernels of the ops that reduce or rank.

#include "loco/Kernels/Reduction.h"

#include "Table.h"

#include "loco/Kernels/Quantized.h"

using namespace loco;
using namespace loco::circle;
using namespace loco::kernels;

template <typename Op>
static void bindReduce(Table &table, Reduction kind) {
  table.add<Op>(Passing::Numbers, [kind](Op op, Call &call) {
    const Tensor &input = call[op.getInput()];
    return (quantized::applies(input) ? quantized::reduce : kernels::reduce)(
        kind, input, call.ints(op.getAxes()), call.out());
  });
}

template <typename Op>
static void bindArg(Table &table, Reduction kind) {
  table.add<Op>(Passing::Floats, [kind](Op op, Call &call) {
    return argExtreme(kind, call[op.getInput()], call.ints(op.getAxis())[0], call.out());
  });
}

template <typename Op>
static void bindSegments(Table &table, Reduction kind) {
  table.add<Op>(Passing::Floats, [kind](Op op, Call &call) {
    return reduceSegments(kind, call[op.getInput()], call[op.getIds()], call.out());
  });
}

void circle::addReductionKernels(Table &table) {
  bindReduce<MeanOp>(table, Reduction::Mean);
  bindReduce<SumOp>(table, Reduction::Sum);
  bindReduce<ReduceProdOp>(table, Reduction::Product);
  bindReduce<ReduceMaxOp>(table, Reduction::Maximum);
  bindReduce<ReduceMinOp>(table, Reduction::Minimum);
  bindReduce<ReduceAnyOp>(table, Reduction::Maximum);
  bindReduce<ReduceAllOp>(table, Reduction::Minimum);
  bindArg<ArgMaxOp>(table, Reduction::Maximum);
  bindArg<ArgMinOp>(table, Reduction::Minimum);
  bindSegments<SegmentSumOp>(table, Reduction::Sum);
  bindSegments<UnsortedSegmentSumOp>(table, Reduction::Sum);
  bindSegments<UnsortedSegmentProdOp>(table, Reduction::Product);
  bindSegments<UnsortedSegmentMaxOp>(table, Reduction::Maximum);
  bindSegments<UnsortedSegmentMinOp>(table, Reduction::Minimum);
  table.add<CumsumOp>(Passing::Numbers, [](CumsumOp op, Call &call) {
    const Shape axis = call.ints(op.getAxis());
    if (axis.size() != 1)
      return invalid("there must be one axis");
    return cumulativeSum(call[op.getInput()], axis[0], op.getExclusive(), op.getReverse(),
                         call.out());
  });
  table.add<TopKV2Op>(Passing::Numbers, [](TopKV2Op op, Call &call) {
    return topK(call[op.getInput()], call.out(0), call.out(1));
  });
}
