// RUN: loco-opt %s --circle-optimize="only=recognize-instance-norm,factor-products,absorb-into-producer" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // As TensorFlow spells it.
  // CHECK: = circle.instance_norm %
  %x1 = loco.pull 0 : tensor<2x3x3x2xf32> as "x1"
  %c1a = loco.const dense<[1, 2]> : tensor<2xi32>
  %m1 = circle.mean %x1, %c1a {keep_dims = true}
      : (tensor<2x3x3x2xf32>, tensor<2xi32>) -> tensor<2x1x1x2xf32>
  %d1 = circle.squared_difference %x1, %m1
      : (tensor<2x3x3x2xf32>, tensor<2x1x1x2xf32>) -> tensor<2x3x3x2xf32>
  %c1b = loco.const dense<[1, 2]> : tensor<2xi32>
  %v1 = circle.mean %d1, %c1b {keep_dims = true}
      : (tensor<2x3x3x2xf32>, tensor<2xi32>) -> tensor<2x1x1x2xf32>
  %c1c = loco.const dense<0.001> : tensor<f32>
  %e1 = circle.add %v1, %c1c : (tensor<2x1x1x2xf32>, tensor<f32>) -> tensor<2x1x1x2xf32>
  %r1 = circle.rsqrt %e1 : (tensor<2x1x1x2xf32>) -> tensor<2x1x1x2xf32>
  %c1d = loco.const dense<[1.25, -0.25]> : tensor<2xf32>
  %i1 = circle.mul %r1, %c1d : (tensor<2x1x1x2xf32>, tensor<2xf32>) -> tensor<2x1x1x2xf32>
  %a1 = circle.mul %x1, %i1 : (tensor<2x3x3x2xf32>, tensor<2x1x1x2xf32>) -> tensor<2x3x3x2xf32>
  %b1 = circle.mul %m1, %i1 : (tensor<2x1x1x2xf32>, tensor<2x1x1x2xf32>) -> tensor<2x1x1x2xf32>
  %c1e = loco.const dense<[0.5, 0.75]> : tensor<2xf32>
  %c1 = circle.sub %c1e, %b1 : (tensor<2xf32>, tensor<2x1x1x2xf32>) -> tensor<2x1x1x2xf32>
  %y1 = circle.add %a1, %c1 : (tensor<2x3x3x2xf32>, tensor<2x1x1x2xf32>) -> tensor<2x3x3x2xf32>
  loco.push 0 %y1 : tensor<2x3x3x2xf32> as "y1"

  // The statistics of the whole batch.
  // CHECK: = circle.mean %
  // CHECK: = circle.sub %
  // CHECK: = circle.square %
  // CHECK: = circle.mean %
  // CHECK: = circle.add %
  // CHECK: = circle.rsqrt %
  // CHECK: = circle.mul %
  %x2 = loco.pull 1 : tensor<2x3x3x2xf32> as "x2"
  %c2a = loco.const dense<[0, 1, 2]> : tensor<3xi32>
  %m2 = circle.mean %x2, %c2a {keep_dims = true}
      : (tensor<2x3x3x2xf32>, tensor<3xi32>) -> tensor<1x1x1x2xf32>
  %d2 = circle.sub %x2, %m2 : (tensor<2x3x3x2xf32>, tensor<1x1x1x2xf32>) -> tensor<2x3x3x2xf32>
  %s2 = circle.square %d2 : (tensor<2x3x3x2xf32>) -> tensor<2x3x3x2xf32>
  %c2b = loco.const dense<[0, 1, 2]> : tensor<3xi32>
  %v2 = circle.mean %s2, %c2b {keep_dims = true}
      : (tensor<2x3x3x2xf32>, tensor<3xi32>) -> tensor<1x1x1x2xf32>
  %c2c = loco.const dense<0.001> : tensor<f32>
  %e2 = circle.add %v2, %c2c : (tensor<1x1x1x2xf32>, tensor<f32>) -> tensor<1x1x1x2xf32>
  %r2 = circle.rsqrt %e2 : (tensor<1x1x1x2xf32>) -> tensor<1x1x1x2xf32>
  %y2 = circle.mul %d2, %r2 : (tensor<2x3x3x2xf32>, tensor<1x1x1x2xf32>) -> tensor<2x3x3x2xf32>
  loco.push 1 %y2 : tensor<2x3x3x2xf32> as "y2"
}
