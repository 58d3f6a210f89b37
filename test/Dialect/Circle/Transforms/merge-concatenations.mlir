// RUN: loco-opt %s --circle-optimize="only=merge-concatenations" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Nested on one axis.
  // CHECK: = circle.concatenation {{.*}}(tensor<2x1xf32>, tensor<2x2xf32>, tensor<2x1xf32>)
  %x1 = loco.pull 0 : tensor<2x1xf32> as "x1"
  %z1 = loco.pull 1 : tensor<2x2xf32> as "z1"
  %a1 = circle.concatenation %x1, %z1 {axis = -1 : i32}
      : (tensor<2x1xf32>, tensor<2x2xf32>) -> tensor<2x3xf32>
  %y1 = circle.concatenation %a1, %x1 {axis = 1 : i32}
      : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  loco.push 0 %y1 : tensor<2x4xf32> as "y1"

  // All parts in their order.
  // CHECK: = circle.tanh %
  %x2 = loco.pull 2 : tensor<2x4xf32> as "x2"
  %c2a = loco.const dense<1> : tensor<i32>
  %a2, %b2 = circle.split %c2a, %x2 {num_splits = 2 : i32}
      : (tensor<i32>, tensor<2x4xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>)
  %c2 = circle.concatenation %a2, %b2 {axis = 1 : i32}
      : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x4xf32>
  %y2 = circle.tanh %c2 : (tensor<2x4xf32>) -> tensor<2x4xf32>
  loco.push 1 %y2 : tensor<2x4xf32> as "y2"

  // One activation for all parts.
  // CHECK: = circle.concatenation %
  // CHECK: = circle.tanh %
  %x3 = loco.pull 3 : tensor<2x2xf32> as "x3"
  %z3 = loco.pull 4 : tensor<2x3xf32> as "z3"
  %a3 = circle.tanh %x3 : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %b3 = circle.tanh %z3 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %y3 = circle.concatenation %a3, %b3 {axis = 1 : i32}
      : (tensor<2x2xf32>, tensor<2x3xf32>) -> tensor<2x5xf32>
  loco.push 2 %y3 : tensor<2x5xf32> as "y3"

  // Joined on another axis.
  // CHECK: = circle.unpack %
  // CHECK: = circle.pack %
  %x4 = loco.pull 5 : tensor<2x2xf32> as "x4"
  %a4, %b4 = circle.unpack %x4 {num = 2 : i32, axis = 0 : i32}
      : (tensor<2x2xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  %y4 = circle.pack %a4, %b4 {values_count = 2 : i32, axis = 1 : i32}
      : (tensor<2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  loco.push 3 %y4 : tensor<2x2xf32> as "y4"

  // Different slopes.
  // CHECK: = circle.leaky_relu %
  // CHECK: = circle.leaky_relu %
  // CHECK: = circle.concatenation %
  %x5 = loco.pull 6 : tensor<2x2xf32> as "x5"
  %a5 = circle.leaky_relu %x5 {alpha = 0.1 : f32} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %b5 = circle.leaky_relu %x5 {alpha = 0.2 : f32} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %y5 = circle.concatenation %a5, %b5 {axis = 1 : i32}
      : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x4xf32>
  loco.push 4 %y5 : tensor<2x4xf32> as "y5"
}
