// RUN: loco-opt %s --circle-optimize="only=hoist-stride" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // The end of a residual stage: three pixels in four are never read.
  // CHECK: = circle.pad %
  // CHECK: = circle.conv_2d {{.*}}stride_h = 2
  // CHECK: = circle.depthwise_conv_2d {{.*}}stride_h = 2
  // CHECK: = circle.add {{.*}}tensor<1x3x3x4xf32>
  // CHECK: = circle.conv_2d {{.*}}stride_h = 1
  %x1 = loco.pull 0 : tensor<1x6x6x4xf32> as "x1"
  %c1a = loco.const dense<0.25> : tensor<4x3x3x4xf32>
  %c1b = loco.const dense<[-1.25, -1.5, -0.75, 2.0]> : tensor<4xf32>
  %c1 = circle.conv_2d %x1, %c1a, %c1b {padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<1x6x6x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>) -> tensor<1x6x6x4xf32>
  %a1 = circle.add %c1, %x1 {fused_activation_function = "RELU"}
      : (tensor<1x6x6x4xf32>, tensor<1x6x6x4xf32>) -> tensor<1x6x6x4xf32>
  %c1c = loco.const dense<[[[[2.0, -0.25, 1.25, 2.0]]], [[[-1.25, 0.5, 1.5, 1.25]]]]> :
      tensor<2x1x1x4xf32>
  %c1d = loco.const dense<[1.25, -0.25]> : tensor<2xf32>
  %y1 = circle.conv_2d %a1, %c1c, %c1d {padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}
      : (tensor<1x6x6x4xf32>, tensor<2x1x1x4xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  loco.push 0 %y1 : tensor<1x3x3x2xf32> as "y1"

  // Another user needs them all.
  // CHECK: = circle.conv_2d {{.*}}stride_h = 1
  // CHECK: = circle.conv_2d {{.*}}stride_h = 2
  %x2 = loco.pull 1 : tensor<1x6x6x4xf32> as "x2"
  %c2a = loco.const dense<0.25> : tensor<4x3x3x4xf32>
  %c2b = loco.const dense<[0.5, 1.25, 0.25, -0.75]> : tensor<4xf32>
  %c2 = circle.conv_2d %x2, %c2a, %c2b {padding = "SAME", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<1x6x6x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>) -> tensor<1x6x6x4xf32>
  %c2c = loco.const dense<[[[[1.5, -1.25, -0.25, 2.0]]], [[[-1.5, 0.5, -2.0, 0.75]]]]> :
      tensor<2x1x1x4xf32>
  %c2d = loco.const dense<[0.5, -1.25]> : tensor<2xf32>
  %y2 = circle.conv_2d %c2, %c2c, %c2d {padding = "VALID", stride_h = 2 : i32, stride_w = 2 : i32}
      : (tensor<1x6x6x4xf32>, tensor<2x1x1x4xf32>, tensor<2xf32>) -> tensor<1x3x3x2xf32>
  loco.push 1 %y2 : tensor<1x3x3x2xf32> as "y2"
  loco.push 2 %c2 : tensor<1x6x6x4xf32> as "c2"
}
