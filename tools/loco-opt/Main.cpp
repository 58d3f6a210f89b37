#include "loco/Pipeline/Pipeline.h"

#include "mlir/Tools/mlir-opt/MlirOptMain.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  loco::registerDialects(registry);
  loco::registerPasses();
  return mlir::asMainReturnCode(mlir::MlirOptMain(argc, argv, "loco's pass driver\n", registry));
}
