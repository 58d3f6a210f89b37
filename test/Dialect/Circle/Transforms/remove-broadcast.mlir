// RUN: loco-opt %s --circle-optimize="only=remove-broadcast" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // The other operand has the full shape.
  // CHECK: = circle.add {{.*}}(tensor<1x3xf32>, tensor<2x3xf32>)
  %x1 = loco.pull 0 : tensor<1x3xf32> as "x1"
  %z1 = loco.pull 1 : tensor<2x3xf32> as "z1"
  %c1a = loco.const dense<[2, 3]> : tensor<2xi32>
  %a1 = circle.broadcast_to %x1, %c1a : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %y1 = circle.add %a1, %z1 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  loco.push 0 %y1 : tensor<2x3xf32> as "y1"

  // It does not.
  // CHECK: = circle.broadcast_to %
  // CHECK: = circle.add %
  %x2 = loco.pull 2 : tensor<1x3xf32> as "x2"
  %c2a = loco.const dense<[2, 3]> : tensor<2xi32>
  %a2 = circle.broadcast_to %x2, %c2a : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %c2b = loco.const dense<[-1.5, -0.5, -1.5]> : tensor<3xf32>
  %y2 = circle.add %a2, %c2b : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  loco.push 1 %y2 : tensor<2x3xf32> as "y2"

  // A tile of a longer axis is no broadcast.
  // CHECK: = circle.tile %
  // CHECK: = circle.mul %
  %x3 = loco.pull 3 : tensor<2x3xf32> as "x3"
  %z3 = loco.pull 4 : tensor<4x3xf32> as "z3"
  %c3a = loco.const dense<[2, 1]> : tensor<2xi32>
  %a3 = circle.tile %x3, %c3a : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  %y3 = circle.mul %a3, %z3 : (tensor<4x3xf32>, tensor<4x3xf32>) -> tensor<4x3xf32>
  loco.push 2 %y3 : tensor<4x3xf32> as "y3"
}
