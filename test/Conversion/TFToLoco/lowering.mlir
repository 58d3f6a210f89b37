// RUN: loco-opt %s --convert-tf-to-loco | FileCheck %s

// CHECK-LABEL: func @channels_first
// CHECK-NEXT:    loco.feature_encode {{.*}}"NCHW"
// CHECK-NEXT:    loco.filter_encode {{.*}}"HWIO"
// CHECK-NEXT:    loco.conv2d {{.*}}{dilation = array<i64: 1, 2>, pad = array<i64: 1, 2, 3, 4>, stride = array<i64: 2, 1>}
// CHECK-NEXT:    loco.feature_decode {{.*}}"NCHW"{{.*}} -> tensor<?x5x5x11xf32>
// CHECK-NEXT:    loco.bias_encode
// CHECK-NEXT:    loco.tensor_bias_add {{.*}}axis = 1
// CHECK-NEXT:    loco.relu6 {{.*}} as "y"
func.func @channels_first(%x: tensor<?x2x8x8xf32>, %w: tensor<3x3x2x5xf32>, %b: tensor<5xf32>) -> tensor<*xf32> {
  %c = tf.Conv2D %x, %w {data_format = "NCHW", strides = array<i64: 1, 1, 2, 1>, dilations = array<i64: 1, 1, 1, 2>,
                         padding = "EXPLICIT", explicit_paddings = array<i64: 0, 0, 0, 0, 1, 2, 3, 4>}
      : (tensor<?x2x8x8xf32>, tensor<3x3x2x5xf32>) -> tensor<*xf32>
  %a = tf.BiasAdd %c, %b {data_format = "NCHW"} : (tensor<*xf32>, tensor<5xf32>) -> tensor<*xf32>
  %y = tf.Relu6 %a : (tensor<*xf32>) -> tensor<*xf32> as "y"
  return %y : tensor<*xf32>
}

// The last axis is the channels at any rank.
// CHECK-LABEL: func @dense
// CHECK-NEXT:    loco.matrix_encode {{.*}}"HW"
// CHECK-NEXT:    loco.matrix_encode {{.*}}"WH"
// CHECK-NEXT:    loco.mat_mul
// CHECK:         loco.tensor_bias_add {{.*}}axis = 1
// CHECK-NEXT:    loco.tensor_softmax {{.*}}axis = 1
func.func @dense(%x: tensor<2x3xf32>, %w: tensor<4x3xf32>, %b: tensor<4xf32>) -> tensor<2x4xf32> {
  %m = tf.MatMul %x, %w {transpose_b = true} : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x4xf32>
  %a = tf.BiasAdd %m, %b : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  %y = tf.Softmax %a : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return %y : tensor<2x4xf32>
}

// 8 rows give 3 windows of 3 at stride 2, and leave one.
// CHECK-LABEL: func @transposed
// CHECK:         loco.filter_encode {{.*}}"HWOI"
// CHECK-NEXT:    loco.transposed_conv2d {{.*}}{remainder = array<i64: 1, 0>, stride = array<i64: 2, 2>}
func.func @transposed(%x: tensor<1x3x3x4xf32>, %w: tensor<3x3x2x4xf32>) -> tensor<1x8x7x2xf32> {
  %sizes = loco.const dense<[1, 8, 7, 2]> : tensor<4xi32>
  %y = tf.Conv2DBackpropInput %sizes, %w, %x {strides = array<i64: 1, 2, 2, 1>, padding = "VALID"}
      : (tensor<4xi32>, tensor<3x3x2x4xf32>, tensor<1x3x3x4xf32>) -> tensor<1x8x7x2xf32>
  return %y : tensor<1x8x7x2xf32>
}

// CHECK-LABEL: func @declines
// CHECK-NEXT:    loco.eltwise_mul
// CHECK-NEXT:    tf.AddV2
// CHECK-NEXT:    tf.Sub
// CHECK-NEXT:    tf.Mean
// CHECK-NEXT:    tf.Mul
func.func @declines(%x: tensor<2x3xf32>, %row: tensor<3xf32>, %any: tensor<?x3xf32>, %axes: tensor<1xi32>)
    -> (tensor<2x3xf32>, tensor<?x3xf32>, tensor<?xf32>, tensor<1xi32>) {
  %fits = tf.Mul %x, %x : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %broadcasts = tf.AddV2 %fits, %row : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %may_broadcast = tf.Sub %any, %any : (tensor<?x3xf32>, tensor<?x3xf32>) -> tensor<?x3xf32>
  %unknown_axes = tf.Mean %x, %axes : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<?xf32>
  %integers = tf.Mul %axes, %axes : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi32>
  return %broadcasts, %may_broadcast, %unknown_axes, %integers
      : tensor<2x3xf32>, tensor<?x3xf32>, tensor<?xf32>, tensor<1xi32>
}
