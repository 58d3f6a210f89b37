// RUN: loco-opt %s --circle-optimize="only=decompose-hard-swish" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Floats.
  // CHECK: = circle.add {{.*}}"RELU6"
  // CHECK: = circle.mul %
  // CHECK: = circle.mul %
  %x1 = loco.pull 0 : tensor<2x8xf32> as "x1"
  %y1 = circle.hard_swish %x1 : (tensor<2x8xf32>) -> tensor<2x8xf32>
  loco.push 0 %y1 : tensor<2x8xf32> as "y1"

  // Quantized numbers would be rounded three times.
  // CHECK: = circle.hard_swish %
  %x2 = loco.pull 1 : tensor<8x!loco.quant<i8, scale [0.5], zero_point [-1]>> as "x2"
  %y2 = circle.hard_swish %x2
      : (tensor<8x!loco.quant<i8, scale [0.5], zero_point [-1]>>) -> tensor<8x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>>
  loco.push 1 %y2 : tensor<8x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>> as "y2"
}
