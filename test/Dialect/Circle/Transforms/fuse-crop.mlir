// RUN: loco-opt %s --circle-optimize="only=fuse-crop" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // What SAME would crop.
  // CHECK: = circle.transpose_conv {{.*}}"SAME"
  %x1 = loco.pull 0 : tensor<1x2x2x1xf32> as "x1"
  %c1a = loco.const dense<[1, 5, 5, 1]> : tensor<4xi32>
  %c1b = loco.const dense<[[[[1.5], [-1.25], [1.25]], [[0.75], [-0.25], [-0.25]], [[0.5], [-2.0],
      [-0.25]]]]> : tensor<1x3x3x1xf32>
  %c1 = circle.transpose_conv %c1a, %c1b, %x1 {padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}
      : (tensor<4xi32>, tensor<1x3x3x1xf32>, tensor<1x2x2x1xf32>) -> tensor<1x5x5x1xf32>
  %c1c = loco.const dense<[0, 0, 0, 0]> : tensor<4xi32>
  %c1d = loco.const dense<[1, 4, 4, 1]> : tensor<4xi32>
  %y1 = circle.slice %c1, %c1c, %c1d
      : (tensor<1x5x5x1xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x4x4x1xf32>
  loco.push 0 %y1 : tensor<1x4x4x1xf32> as "y1"

  // The other edge.
  // CHECK: = circle.transpose_conv {{.*}}"VALID"
  // CHECK: = circle.slice %
  %x2 = loco.pull 1 : tensor<1x2x2x1xf32> as "x2"
  %c2a = loco.const dense<[1, 5, 5, 1]> : tensor<4xi32>
  %c2b = loco.const dense<[[[[-0.75], [2.0], [-2.0]], [[-0.5], [0.75], [-0.75]], [[-0.25], [-1.5],
      [2.0]]]]> : tensor<1x3x3x1xf32>
  %c2 = circle.transpose_conv %c2a, %c2b, %x2 {padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}
      : (tensor<4xi32>, tensor<1x3x3x1xf32>, tensor<1x2x2x1xf32>) -> tensor<1x5x5x1xf32>
  %c2c = loco.const dense<[0, 1, 1, 0]> : tensor<4xi32>
  %c2d = loco.const dense<[1, 4, 4, 1]> : tensor<4xi32>
  %y2 = circle.slice %c2, %c2c, %c2d
      : (tensor<1x5x5x1xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x4x4x1xf32>
  loco.push 1 %y2 : tensor<1x4x4x1xf32> as "y2"
}
