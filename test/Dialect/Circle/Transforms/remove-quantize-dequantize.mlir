// RUN: loco-opt %s --circle-optimize="only=remove-quantize-dequantize" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir

loco.graph @main {
  // From floats to floats.
  // CHECK: = circle.tanh %
  %x1 = loco.pull 0 : tensor<4xf32> as "x1"
  %q1 = circle.quantize %x1
      : (tensor<4xf32>) -> tensor<4x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>>
  %d1 = circle.dequantize %q1
      : (tensor<4x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>>) -> tensor<4xf32>
  %y1 = circle.tanh %d1 : (tensor<4xf32>) -> tensor<4xf32>
  loco.push 0 %y1 : tensor<4xf32> as "y1"

  // From another grid.
  // CHECK: = circle.quantize %
  // CHECK: = circle.dequantize %
  %x2 = loco.pull 1 : tensor<4x!loco.quant<i8, scale [0.25], zero_point [3]>> as "x2"
  %q2 = circle.quantize %x2
      : (tensor<4x!loco.quant<i8, scale [0.25], zero_point [3]>>) -> tensor<4x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>>
  %y2 = circle.dequantize %q2
      : (tensor<4x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>>) -> tensor<4xf32>
  loco.push 1 %y2 : tensor<4xf32> as "y2"
}
