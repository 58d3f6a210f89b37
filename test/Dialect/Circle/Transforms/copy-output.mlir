// RUN: loco-opt %s --circle-optimize="only=copy-output" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Another op reads the output.
  // CHECK: = circle.tanh %
  // CHECK: = circle.abs %
  // CHECK: = circle.reshape %
  %x1 = loco.pull 0 : tensor<2x3xf32> as "x1"
  %t1 = circle.tanh %x1 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %y1 = circle.abs %t1 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  loco.push 0 %t1 : tensor<2x3xf32> as "t1"
  loco.push 1 %y1 : tensor<2x3xf32> as "y1"

  // None does.
  // CHECK: = circle.tanh %
  %x2 = loco.pull 1 : tensor<2x3xf32> as "x2"
  %y2 = circle.tanh %x2 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  loco.push 2 %y2 : tensor<2x3xf32> as "y2"
}
