// The unit of optimisation that can be watched, counted and skipped.

#ifndef LOCO_TRANSFORMS_REWRITEACTION_H
#define LOCO_TRANSFORMS_REWRITEACTION_H

#include "loco/Support/LLVM.h"

#include "mlir/IR/Action.h"

namespace loco {

/// One application of a named rewrite that has matched at the op in `getContextIRUnits()`. An
/// action handler may skip it, and the graph stays valid: `--verify` bisects in this way.
class RewriteAction : public tracing::ActionImpl<RewriteAction> {
public:
  // NOLINTNEXTLINE(readability-identifier-naming): MLIR looks for this name.
  static constexpr StringLiteral tag = "loco-rewrite";

  RewriteAction(ArrayRef<IRUnit> units, StringRef name) : ActionImpl(units), rewrite(name) {}

  StringRef name() const { return rewrite; }
  void print(raw_ostream &out) const override { out << tag << " " << rewrite; }

private:
  StringRef rewrite;
};

} // namespace loco

#endif // LOCO_TRANSFORMS_REWRITEACTION_H
