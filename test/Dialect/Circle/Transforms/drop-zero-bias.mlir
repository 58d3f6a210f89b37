// RUN: loco-opt %s --circle-optimize="only=drop-zero-bias" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Zeros.
  // CHECK: = circle.transpose_conv {{.*}}tensor<1x2x2x2xf32>) ->
  %x1 = loco.pull 0 : tensor<1x2x2x2xf32> as "x1"
  %c1a = loco.const dense<[1, 2, 2, 2]> : tensor<4xi32>
  %c1b = loco.const dense<[[[[-1.25, -1.25]]], [[[0.75, 0.5]]]]> : tensor<2x1x1x2xf32>
  %c1c = loco.const dense<0.0> : tensor<2xf32>
  %y1 = circle.transpose_conv %c1a, %c1b, %x1, %c1c {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<4xi32>, tensor<2x1x1x2xf32>, tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  loco.push 0 %y1 : tensor<1x2x2x2xf32> as "y1"

  // Other numbers.
  // CHECK: = circle.transpose_conv {{.*}}tensor<2xf32>) ->
  %x2 = loco.pull 1 : tensor<1x2x2x2xf32> as "x2"
  %c2a = loco.const dense<[1, 2, 2, 2]> : tensor<4xi32>
  %c2b = loco.const dense<[[[[-1.25, 0.75]]], [[[1.25, -0.5]]]]> : tensor<2x1x1x2xf32>
  %c2c = loco.const dense<[-0.75, -0.5]> : tensor<2xf32>
  %y2 = circle.transpose_conv %c2a, %c2b, %x2, %c2c {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<4xi32>, tensor<2x1x1x2xf32>, tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  loco.push 1 %y2 : tensor<1x2x2x2xf32> as "y2"
}
