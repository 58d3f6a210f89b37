// RUN: loco-opt %s --circle-optimize="only=dense-to-matmul" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Weights that are an input.
  // CHECK: = circle.reshape %
  // CHECK: = circle.batch_matmul {{.*}}adjoint_rhs = true
  // CHECK: = circle.add %
  // CHECK: = circle.relu %
  %x1 = loco.pull 0 : tensor<2x2x3xf32> as "x1"
  %w1 = loco.pull 1 : tensor<4x3xf32> as "w1"
  %c1a = loco.const dense<[0.5, 1.25, -2.0, -1.5]> : tensor<4xf32>
  %y1 = circle.fully_connected %x1, %w1, %c1a {fused_activation_function = "RELU"}
      : (tensor<2x2x3xf32>, tensor<4x3xf32>, tensor<4xf32>) -> tensor<4x4xf32>
  loco.push 0 %y1 : tensor<4x4xf32> as "y1"

  // Constant weights.
  // CHECK: = circle.fully_connected %
  %x2 = loco.pull 2 : tensor<2x3xf32> as "x2"
  %c2a = loco.const dense<[[-1.25, 2.0, 0.25], [0.5, -1.25, 0.25]]> : tensor<2x3xf32>
  %c2b = loco.none
  %y2 = circle.fully_connected %x2, %c2a, %c2b
      : (tensor<2x3xf32>, tensor<2x3xf32>, none) -> tensor<2x2xf32>
  loco.push 1 %y2 : tensor<2x2xf32> as "y2"
}
