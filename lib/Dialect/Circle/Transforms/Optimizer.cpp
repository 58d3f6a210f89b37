// Choosing the rewrites, and running them on the shapes that can be trusted.

#include "Matching.h"
#include "Rewrites.h"

#include "loco/Support/Diagnostics.h"
#include "loco/Transforms/Passes.h"

#include "llvm/ADT/SetVector.h"

namespace loco::circle {
#define GEN_PASS_DEF_CIRCLEOPTIMIZEPASS
#include "loco/Dialect/Circle/Transforms/Passes.h.inc"
} // namespace loco::circle

using namespace loco;
using namespace loco::circle;

RewriteList &circle::knownRewrites() {
  static RewriteList known = [] {
    RewriteList list;
    // Recognisers come before the rewrites that would take their patterns apart.
    for (auto *addFamily :
         {addRedundancyRewrites, addReshapeRewrites, addSliceRewrites, addGateRewrites,
          addNormRewrites, addActivationRewrites, addAffineRewrites, addArithmeticRewrites,
          addConvolutionRewrites, addWorkRewrites, addMatrixRewrites, addLayoutRewrites,
          addCustomOpRewrites, addBackEndRewrites, addOptionalRewrites, addLstmRewrites,
          addScheduleRewrites})
      addFamily(list);
    return list;
  }();
  return known;
}

static FailureOr<SmallVector<const Rewrite *>> choose(MLIRContext *context, Target target,
                                                      const RewriteChoice &choice) {
  const ArrayRef<Rewrite> known = knownRewrites().all();
  for (const StringRef name :
       llvm::concat<const std::string>(choice.only, choice.disabled, choice.enabled)) {
    llvm::SetVector<StringRef> names;
    for (const Rewrite &rewrite : known)
      names.insert(rewrite.name);
    if (!names.contains(name))
      return emitModelError(context) << "there is no rewrite '" << printable(name) << "'"
                                     << suggestNames(name, names.getArrayRef());
  }
  SmallVector<const Rewrite *> chosen;
  for (const Rewrite &rewrite : known) {
    const bool isBase =
        choice.only.empty() ? rewrite.isDefault : llvm::is_contained(choice.only, rewrite.name);
    if ((isBase || llvm::is_contained(choice.enabled, rewrite.name)) &&
        !llvm::is_contained(choice.disabled, rewrite.name) &&
        rewrite.target.value_or(target) == target)
      chosen.push_back(&rewrite);
  }
  return chosen;
}

/// Whether the rule of `op` gives all that is written of its results.
static bool bearsOutItsTypes(Operation *op) {
  auto rule = dyn_cast<RuleOpInterface>(op);
  if (!rule || op->getNumOperands() == 0)
    return true;
  if (!llvm::all_of(op->getResultTypes(), llvm::IsaPred<TensorType>))
    return false;
  const auto declared = llvm::map_to_vector<1>(op->getResults(), [](Value result) -> Type {
    return UnrankedTensorType::get(elementOf(result));
  });
  Facts facts;
  Inference inference(op->getContext(), std::nullopt, declared, facts);
  return succeeded(rule.applyRule(inference)) && succeeded(inference.meetDeclared()) &&
         llvm::equal(inference.results(), op->getResultTypes());
}

/// Old files declare static shapes for tensors whose size depends on data. Leaves only the
/// dimensions that follow from the inputs, and gives the written types of the values that lost
/// some.
static FailureOr<DenseMap<Value, Type>> keepTrustedShapes(ModuleOp module, std::string &cause) {
  const SmallVector<Block *> bodies = bodiesOf(module);
  DenseMap<Value, Type> written;
  if (bodies.size() == 1 &&
      llvm::all_of(*bodies.front(), [](Operation &op) { return bearsOutItsTypes(&op); }))
    return written;

  SmallVector<Value> sources;
  SmallVector<std::pair<Value, Type>> before;
  for (Block *body : bodies) {
    llvm::append_range(sources, body->getArguments());
    for (Operation &op : *body) {
      for (const Value result : op.getResults())
        before.emplace_back(result, result.getType());
      if (op.getNumOperands() == 0)
        llvm::append_range(sources, op.getResults());
    }
  }
  const ScopedDiagnosticHandler keepCause(module.getContext(), [&](Diagnostic &diagnostic) {
    if (cause.empty())
      cause = diagnostic.str();
  });
  if (failed(inferShapes(module, sources)))
    return failure();
  for (auto [value, type] : before)
    if (const Type both = meetTypes(type, value.getType()); both && both != value.getType())
      written[value] = type;
  return written;
}

/// Runtimes that plan their memory ahead need the written shapes, also on the ops that are new.
static void restoreShapes(Block &body, const DenseMap<Value, Type> &written) {
  Facts facts;
  for (Operation &op : body) {
    Inference inference(op.getContext(), std::nullopt, op.getResultTypes(), facts);
    if (auto rule = dyn_cast<RuleOpInterface>(op);
        rule && succeeded(rule.applyRule(inference)) && succeeded(inference.meetDeclared()))
      for (const OpResult result : op.getResults())
        refineType(result, inference.results()[result.getResultNumber()]);
    for (const Value result : op.getResults())
      if (const Type type = written.lookup(result))
        if (const Type both = meetTypes(result.getType(), type))
          refineType(result, both);
  }
}

/// Rewrites move and merge pure ops freely. That does not hold for one that reads the state of a
/// recurrent layer, which changes in place; nor for values that are not yet tensors.
static bool canRewrite(Block &body) {
  return llvm::none_of(body, [](Operation &op) {
    if (isa<VariableOp>(op))
      return llvm::any_of(op.getUsers(), isMemoryEffectFree);
    return llvm::any_of(op.getResultTypes(),
                        [](Type type) { return !isa<TensorType, NoneType>(type); });
  });
}

LogicalResult circle::optimize(ModuleOp module, Target target, const RewriteChoice &choice) {
  const FailureOr<SmallVector<const Rewrite *>> rewrites =
      choose(module.getContext(), target, choice);
  if (failed(rewrites))
    return failure();
  std::string cause;
  FailureOr<DenseMap<Value, Type>> written = keepTrustedShapes(module, cause);
  if (failed(written)) {
    mlir::emitWarning(UnknownLoc::get(module.getContext()),
                      "the model is not optimised, because its shapes cannot be inferred: " +
                          cause);
    return success();
  }
  for (Block *body : bodiesOf(module)) {
    if (canRewrite(*body) &&
        failed(Rewriter(module.getContext(), target, *rewrites, *written).run(*body)))
      return failure();
    if (!written->empty())
      restoreShapes(*body, *written);
  }
  return success();
}

namespace {
struct CircleOptimize : circle::impl::CircleOptimizePassBase<CircleOptimize> {
  using Base::Base;
  void runOnOperation() override {
    if (failed(optimize(getOperation(), target, {*only, *disabled, *enabled})))
      signalPassFailure();
  }
};
} // namespace
