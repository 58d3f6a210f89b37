// The optimiser of the circle dialect, and the list of its rewrites.

#ifndef LOCO_DIALECT_CIRCLE_TRANSFORMS_OPTIMIZER_H
#define LOCO_DIALECT_CIRCLE_TRANSFORMS_OPTIMIZER_H

#include "loco/Core/Graph.h"
#include "loco/Dialect/Circle/IR/Target.h"

#include "mlir/Pass/Pass.h"

namespace loco::circle {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "loco/Dialect/Circle/Transforms/Passes.h.inc"

class Rewriter;

/// The phases run once each, in this order.
enum class Phase : uint8_t {
  /// Changes that the user asks for, and from which the rest may gain.
  Prepare,
  /// Its rewrites stay active in the next two phases.
  Simplify,
  Layout,
  /// What would hide a pattern from the earlier phases.
  Refine,
  /// What a back end needs, and the earlier phases would undo.
  Finish,
  Order,
};

struct Rewrite {
  /// Several rewrites that do one kind of thing may share a name.
  std::string name;
  Phase phase = Phase::Simplify;
  bool isDefault = true;
  /// The only target that it is for, if it is not for both.
  std::optional<Target> target;

  /// Tried at each op of one of `roots`, or at every op if there are none. It matches without
  /// changing anything, and then gives the result of `Rewriter::apply`.
  std::function<bool(Operation *, Rewriter &)> atOp;
  SmallVector<TypeID, 2> roots;
  /// Instead of `atOp`: runs once on each graph, when its phase starts.
  std::function<void(Block &, Rewriter &)> onGraph;
};

/// Rewrites, in the order in which they are tried.
class RewriteList {
public:
  /// `function` takes an op of one of `Ops`, or any op if none is given, and a Rewriter.
  template <typename... Ops, typename Function>
  Rewrite &add(StringRef name, Function function, Phase phase = Phase::Simplify) {
    Rewrite &rewrite = items.emplace_back(Rewrite{name.str(), phase});
    rewrite.roots = {TypeID::get<Ops>()...};
    if constexpr (sizeof...(Ops) == 1)
      rewrite.atOp = [function](Operation *op, Rewriter &rewriter) {
        return function(cast<Ops>(op)..., rewriter);
      };
    else
      rewrite.atOp = function;
    return rewrite;
  }

  Rewrite &addOnGraph(StringRef name, std::function<void(Block &, Rewriter &)> function,
                      Phase phase) {
    Rewrite &rewrite = items.emplace_back(Rewrite{name.str(), phase});
    rewrite.onGraph = std::move(function);
    return rewrite;
  }

  MutableArrayRef<Rewrite> all() { return items; }

private:
  std::vector<Rewrite> items;
};

/// The rewrites that the optimiser chooses from. An embedder adds its own here, while no other
/// thread optimises.
RewriteList &knownRewrites();

struct RewriteChoice {
  /// If there are any, these stand in for the default rewrites.
  ArrayRef<std::string> only;
  ArrayRef<std::string> disabled;
  ArrayRef<std::string> enabled;
};

/// Optimises every graph of `module`. Fails for a name that no rewrite has.
LogicalResult optimize(ModuleOp module, Target target, const RewriteChoice &choice = {});

} // namespace loco::circle

#endif // LOCO_DIALECT_CIRCLE_TRANSFORMS_OPTIMIZER_H
