#include "loco/Support/Diagnostics.h"

#include "loco/Support/Names.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using namespace loco;

InFlightDiagnostic loco::emitModelError(MLIRContext *context) {
  return emitError(UnknownLoc::get(context));
}

InFlightDiagnostic loco::emitFileError(MLIRContext *context, StringRef path, unsigned line) {
  return emitError(FileLineColLoc::get(context, path, line, 0));
}

std::string loco::printable(StringRef text) {
  std::string result;
  while (!text.empty()) {
    const uint8_t lead = text.front();
    const unsigned length = llvm::getUTF8SequenceSize(text.bytes_begin(), text.bytes_end());
    // C1 controls, U+0080 to U+009F, start escape sequences as ESC does.
    const bool control =
        lead < 0x20 || lead == 0x7F || (length == 2 && lead == 0xC2 && uint8_t(text[1]) < 0xA0);
    if (length == 0 || control) {
      result += "\\x" + llvm::toHex(text.take_front());
      text = text.drop_front();
    } else {
      result += text.take_front(length);
      text = text.drop_front(length);
    }
  }
  return result;
}

std::string loco::suggestNames(StringRef name, ArrayRef<StringRef> candidates) {
  constexpr size_t kMostSuggestions = 3;
  const unsigned reach = std::max<size_t>(2, name.size() / 3);
  SmallVector<std::pair<unsigned, StringRef>> near;
  for (StringRef candidate : candidates) {
    const unsigned distance = name.edit_distance_insensitive(candidate, true, reach);
    if (distance <= reach)
      near.emplace_back(distance, candidate);
    else if (candidate.contains_insensitive(name)) // The scope was left out.
      near.emplace_back(reach + candidate.size(), candidate);
  }
  if (near.empty())
    return "";
  llvm::sort(near);
  near.erase(llvm::unique(near), near.end());
  near.truncate(std::min(near.size(), kMostSuggestions));
  return "; did you mean '" + llvm::join(llvm::make_second_range(near), "' or '") + "'?";
}

ModelDiagnosticHandler::ModelDiagnosticHandler(MLIRContext *context, StringRef file,
                                               raw_ostream &out)
    : ScopedDiagnosticHandler(context), file(file), out(out) {
  context->printOpOnDiagnostic(false);
  setHandler([this](Diagnostic &diagnostic) { print(diagnostic); });
}

void ModelDiagnosticHandler::print(Diagnostic &diagnostic) {
  const DiagnosticSeverity severity = diagnostic.getSeverity();
  const bool isError = severity == DiagnosticSeverity::Error;
  if (isError && std::exchange(sawError, true))
    return;

  std::string line = file;
  if (auto place = diagnostic.getLocation()->findInstanceOf<FileLineColLoc>()) {
    line = place.getFilename().str();
    for (const unsigned number : {place.getLine(), place.getColumn()})
      if (number)
        line += ":" + std::to_string(number);
  }
  line += isError ? ": error: " : severity == DiagnosticSeverity::Warning ? ": warning: " : ": ";
  if (const StringRef node = nodeName(diagnostic.getLocation()); !node.empty())
    line += "node '" + node.str() + "': ";
  std::string text = printable(line + diagnostic.str()) + "\n";
  // Notes are the items of a list, such as the unsupported ops.
  for (const Diagnostic &note : diagnostic.getNotes())
    text += "  " + printable(note.str()) + "\n";
  out << text;
}
