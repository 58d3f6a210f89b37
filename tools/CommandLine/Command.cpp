#include "Command.h"

#include "loco/Support/Diagnostics.h"

#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/Signals.h"

#include <malloc.h>
#include <sys/mman.h>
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

void loco::printVersion(raw_ostream &out) { out << "loco " LOCO_VERSION "\n"; }

ModuleOp loco::keepUntilExit(OwningOpRef<ModuleOp> module) {
  llvm::BuryPointer(module.get().getOperation());
  return module.release();
}

void loco::prepareHelp(StringRef example) {
  static const std::string text = "\nExample:\n  " + example.str() + "\n";
  static const cl::extrahelp help(text);
  cl::HideUnrelatedOptions(category());
  cl::getRegisteredOptions()["help"]->setDescription("Display available options");
  cl::getRegisteredOptions()["help-list"]->removeArgument();
  cl::SetVersionPrinter(printVersion);
}

[[noreturn]] static void refuseForMemory(void *, const char *, bool) {
  llvm::sys::RunInterruptHandlers(); // Removes a partly written output.
  llvm::errs() << "loco: error: out of memory\n";
  _exit(static_cast<int>(Exit::Refused));
}

/// Page faults are a third of a conversion or an inference. So freed memory stays in the heap, and
/// the heap begins with huge pages, which cost nothing until they are touched.
static void tuneHeap() {
  constexpr int kLargestInHeap = 32 << 20, kHugeBytes = 256 << 20, kMostMappings = 65536;
  mallopt(M_MMAP_THRESHOLD, kLargestInHeap);
  mallopt(M_TRIM_THRESHOLD, INT_MAX);
  mallopt(M_MMAP_MAX, 0);
  const llvm::Align page(4096);
  if (void *start = std::malloc(kHugeBytes)) {
    madvise(static_cast<char *>(start) + llvm::offsetToAlignedAddr(start, page),
            kHugeBytes - page.value(), MADV_HUGEPAGE);
    std::free(start);
  }
  mallopt(M_MMAP_MAX, kMostMappings);
}

Exit loco::runCommand(const CommandInfo &info, ArrayRef<const char *> words) {
  tuneHeap();
  llvm::install_bad_alloc_error_handler(refuseForMemory);
  llvm::install_out_of_memory_new_handler();
  const std::unique_ptr<Command> command = info.make();
  prepareHelp(info.example);
  if (!cl::ParseCommandLineOptions(static_cast<int>(words.size()), words.data(), info.summary,
                                   &llvm::errs()))
    return Exit::WrongUsage;
  MLIRContext *context = makeContext().release();
  llvm::BuryPointer(context);
  return command->run(*context);
}
