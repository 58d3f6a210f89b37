// The inputs and outputs that a user asks a model to have.

#ifndef LOCO_FORMATS_PORTS_H
#define LOCO_FORMATS_PORTS_H

#include "loco/Core/Constant.h"

#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace loco {

struct InputPort {
  /// A tensor of the model, as the user spelled it; it is also the input's name.
  std::string name;
  /// Each replaces what the model declares, if it is given.
  std::optional<Shape> shape = std::nullopt;
  Type element = {};

  /// The type of the input, if the model declares `declared` for it.
  TensorType applyTo(TensorType declared) const;
};

/// An input that becomes a constant. It need not be among the listed inputs.
struct FixedPort {
  std::string name;
  std::string json;
};

/// An empty list leaves the model's own inputs, or outputs.
struct Ports {
  std::vector<InputPort> inputs;
  std::vector<FixedPort> fixed;
  std::vector<std::string> outputs;

  bool empty() const { return inputs.empty() && fixed.empty() && outputs.empty(); }
};

/// Reads `NAME`, `NAME=1x?x3xf32`, `NAME=1,224,3` or `NAME=i32`.
llvm::Expected<InputPort> parseInputPort(MLIRContext *context, StringRef text);
/// Reads `NAME=VALUE`.
llvm::Expected<FixedPort> parseFixedPort(StringRef text);

/// The constant for an input of `type`: a JSON scalar fills its shape, and arrays must match it.
FailureOr<Constant> fixedValue(const FixedPort &port, TensorType type);

} // namespace loco

#endif // LOCO_FORMATS_PORTS_H
