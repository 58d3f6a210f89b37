// RUN: loco-opt %s --circle-optimize="only=schedule" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Each branch shrinks before the other one grows.
  // CHECK: = circle.tile %
  // CHECK: = circle.sum %
  // CHECK: = circle.tile %
  // CHECK: = circle.reduce_max %
  // CHECK: = circle.add %
  %x = loco.pull 0 : tensor<1x4xf32> as "x"
  %ca = loco.const dense<[16, 1]> : tensor<2xi32>
  %a = circle.tile %x, %ca : (tensor<1x4xf32>, tensor<2xi32>) -> tensor<16x4xf32>
  %cb = loco.const dense<[15, 1]> : tensor<2xi32>
  %b = circle.tile %x, %cb : (tensor<1x4xf32>, tensor<2xi32>) -> tensor<15x4xf32>
  %cc = loco.const dense<[0]> : tensor<1xi32>
  %c = circle.sum %a, %cc : (tensor<16x4xf32>, tensor<1xi32>) -> tensor<4xf32>
  %cd = loco.const dense<[0]> : tensor<1xi32>
  %d = circle.reduce_max %b, %cd : (tensor<15x4xf32>, tensor<1xi32>) -> tensor<4xf32>
  %y = circle.add %c, %d : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  loco.push 0 %y : tensor<4xf32> as "y"
}
