// RUN: loco-opt %s --circle-optimize="only=flatten-dense" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // A static shape.
  // CHECK: = circle.fully_connected {{.*}}-> tensor<6x4xf32>
  // CHECK: = circle.reshape %
  %x1 = loco.pull 0 : tensor<2x3x2xf32> as "x1"
  %c1a = loco.const dense<[[1.5, -2.0], [2.0, 0.25], [-2.0, 0.25], [1.25, 2.0]]> : tensor<4x2xf32>
  %c1b = loco.none
  %y1 = circle.fully_connected %x1, %c1a, %c1b {keep_num_dims = true}
      : (tensor<2x3x2xf32>, tensor<4x2xf32>, none) -> tensor<2x3x4xf32>
  loco.push 0 %y1 : tensor<2x3x4xf32> as "y1"

  // Two dynamic dimensions.
  // CHECK: = circle.fully_connected {{.*}}-> tensor<?x4xf32>
  // CHECK: = circle.shape %
  // CHECK: = circle.strided_slice %
  // CHECK: = circle.concatenation %
  // CHECK: = circle.reshape {{.*}}-> tensor<?x?x4xf32>
  %x2 = loco.pull 1 : tensor<?x?x2xf32> as "x2"
  %c2a = loco.const dense<[[-1.5, 0.75], [2.0, -0.25], [-1.25, 1.25], [-2.0, -0.25]]> :
      tensor<4x2xf32>
  %c2b = loco.none
  %y2 = circle.fully_connected %x2, %c2a, %c2b {keep_num_dims = true}
      : (tensor<?x?x2xf32>, tensor<4x2xf32>, none) -> tensor<?x?x4xf32>
  loco.push 1 %y2 : tensor<?x?x4xf32> as "y2"

  // A matrix already.
  // CHECK: = circle.fully_connected %
  %x3 = loco.pull 2 : tensor<3x2xf32> as "x3"
  %c3a = loco.const dense<[[0.25, 0.5], [1.5, 1.25], [1.25, -1.5], [0.75, -1.25]]> : tensor<4x2xf32>
  %c3b = loco.none
  %y3 = circle.fully_connected %x3, %c3a, %c3b {keep_num_dims = true}
      : (tensor<3x2xf32>, tensor<4x2xf32>, none) -> tensor<3x4xf32>
  loco.push 2 %y3 : tensor<3x4xf32> as "y3"
}
