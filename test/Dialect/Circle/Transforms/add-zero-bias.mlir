// RUN: loco-opt %s --circle-optimize="only=add-zero-bias" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // A bias that is left out.
  // CHECK: = circle.conv_2d {{.*}}tensor<3xf32>)
  %x1 = loco.pull 0 : tensor<1x2x2x2xf32> as "x1"
  %c1a = loco.const dense<[[[[1.5, 1.25]]], [[[0.5, -0.75]]], [[[0.5, -1.25]]]]> :
      tensor<3x1x1x2xf32>
  %c1b = loco.none
  %y1 = circle.conv_2d %x1, %c1a, %c1b {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32}
      : (tensor<1x2x2x2xf32>, tensor<3x1x1x2xf32>, none) -> tensor<1x2x2x3xf32>
  loco.push 0 %y1 : tensor<1x2x2x3xf32> as "y1"

  // A fully connected layer may do without.
  // CHECK: = circle.fully_connected {{.*}}none)
  %x2 = loco.pull 1 : tensor<2x2xf32> as "x2"
  %c2a = loco.const dense<[[-0.75, -2.0], [1.5, -0.75], [0.5, -1.25]]> : tensor<3x2xf32>
  %c2b = loco.none
  %y2 = circle.fully_connected %x2, %c2a, %c2b
      : (tensor<2x2xf32>, tensor<3x2xf32>, none) -> tensor<2x3xf32>
  loco.push 1 %y2 : tensor<2x3xf32> as "y2"
}
