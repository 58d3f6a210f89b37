// The sweep with what comes before and after it, and the pass.

#include "loco/Conversion/TFToCircle/TFToCircle.h"

#include "Families.h"

#include "loco/Dialect/COp/IR/COpOps.h"
#include "loco/Dialect/TF/Transforms/ControlFlow.h"
#include "loco/Dialect/TF/Transforms/Lists.h"
#include "loco/Transforms/Passes.h"

namespace loco {
#define GEN_PASS_DEF_TFTOCIRCLEPASS
#include "loco/Conversion/TFToCircle/Passes.h.inc"
} // namespace loco

using namespace loco;
using namespace loco::lowering;

/// Branches and loops stay tf ops during the sweep, which reaches their graphs only after them:
/// so those get what has become constant by then.
static void addCallLowerings(Lowerings &lowerings, SymbolTable &symbols) {
  lowerings.add<tf::IfOp>([&symbols](tf::IfOp op, GraphBuilder &builder) -> Replacement {
    const std::optional<bool> known = tf::knownCondition(op.getCond(), builder);
    if (!known)
      return std::nullopt;
    return tf::inlineBranch(op, *known, symbols, [&](Operation *inner) { builder.settle(inner); });
  });
  lowerings.add<tf::IfOp, tf::WhileOp>([&symbols](Operation *op, GraphBuilder &) -> Replacement {
    tf::sinkConstants(op, symbols);
    return std::nullopt;
  });
}

/// A scalar holds unless it is zero, and any other tensor unless it is empty.
static Value truthOf(Term x) {
  if (x.hasRank() && x.rank() != 0)
    return 0 < x.size(0, x.rank());
  return x.dtype() == DType::Bool ? x : x.apply<circle::NotEqualOp>(x.number(0));
}

/// The interpreter copies a body's outputs over its inputs one by one, so none may be another
/// input.
static void separateOutputs(GraphOp body, GraphBuilder &builder) {
  for (PushOp push : body.getOps<PushOp>()) {
    const Term value(builder, push.getInput());
    if (auto pull = push.getInput().getDefiningOp<PullOp>();
        !pull || pull.getIndex() == push.getIndex())
      continue;
    builder.moveTo(push);
    push->setOperand(0, value.apply<circle::ReshapeOp>(value.shape().value()));
  }
}

static LogicalResult convertCalls(ModuleOp module, const Lowerings &lowerings) {

  SymbolTable symbols(module);
  GraphBuilder builder(module.getContext(), &lowerings);
  module.walk([&](Operation *op) {
    Operation *converted = nullptr;
    if (auto branch = dyn_cast<tf::IfOp>(op)) {
      builder.moveTo(op);
      converted = circle::IfOp::create(builder, op->getLoc(), op->getResultTypes(),
                                       truthOf({builder, branch.getCond()}), branch.getInputs(),
                                       branch.getThenBranchAttr(), branch.getElseBranchAttr());
    } else if (auto loop = dyn_cast<tf::WhileOp>(op)) {
      PushOp verdict = pushNode(symbols.lookup<GraphOp>(loop.getCond()), 0);
      builder.moveTo(verdict);
      verdict->setOperand(0, truthOf({builder, verdict.getInput()}));
      separateOutputs(symbols.lookup<GraphOp>(loop.getBody()), builder);
      builder.moveTo(op);
      converted = circle::WhileOp::create(builder, op->getLoc(), op->getResultTypes(),
                                          loop.getInputs(), loop.getCondAttr(), loop.getBodyAttr());
    } else {
      return;
    }
    op->replaceAllUsesWith(converted);
    op->erase();
  });
  return failure(builder.failed());
}

namespace {
/// What a model has that needs more than the sweep.
struct Survey {
  explicit Survey(ModuleOp module) {
    for (Block *body : bodiesOf(module))
      for (Operation &op : *body) {
        hasCalls |= isa<tf::IfOp, tf::WhileOp>(op);
        hasLists |= isa<tf::TensorListReserveOp>(op);
        hasErf |= isa<tf::ErfOp, tf::ErfcOp>(op);
      }
  }
  bool hasCalls = false, hasLists = false, hasErf = false;
};
} // namespace

LogicalResult loco::lowerTensorFlow(ModuleOp module, Lowerings lowerings) {
  const Survey survey(module);
  if ((survey.hasCalls || survey.hasLists) && failed(tf::inferControlFlow(module)))
    return failure();
  if (survey.hasLists && failed(tf::legalizeLists(module)))
    return failure();
  if (survey.hasErf) {
    GraphBuilder builder(module.getContext());
    module.walk([&](tf::MulOp op) { recognizeGelu(op, builder); });
    for (Block *body : bodiesOf(module))
      eraseDeadOps(*body);
  }

  for (auto add :
       {addPrecisionLowerings, addSignalLowerings, addElementwiseLowerings, addIndexingLowerings,
        addLayoutLowerings, addLinearLowerings, addNetworkLowerings, addQuantizationLowerings,
        addReductionLowerings, addStateLowerings, addKernelLimits})
    add(lowerings);
  if (!survey.hasCalls)
    return sweep(module, lowerings);
  SymbolTable symbols(module);
  addCallLowerings(lowerings, symbols);
  const SmallVector<Operation *> entries = tf::entriesOf(module);
  return success(succeeded(sweep(module, lowerings)) &&
                 succeeded(tf::simplifyControlFlow(module, entries)) &&
                 succeeded(convertCalls(module, lowerings)));
}

namespace {
struct TFToCircle : loco::impl::TFToCirclePassBase<TFToCircle> {
  void runOnOperation() override {
    if (failed(lowerTensorFlow(getOperation())))
      signalPassFailure();
  }
};
} // namespace
