#ifndef LOCO_CONVERSION_TFTOLOCO_PASSES_TD
#define LOCO_CONVERSION_TFTOLOCO_PASSES_TD

include "mlir/Pass/PassBase.td"

def TFToLocoPass : Pass<"convert-tf-to-loco", "::mlir::ModuleOp"> {
  let summary = "Lowers the tf ops that have a canonical form";
  let description = [{
    Two-dimensional convolutions and pools always have one. Another op stays if it broadcasts, has
    an axis or a shape that is not constant, has only constant operands, or is not on f32.
  }];
  let dependentDialects = ["::loco::LocoDialect"];
}

#endif // LOCO_CONVERSION_TFTOLOCO_PASSES_TD
