// RUN: loco-opt %s --circle-optimize="only=remove-gather-guard" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Wrapping by the axis's size.
  // CHECK: = circle.arg_max %
  // CHECK: = circle.gather %
  %x1 = loco.pull 0 : tensor<3x2xf32> as "x1"
  %z1 = loco.pull 1 : tensor<2x3xf32> as "z1"
  %c1a = loco.const dense<1> : tensor<i32>
  %i1 = circle.arg_max %z1, %c1a {output_type = i32}
      : (tensor<2x3xf32>, tensor<i32>) -> tensor<2xi32>
  %c1b = loco.const dense<3> : tensor<i32>
  %a1 = circle.add %i1, %c1b : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %c1c = loco.const dense<3> : tensor<i32>
  %m1 = circle.floor_mod %a1, %c1c : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %y1 = circle.gather %x1, %m1 : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  loco.push 0 %y1 : tensor<2x2xf32> as "y1"

  // By another number.
  // CHECK: = circle.arg_max %
  // CHECK: = circle.add %
  // CHECK: = circle.floor_mod %
  // CHECK: = circle.gather %
  %x2 = loco.pull 2 : tensor<3x2xf32> as "x2"
  %z2 = loco.pull 3 : tensor<2x3xf32> as "z2"
  %c2a = loco.const dense<1> : tensor<i32>
  %i2 = circle.arg_max %z2, %c2a {output_type = i32}
      : (tensor<2x3xf32>, tensor<i32>) -> tensor<2xi32>
  %c2b = loco.const dense<2> : tensor<i32>
  %a2 = circle.add %i2, %c2b : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %c2c = loco.const dense<2> : tensor<i32>
  %m2 = circle.floor_mod %a2, %c2c : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  %y2 = circle.gather %x2, %m2 : (tensor<3x2xf32>, tensor<2xi32>) -> tensor<2x2xf32>
  loco.push 1 %y2 : tensor<2x2xf32> as "y2"
}
