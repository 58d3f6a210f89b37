// RUN: loco-opt %s --circle-optimize="only=recognize-l2-norm" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // With TensorFlow's floor, which is the kernel's.
  // CHECK: = circle.l2_normalization %
  %x1 = loco.pull 0 : tensor<2x4xf32> as "x1"
  %s1 = circle.square %x1 : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %c1a = loco.const dense<[1]> : tensor<1xi32>
  %v1 = circle.sum %s1, %c1a {keep_dims = true}
      : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %c1b = loco.const dense<1.0e-12> : tensor<f32>
  %e1 = circle.maximum %v1, %c1b : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %r1 = circle.rsqrt %e1 : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %y1 = circle.mul %x1, %r1 : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  loco.push 0 %y1 : tensor<2x4xf32> as "y1"

  // With another floor.
  // CHECK: = circle.square %
  // CHECK: = circle.sum %
  // CHECK: = circle.maximum %
  // CHECK: = circle.rsqrt %
  // CHECK: = circle.mul %
  %x2 = loco.pull 1 : tensor<2x4xf32> as "x2"
  %s2 = circle.square %x2 : (tensor<2x4xf32>) -> tensor<2x4xf32>
  %c2a = loco.const dense<[1]> : tensor<1xi32>
  %v2 = circle.sum %s2, %c2a {keep_dims = true}
      : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2x1xf32>
  %c2b = loco.const dense<0.5> : tensor<f32>
  %e2 = circle.maximum %v2, %c2b : (tensor<2x1xf32>, tensor<f32>) -> tensor<2x1xf32>
  %r2 = circle.rsqrt %e2 : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %y2 = circle.mul %x2, %r2 : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  loco.push 1 %y2 : tensor<2x4xf32> as "y2"
}
