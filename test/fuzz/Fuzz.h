// libFuzzer targets for the readers. `tools/dev fuzz` builds, seeds and runs them.

#ifndef LOCO_TEST_FUZZ_FUZZ_H
#define LOCO_TEST_FUZZ_FUZZ_H

#include "loco/Pipeline/Pipeline.h"

#include <random>

namespace loco::fuzz {

/// Stands between the parts of an input that is several files.
constexpr StringLiteral kSeparator = "\n--part--\n";

struct Target {
  StringLiteral name;
  bool isText;
  /// Reads `input`. It may write files in the working folder.
  LogicalResult (*read)(MLIRContext *context, StringRef input);
};

ArrayRef<Target> targets();

/// Does to the model at `path` what the commands do, as far as that is quick. It stops the process
/// if loco writes a file that it cannot read.
LogicalResult exercise(MLIRContext *context, StringRef path, const LoadOptions &options = {});

/// Changes one number, word, string or line, which leaves the syntax whole more often than not.
void mutateText(std::string &text, std::minstd_rand &random);

} // namespace loco::fuzz

#endif // LOCO_TEST_FUZZ_FUZZ_H
