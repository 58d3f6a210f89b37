// RUN: loco-opt %s --circle-optimize="only=sub-to-add" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Of a constant.
  // CHECK: = circle.add %
  %x1 = loco.pull 0 : tensor<2x3xf32> as "x1"
  %c1a = loco.const dense<[2.0, -2.0, -0.25]> : tensor<3xf32>
  %y1 = circle.sub %x1, %c1a : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  loco.push 0 %y1 : tensor<2x3xf32> as "y1"

  // From a constant.
  // CHECK: = circle.sub %
  %x2 = loco.pull 1 : tensor<2x3xf32> as "x2"
  %c2a = loco.const dense<[-0.5, 1.25, 2.0]> : tensor<3xf32>
  %y2 = circle.sub %c2a, %x2 : (tensor<3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  loco.push 1 %y2 : tensor<2x3xf32> as "y2"
}
