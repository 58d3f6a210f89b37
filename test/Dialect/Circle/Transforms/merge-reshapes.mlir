// RUN: loco-opt %s --circle-optimize="only=merge-reshapes" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // The second stays.
  // CHECK: = circle.reshape {{.*}}(tensor<2x6xf32>,{{.*}}-> tensor<4x3xf32>
  %x1 = loco.pull 0 : tensor<2x6xf32> as "x1"
  %c1a = loco.const dense<[12]> : tensor<1xi32>
  %a1 = circle.reshape %x1, %c1a : (tensor<2x6xf32>, tensor<1xi32>) -> tensor<12xf32>
  %c1b = loco.const dense<[4, 3]> : tensor<2xi32>
  %y1 = circle.reshape %a1, %c1b : (tensor<12xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  loco.push 0 %y1 : tensor<4x3xf32> as "y1"

  // Something lies between.
  // CHECK: = circle.reshape %
  // CHECK: = circle.softmax %
  // CHECK: = circle.reshape %
  %x2 = loco.pull 1 : tensor<2x6xf32> as "x2"
  %c2a = loco.const dense<[12]> : tensor<1xi32>
  %a2 = circle.reshape %x2, %c2a : (tensor<2x6xf32>, tensor<1xi32>) -> tensor<12xf32>
  %b2 = circle.softmax %a2 : (tensor<12xf32>) -> tensor<12xf32>
  %c2b = loco.const dense<[4, 3]> : tensor<2xi32>
  %y2 = circle.reshape %b2, %c2b : (tensor<12xf32>, tensor<2xi32>) -> tensor<4x3xf32>
  loco.push 1 %y2 : tensor<4x3xf32> as "y2"
}
