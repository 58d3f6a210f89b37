#include "Fuzz.h"

#include "loco/Formats/GraphDef/GraphDef.h"

#include "llvm/ADT/StringExtras.h"

using namespace loco;

/// The longest runs of the characters that `isPart` takes.
static SmallVector<StringRef> runsOf(StringRef text, function_ref<bool(char)> isPart) {
  SmallVector<StringRef> runs;
  while (!(text = text.drop_until(isPart)).empty()) {
    runs.push_back(text.take_while(isPart));
    text = text.drop_front(runs.back().size());
  }
  return runs;
}

/// The names of the ops of one dialect, as MLIR spells them or, for "", as a GraphDef does.
static ArrayRef<StringRef> opsOf(StringRef dialect) {
  static const std::unique_ptr<MLIRContext> context = makeContext();
  static const llvm::StringMap<SmallVector<StringRef>> names = [] {
    llvm::StringMap<SmallVector<StringRef>> all;
    context->loadAllAvailableDialects();
    static const auto imported = importedTensorFlowOps(context.get());
    llvm::append_range(all[""], llvm::make_first_range(imported));
    for (const RegisteredOperationName name : context->getRegisteredOperations())
      all[name.getDialectNamespace()].push_back(name.getStringRef());
    return all;
  }();
  const auto found = names.find(dialect);
  return found == names.end() ? ArrayRef<StringRef>() : found->second;
}

static ArrayRef<StringRef> opsLike(StringRef word) {
  return opsOf(word.contains('.') ? word.split('.').first : "");
}

void fuzz::mutateText(std::string &text, std::minstd_rand &random) {
  static constexpr StringRef kNumbers[] = {
      "0",  "1",  "2", "3",     "4",          "5",           "-1",
      "-2", "33", "?", "65537", "2147483647", "-2147483648", "9223372036854775807"};
  static constexpr StringRef kTypes[] = {
      "f32",      "f16",      "bf16",     "f64",     "i1",        "i4",
      "i8",       "ui8",      "i16",      "i32",     "i64",       "ui64",
      "DT_FLOAT", "DT_INT32", "DT_INT64", "DT_BOOL", "DT_STRING", "DT_COMPLEX64"};
  const auto pick = [&](ArrayRef<StringRef> items) {
    return items.empty() ? StringRef(text).take_front(0) : items[random() % items.size()];
  };
  const auto replace = [&](StringRef old, const std::string &with) {
    text.replace(old.data() - text.data(), old.size(), with);
  };
  const auto isWord = [](char c) { return llvm::isAlnum(c) || StringRef("_./%").contains(c); };
  switch (random() % 9) {
  case 0: {
    const auto lines = runsOf(text, [](char c) { return c != '\n'; });
    return replace(pick(lines), random() % 2 == 0 ? "" : pick(lines).str());
  }
  case 1: {
    // A type is changed everywhere, since most ops want it to agree.
    const StringRef old = pick(kTypes);
    text = llvm::join(llvm::split(text, old), pick(kTypes));
    return;
  }
  case 2: {
    // So is a dimension, a shape or a name.
    const auto words = runsOf(text, [](char c) { return llvm::isAlnum(c) || c == '?'; });
    const StringRef old = pick(words);
    std::string other = old.str();
    if (const auto numbers = runsOf(old, llvm::isDigit); !numbers.empty()) {
      const StringRef number = pick(numbers);
      other.replace(number.data() - old.data(), number.size(), pick(kNumbers));
    }
    if (!old.empty())
      text = llvm::join(llvm::split(text, old), other);
    return;
  }
  case 3:
  case 4: {
    const auto words = runsOf(text, isWord);
    const StringRef old = pick(words);
    // Words that start alike tend to be of one kind: ops, values or types.
    const auto alike = llvm::filter_to_vector(
        words, [&](StringRef word) { return word.starts_with(old.take_front()); });
    return replace(old, pick(random() % 2 == 0 ? alike : words).str());
  }
  case 5: {
    const StringRef old = pick(llvm::filter_to_vector(runsOf(text, isWord), [](StringRef word) {
      return llvm::is_contained(opsLike(word), word);
    }));
    return replace(old, pick(opsLike(old)).str());
  }
  default:
    return replace(pick(runsOf(text, llvm::isDigit)), pick(kNumbers).str());
  }
}
