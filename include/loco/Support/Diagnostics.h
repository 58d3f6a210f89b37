// Messages for people who think in files and nodes, not in MLIR locations.

#ifndef LOCO_SUPPORT_DIAGNOSTICS_H
#define LOCO_SUPPORT_DIAGNOSTICS_H

#include "loco/Support/LLVM.h"

#include <string>

namespace loco {

/// An error about the model as a whole; the handler names its file.
InFlightDiagnostic emitModelError(MLIRContext *context);

/// An error about the file `path`, at `line` if that is not 0.
InFlightDiagnostic emitFileError(MLIRContext *context, StringRef path, unsigned line = 0);

/// `text` with control characters and invalid UTF-8 escaped, so that a terminal only shows it.
std::string printable(StringRef text);

/// "; did you mean 'a' or 'b'?" with the candidates nearest to `name`, or "" if none is near.
std::string suggestNames(StringRef name, ArrayRef<StringRef> candidates);

/// Prints diagnostics as `file: error: node 'name': cause`. Errors after the first are dropped,
/// because they only follow from it.
class ModelDiagnosticHandler : public ScopedDiagnosticHandler {
public:
  ModelDiagnosticHandler(MLIRContext *context, StringRef file, raw_ostream &out = llvm::errs());

  /// Names the file that diagnostics with none of their own are about.
  void setFile(StringRef path) { file = path.str(); }

private:
  void print(Diagnostic &diagnostic);

  std::string file;
  raw_ostream &out;
  bool sawError = false;
};

} // namespace loco

#endif // LOCO_SUPPORT_DIAGNOSTICS_H
