// RUN: loco-opt %s --circle-optimize="only=make-reshape" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Ops that only add, drop or move axes of size 1.
  // CHECK: = circle.reshape {{.*}}-> tensor<3x4xf32>
  // CHECK: = circle.reshape {{.*}}-> tensor<3x1x4xf32>
  // CHECK: = circle.reshape {{.*}}-> tensor<1x3x4xf32>
  // CHECK: = circle.reshape {{.*}}-> tensor<1x1x3x4xf32>
  %x1 = loco.pull 0 : tensor<1x3x4xf32> as "x1"
  %a1 = circle.squeeze %x1 : (tensor<1x3x4xf32>) -> tensor<3x4xf32>
  %c1a = loco.const dense<1> : tensor<i32>
  %b1 = circle.expand_dims %a1, %c1a : (tensor<3x4xf32>, tensor<i32>) -> tensor<3x1x4xf32>
  %c1b = loco.const dense<[1, 0, 2]> : tensor<3xi32>
  %c1 = circle.transpose %b1, %c1b : (tensor<3x1x4xf32>, tensor<3xi32>) -> tensor<1x3x4xf32>
  %y1 = circle.pack %c1 {values_count = 1 : i32} : (tensor<1x3x4xf32>) -> tensor<1x1x3x4xf32>
  loco.push 0 %y1 : tensor<1x1x3x4xf32> as "y1"

  // Two longer axes change places.
  // CHECK: = circle.transpose %
  %x2 = loco.pull 1 : tensor<1x3x1x3xf32> as "x2"
  %c2a = loco.const dense<[0, 3, 2, 1]> : tensor<4xi32>
  %y2 = circle.transpose %x2, %c2a : (tensor<1x3x1x3xf32>, tensor<4xi32>) -> tensor<1x3x1x3xf32>
  loco.push 1 %y2 : tensor<1x3x1x3xf32> as "y2"

  // A reshape cannot work out two dimensions.
  // CHECK: = circle.expand_dims %
  %x3 = loco.pull 2 : tensor<?x?xf32> as "x3"
  %c3a = loco.const dense<0> : tensor<i32>
  %y3 = circle.expand_dims %x3, %c3a : (tensor<?x?xf32>, tensor<i32>) -> tensor<1x?x?xf32>
  loco.push 2 %y3 : tensor<1x?x?xf32> as "y3"
}
