// RUN: loco-opt %s --circle-optimize="only=simplify-arithmetic" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // A division by a root, of the square of a difference.
  // CHECK: = circle.squared_difference %
  // CHECK: = circle.add %
  // CHECK: = circle.rsqrt %
  // CHECK: = circle.mul %
  %x1 = loco.pull 0 : tensor<2x3xf32> as "x1"
  %z1 = loco.pull 1 : tensor<2x3xf32> as "z1"
  %n1 = circle.neg %z1 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %d1 = circle.add %x1, %n1 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %c1a = loco.const dense<2.0> : tensor<f32>
  %s1 = circle.pow %d1, %c1a : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  %c1b = loco.const dense<1.0> : tensor<f32>
  %e1 = circle.add %s1, %c1b : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  %r1 = circle.sqrt %e1 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %y1 = circle.div %x1, %r1 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  loco.push 0 %y1 : tensor<2x3xf32> as "y1"

  // A division by a scaled value.
  // CHECK: = circle.exp %
  // CHECK: = circle.div %
  %x2 = loco.pull 2 : tensor<2x3xf32> as "x2"
  %e2 = circle.exp %x2 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %c2a = loco.const dense<4.0> : tensor<f32>
  %m2 = circle.mul %e2, %c2a : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  %c2b = loco.const dense<3.0> : tensor<f32>
  %y2 = circle.div %c2b, %m2 : (tensor<f32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  loco.push 1 %y2 : tensor<2x3xf32> as "y2"

  // The root is needed anyway.
  // CHECK: = circle.exp %
  // CHECK: = circle.sqrt %
  // CHECK: = circle.div %
  %x3 = loco.pull 3 : tensor<2x3xf32> as "x3"
  %e3 = circle.exp %x3 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %r3 = circle.sqrt %e3 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %y3 = circle.div %x3, %r3 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  loco.push 2 %y3 : tensor<2x3xf32> as "y3"
  loco.push 3 %r3 : tensor<2x3xf32> as "r3"
}
