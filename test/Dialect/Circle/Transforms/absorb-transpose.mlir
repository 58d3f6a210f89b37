// RUN: loco-opt %s --circle-optimize="only=absorb-transpose" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Into the option of a product.
  // CHECK: = circle.batch_matmul {{.*}}adjoint_rhs = true
  %x1 = loco.pull 0 : tensor<2x2x3xf32> as "x1"
  %z1 = loco.pull 1 : tensor<2x4x3xf32> as "z1"
  %c1a = loco.const dense<[0, 2, 1]> : tensor<3xi32>
  %t1 = circle.transpose %z1, %c1a : (tensor<2x4x3xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  %y1 = circle.batch_matmul %x1, %t1 : (tensor<2x2x3xf32>, tensor<2x3x4xf32>) -> tensor<2x2x4xf32>
  loco.push 0 %y1 : tensor<2x2x4xf32> as "y1"

  // Into the weights after a channels-first flatten.
  // CHECK: = circle.fully_connected {{.*}}(tensor<2x2x2x3xf32>
  %x2 = loco.pull 2 : tensor<2x2x2x3xf32> as "x2"
  %c2a = loco.const dense<[0, 3, 1, 2]> : tensor<4xi32>
  %t2 = circle.transpose %x2, %c2a : (tensor<2x2x2x3xf32>, tensor<4xi32>) -> tensor<2x3x2x2xf32>
  %c2b = loco.const dense<[[-1.25, -1.5, -1.5, 1.25, 0.25, -0.5, -0.25, -0.25, 1.5, -1.25, 1.25,
      -1.5], [2.0, 2.0, -2.0, -1.25, 1.25, -0.75, -0.25, -0.75, -2.0, 0.25, 2.0, -0.25], [-1.25,
      1.5, -0.5, -0.75, -1.25, 1.25, 0.5, -0.5, 0.75, 1.5, -1.5, -1.25]]> : tensor<3x12xf32>
  %c2c = loco.none
  %y2 = circle.fully_connected %t2, %c2b, %c2c
      : (tensor<2x3x2x2xf32>, tensor<3x12xf32>, none) -> tensor<2x3xf32>
  loco.push 1 %y2 : tensor<2x3xf32> as "y2"

  // The transpose mixes the rows.
  // CHECK: = circle.transpose %
  // CHECK: = circle.fully_connected %
  %x3 = loco.pull 3 : tensor<2x2x3xf32> as "x3"
  %c3a = loco.const dense<[1, 0, 2]> : tensor<3xi32>
  %t3 = circle.transpose %x3, %c3a : (tensor<2x2x3xf32>, tensor<3xi32>) -> tensor<2x2x3xf32>
  %c3b = loco.const dense<[[0.75, 1.5, -0.75, 0.5, -2.0, -0.75], [-0.75, -0.25, 1.5, 0.25, 2.0,
      1.25]]> : tensor<2x6xf32>
  %c3c = loco.none
  %y3 = circle.fully_connected %t3, %c3b, %c3c
      : (tensor<2x2x3xf32>, tensor<2x6xf32>, none) -> tensor<2x2xf32>
  loco.push 2 %y3 : tensor<2x2xf32> as "y3"
}
