// RUN: loco-opt %s --circle-optimize="only=recognize-hard-swish,merge-affine,remove-identity" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // The division comes last.
  // CHECK: = circle.hard_swish %
  // CHECK: = circle.tanh %
  %x1 = loco.pull 0 : tensor<2x8xf32> as "x1"
  %c1a = loco.const dense<3.0> : tensor<f32>
  %g1 = circle.add %x1, %c1a {fused_activation_function = "RELU6"}
      : (tensor<2x8xf32>, tensor<f32>) -> tensor<2x8xf32>
  %m1 = circle.mul %x1, %g1 : (tensor<2x8xf32>, tensor<2x8xf32>) -> tensor<2x8xf32>
  %c1b = loco.const dense<6.0> : tensor<f32>
  %d1 = circle.div %m1, %c1b : (tensor<2x8xf32>, tensor<f32>) -> tensor<2x8xf32>
  %y1 = circle.tanh %d1 : (tensor<2x8xf32>) -> tensor<2x8xf32>
  loco.push 0 %y1 : tensor<2x8xf32> as "y1"

  // The gate is scaled before it is clamped.
  // CHECK: = circle.hard_swish %
  %x2 = loco.pull 1 : tensor<2x8xf32> as "x2"
  %c2a = loco.const dense<6.0> : tensor<f32>
  %a2 = circle.div %x2, %c2a : (tensor<2x8xf32>, tensor<f32>) -> tensor<2x8xf32>
  %c2b = loco.const dense<0.5> : tensor<f32>
  %b2 = circle.add %a2, %c2b : (tensor<2x8xf32>, tensor<f32>) -> tensor<2x8xf32>
  %c2c = loco.const dense<1.0> : tensor<f32>
  %c2 = circle.minimum %b2, %c2c : (tensor<2x8xf32>, tensor<f32>) -> tensor<2x8xf32>
  %c2d = loco.const dense<0.0> : tensor<f32>
  %g2 = circle.maximum %c2, %c2d : (tensor<2x8xf32>, tensor<f32>) -> tensor<2x8xf32>
  %y2 = circle.mul %g2, %x2 : (tensor<2x8xf32>, tensor<2x8xf32>) -> tensor<2x8xf32>
  loco.push 1 %y2 : tensor<2x8xf32> as "y2"

  // The gate of another value.
  // CHECK: = circle.add %
  // CHECK: = circle.mul %
  %x3 = loco.pull 2 : tensor<2x8xf32> as "x3"
  %z3 = loco.pull 3 : tensor<2x8xf32> as "z3"
  %c3a = loco.const dense<3.0> : tensor<f32>
  %g3 = circle.add %z3, %c3a {fused_activation_function = "RELU6"}
      : (tensor<2x8xf32>, tensor<f32>) -> tensor<2x8xf32>
  %y3 = circle.mul %x3, %g3 : (tensor<2x8xf32>, tensor<2x8xf32>) -> tensor<2x8xf32>
  loco.push 2 %y3 : tensor<2x8xf32> as "y3"
}
