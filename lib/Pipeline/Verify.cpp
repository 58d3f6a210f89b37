// Runs a model before and after optimising, and bisects over the rewrites if its outputs differ.

#include "loco/Pipeline/Verify.h"

#include "loco/Interpreter/Inputs.h"
#include "loco/Interpreter/Interpreter.h"
#include "loco/Support/Diagnostics.h"
#include "loco/Transforms/RewriteAction.h"

#include "llvm/ADT/SetVector.h"

#include <cmath>

using namespace loco;

/// Positive floats suit roots and logarithms, and large ones reach the caps of activations. State
/// carries over from one draw to the next.
static constexpr Draw kDraws[] = {{0, 0, 1, 1}, {1, -1, 1, 2}, {2, -8, 8, 1}};
/// Random inputs may keep a loop from ending.
static constexpr int64_t kMostIterations = 100'000;

/// The relative change that stands for rounding errors, and how many times its effect
/// an optimised model may differ by.
static constexpr double kNudge = 0x1p-21;
static constexpr int kNoiseMargin = 3;

namespace {

struct Trial {
  StringAttr graph;
  SmallVector<Tensor> inputs, outputs;
  /// For each output, how far rounding alone moves it; empty until that is measured.
  SmallVector<Difference> noise = {};
};

struct AppliedRewrite {
  std::string name;
  Location loc;
};

/// Keeps errors from the user, and remembers the first.
class Silence : ScopedDiagnosticHandler {
public:
  explicit Silence(MLIRContext *context) : ScopedDiagnosticHandler(context) {
    setHandler([this](Diagnostic &diagnostic) {
      if (!place && diagnostic.getSeverity() == DiagnosticSeverity::Error)
        std::tie(place, cause) = std::pair(diagnostic.getLocation(), diagnostic.str());
    });
  }

  std::optional<Location> place;
  std::string cause;
};

class Verifier {
public:
  Verifier(ModuleOp module, const OptimizeOptions &options, double tolerance)
      : original(module.clone()), options(options), tolerance(tolerance) {}

  LogicalResult record();
  /// Finds how the original's outputs move when its inputs and weights move by a rounding error.
  void measureNoise();
  /// Optimises with the first `count` rewrites alone, and lists them.
  FailureOr<std::vector<AppliedRewrite>> optimize(ModuleOp module, size_t count) const;
  /// How `module` departs from the original; empty if it does not.
  std::string departure(ModuleOp module) const;
  LogicalResult blame(ArrayRef<AppliedRewrite> rewrites, std::string symptom) const;

private:
  /// False, with the state as it was, if the model does not take the draw.
  bool addTrial(Interpreter &interpreter, GraphOp graph, const Draw &draw);

  OwningOpRef<ModuleOp> original;
  const OptimizeOptions &options;
  double tolerance;
  std::vector<Trial> trials;
};

} // namespace

bool Verifier::addTrial(Interpreter &interpreter, GraphOp graph, const Draw &draw) {
  const FailureOr<SmallVector<Tensor>> inputs = randomInputs(graph, draw);
  const auto outputs = failed(inputs) ? inputs : interpreter.run(graph, *inputs);
  if (succeeded(outputs)) {
    trials.push_back({graph.getSymNameAttr(), *inputs, *outputs});
    return true;
  }
  interpreter.reset();
  for (const Trial &trial : trials)
    (void)interpreter.run(original->lookupSymbol<GraphOp>(trial.graph), trial.inputs);
  return false;
}

LogicalResult Verifier::record() {
  const FailureOr<SmallVector<Signature, 1>> signatures = signaturesOf(*original);
  if (failed(signatures))
    return failure();
  llvm::SmallSetVector<GraphOp, 2> entries;
  if (const GraphOp main = mainGraph(*original))
    entries.insert(main);
  for (const Signature &signature : *signatures)
    entries.insert(original->lookupSymbol<GraphOp>(signature.graph));
  Interpreter interpreter(*original);
  interpreter.limitIterations(kMostIterations);
  for (const GraphOp graph : entries) {
    std::optional<Silence> silence(graph->getContext());
    bool hasRun = false;
    for (Draw draw : kDraws) {
      const bool isTaken = addTrial(interpreter, graph, draw);
      // A dynamic dimension may have to be 1 after all.
      hasRun |=
          isTaken || (std::exchange(draw.dynamicSize, 1) > 1 && addTrial(interpreter, graph, draw));
    }
    if (!hasRun) {
      const auto [place, cause] =
          std::pair(silence->place.value_or(graph->getLoc()), silence->cause);
      silence.reset();
      return emitError(place, "cannot verify a model that does not run: ") << cause;
    }
  }
  return success();
}

static Tensor nudged(const Tensor &input) {
  if (input.dtype() != DType::F32)
    return input;
  SmallVector<double> values = input.toDoubles();
  for (auto [index, value] : llvm::enumerate(values))
    value *= index % 2 ? 1 + kNudge : 1 - kNudge;
  return Tensor::fromDoubles(input.type(), values);
}

