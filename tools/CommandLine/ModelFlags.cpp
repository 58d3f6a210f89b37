#include "Command.h"

using namespace loco;

/// Appends what `parse` makes of each word; false after a message about one.
template <typename Port, typename Parse>
static bool parseAll(const cl::list<std::string> &words, std::vector<Port> &ports, Parse parse) {
  for (const std::string &word : words) {
    llvm::Expected<Port> port = parse(word);
    if (!port) {
      wrongUsage("--" + words.ArgStr + " " + toString(port.takeError()));
      return false;
    }
    ports.push_back(std::move(*port));
  }
  return true;
}

std::optional<LoadOptions> ModelFlags::parse(MLIRContext &context) const {
  LoadOptions options;
  if (!parseAll(inputs, options.ports.inputs,
                [&](StringRef word) { return parseInputPort(&context, word); }) ||
      !parseAll(fixed, options.ports.fixed, parseFixedPort))
    return std::nullopt;
  if (!info.empty() && (!inputs.empty() || !outputs.empty())) {
    wrongUsage("--info lists the inputs and outputs, so it excludes --input and --output");
    return std::nullopt;
  }
  options.ports.outputs.assign(outputs.begin(), outputs.end());
  options.infoFile = info;
  options.customOpFile = customOps;
  options.allowCustom = allowCustom;
  options.signatures.assign(signatures.begin(), signatures.end());
  options.tags.assign(tags.begin(), tags.end());
  return options;
}
