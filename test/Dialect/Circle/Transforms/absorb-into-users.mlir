// RUN: loco-opt %s --circle-optimize="only=absorb-into-users,fuse-activation" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // A positive scale goes through the shift and the ReLU into a padded convolution.
  // CHECK: = circle.add {{.*}}"RELU"
  // CHECK: = circle.conv_2d %
  %x1 = loco.pull 0 : tensor<1x3x3x2xf32> as "x1"
  %c1a = loco.const dense<[1.25, 2.0]> : tensor<2xf32>
  %m1 = circle.mul %x1, %c1a : (tensor<1x3x3x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  %c1b = loco.const dense<[1.25, -2.0]> : tensor<2xf32>
  %a1 = circle.add %m1, %c1b {fused_activation_function = "RELU"}
      : (tensor<1x3x3x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  %c1c = loco.const dense<[[[[2.0, -2.0], [-0.5, 0.5]], [[0.75, -0.25], [-2.0, -0.75]]], [[[1.5,
      0.5], [2.0, -0.5]], [[-0.75, -2.0], [-1.5, 2.0]]]]> : tensor<2x2x2x2xf32>
  %c1d = loco.const dense<[1.5, -0.75]> : tensor<2xf32>
  %y1 = circle.conv_2d %a1, %c1c, %c1d {padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  loco.push 0 %y1 : tensor<1x3x3x2xf32> as "y1"

  // A scale and a shift go into two layers.
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.fully_connected %
  %x2 = loco.pull 1 : tensor<2x3xf32> as "x2"
  %c2a = loco.const dense<[-0.5, 1.5, -0.75]> : tensor<3xf32>
  %m2 = circle.mul %x2, %c2a : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %c2b = loco.const dense<[1.25, -0.5, 1.5]> : tensor<3xf32>
  %a2 = circle.add %m2, %c2b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %c2c = loco.const dense<[[1.5, -0.75, 0.5], [-0.5, 0.75, -0.25]]> : tensor<2x3xf32>
  %c2d = loco.none
  %y2 = circle.fully_connected %a2, %c2c, %c2d
      : (tensor<2x3xf32>, tensor<2x3xf32>, none) -> tensor<2x2xf32>
  %c2e = loco.const dense<[[0.5, 1.25, 1.25], [-2.0, 1.25, -0.25]]> : tensor<2x3xf32>
  %c2f = loco.const dense<[-1.25, -0.25]> : tensor<2xf32>
  %z2 = circle.fully_connected %a2, %c2e, %c2f
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  loco.push 1 %y2 : tensor<2x2xf32> as "y2"
  loco.push 2 %z2 : tensor<2x2xf32> as "z2"

  // A shift goes into a depthwise convolution that has no padding.
  // CHECK: = circle.depthwise_conv_2d %
  %x3 = loco.pull 2 : tensor<1x3x3x2xf32> as "x3"
  %c3a = loco.const dense<[1.25, -1.25]> : tensor<2xf32>
  %m3 = circle.mul %x3, %c3a : (tensor<1x3x3x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  %c3b = loco.const dense<[2.0, 1.5]> : tensor<2xf32>
  %a3 = circle.add %m3, %c3b : (tensor<1x3x3x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  %c3c = loco.const dense<[[[[-1.5, 2.0, 0.25, -0.75], [-1.5, -0.75, 0.25, 0.5]], [[0.5, 0.75, -0.5,
      1.5], [-0.5, -2.0, -2.0, 0.75]]]]> : tensor<1x2x2x4xf32>
  %c3d = loco.const dense<[-0.5, 2.0, 0.25, -1.5]> : tensor<4xf32>
  %y3 = circle.depthwise_conv_2d %a3, %c3c, %c3d {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32, depth_multiplier = 2 : i32}
      : (tensor<1x3x3x2xf32>, tensor<1x2x2x4xf32>, tensor<4xf32>) -> tensor<1x2x2x4xf32>
  loco.push 3 %y3 : tensor<1x2x2x4xf32> as "y3"

  // The padding would not be shifted.
  // CHECK: = circle.add %
  // CHECK: = circle.conv_2d %
  %x4 = loco.pull 3 : tensor<1x3x3x2xf32> as "x4"
  %c4a = loco.const dense<[-0.75, 0.5]> : tensor<2xf32>
  %a4 = circle.add %x4, %c4a : (tensor<1x3x3x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  %c4b = loco.const dense<[[[[0.75, -2.0], [-1.5, 1.25]], [[-0.75, -0.5], [-0.25, -0.5]]], [[[2.0,
      1.25], [-0.5, 1.5]], [[-2.0, -0.75], [0.25, 0.5]]]]> : tensor<2x2x2x2xf32>
  %c4c = loco.const dense<[-0.75, -2.0]> : tensor<2xf32>
  %y4 = circle.conv_2d %a4, %c4b, %c4c {padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<1x3x3x2xf32>, tensor<2x2x2x2xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  loco.push 4 %y4 : tensor<1x3x3x2xf32> as "y4"

  // A negative scale does not pass a ReLU.
  // CHECK: = circle.mul %
  // CHECK: = circle.fully_connected %
  %x5 = loco.pull 4 : tensor<2x2xf32> as "x5"
  %c5a = loco.const dense<[1.5, -1.0]> : tensor<2xf32>
  %m5 = circle.mul %x5, %c5a {fused_activation_function = "RELU"}
      : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %c5b = loco.const dense<[[-1.25, 2.0], [-2.0, -1.5]]> : tensor<2x2xf32>
  %c5c = loco.none
  %y5 = circle.fully_connected %m5, %c5b, %c5c
      : (tensor<2x2xf32>, tensor<2x2xf32>, none) -> tensor<2x2xf32>
  loco.push 5 %y5 : tensor<2x2xf32> as "y5"

  // These shifts round to whole numbers, so the scale has to come before them.
  // CHECK: = circle.mul %
  // CHECK: = circle.add %
  // CHECK: = circle.add %
  // CHECK: = circle.fully_connected %
  %x7 = loco.pull 5 : tensor<8x2xf32> as "x7"
  %c7a = loco.const dense<10.0> : tensor<f32>
  %s7 = circle.mul %x7, %c7a : (tensor<8x2xf32>, tensor<f32>) -> tensor<8x2xf32>
  %c7b = loco.const dense<12582912.0> : tensor<f32>
  %a7 = circle.add %s7, %c7b : (tensor<8x2xf32>, tensor<f32>) -> tensor<8x2xf32>
  %c7c = loco.const dense<-12582912.0> : tensor<f32>
  %b7 = circle.add %a7, %c7c : (tensor<8x2xf32>, tensor<f32>) -> tensor<8x2xf32>
  %c7d = loco.const dense<[[1.0, -0.5], [0.25, 2.0]]> : tensor<2x2xf32>
  %c7e = loco.none
  %y7 = circle.fully_connected %b7, %c7d, %c7e
      : (tensor<8x2xf32>, tensor<2x2xf32>, none) -> tensor<8x2xf32>
  loco.push 6 %y7 : tensor<8x2xf32> as "y7"
}
