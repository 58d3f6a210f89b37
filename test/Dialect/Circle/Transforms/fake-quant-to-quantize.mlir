// RUN: loco-opt %s --circle-optimize="only=fake-quant-to-quantize" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // The range moves so that zero is on the grid, and inputs lie beyond both of its ends.
  // CHECK: zero_point [-55]
  // CHECK: = circle.quantize %
  // CHECK: = circle.dequantize %
  %x1 = loco.pull 0 : tensor<32xf32> as "x1"
  %y1 = circle.fake_quant %x1 {min = -0.2 : f32, max = 0.5 : f32, num_bits = 8 : i32}
      : (tensor<32xf32>) -> tensor<32xf32>
  loco.push 0 %y1 : tensor<32xf32> as "y1"

  // A byte has more steps than this.
  // CHECK: = circle.fake_quant %
  %x2 = loco.pull 1 : tensor<4xf32> as "x2"
  %y2 = circle.fake_quant %x2 {min = -1.0 : f32, max = 1.0 : f32, num_bits = 4 : i32}
      : (tensor<4xf32>) -> tensor<4xf32>
  loco.push 1 %y2 : tensor<4xf32> as "y2"
}
