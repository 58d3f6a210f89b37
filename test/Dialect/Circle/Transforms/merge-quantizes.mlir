// RUN: loco-opt %s --circle-optimize="only=merge-quantizes" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir

loco.graph @main {
  // The first rounding goes.
  // CHECK: = circle.quantize {{.*}}(tensor<4xf32>)
  %x1 = loco.pull 0 : tensor<4xf32> as "x1"
  %q1 = circle.quantize %x1
      : (tensor<4xf32>) -> tensor<4x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>>
  %d1 = circle.dequantize %q1
      : (tensor<4x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>>) -> tensor<4xf32>
  %y1 = circle.quantize %d1
      : (tensor<4xf32>) -> tensor<4x!loco.quant<i8, scale [2.500000e-01], zero_point [3]>>
  loco.push 0 %y1 : tensor<4x!loco.quant<i8, scale [2.500000e-01], zero_point [3]>> as "y1"

  // An op lies between.
  // CHECK: = circle.quantize %
  // CHECK: = circle.abs %
  // CHECK: = circle.quantize %
  %x2 = loco.pull 1 : tensor<4xf32> as "x2"
  %q2 = circle.quantize %x2
      : (tensor<4xf32>) -> tensor<4x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>>
  %a2 = circle.abs %q2
      : (tensor<4x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>>) -> tensor<4x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>>
  %y2 = circle.quantize %a2
      : (tensor<4x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>>) -> tensor<4x!loco.quant<i8, scale [2.500000e-01], zero_point [3]>>
  loco.push 1 %y2 : tensor<4x!loco.quant<i8, scale [2.500000e-01], zero_point [3]>> as "y2"
}
