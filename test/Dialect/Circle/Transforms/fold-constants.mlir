// RUN: loco-opt %s --circle-optimize="only=fold-constants" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // A product of constants, and a shape that is known.
  // CHECK: = circle.add %
  // CHECK: = circle.reshape %
  %x1 = loco.pull 0 : tensor<2x3xf32> as "x1"
  %c1a = loco.const dense<[0.75, 0.5, -0.25]> : tensor<3xf32>
  %c1b = loco.const dense<[-0.75, -1.5, 0.25]> : tensor<3xf32>
  %p1 = circle.mul %c1a, %c1b : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  %y1 = circle.add %x1, %p1 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %s1 = circle.shape %x1 {out_type = i32} : (tensor<2x3xf32>) -> tensor<2xi32>
  %c1c = loco.const dense<[0]> : tensor<1xi32>
  %t1 = circle.reverse_v2 %s1, %c1c : (tensor<2xi32>, tensor<1xi32>) -> tensor<2xi32>
  %z1 = circle.reshape %y1, %t1 : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  loco.push 0 %z1 : tensor<?x?xf32> as "z1"

  // A known dimension of a dynamic shape.
  // CHECK: = circle.mul %
  %x2 = loco.pull 1 : tensor<?x3xi32> as "x2"
  %s2 = circle.shape %x2 {out_type = i32} : (tensor<?x3xi32>) -> tensor<2xi32>
  %c2a = loco.const dense<[1]> : tensor<1xi32>
  %c2b = loco.const dense<[1]> : tensor<1xi32>
  %d2 = circle.slice %s2, %c2a, %c2b
      : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  %y2 = circle.mul %x2, %d2 : (tensor<?x3xi32>, tensor<1xi32>) -> tensor<?x3xi32>
  loco.push 1 %y2 : tensor<?x3xi32> as "y2"

  // Half-precision weights stay small.
  // CHECK: = circle.dequantize %
  // CHECK: = circle.add %
  %x3 = loco.pull 2 : tensor<16x16xf32> as "x3"
  %c3a = loco.const dense<0.5> : tensor<16x16xf16>
  %w3 = circle.dequantize %c3a : (tensor<16x16xf16>) -> tensor<16x16xf32>
  %y3 = circle.add %x3, %w3 : (tensor<16x16xf32>, tensor<16x16xf32>) -> tensor<16x16xf32>
  loco.push 2 %y3 : tensor<16x16xf32> as "y3"
}
