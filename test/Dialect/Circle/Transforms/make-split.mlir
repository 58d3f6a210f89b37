// RUN: loco-opt %s --circle-optimize="only=make-split" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Equal parts.
  // CHECK: = circle.split %
  %x1 = loco.pull 0 : tensor<2x6xf32> as "x1"
  %c1a = loco.const dense<[3, 3]> : tensor<2xi32>
  %c1b = loco.const dense<1> : tensor<i32>
  %a1, %b1 = circle.split_v %x1, %c1a, %c1b {num_splits = 2 : i32}
      : (tensor<2x6xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<2x3xf32>, tensor<2x3xf32>)
  loco.push 0 %a1 : tensor<2x3xf32> as "a1"
  loco.push 1 %b1 : tensor<2x3xf32> as "b1"

  // Unequal parts.
  // CHECK: = circle.split_v %
  %x2 = loco.pull 1 : tensor<2x6xf32> as "x2"
  %c2a = loco.const dense<[2, 4]> : tensor<2xi32>
  %c2b = loco.const dense<1> : tensor<i32>
  %a2, %b2 = circle.split_v %x2, %c2a, %c2b {num_splits = 2 : i32}
      : (tensor<2x6xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<2x2xf32>, tensor<2x4xf32>)
  loco.push 2 %a2 : tensor<2x2xf32> as "a2"
  loco.push 3 %b2 : tensor<2x4xf32> as "b2"
}
