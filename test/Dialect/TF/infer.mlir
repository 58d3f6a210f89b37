// RUN: loco-opt %s --infer-shapes | FileCheck %s

// CHECK-LABEL: func @windows
func.func @windows(%nchw: tensor<?x4x9x7xf32>, %filter: tensor<3x2x4x5xf32>, %volume: tensor<1x5x6x7x2xf32>) {
  // CHECK-NEXT: -> tensor<?x5x4x5xf32>
  %0 = tf.Conv2D %nchw, %filter {data_format = "NCHW", padding = "VALID", strides = array<i64: 1, 1, 2, 1>, dilations = array<i64: 1, 1, 1, 2>}
      : (tensor<?x4x9x7xf32>, tensor<3x2x4x5xf32>) -> tensor<*xf32>
  // CHECK-NEXT: -> tensor<?x20x10x6xf32>
  %1 = tf.DepthwiseConv2dNative %nchw, %filter {data_format = "NCHW", padding = "EXPLICIT", strides = array<i64: 1, 1, 1, 1>, explicit_paddings = array<i64: 0, 0, 0, 0, 1, 2, 0, 0>}
      : (tensor<?x4x9x7xf32>, tensor<3x2x4x5xf32>) -> tensor<*xf32>
  // CHECK-NEXT: -> tensor<1x3x2x7x2xf32>
  %2 = tf.MaxPool3D %volume {ksize = array<i64: 1, 2, 2, 2, 1>, padding = "SAME", strides = array<i64: 1, 2, 3, 1, 1>}
      : (tensor<1x5x6x7x2xf32>) -> tensor<*xf32>
  // CHECK-NEXT: -> tensor<?x1x18x14xf32>
  %3 = tf.DepthToSpace %nchw {block_size = 2, data_format = "NCHW"} : (tensor<?x4x9x7xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: func @einsum
func.func @einsum(%a: tensor<2x1x3x?xf32>, %b: tensor<5x4x6xf32>) {
  // CHECK-NEXT: -> tensor<6x2x5x3xf32>
  %0 = tf.Einsum %a, %b {equation = "...ij,...jk->k...i"} : (tensor<2x1x3x?xf32>, tensor<5x4x6xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: func @signals
func.func @signals(%audio: tensor<16000x1xf32>) {
  %length = tf.Const {value = dense<10> : tensor<1xi32>} : () -> tensor<1xi32>
  // CHECK: tf.AudioSpectrogram {{.*}} -> tensor<1x49x513xf32>
  %0 = tf.AudioSpectrogram %audio {window_size = 640, stride = 320} : (tensor<16000x1xf32>) -> tensor<*xf32>
  // CHECK-NEXT: -> tensor<1x49x6xcomplex<f32>>
  %1 = tf.RFFT %0, %length : (tensor<*xf32>, tensor<1xi32>) -> tensor<*x!loco.unknown>
  return
}

// TensorFlow ignores the begin mask of an axis that is shrunk, so this picks 5 and not 2.
// CHECK-LABEL: func @shrunk_axis
func.func @shrunk_axis(%x: tensor<2x5xf32>, %value: tensor<f32>) {
  %one = tf.Const {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = tf.Shape %x : (tensor<2x5xf32>) -> tensor<2xi32>
  %1 = tf.StridedSlice %0, %one, %one, %one {begin_mask = 1, shrink_axis_mask = 1}
      : (tensor<2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xi32>
  %2 = tf.Reshape %1, %one : (tensor<*xi32>, tensor<1xi32>) -> tensor<*xi32>
  // CHECK: tf.Fill {{.*}} -> tensor<5xf32>
  %3 = tf.Fill %2, %value : (tensor<*xi32>, tensor<f32>) -> tensor<*xf32>
  return
}
