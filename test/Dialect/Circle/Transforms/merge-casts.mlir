// RUN: loco-opt %s --circle-optimize="only=merge-casts" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Through a wider integer.
  // CHECK: = circle.cast {{.*}}(tensor<8xui8>) -> tensor<8xf32>
  %x1 = loco.pull 0 : tensor<8xui8> as "x1"
  %a1 = circle.cast %x1 : (tensor<8xui8>) -> tensor<8xi32>
  %y1 = circle.cast %a1 : (tensor<8xi32>) -> tensor<8xf32>
  loco.push 0 %y1 : tensor<8xf32> as "y1"

  // Through an integer that truncates.
  // CHECK: = circle.cast %
  // CHECK: = circle.cast %
  %x2 = loco.pull 1 : tensor<8xf32> as "x2"
  %a2 = circle.cast %x2 : (tensor<8xf32>) -> tensor<8xi32>
  %y2 = circle.cast %a2 : (tensor<8xi32>) -> tensor<8xf32>
  loco.push 1 %y2 : tensor<8xf32> as "y2"
}
