// RUN: loco-opt %s --circle-optimize="only=merge-reductions" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // The second axis is counted after the first has gone. The reshape restores both.
  // CHECK: = circle.mean {{.*}}{keep_dims = true} : (tensor<2x3x4x5xf32>,{{.*}}-> tensor<2x1x1x5xf32>
  %x1 = loco.pull 0 : tensor<2x3x4x5xf32> as "x1"
  %c1a = loco.const dense<[1]> : tensor<1xi32>
  %a1 = circle.mean %x1, %c1a : (tensor<2x3x4x5xf32>, tensor<1xi32>) -> tensor<2x4x5xf32>
  %c1b = loco.const dense<[1]> : tensor<1xi32>
  %b1 = circle.mean %a1, %c1b : (tensor<2x4x5xf32>, tensor<1xi32>) -> tensor<2x5xf32>
  %c1c = loco.const dense<[2, 1, 1, 5]> : tensor<4xi32>
  %y1 = circle.reshape %b1, %c1c : (tensor<2x5xf32>, tensor<4xi32>) -> tensor<2x1x1x5xf32>
  loco.push 0 %y1 : tensor<2x1x1x5xf32> as "y1"

  // Another function.
  // CHECK: = circle.sum %
  // CHECK: = circle.reduce_max %
  %x2 = loco.pull 1 : tensor<2x3x4xf32> as "x2"
  %c2a = loco.const dense<[1]> : tensor<1xi32>
  %a2 = circle.sum %x2, %c2a : (tensor<2x3x4xf32>, tensor<1xi32>) -> tensor<2x4xf32>
  %c2b = loco.const dense<[1]> : tensor<1xi32>
  %y2 = circle.reduce_max %a2, %c2b : (tensor<2x4xf32>, tensor<1xi32>) -> tensor<2xf32>
  loco.push 1 %y2 : tensor<2xf32> as "y2"
}
