// RUN: loco-opt %s --circle-optimize="only=nhwc-inputs,merge-transposes" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir

loco.graph @main {
  // An image loses its transpose.
  // CHECK: loco.pull {{.*}}tensor<1x3x4x2xf32> as "x1"
  // CHECK: = circle.max_pool_2d %
  %x1 = loco.pull 0 : tensor<1x2x3x4xf32> as "x1"
  %c1a = loco.const dense<[0, 2, 3, 1]> : tensor<4xi32>
  %t1 = circle.transpose %x1, %c1a : (tensor<1x2x3x4xf32>, tensor<4xi32>) -> tensor<1x3x4x2xf32>
  %y1 = circle.max_pool_2d %t1 {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32, filter_height = 2 : i32, filter_width = 2 : i32}
      : (tensor<1x3x4x2xf32>) -> tensor<1x2x3x2xf32>
  loco.push 0 %y1 : tensor<1x2x3x2xf32> as "y1"

  // An input of another rank is none.
  // CHECK: loco.pull {{.*}}tensor<2x3x4xf32> as "x2"
  // CHECK: = circle.tanh %
  %x2 = loco.pull 1 : tensor<2x3x4xf32> as "x2"
  %y2 = circle.tanh %x2 : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  loco.push 1 %y2 : tensor<2x3x4xf32> as "y2"
}