void Verifier::measureNoise() {
  const Silence silence(original->getContext());
  OwningOpRef<ModuleOp> copy = original->clone();
  copy->walk([](ConstOp op) {
    const Constant weights = Constant::of(op);
    if (weights && weights.dtype() == DType::F32 && weights.size() > 1)
      op.setValueAttr(Constant::from(nudged(weights.tensor())).attr());
  });
  Interpreter interpreter(*copy);
  interpreter.limitIterations(kMostIterations);
  for (Trial &trial : trials) {
    const auto outputs = interpreter.run(copy->lookupSymbol<GraphOp>(trial.graph),
                                         llvm::map_to_vector(trial.inputs, nudged));
    if (failed(outputs))
      return;
    for (auto [before, after] : llvm::zip_equal(trial.outputs, *outputs))
      trial.noise.push_back(Difference::between(before, after, tolerance));
  }
}

/// In a graph that rounds or ranks floats, arithmetic in another order flips some results.
static bool isNoise(const Difference &apart, const Difference &noise) {
  // A nudge may also lead out of a function's domain, as with an exponent that is no longer whole.
  if (!apart.conflict.empty() || !std::isfinite(noise.largestError))
    return false;
  // An output that is zero or unsteady may be what is left when terms of about 1 cancel.
  constexpr double kResidue = 1e-7;
  if (apart.largestError <= kResidue && (apart.magnitude == 0 || noise.outliers > 0))
    return true;
  return apart.outliers <= kNoiseMargin * noise.outliers &&
         apart.largestError <= kNoiseMargin * noise.largestError;
}

FailureOr<std::vector<AppliedRewrite>> Verifier::optimize(ModuleOp module, size_t count) const {
  std::vector<AppliedRewrite> applied;
  MLIRContext *context = module.getContext();
  context->registerActionHandler([&](function_ref<void()> perform, const tracing::Action &action) {
    if (const auto *rewrite = dyn_cast<RewriteAction>(&action)) {
      if (applied.size() == count)
        return;
      auto *root = cast<Operation *>(rewrite->getContextIRUnits().front());
      applied.push_back({rewrite->name().str(), root->getLoc()});
    }
    perform();
  });
  const LogicalResult result = loco::optimize(module, options);
  context->registerActionHandler(nullptr);
  if (failed(result))
    return failure();
  return applied;
}

std::string Verifier::departure(ModuleOp module) const {
  const Silence silence(module.getContext());
  Interpreter interpreter(module);
  interpreter.limitIterations(kMostIterations);
  for (const Trial &trial : trials) {
    const auto graph = module.lookupSymbol<GraphOp>(trial.graph);
    const FailureOr<SmallVector<Tensor>> outputs = interpreter.run(graph, trial.inputs);
    if (failed(outputs))
      return "the model no longer runs: " + silence.cause;
    for (auto [index, push, before, after] :
         llvm::enumerate(pushesOf(graph), trial.outputs, *outputs))
      if (const auto apart = Difference::between(before, after, tolerance);
          !apart.isWithinTolerance() &&
          (trial.noise.empty() || !isNoise(apart, trial.noise[index])))
        return "output '" + portName(push) + "': " + apart.summary();
  }
  return "";
}

LogicalResult Verifier::blame(ArrayRef<AppliedRewrite> rewrites, std::string symptom) const {
  const size_t culprit = *llvm::partition_point(llvm::seq(rewrites.size() + 1), [&](size_t count) {
    const Silence silence(original.get().getContext());
    const OwningOpRef<ModuleOp> copy = original.get().clone();
    const std::string found = failed(optimize(*copy, count)) ? silence.cause : departure(*copy);
    if (!found.empty())
      symptom = found;
    return found.empty() && count < rewrites.size();
  });
  if (culprit == 0)
    return emitModelError(original.get().getContext())
           << "pass 'circle-optimize' changes the values before its first rewrite (" << symptom
           << ")";
  const AppliedRewrite &rewrite = rewrites[culprit - 1];
  return emitError(rewrite.loc) << "rewrite '" << rewrite.name << "', number " << culprit << " of "
                                << rewrites.size()
                                << " in pass 'circle-optimize', changes the values (" << symptom
                                << "); --disable " << rewrite.name << " leaves it out";
}

LogicalResult loco::optimizeAndVerify(ModuleOp module, const OptimizeOptions &options,
                                      double tolerance) {
  Verifier verifier(module, options, tolerance);
  if (failed(verifier.record()))
    return failure();
  const FailureOr<std::vector<AppliedRewrite>> rewrites = verifier.optimize(module, SIZE_MAX);
  if (failed(rewrites))
    return failure();
  const std::string difference = verifier.departure(module);
  if (difference.empty())
    return success();
  verifier.measureNoise();
  if (const std::string symptom = verifier.departure(module); !symptom.empty())
    return verifier.blame(*rewrites, symptom);
  mlir::emitWarning(UnknownLoc::get(module.getContext()))
      << "the values change no more than rounding errors make them (" << difference << ")";
  return success();
}
