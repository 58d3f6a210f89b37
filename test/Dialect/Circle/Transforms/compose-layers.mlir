// RUN: loco-opt %s --circle-optimize="only=compose-layers" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // One filter has fewer weights than the two.
  // CHECK: = circle.conv_2d {{.*}}"RELU"{{.*}}tensor<2x2x2x1xf32>
  %x1 = loco.pull 0 : tensor<1x3x3x1xf32> as "x1"
  %c1a = loco.const dense<[[[[-0.25], [-1.5]], [[0.25], [-0.75]]], [[[-0.75], [1.25]], [[-1.5],
      [1.25]]], [[[-1.25], [0.75]], [[2.0], [1.25]]]]> : tensor<3x2x2x1xf32>
  %c1b = loco.const dense<[-0.5, -2.0, 0.5]> : tensor<3xf32>
  %c1 = circle.conv_2d %x1, %c1a, %c1b {padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<1x3x3x1xf32>, tensor<3x2x2x1xf32>, tensor<3xf32>) -> tensor<1x3x3x3xf32>
  %c1c = loco.const dense<[[[[0.75, -1.5, -1.5]]], [[[0.5, 0.5, 1.5]]]]> : tensor<2x1x1x3xf32>
  %c1d = loco.const dense<[-0.25, 0.25]> : tensor<2xf32>
  %y1 = circle.conv_2d %c1, %c1c, %c1d {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32, fused_activation_function = "RELU"}
      : (tensor<1x3x3x3xf32>, tensor<2x1x1x3xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  loco.push 0 %y1 : tensor<1x3x3x2xf32> as "y1"

  // A bottleneck has fewer than its product.
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.fully_connected %
  %x2 = loco.pull 1 : tensor<2x4xf32> as "x2"
  %c2a = loco.const dense<[[0.75, 1.25, -0.75, 1.5]]> : tensor<1x4xf32>
  %c2b = loco.none
  %f2 = circle.fully_connected %x2, %c2a, %c2b
      : (tensor<2x4xf32>, tensor<1x4xf32>, none) -> tensor<2x1xf32>
  %c2c = loco.const dense<[[-0.25], [-0.5], [0.5], [0.5]]> : tensor<4x1xf32>
  %c2d = loco.none
  %y2 = circle.fully_connected %f2, %c2c, %c2d
      : (tensor<2x1xf32>, tensor<4x1xf32>, none) -> tensor<2x4xf32>
  loco.push 1 %y2 : tensor<2x4xf32> as "y2"
}
