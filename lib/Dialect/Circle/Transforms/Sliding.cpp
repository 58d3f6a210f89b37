#include "Sliding.h"

using namespace loco;
using namespace loco::circle;

std::optional<Sliding> Sliding::of(Operation *op) {
  if (!isa_and_present<Conv2DOp, DepthwiseConv2DOp, MaxPool2DOp, AveragePool2DOp>(op) ||
      !hasRank(op->getOperand(0), 4) || !hasRank(op->getResult(0), 4))
    return std::nullopt;
  return llvm::TypeSwitch<Operation *, std::optional<Sliding>>(op)
      .Case<Conv2DOp, DepthwiseConv2DOp>([](auto conv) -> std::optional<Sliding> {
        if (!isStatic(conv.getFilter()))
          return std::nullopt;
        return Sliding{{dimsOf(conv.getFilter())[1], dimsOf(conv.getFilter())[2]},
                       {conv.getStrideH(), conv.getStrideW()},
                       {conv.getDilationHFactor(), conv.getDilationWFactor()},
                       conv.getPadding()};
      })
      .Case<MaxPool2DOp, AveragePool2DOp>([](auto pool) {
        return Sliding{{pool.getFilterHeight(), pool.getFilterWidth()},
                       {pool.getStrideH(), pool.getStrideW()},
                       {1, 1},
                       pool.getPadding()};
      });
}

void Sliding::store(Operation *op) const {
  llvm::TypeSwitch<Operation *>(op).Case<Conv2DOp, DepthwiseConv2DOp, MaxPool2DOp, AveragePool2DOp>(
      [&](auto typed) {
        typed.setPadding(padding);
        typed.setStrideH(stride[0]);
        typed.setStrideW(stride[1]);
        if constexpr (requires { typed.getFilter(); }) {
          typed.setDilationHFactor(dilation[0]);
          typed.setDilationWFactor(dilation[1]);
        }
      });
}

Value circle::remakeOn(Rewriter &rewriter, Operation *model, Value input,
                       function_ref<void(Operation *)> adjust) {
  SmallVector<Value, 3> operands(model->getOperands());
  operands.front() = input;
  return rewriter.remake(model, operands, adjust)->getResult(0);
}

Value circle::remakePadded(Rewriter &rewriter, Operation *conv, Value input, ArrayRef<int64_t> pads,
                           Sliding window) {
  if (llvm::count(pads, 0) != 4)
    input = rewriter.make<PadOp>(
        input, rewriter.ints({0, 0, pads[0], pads[1], pads[2], pads[3], 0, 0}, {4, 2}));
  window.padding = Padding::Valid;
  return remakeOn(rewriter, conv, input, [&](Operation *op) { window.store(op); });
}
