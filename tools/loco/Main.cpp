// Picks the command to run.

#include "Command.h"

#include "loco/Support/Diagnostics.h"

#include "llvm/Support/Format.h"

using namespace loco;

static void printOverview(raw_ostream &out) {
  out << "loco compiles neural networks for devices.\n\nUsage: loco COMMAND [options]\n\n";
  llvm::sort(commands(), [](const auto &a, const auto &b) { return a.name < b.name; });
  for (const CommandInfo &info : commands())
    out << "  " << llvm::left_justify(info.name, 10) << info.summary << "\n";
  out << "\n'loco COMMAND --help' lists a command's options.\n\n"
         "Example:\n  loco convert saved_model/ -o net.tflite\n";
}

static Exit dispatch(MutableArrayRef<const char *> words) {
  const StringRef name = words.size() > 1 ? words[1] : "";
  if (name == "--version") {
    printVersion(llvm::outs());
    return Exit::Done;
  }
  if (name.empty() || name == "--help" || name == "-h" || name == "help") {
    printOverview(name.empty() ? llvm::errs() : llvm::outs());
    return name.empty() ? Exit::WrongUsage : Exit::Done;
  }
  const auto info = llvm::find_if(commands(), [&](const auto &each) { return each.name == name; });
  if (info == commands().end()) {
    const auto names = llvm::map_to_vector(commands(), [](const auto &each) { return each.name; });
    return wrongUsage("there is no command '" + name + "'" + suggestNames(name, names));
  }

  const std::string program = "loco " + name.str();
  words[1] = program.c_str();
  return runCommand(*info, words.drop_front());
}

int main(int argc, const char **argv) {
  return static_cast<int>(dispatch({argv, static_cast<size_t>(argc)}));
}
