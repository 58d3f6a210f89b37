// RUN: loco-opt %s --circle-optimize="only=nhwc-outputs,merge-transposes" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir

loco.graph @main {
  // An image loses its transpose.
  // CHECK: = circle.max_pool_2d %
  // CHECK: loco.push {{.*}}tensor<1x2x3x5xf32> as "y1"
  %x1 = loco.pull 0 : tensor<1x3x4x5xf32> as "x1"
  %p1 = circle.max_pool_2d %x1 {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32, filter_height = 2 : i32, filter_width = 2 : i32}
      : (tensor<1x3x4x5xf32>) -> tensor<1x2x3x5xf32>
  %c1a = loco.const dense<[0, 3, 1, 2]> : tensor<4xi32>
  %y1 = circle.transpose %p1, %c1a : (tensor<1x2x3x5xf32>, tensor<4xi32>) -> tensor<1x5x2x3xf32>
  loco.push 0 %y1 : tensor<1x5x2x3xf32> as "y1"

  // An output of another rank is none.
  // CHECK: = circle.tanh %
  // CHECK: loco.push {{.*}}tensor<2x3x4xf32> as "y2"
  %x2 = loco.pull 1 : tensor<2x3x4xf32> as "x2"
  %y2 = circle.tanh %x2 : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  loco.push 1 %y2 : tensor<2x3x4xf32> as "y2"
}
