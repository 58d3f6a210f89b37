// Picks the command, parses its options and runs it.

#include "Command.h"

#include "loco/Support/Diagnostics.h"

#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Signals.h"

#include <unistd.h>

using namespace loco;

std::vector<CommandInfo> &loco::commands() {
  static std::vector<CommandInfo> all;
  return all;
}

static cl::OptionCategory &category() {
  static cl::OptionCategory options("Options");
  return options;
}

cl::cat Command::shown() { return {category()}; }

Exit loco::wrongUsage(const Twine &message) {
  llvm::errs() << "loco: " << printable(message.str()) << " (see --help)\n";
  return Exit::WrongUsage;
}

static void printVersion(raw_ostream &out) { out << "loco " LOCO_VERSION "\n"; }

static void printOverview(raw_ostream &out) {
  out << "loco compiles neural networks for devices.\n\nUsage: loco COMMAND [options]\n\n";
  llvm::sort(commands(), [](const auto &a, const auto &b) { return a.name < b.name; });
  for (const CommandInfo &info : commands())
    out << "  " << llvm::left_justify(info.name, 10) << info.summary << "\n";
  out << "\n'loco COMMAND --help' lists a command's options.\n";
}

[[noreturn]] static void refuseForMemory(void *, const char *, bool) {
  llvm::sys::RunInterruptHandlers(); // Removes a partly written output.
  llvm::errs() << "loco: error: out of memory\n";
  _exit(static_cast<int>(Exit::Refused));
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

  const std::unique_ptr<Command> command = info->make();
  const std::string program = "loco " + name.str();
  const std::string example = "\nExample:\n  " + info->example.str() + "\n";
  const cl::extrahelp help(example);
  cl::HideUnrelatedOptions(category());
  cl::SetVersionPrinter(printVersion);
  words[1] = program.c_str();
  if (!cl::ParseCommandLineOptions(static_cast<int>(words.size() - 1), words.data() + 1,
                                   info->summary, &llvm::errs()))
    return Exit::WrongUsage;
  // The process ends soon, and faster if the context is not taken apart first.
  MLIRContext *context = makeContext().release();
  llvm::BuryPointer(context);
  return command->run(*context);
}

int main(int argc, const char **argv) {
  llvm::install_bad_alloc_error_handler(refuseForMemory);
  llvm::install_out_of_memory_new_handler();
  return static_cast<int>(dispatch({argv, static_cast<size_t>(argc)}));
}
