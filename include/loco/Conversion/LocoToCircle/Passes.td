#ifndef LOCO_CONVERSION_LOCOTOCIRCLE_PASSES_TD
#define LOCO_CONVERSION_LOCOTOCIRCLE_PASSES_TD

include "mlir/Pass/PassBase.td"

def LocoToCirclePass : Pass<"convert-loco-to-circle", "::mlir::ModuleOp"> {
  let summary = "Lowers the canonical ops to circle ops";
  let description = [{
    Features become NHWC tensors and filters OHWI ones, so an encoder or a decoder is a transpose
    or nothing. Transposing a constant only makes a view of it.
  }];
  let dependentDialects = ["::loco::circle::CircleDialect"];
}

#endif // LOCO_CONVERSION_LOCOTOCIRCLE_PASSES_TD
