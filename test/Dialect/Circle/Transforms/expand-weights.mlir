// RUN: loco-opt %s --circle-optimize="only=expand-weights" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Half-precision weights.
  // CHECK: = circle.add %
  %x1 = loco.pull 0 : tensor<16x16xf32> as "x1"
  %c1a = loco.const dense<0.5> : tensor<16x16xf16>
  %w1 = circle.dequantize %c1a : (tensor<16x16xf16>) -> tensor<16x16xf32>
  %y1 = circle.add %x1, %w1 : (tensor<16x16xf32>, tensor<16x16xf32>) -> tensor<16x16xf32>
  loco.push 0 %y1 : tensor<16x16xf32> as "y1"

  // An input is no weight.
  // CHECK: = circle.dequantize %
  %x2 = loco.pull 1 : tensor<4x!loco.quant<i8, scale [0.5], zero_point [-1]>> as "x2"
  %y2 = circle.dequantize %x2
      : (tensor<4x!loco.quant<i8, scale [0.5], zero_point [-1]>>) -> tensor<4xf32>
  loco.push 1 %y2 : tensor<4xf32> as "y2"
}
