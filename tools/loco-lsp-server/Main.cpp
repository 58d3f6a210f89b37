// MLIR's language server, with loco's dialects.

#include "Command.h"

#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  loco::registerDialects(registry);
  loco::prepareHelp("loco-lsp-server --log=error    (as the command for .mlir files in an editor)");
  return mlir::failed(mlir::MlirLspServerMain(argc, argv, registry));
}
