// RUN: loco-opt %s --convert-loco-to-circle --split-input-file --verify-diagnostics | FileCheck %s

// Runtimes need a bias, also if the number of filters is only known when the model runs.
// CHECK-LABEL: func @dynamic_filter
// CHECK:         %[[W:.+]] = circle.transpose
// CHECK:         circle.shape %[[W]]
// CHECK:         %[[BIAS:.+]] = circle.fill
// CHECK:         circle.conv_2d %{{.+}}, %[[W]], %[[BIAS]] {padding = "SAME"
func.func @dynamic_filter(%x: tensor<?x?x?x2xf32>, %w: tensor<3x3x2x?xf32>) -> tensor<?x?x?x?xf32> {
  %f = loco.feature_encode %x {layout = "NHWC"} : (tensor<?x?x?x2xf32>) -> !loco.feature<?x?x?x2xf32>
  %k = loco.filter_encode %w {layout = "HWIO"} : (tensor<3x3x2x?xf32>) -> !loco.filter<?x3x3x2xf32>
  %c = loco.conv2d %f, %k {padding = "SAME"}
      : (!loco.feature<?x?x?x2xf32>, !loco.filter<?x3x3x2xf32>) -> !loco.feature<?x?x?x?xf32>
  %r = loco.relu %c : (!loco.feature<?x?x?x?xf32>) -> !loco.feature<?x?x?x?xf32>
  %y = loco.feature_decode %r {layout = "NHWC"} : (!loco.feature<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}

// -----

// CHECK-LABEL: func @half_precision
// CHECK-NEXT:    circle.cast {{.*}} -> tensor<1x2x2x1xf32>
// CHECK-NEXT:    circle.max_pool_2d
// CHECK-NEXT:    circle.cast {{.*}} -> tensor<1x1x1x1xf16>
func.func @half_precision(%x: tensor<1x2x2x1xf16>) -> tensor<1x1x1x1xf16> {
  %f = loco.feature_encode %x {layout = "NHWC"} : (tensor<1x2x2x1xf16>) -> !loco.feature<1x2x2x1xf16>
  %p = loco.max_pool2d %f {window = array<i64: 2, 2>} : (!loco.feature<1x2x2x1xf16>) -> !loco.feature<1x1x1x1xf16>
  %y = loco.feature_decode %p {layout = "NHWC"} : (!loco.feature<1x1x1x1xf16>) -> tensor<1x1x1x1xf16>
  return %y : tensor<1x1x1x1xf16>
}

// -----

func.func @double_precision(%x: tensor<1x2x2x1xf64>) {
  %f = loco.feature_encode %x {layout = "NHWC"} : (tensor<1x2x2x1xf64>) -> !loco.feature<1x2x2x1xf64>
  // expected-error @+1 {{neither Circle nor TFLite convolves or pools f64}}
  %p = loco.max_pool2d %f {window = array<i64: 2, 2>} : (!loco.feature<1x2x2x1xf64>) -> !loco.feature<1x1x1x1xf64>
  return
}
