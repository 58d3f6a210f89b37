// RUN: loco-opt %s --circle-optimize="only=merge-duplicates" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Equal constants, and then equal ops on them.
  // CHECK: = circle.mul %
  // CHECK: = circle.sub %
  %x1 = loco.pull 0 : tensor<2x3xf32> as "x1"
  %c1a = loco.const dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %a1 = circle.mul %x1, %c1a : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %c1b = loco.const dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %b1 = circle.mul %x1, %c1b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %y1 = circle.sub %a1, %b1 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  loco.push 0 %y1 : tensor<2x3xf32> as "y1"

  // Other options.
  // CHECK: = circle.softmax %
  // CHECK: = circle.softmax {{.*}}beta = 2
  // CHECK: = circle.sub %
  %x2 = loco.pull 1 : tensor<2x3xf32> as "x2"
  %a2 = circle.softmax %x2 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %b2 = circle.softmax %x2 {beta = 2.0 : f32} : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %y2 = circle.sub %a2, %b2 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  loco.push 1 %y2 : tensor<2x3xf32> as "y2"

  // Two outputs stay two tensors.
  // CHECK: = circle.tanh %
  // CHECK: = circle.tanh %
  %x3 = loco.pull 2 : tensor<2x3xf32> as "x3"
  %a3 = circle.tanh %x3 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %b3 = circle.tanh %x3 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  loco.push 2 %a3 : tensor<2x3xf32> as "a3"
  loco.push 3 %b3 : tensor<2x3xf32> as "b3"
}
