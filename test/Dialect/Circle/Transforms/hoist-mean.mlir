// RUN: loco-opt %s --circle-optimize="only=hoist-mean" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // The end of a residual network that has no activation there.
  // CHECK: = circle.mean %
  // CHECK: = circle.mean %
  // CHECK: = circle.fully_connected {{.*}}(tensor<1x32xf32>
  // CHECK: = circle.add %
  %x1 = loco.pull 0 : tensor<1x3x2xf32> as "x1"
  %h1 = loco.pull 1 : tensor<1x3x32xf32> as "h1"
  %c1a = loco.const dense<0.25> : tensor<2x32xf32>
  %c1b = loco.const dense<[-0.75, 2.0]> : tensor<2xf32>
  %f1 = circle.fully_connected %h1, %c1a, %c1b {keep_num_dims = true}
      : (tensor<1x3x32xf32>, tensor<2x32xf32>, tensor<2xf32>) -> tensor<1x3x2xf32>
  %a1 = circle.add %x1, %f1 : (tensor<1x3x2xf32>, tensor<1x3x2xf32>) -> tensor<1x3x2xf32>
  %c1c = loco.const dense<[1]> : tensor<1xi32>
  %y1 = circle.mean %a1, %c1c : (tensor<1x3x2xf32>, tensor<1xi32>) -> tensor<1x2xf32>
  loco.push 0 %y1 : tensor<1x2xf32> as "y1"

  // A convolution needs its axes.
  // CHECK: = circle.mean {{.*}}keep_dims = true
  // CHECK: = circle.conv_2d %
  // CHECK: = circle.reshape %
  %x2 = loco.pull 2 : tensor<1x2x2x32xf32> as "x2"
  %c2a = loco.const dense<0.25> : tensor<2x1x1x32xf32>
  %c2b = loco.const dense<[-1.25, -1.25]> : tensor<2xf32>
  %c2 = circle.conv_2d %x2, %c2a, %c2b {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<1x2x2x32xf32>, tensor<2x1x1x32xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %c2c = loco.const dense<[1, 2]> : tensor<2xi32>
  %y2 = circle.mean %c2, %c2c : (tensor<1x2x2x2xf32>, tensor<2xi32>) -> tensor<1x2xf32>
  loco.push 1 %y2 : tensor<1x2xf32> as "y2"

  // The mean is over the layer's outputs.
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.mean %
  %h3 = loco.pull 3 : tensor<1x3x32xf32> as "h3"
  %c3a = loco.const dense<0.25> : tensor<2x32xf32>
  %c3b = loco.const dense<[-0.75, -0.75]> : tensor<2xf32>
  %f3 = circle.fully_connected %h3, %c3a, %c3b {keep_num_dims = true}
      : (tensor<1x3x32xf32>, tensor<2x32xf32>, tensor<2xf32>) -> tensor<1x3x2xf32>
  %c3c = loco.const dense<[2]> : tensor<1xi32>
  %y3 = circle.mean %f3, %c3c : (tensor<1x3x2xf32>, tensor<1xi32>) -> tensor<1x3xf32>
  loco.push 2 %y3 : tensor<1x3xf32> as "y3"
}
