// RUN: loco-opt %s --circle-optimize="only=remove-fake-quant" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir

loco.graph @main {
  // Between two ops.
  // CHECK: = circle.tanh %
  %x1 = loco.pull 0 : tensor<4xf32> as "x1"
  %q1 = circle.fake_quant %x1 {min = -1.0 : f32, max = 1.0 : f32, num_bits = 8 : i32}
      : (tensor<4xf32>) -> tensor<4xf32>
  %y1 = circle.tanh %q1 : (tensor<4xf32>) -> tensor<4xf32>
  loco.push 0 %y1 : tensor<4xf32> as "y1"

  // Real quantization stays.
  // CHECK: = circle.quantize %
  %x2 = loco.pull 1 : tensor<4xf32> as "x2"
  %y2 = circle.quantize %x2
      : (tensor<4xf32>) -> tensor<4x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>>
  loco.push 1 %y2 : tensor<4x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>> as "y2"
}
