// RUN: loco-opt %s --circle-optimize="only=fuse-pad" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Symmetric padding at stride 1.
  // CHECK: = circle.conv_2d {{.*}}"SAME"
  %x1 = loco.pull 0 : tensor<1x4x4x1xf32> as "x1"
  %c1a = loco.const dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>
  %p1 = circle.pad %x1, %c1a : (tensor<1x4x4x1xf32>, tensor<4x2xi32>) -> tensor<1x6x6x1xf32>
  %c1b = loco.const dense<[[[[2.0], [-1.5], [0.75]], [[0.75], [0.75], [-0.75]], [[-2.0], [-0.25],
      [0.5]]]]> : tensor<1x3x3x1xf32>
  %c1c = loco.const dense<[-1.25]> : tensor<1xf32>
  %y1 = circle.conv_2d %p1, %c1b, %c1c {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<1x6x6x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  loco.push 0 %y1 : tensor<1x4x4x1xf32> as "y1"

  // At stride 2 the shape is that of SAME, but SAME pads only the far edge.
  // CHECK: = circle.pad %
  // CHECK: = circle.conv_2d {{.*}}"VALID"
  %x2 = loco.pull 1 : tensor<1x4x4x1xf32> as "x2"
  %c2a = loco.const dense<[[0, 0], [1, 1], [1, 1], [0, 0]]> : tensor<4x2xi32>
  %p2 = circle.pad %x2, %c2a : (tensor<1x4x4x1xf32>, tensor<4x2xi32>) -> tensor<1x6x6x1xf32>
  %c2b = loco.const dense<[[[[-1.25], [0.25], [1.25]], [[-2.0], [-1.5], [-1.25]], [[0.25], [-2.0],
      [1.5]]]]> : tensor<1x3x3x1xf32>
  %c2c = loco.const dense<[-1.5]> : tensor<1xf32>
  %y2 = circle.conv_2d %p2, %c2b, %c2c {padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}
      : (tensor<1x6x6x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<1x2x2x1xf32>
  loco.push 1 %y2 : tensor<1x2x2x1xf32> as "y2"

  // Zeros do not win the maximum over what a ReLU gives.
  // CHECK: = circle.relu %
  // CHECK: = circle.max_pool_2d {{.*}}"SAME"
  %x3 = loco.pull 2 : tensor<1x4x4x1xf32> as "x3"
  %r3 = circle.relu %x3 : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  %c3a = loco.const dense<[[0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi32>
  %p3 = circle.pad %r3, %c3a : (tensor<1x4x4x1xf32>, tensor<4x2xi32>) -> tensor<1x5x5x1xf32>
  %y3 = circle.max_pool_2d %p3 {padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32, filter_height = 3 : i32, filter_width = 3 : i32}
      : (tensor<1x5x5x1xf32>) -> tensor<1x2x2x1xf32>
  loco.push 2 %y3 : tensor<1x2x2x1xf32> as "y3"

  // They do over negative numbers.
  // CHECK: = circle.pad %
  // CHECK: = circle.max_pool_2d {{.*}}"VALID"
  %x4 = loco.pull 3 : tensor<1x4x4x1xf32> as "x4"
  %c4a = loco.const dense<[[0, 0], [0, 1], [0, 1], [0, 0]]> : tensor<4x2xi32>
  %p4 = circle.pad %x4, %c4a : (tensor<1x4x4x1xf32>, tensor<4x2xi32>) -> tensor<1x5x5x1xf32>
  %y4 = circle.max_pool_2d %p4 {padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32, filter_height = 3 : i32, filter_width = 3 : i32}
      : (tensor<1x5x5x1xf32>) -> tensor<1x2x2x1xf32>
  loco.push 3 %y4 : tensor<1x2x2x1xf32> as "y4"
}
