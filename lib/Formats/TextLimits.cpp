#include "TextLimits.h"

#include "loco/Support/Limits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace loco;

namespace {

/// What an alias adds to the place where it is used.
struct Expansion {
  size_t depth = 0, aliases = 1;
};

class Scanner {
public:
  Scanner(StringRef text, function_ref<InFlightDiagnostic(unsigned)> report)
      : text(text), rest(text), report(report) {}

  LogicalResult scan();

private:
  InFlightDiagnostic emitError() const { return report(1 + before().count('\n')); }
  StringRef before() const { return text.drop_back(rest.size()); }
  StringRef takeWord();
  void skipString();
  void close(char opening);
  LogicalResult reach(Expansion expansion);
  LogicalResult scanAlias();
  LogicalResult scanWord();

  StringRef text, rest;
  function_ref<InFlightDiagnostic(unsigned)> report;
  SmallVector<char, 16> open;
  llvm::StringMap<Expansion> aliases;
  /// The alias whose definition is being read.
  Expansion *defined = nullptr;
};

} // namespace

StringRef Scanner::takeWord() {
  const auto *end = std::find_if_not(rest.begin() + 1, rest.end(), [](char c) {
    return llvm::isAlnum(c) || c == '_' || c == '.' || c == '$';
  });
  const StringRef word(rest.begin(), end - rest.begin());
  rest = rest.drop_front(word.size());
  return word;
}

void Scanner::skipString() {
  for (bool isEscaped = true; isEscaped && !rest.empty();) {
    const StringRef inside = rest.drop_front().split('"').first;
    rest = rest.drop_front(inside.size() + 1);
    isEscaped = (inside.size() - inside.rtrim('\\').size()) % 2 != 0;
  }
  rest = rest.substr(1);
}

/// `<` and `>` may also compare, so they neither keep another bracket open nor close it.
void Scanner::close(char opening) {
  while (opening != '<' && !open.empty() && open.back() == '<')
    open.pop_back();
  if (!open.empty() && open.back() == opening)
    open.pop_back();
}

LogicalResult Scanner::reach(Expansion expansion) {
  const size_t depth = open.size() + expansion.depth;
  if (depth > limits::kNesting)
    return emitError() << "brackets nest past the limit of " << limits::kNesting;
  if (!defined)
    return success();
  *defined = {std::max(defined->depth, depth), defined->aliases + expansion.aliases};
  if (defined->aliases > limits::kAliasesInAlias)
    return emitError() << "the alias expands past the limit of " << limits::kAliasesInAlias
                       << " other aliases";
  return success();
}

LogicalResult Scanner::scanAlias() {
  const StringRef name = takeWord();
  // In `%value#7` it picks a result, and MLIR makes room for all those before it.
  StringRef digits = name.drop_front();
  if (uint64_t result = 0; !digits.consumeInteger(10, result) && result >= limits::kResults)
    return emitError() << "result " << result << " is past the limit of " << limits::kResults;
  if (open.empty() && rest.ltrim().starts_with("=")) {
    defined = &aliases[name];
    return success();
  }
  const auto found = aliases.find(name);
  return found == aliases.end() ? success() : reach(found->second);
}

LogicalResult Scanner::scanWord() {
  const StringRef word = takeWord();
  // MLIR reads all the rest of 1x2x3 again for each dimension, and a number for each digit.
  if (word.size() > limits::kExpressionLength && llvm::isDigit(word[word[0] == 'x' ? 1 : 0]))
    return emitError() << "the shape is past the limit of rank " << limits::kRank
                       << ", or the number past that of " << limits::kExpressionLength << " digits";
  // MLIR crashes when it asks for the width of an index.
  if (StringRef next = word == "array" ? rest.ltrim() : "";
      next.consume_front("<") && next.ltrim().starts_with("index"))
    return emitError() << "an array cannot hold the type index";
  // A number of this type has no sign bit to ask for.
  if (StringRef width = word.ltrim("su"); width.consume_front("i0") && width.ltrim('0').empty() &&
                                          before().drop_back(word.size()).rtrim().ends_with(":"))
    return emitError() << "a number needs at least one bit, and '" << word << "' has none";
  if (word != "affine_map" && word != "affine_set")
    return success();
  // Its operators nest without brackets.
  const StringRef expression = rest.take_front(limits::kExpressionLength);
  if (expression.size() < rest.size() && !expression.contains(")>"))
    return emitError() << "the affine expression is past the limit of " << limits::kExpressionLength
                       << " characters";
  return success();
}

LogicalResult Scanner::scan() {
  while (!rest.empty()) {
    const char next = rest.front();
    LogicalResult result = success();
    if (llvm::isAlnum(next) || next == '_') {
      result = scanWord();
    } else if (next == '#' || next == '!') {
      result = scanAlias();
    } else if (next == '"') {
      skipString();
    } else if (rest.starts_with("//")) {
      rest = rest.substr(rest.find('\n'));
    } else if (next == '(' || next == '[' || next == '{' || next == '<') {
      // The body of an op ends the definitions before it; in the generic form it follows "(".
      if (next == '{' && (open.empty() ? !before().rtrim().ends_with("=") : open.back() == '('))
        defined = nullptr;
      open.push_back(next);
      result = reach({0, 0});
      rest = rest.drop_front();
    } else if (!rest.consume_front("->")) {
      if (const size_t kind = StringRef(")]}>").find(next); kind != StringRef::npos)
        close("([{<"[kind]);
      rest = rest.drop_front();
    }
    if (failed(result))
      return failure();
  }
  return success();
}

LogicalResult loco::checkTextLimits(StringRef text,
                                    function_ref<InFlightDiagnostic(unsigned)> emitError) {
  return Scanner(text, emitError).scan();
}
