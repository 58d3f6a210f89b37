// RUN: loco-opt %s --circle-optimize="only=split-activation" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Of a transposed convolution.
  // CHECK: = circle.transpose_conv {{.*}}{padding
  // CHECK: = circle.relu %
  %x1 = loco.pull 0 : tensor<1x2x2x2xf32> as "x1"
  %c1a = loco.const dense<[1, 2, 2, 2]> : tensor<4xi32>
  %c1b = loco.const dense<[[[[-1.5, 0.25]]], [[[-2.0, -2.0]]]]> : tensor<2x1x1x2xf32>
  %y1 = circle.transpose_conv %c1a, %c1b, %x1 {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32, fused_activation_function = "RELU"}
      : (tensor<4xi32>, tensor<2x1x1x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  loco.push 0 %y1 : tensor<1x2x2x2xf32> as "y1"

  // Other ops apply theirs.
  // CHECK: = circle.add {{.*}}"RELU"
  %x2 = loco.pull 1 : tensor<2x2xf32> as "x2"
  %c2a = loco.const dense<[0.5, 1.25]> : tensor<2xf32>
  %y2 = circle.add %x2, %c2a {fused_activation_function = "RELU"}
      : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  loco.push 1 %y2 : tensor<2x2xf32> as "y2"
}
