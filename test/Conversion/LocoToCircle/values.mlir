// The operands are constants, so the lowered ops fold, and show what they compute.
// RUN: loco-opt %s --convert-loco-to-circle | FileCheck %s

// The row 1 2 3 with one cell of padding on either side, in windows of two.
// CHECK-LABEL: func @pools
// CHECK-DAG:     %[[FULL:.+]] = loco.const dense<[5.000000e-01, 1.500000e+00, 2.500000e+00, 1.500000e+00]>
// CHECK-DAG:     %[[VALID:.+]] = loco.const dense<[1.000000e+00, 1.500000e+00, 2.500000e+00, 3.000000e+00]>
// CHECK-DAG:     %[[MAX:.+]] = loco.const dense<[-1.000000e+00, -1.000000e+00, -2.000000e+00, -3.000000e+00]>
// CHECK:         return %[[FULL]], %[[VALID]], %[[MAX]]
!row = !loco.feature<1x1x3x1xf32>
!wide = !loco.feature<1x1x4x1xf32>
func.func @pools() -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) {
  %x = loco.const dense<[[[[1.0, 2.0, 3.0]]]]> : tensor<1x1x1x3xf32>
  %minus = loco.const dense<[[[[-1.0, -2.0, -3.0]]]]> : tensor<1x1x1x3xf32>
  %f = loco.feature_encode %x {layout = "NCHW"} : (tensor<1x1x1x3xf32>) -> !row
  %g = loco.feature_encode %minus {layout = "NCHW"} : (tensor<1x1x1x3xf32>) -> !row
  %full = loco.avg_pool2d %f {convention = "FULL", window = array<i64: 1, 2>, pad = array<i64: 0, 0, 1, 1>} : (!row) -> !wide
  %valid = loco.avg_pool2d %f {convention = "VALID", window = array<i64: 1, 2>, pad = array<i64: 0, 0, 1, 1>} : (!row) -> !wide
  %max = loco.max_pool2d %g {window = array<i64: 1, 2>, pad = array<i64: 0, 0, 1, 1>} : (!row) -> !wide
  %a = loco.feature_decode %full {layout = "NCHW"} : (!wide) -> tensor<1x1x1x4xf32>
  %b = loco.feature_decode %valid {layout = "NCHW"} : (!wide) -> tensor<1x1x1x4xf32>
  %c = loco.feature_decode %max {layout = "NCHW"} : (!wide) -> tensor<1x1x1x4xf32>
  %fa = loco.fixed_reshape %a {shape = array<i64: 4>} : (tensor<1x1x1x4xf32>) -> tensor<4xf32>
  %fb = loco.fixed_reshape %b {shape = array<i64: 4>} : (tensor<1x1x1x4xf32>) -> tensor<4xf32>
  %fc = loco.fixed_reshape %c {shape = array<i64: 4>} : (tensor<1x1x1x4xf32>) -> tensor<4xf32>
  return %fa, %fb, %fc : tensor<4xf32>, tensor<4xf32>, tensor<4xf32>
}

// 1 10 spreads over the filter 1 2 3 as 1 2 13 20 30. The first cell goes, and a zero follows.
// CHECK-LABEL: func @transposed_convolution
// CHECK:         [2.000000e+00, 1.300000e+01, 2.000000e+01, 3.000000e+01, 0.000000e+00]
func.func @transposed_convolution() -> tensor<1x1x1x5xf32> {
  %x = loco.const dense<[[[[1.0, 10.0]]]]> : tensor<1x1x1x2xf32>
  %w = loco.const dense<[[[[1.0, 2.0, 3.0]]]]> : tensor<1x1x1x3xf32>
  %f = loco.feature_encode %x {layout = "NCHW"} : (tensor<1x1x1x2xf32>) -> !loco.feature<1x1x2x1xf32>
  %k = loco.filter_encode %w {layout = "OIHW"} : (tensor<1x1x1x3xf32>) -> !loco.filter<1x1x3x1xf32>
  %c = loco.transposed_conv2d %f, %k {stride = array<i64: 1, 2>, pad = array<i64: 0, 0, 1, 0>, remainder = array<i64: 0, 1>}
      : (!loco.feature<1x1x2x1xf32>, !loco.filter<1x1x3x1xf32>) -> !loco.feature<1x1x5x1xf32>
  %y = loco.feature_decode %c {layout = "NCHW"} : (!loco.feature<1x1x5x1xf32>) -> tensor<1x1x1x5xf32>
  return %y : tensor<1x1x1x5xf32>
}

// Channel c and multiplier m give channel 2 * c + m.
// CHECK-LABEL: func @depthwise_order
// CHECK:         [1.000000e+00, 2.000000e+00, 3.000000e+01, 4.000000e+01]
func.func @depthwise_order() -> tensor<1x1x1x4xf32> {
  %x = loco.const dense<[[[[1.0, 10.0]]]]> : tensor<1x1x1x2xf32>
  %w = loco.const dense<[[[[1.0, 3.0], [2.0, 4.0]]]]> : tensor<1x1x2x2xf32>
  %f = loco.feature_encode %x {layout = "NHWC"} : (tensor<1x1x1x2xf32>) -> !loco.feature<1x1x1x2xf32>
  %k = loco.depthwise_filter_encode %w {layout = "HWMC"} : (tensor<1x1x2x2xf32>) -> !loco.depthwise_filter<1x1x2x2xf32>
  %c = loco.depthwise_conv2d %f, %k
      : (!loco.feature<1x1x1x2xf32>, !loco.depthwise_filter<1x1x2x2xf32>) -> !loco.feature<1x1x1x4xf32>
  %y = loco.feature_decode %c {layout = "NHWC"} : (!loco.feature<1x1x1x4xf32>) -> tensor<1x1x1x4xf32>
  return %y : tensor<1x1x1x4xf32>
}

// Along axis 0 the columns are equal numbers; the bias then runs along that axis too.
// CHECK-LABEL: func @inner_axes
// CHECK:         [1.500000e+00, 1.500000e+00], [2.500000e+00, 2.500000e+00]
func.func @inner_axes() -> tensor<2x2xf32> {
  %row = loco.const dense<[[1.0, 7.0]]> : tensor<1x2xf32>
  %v = loco.const dense<[1.0, 2.0]> : tensor<2xf32>
  %x = loco.tensor_broadcast %row {axes = array<i64: 0>, sizes = array<i64: 2>} : (tensor<1x2xf32>) -> tensor<2x2xf32>
  %s = loco.tensor_softmax %x {axis = 0} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %b = loco.bias_encode %v : (tensor<2xf32>) -> !loco.bias<2xf32>
  %y = loco.tensor_bias_add %s, %b {axis = 0} : (tensor<2x2xf32>, !loco.bias<2xf32>) -> tensor<2x2xf32>
  return %y : tensor<2x2xf32>
}
