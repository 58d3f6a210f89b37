// Writing a model in the format that is asked for.

#include "Parts.h"

#include "loco/Conversion/CircleToTFLite/CircleToTFLite.h"
#include "loco/Formats/Circle/CircleFile.h"
#include "loco/Formats/MLIR.h"
#include "loco/Support/Files.h"

#include "mlir/IR/Verifier.h"

using namespace loco;

LogicalResult loco::saveModel(ModuleOp module, StringRef path, Format format) {
  if (format == Format::TFLite && failed(decomposeForTFLite(module)))
    return failure();
  // Passes do not verify what they make, so this is where a faulty one is stopped.
  if (failed(verify(module)))
    return failure();
  if (format == Format::Circle || format == Format::TFLite)
    return circle::writeModelFile(
        module, path, format == Format::Circle ? circle::Target::Circle : circle::Target::TFLite);
  return writeFile(module.getContext(), path, [&](llvm::raw_fd_ostream &out) {
    return writeMLIR(module, out, format == Format::Bytecode);
  });
}
