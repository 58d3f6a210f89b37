// RUN: loco-opt %s --circle-optimize="only=choose-layouts,merge-transposes" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Through a branch, a pad, a concatenation, a reduction and a broadcast.
  // CHECK: = circle.mul %
  // CHECK: = circle.concatenation {{.*}}{axis = 3
  // CHECK: = circle.pad %
  // CHECK: = circle.mean %
  // CHECK: = circle.mul {{.*}}-> tensor<1x4x4x4xf32>
  // CHECK: = circle.tanh %
  %x1 = loco.pull 0 : tensor<1x3x4x2xf32> as "x1"
  %c1a = loco.const dense<[0, 3, 1, 2]> : tensor<4xi32>
  %t1 = circle.transpose %x1, %c1a : (tensor<1x3x4x2xf32>, tensor<4xi32>) -> tensor<1x2x3x4xf32>
  %c1b = loco.const dense<[[[-2.0]], [[-2.0]]]> : tensor<2x1x1xf32>
  %m1 = circle.mul %t1, %c1b : (tensor<1x2x3x4xf32>, tensor<2x1x1xf32>) -> tensor<1x2x3x4xf32>
  %c1 = circle.concatenation %t1, %m1 {axis = 1 : i32}
      : (tensor<1x2x3x4xf32>, tensor<1x2x3x4xf32>) -> tensor<1x4x3x4xf32>
  %c1c = loco.const dense<[[0, 0], [0, 0], [1, 0], [0, 0]]> : tensor<4x2xi32>
  %p1 = circle.pad %c1, %c1c : (tensor<1x4x3x4xf32>, tensor<4x2xi32>) -> tensor<1x4x4x4xf32>
  %c1d = loco.const dense<[2, 3]> : tensor<2xi32>
  %g1 = circle.mean %p1, %c1d {keep_dims = true}
      : (tensor<1x4x4x4xf32>, tensor<2xi32>) -> tensor<1x4x1x1xf32>
  %s1 = circle.mul %p1, %g1 : (tensor<1x4x4x4xf32>, tensor<1x4x1x1xf32>) -> tensor<1x4x4x4xf32>
  %c1e = loco.const dense<[0, 2, 3, 1]> : tensor<4xi32>
  %u1 = circle.transpose %s1, %c1e : (tensor<1x4x4x4xf32>, tensor<4xi32>) -> tensor<1x4x4x4xf32>
  %y1 = circle.tanh %u1 : (tensor<1x4x4x4xf32>) -> tensor<1x4x4x4xf32>
  loco.push 0 %y1 : tensor<1x4x4x4xf32> as "y1"

  // The transpose moves to where the tensor is smallest.
  // CHECK: = circle.abs %
  // CHECK: = circle.sum %
  // CHECK: = circle.transpose {{.*}}(tensor<2x3x1xf32>
  %x2 = loco.pull 1 : tensor<2x3x8xf32> as "x2"
  %c2a = loco.const dense<[2, 1, 0]> : tensor<3xi32>
  %t2 = circle.transpose %x2, %c2a : (tensor<2x3x8xf32>, tensor<3xi32>) -> tensor<8x3x2xf32>
  %a2 = circle.abs %t2 : (tensor<8x3x2xf32>) -> tensor<8x3x2xf32>
  %c2b = loco.const dense<[0]> : tensor<1xi32>
  %y2 = circle.sum %a2, %c2b {keep_dims = true}
      : (tensor<8x3x2xf32>, tensor<1xi32>) -> tensor<1x3x2xf32>
  loco.push 1 %y2 : tensor<1x3x2xf32> as "y2"

  // A softmax needs its axis last.
  // CHECK: = circle.transpose %
  // CHECK: = circle.softmax %
  // CHECK: = circle.transpose %
  %x3 = loco.pull 2 : tensor<3x3x3xf32> as "x3"
  %c3a = loco.const dense<[2, 0, 1]> : tensor<3xi32>
  %t3 = circle.transpose %x3, %c3a : (tensor<3x3x3xf32>, tensor<3xi32>) -> tensor<3x3x3xf32>
  %s3 = circle.softmax %t3 : (tensor<3x3x3xf32>) -> tensor<3x3x3xf32>
  %c3b = loco.const dense<[1, 2, 0]> : tensor<3xi32>
  %y3 = circle.transpose %s3, %c3b : (tensor<3x3x3xf32>, tensor<3xi32>) -> tensor<3x3x3xf32>
  loco.push 2 %y3 : tensor<3x3x3xf32> as "y3"
}
