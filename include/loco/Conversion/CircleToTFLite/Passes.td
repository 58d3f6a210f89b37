#ifndef LOCO_CONVERSION_CIRCLETOTFLITE_PASSES_TD
#define LOCO_CONVERSION_CIRCLETOTFLITE_PASSES_TD

include "mlir/Pass/PassBase.td"

def CircleToTFLitePass : Pass<"circle-to-tflite", "::mlir::ModuleOp"> {
  let summary = "Spells out the operators that only Circle has";
  let description = [{
    Decomposes `instance_norm`, `rms_norm`, `rope` and `gru` into operators that TFLite has, and
    leaves all other ops as they are. Quantized ones compute in floats between a `dequantize` and a
    `quantize`. Writing a `.tflite` file does this first.
  }];
  let dependentDialects = ["::loco::LocoDialect"];
}

#endif // LOCO_CONVERSION_CIRCLETOTFLITE_PASSES_TD
