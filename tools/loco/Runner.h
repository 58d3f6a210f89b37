// What the commands that run models share.

#ifndef LOCO_TOOLS_LOCO_RUNNER_H
#define LOCO_TOOLS_LOCO_RUNNER_H

#include "Command.h"

#include "loco/Interpreter/Difference.h"
#include "loco/Interpreter/Inputs.h"

namespace loco {

/// One graph of a lowered model.
struct Entry {
  /// Picks the graph of the signature in `options`, or else the main one.
  static FailureOr<Entry> load(MLIRContext &context, StringRef path, LoadOptions options);

  /// Each word is a .npy file for the next input, or `NAME=FILE`. With none, all inputs are drawn.
  FailureOr<SmallVector<Tensor>> readInputs(ArrayRef<std::string> words, const Draw &draw) const;

  /// It is never destroyed, since the process ends soon.
  ModuleOp module;
  GraphOp graph;
  /// By index: the keys of the signature that was asked for, or else the tensors' names.
  std::vector<std::string> inputNames, outputNames;
};

/// The option that says how far the outputs of two models may be apart.
struct ToleranceFlag {
  explicit ToleranceFlag(cl::cat category)
      : value(
            "tolerance", category, cl::init(kDefaultTolerance), cl::value_desc("SHARE"),
            cl::desc(
                "The allowed error, as a share of a tensor's largest magnitude (default: 2e-4)")) {}
  /// False after a message about wrong usage.
  bool check() const;

  cl::opt<double> value;
};
} // namespace loco

#endif // LOCO_TOOLS_LOCO_RUNNER_H
