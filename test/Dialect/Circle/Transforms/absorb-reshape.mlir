// RUN: loco-opt %s --circle-optimize="only=absorb-reshape" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // As tensordot spells a dense layer.
  // CHECK: = circle.fully_connected {{.*}}keep_num_dims = true
  %x1 = loco.pull 0 : tensor<2x3x2xf32> as "x1"
  %c1a = loco.const dense<[6, 2]> : tensor<2xi32>
  %a1 = circle.reshape %x1, %c1a : (tensor<2x3x2xf32>, tensor<2xi32>) -> tensor<6x2xf32>
  %c1b = loco.const dense<[[-0.75, 1.25], [2.0, 1.5], [1.25, 0.75], [-2.0, -1.25]]> :
      tensor<4x2xf32>
  %c1c = loco.none
  %f1 = circle.fully_connected %a1, %c1b, %c1c
      : (tensor<6x2xf32>, tensor<4x2xf32>, none) -> tensor<6x4xf32>
  %c1d = loco.const dense<[2, 3, 4]> : tensor<3xi32>
  %y1 = circle.reshape %f1, %c1d : (tensor<6x4xf32>, tensor<3xi32>) -> tensor<2x3x4xf32>
  loco.push 0 %y1 : tensor<2x3x4xf32> as "y1"

  // The rows are regrouped afterwards.
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.reshape %
  %x2 = loco.pull 1 : tensor<2x3x2xf32> as "x2"
  %c2a = loco.const dense<[[1.25, -0.5], [0.75, -1.5], [0.75, -1.5], [-0.25, -2.0]]> :
      tensor<4x2xf32>
  %c2b = loco.none
  %f2 = circle.fully_connected %x2, %c2a, %c2b
      : (tensor<2x3x2xf32>, tensor<4x2xf32>, none) -> tensor<6x4xf32>
  %c2c = loco.const dense<[3, 2, 4]> : tensor<3xi32>
  %y2 = circle.reshape %f2, %c2c : (tensor<6x4xf32>, tensor<3xi32>) -> tensor<3x2x4xf32>
  loco.push 1 %y2 : tensor<3x2x4xf32> as "y2"
}
