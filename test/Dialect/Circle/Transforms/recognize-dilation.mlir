// RUN: loco-opt %s --circle-optimize="only=recognize-dilation,fuse-pad" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // SAME, on a size that needs cropping.
  // CHECK: = circle.conv_2d {{.*}}dilation_h_factor = 2{{.*}}"SAME"
  %x1 = loco.pull 0 : tensor<1x5x4x1xf32> as "x1"
  %c1a = loco.const dense<[2, 2]> : tensor<2xi32>
  %c1b = loco.const dense<[[2, 3], [2, 2]]> : tensor<2x2xi32>
  %s1 = circle.space_to_batch_nd %x1, %c1a, %c1b
      : (tensor<1x5x4x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x5x4x1xf32>
  %c1c = loco.const dense<[[[[-2.0], [-2.0], [-0.75]], [[0.5], [-1.5], [-1.5]], [[0.75], [0.5],
      [0.5]]]]> : tensor<1x3x3x1xf32>
  %c1d = loco.const dense<[-2.0]> : tensor<1xf32>
  %c1 = circle.conv_2d %s1, %c1c, %c1d {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<4x5x4x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>) -> tensor<4x3x2x1xf32>
  %c1e = loco.const dense<[2, 2]> : tensor<2xi32>
  %c1f = loco.const dense<[[0, 1], [0, 0]]> : tensor<2x2xi32>
  %y1 = circle.batch_to_space_nd %c1, %c1e, %c1f
      : (tensor<4x3x2x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x5x4x1xf32>
  loco.push 0 %y1 : tensor<1x5x4x1xf32> as "y1"

  // Causal, in one dimension.
  // CHECK: = circle.reshape %
  // CHECK: = circle.pad %
  // CHECK: = circle.conv_2d {{.*}}dilation_w_factor = 2{{.*}}"VALID"
  // CHECK: = circle.reshape %
  %x2 = loco.pull 1 : tensor<1x6x2xf32> as "x2"
  %c2a = loco.const dense<[2]> : tensor<1xi32>
  %c2b = loco.const dense<[[2, 0]]> : tensor<1x2xi32>
  %s2 = circle.space_to_batch_nd %x2, %c2a, %c2b
      : (tensor<1x6x2xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<2x4x2xf32>
  %c2c = loco.const dense<[2, 1, 4, 2]> : tensor<4xi32>
  %e2 = circle.reshape %s2, %c2c : (tensor<2x4x2xf32>, tensor<4xi32>) -> tensor<2x1x4x2xf32>
  %c2d = loco.const dense<[[[[-1.25, 0.5], [-2.0, -1.5]]]]> : tensor<1x1x2x2xf32>
  %c2e = loco.const dense<[-0.25]> : tensor<1xf32>
  %c2 = circle.conv_2d %e2, %c2d, %c2e {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<2x1x4x2xf32>, tensor<1x1x2x2xf32>, tensor<1xf32>) -> tensor<2x1x3x1xf32>
  %c2f = loco.const dense<[2, 3, 1]> : tensor<3xi32>
  %q2 = circle.reshape %c2, %c2f : (tensor<2x1x3x1xf32>, tensor<3xi32>) -> tensor<2x3x1xf32>
  %c2g = loco.const dense<[2]> : tensor<1xi32>
  %c2h = loco.const dense<[[0, 0]]> : tensor<1x2xi32>
  %y2 = circle.batch_to_space_nd %q2, %c2g, %c2h
      : (tensor<2x3x1xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<1x6x1xf32>
  loco.push 1 %y2 : tensor<1x6x1xf32> as "y2"

  // A stride between the two.
  // CHECK: = circle.space_to_batch_nd %
  // CHECK: = circle.conv_2d %
  // CHECK: = circle.batch_to_space_nd %
  %x3 = loco.pull 2 : tensor<1x8x8x1xf32> as "x3"
  %c3a = loco.const dense<[2, 2]> : tensor<2xi32>
  %c3b = loco.const dense<[[0, 0], [0, 0]]> : tensor<2x2xi32>
  %s3 = circle.space_to_batch_nd %x3, %c3a, %c3b
      : (tensor<1x8x8x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<4x4x4x1xf32>
  %c3c = loco.const dense<[[[[-1.25], [0.25]], [[0.5], [0.75]]]]> : tensor<1x2x2x1xf32>
  %c3d = loco.const dense<[-0.25]> : tensor<1xf32>
  %c3 = circle.conv_2d %s3, %c3c, %c3d {padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}
      : (tensor<4x4x4x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>) -> tensor<4x2x2x1xf32>
  %c3e = loco.const dense<[2, 2]> : tensor<2xi32>
  %c3f = loco.const dense<[[0, 0], [0, 0]]> : tensor<2x2xi32>
  %y3 = circle.batch_to_space_nd %c3, %c3e, %c3f
      : (tensor<4x2x2x1xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<1x4x4x1xf32>
  loco.push 2 %y3 : tensor<1x4x4x1xf32> as "y3"
}
