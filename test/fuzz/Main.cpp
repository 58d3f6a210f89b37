// Usage: loco-fuzz --target=NAME [libFuzzer's arguments]
//
// Without libFuzzer the arguments are inputs, which it reads once each.

#include "Fuzz.h"

#include "loco/Support/Diagnostics.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace loco;
using namespace loco::fuzz;

static const Target *target = nullptr;

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer's names.
extern "C" int LLVMFuzzerInitialize(int *count, char ***words) {
  for (StringRef word : ArrayRef(*words, *count))
    if (word.consume_front("--target="))
      target = llvm::find_if(targets(), [&](const Target &each) { return each.name == word; });
  if (!target || target == targets().end())
    llvm::reportFatalUsageError(
        "--target must be one of " +
        Twine(llvm::join(llvm::map_range(targets(), std::mem_fn(&Target::name)), ", ")));
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  // A context takes longer to make than most inputs take, but it never frees a constant.
  constexpr int kRunsInContext = 200;
  static std::unique_ptr<MLIRContext> context;
  static int runs = 0;
  if (runs++ % kRunsInContext == 0)
    context = makeContext();
  std::string messages;
  llvm::raw_string_ostream out(messages);
  const ModelDiagnosticHandler handler(context.get(), "input", out);
  if (failed(target->read(context.get(), llvm::toStringRef(ArrayRef(data, size)))) &&
      !StringRef(messages).contains("error: "))
    llvm::reportFatalInternalError("the input is refused without a message");
  return 0;
}

#ifdef LOCO_FUZZ
extern "C" size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t maxSize);

/// Changes one part of the input, so that a small file beside a large one gets its share.
extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t maxSize,
                                          unsigned seed) {
  std::minstd_rand random(seed);
  SmallVector<std::string> parts(llvm::split(llvm::toStringRef(ArrayRef(data, size)), kSeparator));
  std::string &part = parts[random() % parts.size()];
  if (target->isText && random() % 8 != 0) {
    mutateText(part, random);
  } else {
    // A binary file that changes its length is seldom read far.
    const size_t length = part.size();
    part.resize(length == 0 || target->isText || random() % 4 == 0 ? length + 64 : length);
    part.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t *>(part.data()), length, part.size()));
  }
  const std::string whole = llvm::join(parts, kSeparator).substr(0, maxSize);
  llvm::copy(whole, data);
  return whole.size();
}
#else
int main(int count, char **words) {
  LLVMFuzzerInitialize(&count, &words);
  for (const char *path : ArrayRef(words, count).drop_front(2)) {
    const auto file = llvm::MemoryBuffer::getFile(path);
    if (!file)
      llvm::reportFatalUsageError(Twine(path) + ": " + file.getError().message());
    const StringRef bytes = (*file)->getBuffer();
    LLVMFuzzerTestOneInput(bytes.bytes_begin(), bytes.size());
  }
  return 0;
}
#endif
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)
