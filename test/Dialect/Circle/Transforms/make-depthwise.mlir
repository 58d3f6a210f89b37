// RUN: loco-opt %s --circle-optimize="only=make-depthwise" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // A group for each channel.
  // CHECK: = circle.depthwise_conv_2d {{.*}}depth_multiplier = 2
  %x1 = loco.pull 0 : tensor<1x3x3x2xf32> as "x1"
  %c1a = loco.const dense<[[[[-0.25], [2.0]], [[-0.25], [-1.5]]], [[[0.5], [-2.0]], [[0.5],
      [-0.25]]], [[[-1.25], [0.5]], [[-1.25], [-0.75]]], [[[-2.0], [2.0]], [[-2.0], [-1.25]]]]> :
      tensor<4x2x2x1xf32>
  %c1b = loco.const dense<[-0.75, 1.25, -1.5, 2.0]> : tensor<4xf32>
  %y1 = circle.conv_2d %x1, %c1a, %c1b {padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<1x3x3x2xf32>, tensor<4x2x2x1xf32>, tensor<4xf32>) -> tensor<1x3x3x4xf32>
  loco.push 0 %y1 : tensor<1x3x3x4xf32> as "y1"

  // Two channels in each group.
  // CHECK: = circle.conv_2d %
  %x2 = loco.pull 1 : tensor<1x3x3x4xf32> as "x2"
  %c2a = loco.const dense<[[[[-0.75, 0.5]]], [[[-2.0, -1.5]]]]> : tensor<2x1x1x2xf32>
  %c2b = loco.const dense<[0.75, -0.5]> : tensor<2xf32>
  %y2 = circle.conv_2d %x2, %c2a, %c2b {padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<1x3x3x4xf32>, tensor<2x1x1x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  loco.push 1 %y2 : tensor<1x3x3x2xf32> as "y2"
}
