// RUN: loco-opt %s --circle-optimize="only=merge-slices" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // A slice of a slice.
  // CHECK: = circle.slice {{.*}}(tensor<6x4xf32>,{{.*}}-> tensor<2x2xf32>
  %x1 = loco.pull 0 : tensor<6x4xf32> as "x1"
  %c1a = loco.const dense<[1, 1]> : tensor<2xi32>
  %c1b = loco.const dense<[4, 3]> : tensor<2xi32>
  %a1 = circle.slice %x1, %c1a, %c1b
      : (tensor<6x4xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<4x3xf32>
  %c1c = loco.const dense<[2, 1]> : tensor<2xi32>
  %c1d = loco.const dense<[4, 3]> : tensor<2xi32>
  %c1e = loco.const dense<[1, 1]> : tensor<2xi32>
  %y1 = circle.strided_slice %a1, %c1c, %c1d, %c1e
      : (tensor<4x3xf32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
  loco.push 0 %y1 : tensor<2x2xf32> as "y1"

  // A slice within one part of a concatenation, and within what was padded.
  // CHECK: = circle.slice {{.*}}(tensor<2x3xf32>,{{.*}}-> tensor<2x2xf32>
  %x2 = loco.pull 1 : tensor<2x3xf32> as "x2"
  %z2 = loco.pull 2 : tensor<2x5xf32> as "z2"
  %c2a = loco.const dense<[[0, 0], [1, 1]]> : tensor<2x2xi32>
  %p2 = circle.pad %x2, %c2a : (tensor<2x3xf32>, tensor<2x2xi32>) -> tensor<2x5xf32>
  %a2 = circle.concatenation %z2, %p2 {axis = 1 : i32}
      : (tensor<2x5xf32>, tensor<2x5xf32>) -> tensor<2x10xf32>
  %c2b = loco.const dense<[0, 7]> : tensor<2xi32>
  %c2c = loco.const dense<[2, 2]> : tensor<2xi32>
  %y2 = circle.slice %a2, %c2b, %c2c
      : (tensor<2x10xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
  loco.push 1 %y2 : tensor<2x2xf32> as "y2"

  // It reaches over two parts.
  // CHECK: = circle.concatenation %
  // CHECK: = circle.slice %
  %x3 = loco.pull 3 : tensor<2x3xf32> as "x3"
  %z3 = loco.pull 4 : tensor<2x3xf32> as "z3"
  %a3 = circle.concatenation %x3, %z3 {axis = 1 : i32}
      : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x6xf32>
  %c3a = loco.const dense<[0, 2]> : tensor<2xi32>
  %c3b = loco.const dense<[2, 2]> : tensor<2xi32>
  %y3 = circle.slice %a3, %c3a, %c3b
      : (tensor<2x6xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x2xf32>
  loco.push 2 %y3 : tensor<2x2xf32> as "y3"
}
