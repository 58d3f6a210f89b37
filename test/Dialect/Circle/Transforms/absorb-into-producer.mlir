// RUN: loco-opt %s --circle-optimize="only=absorb-into-producer,fuse-activation" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // A batch norm and its activation, after a depthwise convolution with a multiplier.
  // CHECK: = circle.depthwise_conv_2d {{.*}}"RELU"
  %x1 = loco.pull 0 : tensor<1x3x3x2xf32> as "x1"
  %c1a = loco.const dense<[[[[0.25, 0.25, 2.0, -0.75], [1.5, 1.5, -1.5, 2.0]], [[0.25, 0.75, -1.25,
      0.5], [2.0, -1.25, 1.25, 0.5]]]]> : tensor<1x2x2x4xf32>
  %c1b = loco.const dense<[1.5, 1.25, 1.5, 2.0]> : tensor<4xf32>
  %c1 = circle.depthwise_conv_2d %x1, %c1a, %c1b {padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32, depth_multiplier = 2 : i32}
      : (tensor<1x3x3x2xf32>, tensor<1x2x2x4xf32>, tensor<4xf32>) -> tensor<1x3x3x4xf32>
  %c1c = loco.const dense<[-1.5, 1.25, 1.5, -1.25]> : tensor<4xf32>
  %m1 = circle.mul %c1, %c1c : (tensor<1x3x3x4xf32>, tensor<4xf32>) -> tensor<1x3x3x4xf32>
  %c1d = loco.const dense<[-1.25, -1.25, 2.0, 2.0]> : tensor<4xf32>
  %y1 = circle.sub %m1, %c1d {fused_activation_function = "RELU"}
      : (tensor<1x3x3x4xf32>, tensor<4xf32>) -> tensor<1x3x3x4xf32>
  loco.push 0 %y1 : tensor<1x3x3x4xf32> as "y1"

  // The filter of a transposed convolution has its outputs first.
  // CHECK: = circle.transpose_conv %
  %x2 = loco.pull 1 : tensor<1x2x2x2xf32> as "x2"
  %c2a = loco.const dense<[1, 2, 2, 2]> : tensor<4xi32>
  %c2b = loco.const dense<[[[[1.25, 0.25]]], [[[1.5, 1.5]]]]> : tensor<2x1x1x2xf32>
  %c2 = circle.transpose_conv %c2a, %c2b, %x2 {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<4xi32>, tensor<2x1x1x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %c2c = loco.const dense<[2.0, 2.0]> : tensor<2xf32>
  %m2 = circle.div %c2, %c2c : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c2d = loco.const dense<[-0.25, -0.5]> : tensor<2xf32>
  %y2 = circle.add %m2, %c2d : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  loco.push 1 %y2 : tensor<1x2x2x2xf32> as "y2"

  // The scale of attention scores goes through the product into the queries' weights.
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.reshape %
  // CHECK: = circle.batch_matmul %
  %x3 = loco.pull 2 : tensor<4x2xf32> as "x3"
  %k3 = loco.pull 3 : tensor<2x2x3xf32> as "k3"
  %c3a = loco.const dense<[[-0.25, 0.75], [-2.0, -1.25]]> : tensor<2x2xf32>
  %c3b = loco.none
  %q3 = circle.fully_connected %x3, %c3a, %c3b
      : (tensor<4x2xf32>, tensor<2x2xf32>, none) -> tensor<4x2xf32>
  %c3c = loco.const dense<[2, 2, 2]> : tensor<3xi32>
  %r3 = circle.reshape %q3, %c3c : (tensor<4x2xf32>, tensor<3xi32>) -> tensor<2x2x2xf32>
  %s3 = circle.batch_matmul %r3, %k3 : (tensor<2x2x2xf32>, tensor<2x2x3xf32>) -> tensor<2x2x3xf32>
  %c3d = loco.const dense<0.125> : tensor<f32>
  %y3 = circle.mul %s3, %c3d : (tensor<2x2x3xf32>, tensor<f32>) -> tensor<2x2x3xf32>
  loco.push 2 %y3 : tensor<2x2x3xf32> as "y3"

  // Each part of a concatenation takes its share.
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.concatenation %
  %x4 = loco.pull 4 : tensor<2x2xf32> as "x4"
  %c4a = loco.const dense<[[0.5, -1.5]]> : tensor<1x2xf32>
  %c4b = loco.none
  %a4 = circle.fully_connected %x4, %c4a, %c4b
      : (tensor<2x2xf32>, tensor<1x2xf32>, none) -> tensor<2x1xf32>
  %c4c = loco.const dense<[[-1.5, -0.75], [0.5, 2.0]]> : tensor<2x2xf32>
  %c4d = loco.none
  %b4 = circle.fully_connected %x4, %c4c, %c4d
      : (tensor<2x2xf32>, tensor<2x2xf32>, none) -> tensor<2x2xf32>
  %c4 = circle.concatenation %a4, %b4 {axis = 1 : i32}
      : (tensor<2x1xf32>, tensor<2x2xf32>) -> tensor<2x3xf32>
  %c4e = loco.const dense<[-2.0, -0.25, 0.5]> : tensor<3xf32>
  %m4 = circle.mul %c4, %c4e : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %c4f = loco.const dense<[-2.0, 1.25, 0.75]> : tensor<3xf32>
  %y4 = circle.add %m4, %c4f : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  loco.push 3 %y4 : tensor<2x3xf32> as "y4"

  // An embedding table takes a scale.
  // CHECK: = circle.arg_max %
  // CHECK: = circle.gather %
  %x5 = loco.pull 5 : tensor<4x3xf32> as "x5"
  %c5a = loco.const dense<1> : tensor<i32>
  %i5 = circle.arg_max %x5, %c5a {output_type = i32}
      : (tensor<4x3xf32>, tensor<i32>) -> tensor<4xi32>
  %c5b = loco.const dense<[[-0.75, 0.25], [-0.5, 0.25], [0.25, 1.5]]> : tensor<3x2xf32>
  %g5 = circle.gather %c5b, %i5 : (tensor<3x2xf32>, tensor<4xi32>) -> tensor<4x2xf32>
  %c5c = loco.const dense<[1.5, -1.25]> : tensor<2xf32>
  %y5 = circle.mul %g5, %c5c : (tensor<4x2xf32>, tensor<2xf32>) -> tensor<4x2xf32>
  loco.push 4 %y5 : tensor<4x2xf32> as "y5"

  // One part is an input.
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.concatenation %
  // CHECK: = circle.mul %
  %x6 = loco.pull 6 : tensor<2x2xf32> as "x6"
  %z6 = loco.pull 7 : tensor<2x1xf32> as "z6"
  %c6a = loco.const dense<[[-0.5, -2.0], [0.25, -1.5]]> : tensor<2x2xf32>
  %c6b = loco.none
  %a6 = circle.fully_connected %x6, %c6a, %c6b
      : (tensor<2x2xf32>, tensor<2x2xf32>, none) -> tensor<2x2xf32>
  %c6 = circle.concatenation %a6, %z6 {axis = 1 : i32}
      : (tensor<2x2xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  %c6c = loco.const dense<[-0.5, 0.25, -1.5]> : tensor<3xf32>
  %y6 = circle.mul %c6, %c6c : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  loco.push 5 %y6 : tensor<2x3xf32> as "y6"

  // A negative scale turns a maximum into a minimum.
  // CHECK: = circle.conv_2d %
  // CHECK: = circle.max_pool_2d %
  // CHECK: = circle.mul %
  %x7 = loco.pull 8 : tensor<1x2x2x2xf32> as "x7"
  %c7a = loco.const dense<[[[[-0.5, 0.75]]], [[[2.0, -1.25]]]]> : tensor<2x1x1x2xf32>
  %c7b = loco.const dense<[-1.5, -1.25]> : tensor<2xf32>
  %c7 = circle.conv_2d %x7, %c7a, %c7b {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<1x2x2x2xf32>, tensor<2x1x1x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %p7 = circle.max_pool_2d %c7 {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32, filter_height = 2 : i32, filter_width = 2 : i32}
      : (tensor<1x2x2x2xf32>) -> tensor<1x1x1x2xf32>
  %c7c = loco.const dense<[1.5, -1.0]> : tensor<2xf32>
  %y7 = circle.mul %p7, %c7c : (tensor<1x1x1x2xf32>, tensor<2xf32>) -> tensor<1x1x1x2xf32>
  loco.push 6 %y7 : tensor<1x1x1x2xf32> as "y7"

  // Half-precision weights get no f32 bias.
  // CHECK: = circle.dequantize %
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.add %
  %x8 = loco.pull 9 : tensor<2x2xf32> as "x8"
  %c8a = loco.const dense<0.5> : tensor<2x2xf16>
  %w8 = circle.dequantize %c8a : (tensor<2x2xf16>) -> tensor<2x2xf32>
  %c8b = loco.none
  %c8 = circle.fully_connected %x8, %w8, %c8b
      : (tensor<2x2xf32>, tensor<2x2xf32>, none) -> tensor<2x2xf32>
  %c8c = loco.const dense<[-0.5, -1.25]> : tensor<2xf32>
  %y8 = circle.add %c8, %c8c : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  loco.push 7 %y8 : tensor<2x2xf32> as "y8"

  // The addend runs along the width.
  // CHECK: = circle.conv_2d %
  // CHECK: = circle.add %
  %x9 = loco.pull 10 : tensor<1x2x2x2xf32> as "x9"
  %c9a = loco.const dense<[[[[-0.25, 2.0]]], [[[2.0, 0.25]]]]> : tensor<2x1x1x2xf32>
  %c9b = loco.const dense<[0.5, 0.25]> : tensor<2xf32>
  %c9 = circle.conv_2d %x9, %c9a, %c9b {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<1x2x2x2xf32>, tensor<2x1x1x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c9c = loco.const dense<[[1.0], [2.0]]> : tensor<2x1xf32>
  %y9 = circle.add %c9, %c9c : (tensor<1x2x2x2xf32>, tensor<2x1xf32>) -> tensor<1x2x2x2xf32>
  loco.push 8 %y9 : tensor<1x2x2x2xf32> as "y9"

  // The addend has more axes than the layer's result.
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.add %
  %x10 = loco.pull 11 : tensor<2x2xf32> as "x10"
  %c10a = loco.const dense<[[-0.5, -0.5], [-0.5, 2.0]]> : tensor<2x2xf32>
  %c10b = loco.none
  %c10 = circle.fully_connected %x10, %c10a, %c10b
      : (tensor<2x2xf32>, tensor<2x2xf32>, none) -> tensor<2x2xf32>
  %c10c = loco.const dense<[[[-1.5, -1.5]]]> : tensor<1x1x2xf32>
  %y10 = circle.add %c10, %c10c : (tensor<2x2xf32>, tensor<1x1x2xf32>) -> tensor<1x2x2xf32>
  loco.push 9 %y10 : tensor<1x2x2xf32> as "y10"
}
