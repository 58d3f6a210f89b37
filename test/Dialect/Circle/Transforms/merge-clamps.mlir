// RUN: loco-opt %s --circle-optimize="only=merge-clamps" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Two halves of a ReLU6, and a ReLU that has nothing left to do.
  // CHECK: = circle.mul %
  // CHECK: = circle.relu6 %
  // CHECK: = circle.tanh %
  %x1 = loco.pull 0 : tensor<2x8xf32> as "x1"
  %c1a = loco.const dense<10.0> : tensor<f32>
  %s1 = circle.mul %x1, %c1a : (tensor<2x8xf32>, tensor<f32>) -> tensor<2x8xf32>
  %c1b = loco.const dense<6.0> : tensor<f32>
  %a1 = circle.minimum %s1, %c1b : (tensor<2x8xf32>, tensor<f32>) -> tensor<2x8xf32>
  %c1c = loco.const dense<0.0> : tensor<f32>
  %b1 = circle.maximum %a1, %c1c : (tensor<2x8xf32>, tensor<f32>) -> tensor<2x8xf32>
  %c1 = circle.relu %b1 : (tensor<2x8xf32>) -> tensor<2x8xf32>
  %y1 = circle.tanh %c1 : (tensor<2x8xf32>) -> tensor<2x8xf32>
  loco.push 0 %y1 : tensor<2x8xf32> as "y1"

  // No activation has these bounds.
  // CHECK: = circle.minimum %
  // CHECK: = circle.relu %
  %x2 = loco.pull 1 : tensor<2x8xf32> as "x2"
  %c2a = loco.const dense<0.5> : tensor<f32>
  %a2 = circle.minimum %x2, %c2a : (tensor<2x8xf32>, tensor<f32>) -> tensor<2x8xf32>
  %y2 = circle.relu %a2 : (tensor<2x8xf32>) -> tensor<2x8xf32>
  loco.push 1 %y2 : tensor<2x8xf32> as "y2"
}
