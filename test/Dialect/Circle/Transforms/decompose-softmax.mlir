// RUN: loco-opt %s --circle-optimize="only=decompose-softmax" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // With a temperature.
  // CHECK: = circle.reduce_max %
  // CHECK: = circle.sub %
  // CHECK: = circle.mul %
  // CHECK: = circle.exp %
  // CHECK: = circle.sum %
  // CHECK: = circle.div %
  %x1 = loco.pull 0 : tensor<2x8xf32> as "x1"
  %y1 = circle.softmax %x1 {beta = 2.0 : f32} : (tensor<2x8xf32>) -> tensor<2x8xf32>
  loco.push 0 %y1 : tensor<2x8xf32> as "y1"

  // With a negative one, subtracting the maximum would not prevent overflow.
  // CHECK: = circle.softmax %
  %x2 = loco.pull 1 : tensor<2x8xf32> as "x2"
  %y2 = circle.softmax %x2 {beta = -1.0 : f32} : (tensor<2x8xf32>) -> tensor<2x8xf32>
  loco.push 1 %y2 : tensor<2x8xf32> as "y2"
}
