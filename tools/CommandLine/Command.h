// What each command of `loco`, `loco-opt` and `loco-translate` are written with.

#ifndef LOCO_TOOLS_LOCO_COMMAND_H
#define LOCO_TOOLS_LOCO_COMMAND_H

#include "loco/Pipeline/Pipeline.h"

#include "llvm/Support/CommandLine.h"

namespace loco {

namespace cl = llvm::cl;

enum class Exit : uint8_t { Done = 0, Refused = 1, WrongUsage = 2 };

inline Exit exitFor(LogicalResult result) { return succeeded(result) ? Exit::Done : Exit::Refused; }

/// Prints the message with a pointer to --help.
Exit wrongUsage(const Twine &message);

/// A command's members are its `cl` options, which exist only while it is the one that runs.
class Command {
public:
  virtual ~Command() = default;
  virtual Exit run(MLIRContext &context) = 0;

protected:
  /// Marks an option as one that --help shows.
  static cl::cat shown();
  friend class ModelFlags;
};

struct CommandInfo {
  StringRef name, summary, example;
  std::unique_ptr<Command> (*make)();
};

template <typename CommandT>
CommandInfo describeCommand(StringRef name, StringRef summary, StringRef example) {
  return {name, summary, example,
          []() -> std::unique_ptr<Command> { return std::make_unique<CommandT>(); }};
}

/// The process ends soon, and faster if the module is not taken apart first.
ModuleOp keepUntilExit(OwningOpRef<ModuleOp> module);

/// Parses `words`, of which the first names the program, and runs the command.
Exit runCommand(const CommandInfo &info, ArrayRef<const char *> words);

void printVersion(raw_ostream &out);

/// Makes --help show only the options that are `shown`, and then `example`.
void prepareHelp(StringRef example);

/// The commands of `loco`.
std::vector<CommandInfo> &commands();

/// A static one of these adds a command.
template <typename CommandT>
struct CommandRegistration {
  CommandRegistration(StringRef name, StringRef summary, StringRef example) {
    commands().push_back(describeCommand<CommandT>(name, summary, example));
  }
};

/// The options that say how to read a model.
class ModelFlags {
public:
  /// None after a message about wrong usage.
  std::optional<LoadOptions> parse(MLIRContext &context) const;

private:
  cl::list<std::string> inputs{
      "input", Command::shown(), cl::value_desc("NAME[=1x224x224x3xf32]"),
      cl::desc("An input, in order; ? is a dynamic size, and an inner tensor cuts the graph")};
  cl::list<std::string> fixed{"fix", Command::shown(), cl::value_desc("NAME=VALUE"),
                              cl::desc("Makes an input a constant: a JSON scalar or array")};
  cl::list<std::string> outputs{"output", Command::shown(), cl::value_desc("NAME"),
                                cl::desc("An output, in order")};
  cl::opt<std::string> info{"info", Command::shown(), cl::value_desc("FILE"),
                            cl::desc("Reads the inputs and outputs of a GraphDef from a file")};
  cl::opt<std::string> customOps{"customop", Command::shown(), cl::value_desc("FILE"),
                                 cl::desc("Describes TensorFlow nodes that are custom operators")};
  cl::opt<bool> allowCustom{"allow-custom", Command::shown(),
                            cl::desc("Passes unknown TensorFlow ops through as custom operators")};
  cl::list<std::string> signatures{"signature", Command::shown(), cl::value_desc("KEY"),
                                   cl::desc("A signature of a SavedModel (default: all)")};
  cl::list<std::string> tags{"tags", Command::shown(), cl::value_desc("A,B"), cl::CommaSeparated,
                             cl::desc("The tags of a SavedModel's graph")};
};

} // namespace loco

#endif // LOCO_TOOLS_LOCO_COMMAND_H
