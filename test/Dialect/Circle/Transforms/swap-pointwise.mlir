// RUN: loco-opt %s --circle-optimize="only=swap-pointwise" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Pooling first leaves the convolution fewer pixels.
  // CHECK: = circle.average_pool_2d %
  // CHECK: = circle.conv_2d %
  %x1 = loco.pull 0 : tensor<1x4x4x2xf32> as "x1"
  %c1a = loco.const dense<[[[[2.0, 0.75]]], [[[0.75, -1.5]]], [[[0.25, 1.25]]]]> :
      tensor<3x1x1x2xf32>
  %c1b = loco.const dense<[1.25, -2.0, 1.25]> : tensor<3xf32>
  %c1 = circle.conv_2d %x1, %c1a, %c1b {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<1x4x4x2xf32>, tensor<3x1x1x2xf32>, tensor<3xf32>) -> tensor<1x4x4x3xf32>
  %y1 = circle.average_pool_2d %c1 {padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32, filter_height = 2 : i32, filter_width = 2 : i32}
      : (tensor<1x4x4x3xf32>) -> tensor<1x2x2x3xf32>
  loco.push 0 %y1 : tensor<1x2x2x3xf32> as "y1"

  // Convolving first leaves the pool fewer channels.
  // CHECK: = circle.conv_2d %
  // CHECK: = circle.average_pool_2d {{.*}}"RELU"
  %x2 = loco.pull 1 : tensor<1x4x4x3xf32> as "x2"
  %p2 = circle.average_pool_2d %x2 {padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32, filter_height = 3 : i32, filter_width = 3 : i32}
      : (tensor<1x4x4x3xf32>) -> tensor<1x4x4x3xf32>
  %c2a = loco.const dense<[[[[-1.25, 0.75, 1.5]]], [[[-1.5, -1.25, 0.25]]]]> : tensor<2x1x1x3xf32>
  %c2b = loco.const dense<[-0.75, -0.25]> : tensor<2xf32>
  %y2 = circle.conv_2d %p2, %c2a, %c2b {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32, fused_activation_function = "RELU"}
      : (tensor<1x4x4x3xf32>, tensor<2x1x1x3xf32>, tensor<2xf32>) -> tensor<1x4x4x2xf32>
  loco.push 1 %y2 : tensor<1x4x4x2xf32> as "y2"

  // An activation lies between.
  // CHECK: = circle.conv_2d {{.*}}"RELU"
  // CHECK: = circle.average_pool_2d %
  %x3 = loco.pull 2 : tensor<1x4x4x2xf32> as "x3"
  %c3a = loco.const dense<[[[[-1.5, -0.25]]], [[[-1.25, 1.5]]], [[[-0.75, 0.75]]]]> :
      tensor<3x1x1x2xf32>
  %c3b = loco.const dense<[-1.5, 1.25, -0.25]> : tensor<3xf32>
  %c3 = circle.conv_2d %x3, %c3a, %c3b {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32, fused_activation_function = "RELU"}
      : (tensor<1x4x4x2xf32>, tensor<3x1x1x2xf32>, tensor<3xf32>) -> tensor<1x4x4x3xf32>
  %y3 = circle.average_pool_2d %c3 {padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32, filter_height = 2 : i32, filter_width = 2 : i32}
      : (tensor<1x4x4x3xf32>) -> tensor<1x2x2x3xf32>
  loco.push 2 %y3 : tensor<1x2x2x3xf32> as "y3"
}
