// RUN: loco-opt %s --circle-optimize="only=affine-to-depthwise" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Along the channels.
  // CHECK: = circle.depthwise_conv_2d {{.*}}"RELU"
  %x1 = loco.pull 0 : tensor<1x2x2x3xf32> as "x1"
  %c1a = loco.const dense<[1.5, 0.25, 2.0]> : tensor<3xf32>
  %m1 = circle.mul %x1, %c1a : (tensor<1x2x2x3xf32>, tensor<3xf32>) -> tensor<1x2x2x3xf32>
  %c1b = loco.const dense<[-1.25, 0.5, 1.25]> : tensor<3xf32>
  %y1 = circle.add %m1, %c1b {fused_activation_function = "RELU"}
      : (tensor<1x2x2x3xf32>, tensor<3xf32>) -> tensor<1x2x2x3xf32>
  loco.push 0 %y1 : tensor<1x2x2x3xf32> as "y1"

  // Along the width.
  // CHECK: = circle.mul %
  // CHECK: = circle.add %
  %x2 = loco.pull 1 : tensor<1x2x3x3xf32> as "x2"
  %c2a = loco.const dense<[[-0.25], [-1.5], [2.0]]> : tensor<3x1xf32>
  %m2 = circle.mul %x2, %c2a : (tensor<1x2x3x3xf32>, tensor<3x1xf32>) -> tensor<1x2x3x3xf32>
  %c2b = loco.const dense<[0.5, 0.5, 0.75]> : tensor<3xf32>
  %y2 = circle.add %m2, %c2b : (tensor<1x2x3x3xf32>, tensor<3xf32>) -> tensor<1x2x3x3xf32>
  loco.push 1 %y2 : tensor<1x2x3x3xf32> as "y2"
}
