#ifndef LOCO_CONVERSION_TFTOCIRCLE_PASSES_TD
#define LOCO_CONVERSION_TFTOCIRCLE_PASSES_TD

include "mlir/Pass/PassBase.td"

def TFToCirclePass : Pass<"convert-tf-to-circle", "::mlir::ModuleOp"> {
  let summary = "Lowers tf ops straight to circle ops";
  let description = [{
    Covers every tf op but the two-dimensional convolutions and pools, which go through their
    canonical ops. What it makes runs in the TFLite interpreter: an element type or a rank that a
    kernel lacks is worked around, or else refused.
  }];
  let dependentDialects = ["::loco::circle::CircleDialect", "::loco::cop::COpDialect"];
}

#endif // LOCO_CONVERSION_TFTOCIRCLE_PASSES_TD
