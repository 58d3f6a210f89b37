// RUN: loco-opt %s --circle-optimize="only=narrow-paddings" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Constant amounts.
  // CHECK: = circle.pad {{.*}}tensor<1x2xi32>
  %x1 = loco.pull 0 : tensor<3xf32> as "x1"
  %c1a = loco.const dense<[[1, 2]]> : tensor<1x2xi64>
  %y1 = circle.pad %x1, %c1a : (tensor<3xf32>, tensor<1x2xi64>) -> tensor<6xf32>
  loco.push 0 %y1 : tensor<6xf32> as "y1"

  // Other operands keep their type.
  // CHECK: = circle.tile {{.*}}tensor<1xi64>
  %x2 = loco.pull 1 : tensor<3xf32> as "x2"
  %c2a = loco.const dense<[2]> : tensor<1xi64>
  %y2 = circle.tile %x2, %c2a : (tensor<3xf32>, tensor<1xi64>) -> tensor<6xf32>
  loco.push 1 %y2 : tensor<6xf32> as "y2"
}
