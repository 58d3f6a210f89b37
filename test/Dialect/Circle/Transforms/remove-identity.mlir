// RUN: loco-opt %s --circle-optimize="only=remove-identity" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // A chain of ops that change nothing.
  // CHECK: = circle.tanh %
  %x1 = loco.pull 0 : tensor<2x3xf32> as "x1"
  %c1a = loco.const dense<0.0> : tensor<f32>
  %a1 = circle.add %x1, %c1a : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  %c1b = loco.const dense<1.0> : tensor<f32>
  %b1 = circle.mul %c1b, %a1 : (tensor<f32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %c1c = loco.const dense<1.0> : tensor<3xf32>
  %c1 = circle.div %b1, %c1c : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %d1 = circle.cast %c1 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %c1d = loco.const dense<[2, 3]> : tensor<2xi32>
  %e1 = circle.reshape %d1, %c1d : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %c1e = loco.const dense<[0, 1]> : tensor<2xi32>
  %f1 = circle.transpose %e1, %c1e : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %c1f = loco.const dense<[0, 0]> : tensor<2xi32>
  %c1g = loco.const dense<[-1, 3]> : tensor<2xi32>
  %g1 = circle.slice %f1, %c1f, %c1g
      : (tensor<2x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2x3xf32>
  %c1h = loco.const dense<[0]> : tensor<1xi32>
  %c1i = loco.const dense<[2]> : tensor<1xi32>
  %c1j = loco.const dense<[1]> : tensor<1xi32>
  %h1 = circle.strided_slice %g1, %c1h, %c1i, %c1j
      : (tensor<2x3xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2x3xf32>
  %c1k = loco.const dense<0> : tensor<i32>
  %i1 = circle.split %c1k, %h1 {num_splits = 1 : i32}
      : (tensor<i32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %y1 = circle.tanh %i1 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  loco.push 0 %y1 : tensor<2x3xf32> as "y1"

  // The constant makes the result larger.
  // CHECK: = circle.mul %
  // CHECK: = circle.tanh %
  %x2 = loco.pull 1 : tensor<1x3xf32> as "x2"
  %c2a = loco.const dense<1.0> : tensor<2x3xf32>
  %a2 = circle.mul %x2, %c2a : (tensor<1x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %y2 = circle.tanh %a2 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  loco.push 1 %y2 : tensor<2x3xf32> as "y2"

  // A reversal keeps the shape, and 0 - x is a negation.
  // CHECK: = circle.strided_slice %
  // CHECK: = circle.sub %
  // CHECK: = circle.tanh %
  %x3 = loco.pull 2 : tensor<4xf32> as "x3"
  %c3a = loco.const dense<[0]> : tensor<1xi32>
  %c3b = loco.const dense<[0]> : tensor<1xi32>
  %c3c = loco.const dense<[-1]> : tensor<1xi32>
  %a3 = circle.strided_slice %x3, %c3a, %c3b, %c3c {begin_mask = 1 : i32, end_mask = 1 : i32}
      : (tensor<4xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xf32>
  %c3d = loco.const dense<0.0> : tensor<f32>
  %b3 = circle.sub %c3d, %a3 : (tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  %y3 = circle.tanh %b3 : (tensor<4xf32>) -> tensor<4xf32>
  loco.push 2 %y3 : tensor<4xf32> as "y3"

  // Back onto the same grid, but not onto another.
  // CHECK: = circle.dequantize %
  // CHECK: = circle.quantize %
  // CHECK: = circle.add %
  %x4 = loco.pull 3 : tensor<8x!loco.quant<i8, scale [0.5], zero_point [-1]>> as "x4"
  %f4 = circle.dequantize %x4
      : (tensor<8x!loco.quant<i8, scale [0.5], zero_point [-1]>>) -> tensor<8xf32>
  %a4 = circle.quantize %f4
      : (tensor<8xf32>) -> tensor<8x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>>
  %b4 = circle.quantize %f4
      : (tensor<8xf32>) -> tensor<8x!loco.quant<i8, scale [2.500000e-01], zero_point [3]>>
  %y4 = circle.add %a4, %b4
      : (tensor<8x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>>, tensor<8x!loco.quant<i8, scale [2.500000e-01], zero_point [3]>>) -> tensor<8x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>>
  loco.push 3 %y4 : tensor<8x!loco.quant<i8, scale [5.000000e-01], zero_point [-1]>> as "y4"

  // An output does not become the input's tensor.
  // CHECK: = circle.reshape %
  %x5 = loco.pull 4 : tensor<2x3xf32> as "x5"
  %c5a = loco.const dense<[2, 3]> : tensor<2xi32>
  %y5 = circle.reshape %x5, %c5a : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  loco.push 4 %y5 : tensor<2x3xf32> as "y5"

  // With both options the size stays, but the pixels move.
  // CHECK: = circle.resize_nearest_neighbor %
  %x6 = loco.pull 5 : tensor<1x3x3x1xf32> as "x6"
  %c6a = loco.const dense<3> : tensor<2xi32>
  %r6 = circle.resize_nearest_neighbor %x6, %c6a {align_corners = true, half_pixel_centers = true}
      : (tensor<1x3x3x1xf32>, tensor<2xi32>) -> tensor<1x3x3x1xf32>
  // CHECK: = circle.tanh %
  %y6 = circle.tanh %r6 : (tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32>
  loco.push 5 %y6 : tensor<1x3x3x1xf32> as "y6"
}
