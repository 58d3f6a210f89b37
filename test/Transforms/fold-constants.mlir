// RUN: loco-opt %s --fold-constants | FileCheck %s
// RUN: loco convert %s -o %t.mlir && FileCheck %s < %t.mlir

// CHECK-DAG: loco.const dense<[2, -5]> : tensor<2xi32> as "sum"
// A fill stays where its result would be large, and a half-precision bias stays as small as it is.
// CHECK-DAG: circle.fill
// CHECK-DAG: circle.dequantize
func.func @main() -> (tensor<2xi32>, tensor<100x100xi32>, tensor<2xf32>) {
  %a = loco.const dense<[1, -6]> : tensor<2xi32>
  %one = loco.const dense<1> : tensor<i32>
  %sum = circle.add %a, %one : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32> as "sum"
  %dims = loco.const dense<100> : tensor<2xi32>
  %large = circle.fill %dims, %one : (tensor<2xi32>, tensor<i32>) -> tensor<100x100xi32>
  %half = loco.const dense<[0.5, 2.0]> : tensor<2xf16>
  %bias = circle.dequantize %half : (tensor<2xf16>) -> tensor<2xf32>
  return %sum, %large, %bias : tensor<2xi32>, tensor<100x100xi32>, tensor<2xf32>
}
