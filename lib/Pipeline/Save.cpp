// Writing a model in the format that is asked for.

#include "Parts.h"

#include "loco/Formats/Circle/CircleFile.h"
#include "loco/Formats/MLIR.h"
#include "loco/Support/Files.h"

using namespace loco;

LogicalResult loco::saveModel(ModuleOp module, StringRef path, Format format) {
  if (format == Format::Circle || format == Format::TFLite)
    return circle::writeModelFile(
        module, path, format == Format::Circle ? circle::Target::Circle : circle::Target::TFLite);
  return writeFile(module.getContext(), path, [&](llvm::raw_fd_ostream &out) {
    return writeMLIR(module, out, format == Format::Bytecode);
  });
}
