// RUN: loco-opt %s --circle-optimize="only=recognize-gelu" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // As Keras spells it.
  // CHECK: = circle.gelu {{.*}}{approximate = true}
  %x1 = loco.pull 0 : tensor<2x8xf32> as "x1"
  %c1a = loco.const dense<0.5> : tensor<f32>
  %h1 = circle.mul %c1a, %x1 : (tensor<f32>, tensor<2x8xf32>) -> tensor<2x8xf32>
  %c1b = loco.const dense<3.0> : tensor<f32>
  %p1 = circle.pow %x1, %c1b : (tensor<2x8xf32>, tensor<f32>) -> tensor<2x8xf32>
  %c1c = loco.const dense<0.044715> : tensor<f32>
  %q1 = circle.mul %c1c, %p1 : (tensor<f32>, tensor<2x8xf32>) -> tensor<2x8xf32>
  %s1 = circle.add %x1, %q1 : (tensor<2x8xf32>, tensor<2x8xf32>) -> tensor<2x8xf32>
  %c1d = loco.const dense<0.7978846> : tensor<f32>
  %t1 = circle.mul %c1d, %s1 : (tensor<f32>, tensor<2x8xf32>) -> tensor<2x8xf32>
  %u1 = circle.tanh %t1 : (tensor<2x8xf32>) -> tensor<2x8xf32>
  %c1e = loco.const dense<1.0> : tensor<f32>
  %v1 = circle.add %c1e, %u1 : (tensor<f32>, tensor<2x8xf32>) -> tensor<2x8xf32>
  %y1 = circle.mul %h1, %v1 : (tensor<2x8xf32>, tensor<2x8xf32>) -> tensor<2x8xf32>
  loco.push 0 %y1 : tensor<2x8xf32> as "y1"

  // Another coefficient.
  // CHECK: = circle.pow %
  // CHECK: = circle.mul %
  // CHECK: = circle.add %
  // CHECK: = circle.mul %
  // CHECK: = circle.tanh %
  // CHECK: = circle.add %
  // CHECK: = circle.mul %
  %x2 = loco.pull 1 : tensor<2x8xf32> as "x2"
  %c2a = loco.const dense<3.0> : tensor<f32>
  %p2 = circle.pow %x2, %c2a : (tensor<2x8xf32>, tensor<f32>) -> tensor<2x8xf32>
  %c2b = loco.const dense<0.05> : tensor<f32>
  %q2 = circle.mul %c2b, %p2 : (tensor<f32>, tensor<2x8xf32>) -> tensor<2x8xf32>
  %s2 = circle.add %x2, %q2 : (tensor<2x8xf32>, tensor<2x8xf32>) -> tensor<2x8xf32>
  %c2c = loco.const dense<0.7978846> : tensor<f32>
  %t2 = circle.mul %c2c, %s2 : (tensor<f32>, tensor<2x8xf32>) -> tensor<2x8xf32>
  %u2 = circle.tanh %t2 : (tensor<2x8xf32>) -> tensor<2x8xf32>
  %c2d = loco.const dense<1.0> : tensor<f32>
  %v2 = circle.add %c2d, %u2 : (tensor<f32>, tensor<2x8xf32>) -> tensor<2x8xf32>
  %y2 = circle.mul %x2, %v2 : (tensor<2x8xf32>, tensor<2x8xf32>) -> tensor<2x8xf32>
  loco.push 1 %y2 : tensor<2x8xf32> as "y2"
}
