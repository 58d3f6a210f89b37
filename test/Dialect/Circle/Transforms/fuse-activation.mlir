// RUN: loco-opt %s --circle-optimize="only=fuse-activation" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Into a convolution.
  // CHECK: = circle.conv_2d {{.*}}"RELU6"
  %x1 = loco.pull 0 : tensor<1x2x2x2xf32> as "x1"
  %c1a = loco.const dense<[[[[1.5, 0.25]]], [[[0.5, -1.25]]]]> : tensor<2x1x1x2xf32>
  %c1b = loco.const dense<[-0.25, 1.5]> : tensor<2xf32>
  %c1 = circle.conv_2d %x1, %c1a, %c1b {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<1x2x2x2xf32>, tensor<2x1x1x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %y1 = circle.relu6 %c1 : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  loco.push 0 %y1 : tensor<1x2x2x2xf32> as "y1"

  // Into every part of a concatenation.
  // CHECK: = circle.add {{.*}}"RELU"
  // CHECK: = circle.mul {{.*}}"RELU"
  // CHECK: = circle.concatenation {{.*}}{axis = 0 : i32}
  %x2 = loco.pull 1 : tensor<2x3xf32> as "x2"
  %c2a = loco.const dense<[-0.25, -2.0, 2.0]> : tensor<3xf32>
  %a2 = circle.add %x2, %c2a : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %c2b = loco.const dense<[0.25, 1.25, 0.5]> : tensor<3xf32>
  %b2 = circle.mul %x2, %c2b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %c2 = circle.concatenation %a2, %b2 {axis = 0 : i32}
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
  %c2c = loco.const dense<0.0> : tensor<f32>
  %y2 = circle.maximum %c2, %c2c : (tensor<4x3xf32>, tensor<f32>) -> tensor<4x3xf32>
  loco.push 1 %y2 : tensor<4x3xf32> as "y2"

  // The value before the activation is needed too.
  // CHECK: = circle.add %
  // CHECK: = circle.relu %
  %x3 = loco.pull 2 : tensor<2x3xf32> as "x3"
  %c3a = loco.const dense<[-1.25, 1.25, -1.5]> : tensor<3xf32>
  %a3 = circle.add %x3, %c3a : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %y3 = circle.relu %a3 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  loco.push 2 %a3 : tensor<2x3xf32> as "a3"
  loco.push 3 %y3 : tensor<2x3xf32> as "y3"

  // Quantized, on one grid.
  // CHECK: = circle.add {{.*}}"RELU"
  %x4 = loco.pull 3 : tensor<16x!loco.quant<i8, scale [0.5], zero_point [-1]>> as "x4"
  %a4 = circle.add %x4, %x4
      : (tensor<16x!loco.quant<i8, scale [0.5], zero_point [-1]>>, tensor<16x!loco.quant<i8, scale [0.5], zero_point [-1]>>) -> tensor<16x!loco.quant<i8, scale [2.500000e-01], zero_point [3]>>
  %y4 = circle.relu %a4
      : (tensor<16x!loco.quant<i8, scale [2.500000e-01], zero_point [3]>>) -> tensor<16x!loco.quant<i8, scale [2.500000e-01], zero_point [3]>>
  loco.push 4 %y4 : tensor<16x!loco.quant<i8, scale [2.500000e-01], zero_point [3]>> as "y4"

  // Onto another grid, which rounds twice.
  // CHECK: = circle.add %
  // CHECK: = circle.relu %
  %x5 = loco.pull 4 : tensor<16x!loco.quant<i8, scale [0.5], zero_point [-1]>> as "x5"
  %a5 = circle.add %x5, %x5
      : (tensor<16x!loco.quant<i8, scale [0.5], zero_point [-1]>>, tensor<16x!loco.quant<i8, scale [0.5], zero_point [-1]>>) -> tensor<16x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>>
  %y5 = circle.relu %a5
      : (tensor<16x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>>) -> tensor<16x!loco.quant<i8, scale [2.500000e-01], zero_point [3]>>
  loco.push 5 %y5 : tensor<16x!loco.quant<i8, scale [2.500000e-01], zero_point [3]>> as "y5"
}
