// RUN: loco-opt %s --squeeze-shape --split-input-file --verify-diagnostics | FileCheck %s
// RUN: loco-opt %s --squeeze-shape --squeeze-shape --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @known
func.func @known(%x: tensor<1x3x1x1xf32>, %ones: tensor<1x1xi32>) {
  // CHECK-NEXT: -> tensor<3xf32>
  %all = tf.Squeeze %x : (tensor<1x3x1x1xf32>) -> tensor<*xf32>
  // CHECK-NEXT: -> tensor<3x1xf32>
  %listed = tf.Squeeze %x {squeeze_dims = [0, -1, 3, 0]} : (tensor<1x3x1x1xf32>) -> tensor<*xf32>
  // CHECK-NEXT: (tensor<3x1xf32>) -> tensor<3xf32>
  %chained = tf.Squeeze %listed {squeeze_dims = array<i64: 1>} : (tensor<*xf32>) -> tensor<*xf32>
  // CHECK-NEXT: -> tensor<i32>
  %scalar = tf.Squeeze %ones : (tensor<1x1xi32>) -> tensor<*xi32>
  return
}

// CHECK-LABEL: func @unknown
func.func @unknown(%x: tensor<?x3x1xf32>, %any: tensor<*xf32>) {
  // CHECK-NEXT: -> tensor<3x1xf32>
  %listed = tf.Squeeze %x {squeeze_dims = [0]} : (tensor<?x3x1xf32>) -> tensor<*xf32>
  // CHECK-NEXT: -> tensor<*xf32>
  %all = tf.Squeeze %x : (tensor<?x3x1xf32>) -> tensor<*xf32>
  // CHECK-NEXT: -> tensor<*xf32>
  %later = tf.Squeeze %any {squeeze_dims = [7]} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @error_found_through_a_chain(%x: tensor<1x3xf32>) {
  %a = tf.Squeeze %x {squeeze_dims = [0]} : (tensor<1x3xf32>) -> tensor<*xf32>
  // expected-error @+1 {{axis 0}}
  %b = tf.Squeeze %a {squeeze_dims = [0]} : (tensor<*xf32>) -> tensor<*xf32>
  return
}
