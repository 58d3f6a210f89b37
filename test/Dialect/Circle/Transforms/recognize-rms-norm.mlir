// RUN: loco-opt %s --circle-optimize="only=recognize-rms-norm,absorb-into-producer" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // With a scale after it.
  // CHECK: = circle.rms_norm %
  %x1 = loco.pull 0 : tensor<1x2x4xf32> as "x1"
  %s1 = circle.mul %x1, %x1 : (tensor<1x2x4xf32>, tensor<1x2x4xf32>) -> tensor<1x2x4xf32>
  %c1a = loco.const dense<[-1]> : tensor<1xi32>
  %v1 = circle.mean %s1, %c1a {keep_dims = true}
      : (tensor<1x2x4xf32>, tensor<1xi32>) -> tensor<1x2x1xf32>
  %c1b = loco.const dense<0.001> : tensor<f32>
  %e1 = circle.add %v1, %c1b : (tensor<1x2x1xf32>, tensor<f32>) -> tensor<1x2x1xf32>
  %r1 = circle.rsqrt %e1 : (tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
  %n1 = circle.mul %x1, %r1 : (tensor<1x2x4xf32>, tensor<1x2x1xf32>) -> tensor<1x2x4xf32>
  %c1c = loco.const dense<[1.25, 0.25, -2.0, 0.75]> : tensor<4xf32>
  %y1 = circle.mul %n1, %c1c : (tensor<1x2x4xf32>, tensor<4xf32>) -> tensor<1x2x4xf32>
  loco.push 0 %y1 : tensor<1x2x4xf32> as "y1"

  // Over another axis.
  // CHECK: = circle.square %
  // CHECK: = circle.mean %
  // CHECK: = circle.add %
  // CHECK: = circle.rsqrt %
  // CHECK: = circle.mul %
  %x2 = loco.pull 1 : tensor<1x4x4xf32> as "x2"
  %s2 = circle.square %x2 : (tensor<1x4x4xf32>) -> tensor<1x4x4xf32>
  %c2a = loco.const dense<[1]> : tensor<1xi32>
  %v2 = circle.mean %s2, %c2a {keep_dims = true}
      : (tensor<1x4x4xf32>, tensor<1xi32>) -> tensor<1x1x4xf32>
  %c2b = loco.const dense<0.001> : tensor<f32>
  %e2 = circle.add %v2, %c2b : (tensor<1x1x4xf32>, tensor<f32>) -> tensor<1x1x4xf32>
  %r2 = circle.rsqrt %e2 : (tensor<1x1x4xf32>) -> tensor<1x1x4xf32>
  %y2 = circle.mul %x2, %r2 : (tensor<1x4x4xf32>, tensor<1x1x4xf32>) -> tensor<1x4x4xf32>
  loco.push 1 %y2 : tensor<1x4x4xf32> as "y2"
}
