// RUN: loco-opt %s --circle-optimize="only=recognize-rope" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // One position.
  // CHECK: = circle.reshape %
  // CHECK: = circle.reshape %
  // CHECK: = circle.rope %
  %x1 = loco.pull 0 : tensor<1x2x1x4xf32> as "x1"
  %sin1 = loco.pull 1 : tensor<4xf32> as "sin1"
  %cos1 = loco.pull 2 : tensor<4xf32> as "cos1"
  %c1a = loco.const dense<[0, 0, 0, 0]> : tensor<4xi32>
  %c1b = loco.const dense<[1, 2, 1, 2]> : tensor<4xi32>
  %a1 = circle.slice %x1, %c1a, %c1b
      : (tensor<1x2x1x4xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x2x1x2xf32>
  %c1c = loco.const dense<[0, 0, 0, 2]> : tensor<4xi32>
  %c1d = loco.const dense<[1, 2, 1, 2]> : tensor<4xi32>
  %b1 = circle.slice %x1, %c1c, %c1d
      : (tensor<1x2x1x4xf32>, tensor<4xi32>, tensor<4xi32>) -> tensor<1x2x1x2xf32>
  %n1 = circle.neg %b1 : (tensor<1x2x1x2xf32>) -> tensor<1x2x1x2xf32>
  %r1 = circle.concatenation %n1, %a1 {axis = 3 : i32}
      : (tensor<1x2x1x2xf32>, tensor<1x2x1x2xf32>) -> tensor<1x2x1x4xf32>
  %p1 = circle.mul %x1, %cos1 : (tensor<1x2x1x4xf32>, tensor<4xf32>) -> tensor<1x2x1x4xf32>
  %q1 = circle.mul %r1, %sin1 : (tensor<1x2x1x4xf32>, tensor<4xf32>) -> tensor<1x2x1x4xf32>
  %y1 = circle.add %p1, %q1 : (tensor<1x2x1x4xf32>, tensor<1x2x1x4xf32>) -> tensor<1x2x1x4xf32>
  loco.push 0 %y1 : tensor<1x2x1x4xf32> as "y1"

  // Several, of which ONE's kernels would read only the first.
  // CHECK: = circle.split %
  // CHECK: = circle.neg %
  // CHECK: = circle.concatenation %
  // CHECK: = circle.mul %
  // CHECK: = circle.mul %
  // CHECK: = circle.add %
  %x2 = loco.pull 3 : tensor<1x2x3x4xf32> as "x2"
  %sin2 = loco.pull 4 : tensor<3x4xf32> as "sin2"
  %cos2 = loco.pull 5 : tensor<3x4xf32> as "cos2"
  %c2a = loco.const dense<3> : tensor<i32>
  %a2, %b2 = circle.split %c2a, %x2 {num_splits = 2 : i32}
      : (tensor<i32>, tensor<1x2x3x4xf32>) -> (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>)
  %n2 = circle.neg %b2 : (tensor<1x2x3x2xf32>) -> tensor<1x2x3x2xf32>
  %r2 = circle.concatenation %n2, %a2 {axis = 3 : i32}
      : (tensor<1x2x3x2xf32>, tensor<1x2x3x2xf32>) -> tensor<1x2x3x4xf32>
  %p2 = circle.mul %x2, %cos2 : (tensor<1x2x3x4xf32>, tensor<3x4xf32>) -> tensor<1x2x3x4xf32>
  %q2 = circle.mul %r2, %sin2 : (tensor<1x2x3x4xf32>, tensor<3x4xf32>) -> tensor<1x2x3x4xf32>
  %y2 = circle.add %p2, %q2 : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  loco.push 1 %y2 : tensor<1x2x3x4xf32> as "y2"
}
