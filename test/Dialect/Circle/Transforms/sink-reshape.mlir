// RUN: loco-opt %s --circle-optimize="only=sink-reshape" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // A bias along the kept axis, and an activation.
  // CHECK: = circle.add {{.*}}(tensor<6x4xf32>
  // CHECK: = circle.relu %
  // CHECK: = circle.reshape %
  %x1 = loco.pull 0 : tensor<6x4xf32> as "x1"
  %c1a = loco.const dense<[2, 3, 4]> : tensor<3xi32>
  %a1 = circle.reshape %x1, %c1a : (tensor<6x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  %c1b = loco.const dense<[2.0, 0.5, 1.5, 1.25]> : tensor<4xf32>
  %b1 = circle.add %a1, %c1b : (tensor<2x3x4xf32>, tensor<4xf32>) -> tensor<2x3x4xf32>
  %y1 = circle.relu %b1 : (tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
  loco.push 0 %y1 : tensor<2x3x4xf32> as "y1"

  // The bias runs along an axis that the reshape makes.
  // CHECK: = circle.reshape %
  // CHECK: = circle.add %
  %x2 = loco.pull 1 : tensor<6x4xf32> as "x2"
  %c2a = loco.const dense<[8, 3]> : tensor<2xi32>
  %a2 = circle.reshape %x2, %c2a : (tensor<6x4xf32>, tensor<2xi32>) -> tensor<8x3xf32>
  %c2b = loco.const dense<[-0.5, 0.5, -1.25]> : tensor<3xf32>
  %y2 = circle.add %a2, %c2b : (tensor<8x3xf32>, tensor<3xf32>) -> tensor<8x3xf32>
  loco.push 1 %y2 : tensor<8x3xf32> as "y2"
}
