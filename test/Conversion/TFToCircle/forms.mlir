// RUN: loco-opt %s --convert-tf-to-circle | FileCheck %s --implicit-check-not tf.

// CHECK-LABEL: func @batch_norm_is_a_scale_and_a_shift
// CHECK-DAG:   %[[FACTOR:.+]] = loco.const dense<{{.}}{{.}}[2.000000e+00]], {{.}}[1.000000e+00]]]>
// CHECK-DAG:   %[[TERM:.+]] = loco.const dense<{{.}}{{.}}[-4.000000e+00]], {{.}}[0.000000e+00]]]>
// CHECK-DAG:   %[[SCALED:.+]] = circle.mul %{{.*}}, %[[FACTOR]]
// CHECK:       circle.add %[[SCALED]], %[[TERM]]
func.func @batch_norm_is_a_scale_and_a_shift(%x: tensor<1x2x3x3xf32>) -> tensor<1x2x3x3xf32> {
  %a = loco.const dense<[4.0, 3.0]> : tensor<2xf32>
  %variance = loco.const dense<[3.0, 8.0]> : tensor<2xf32>
  %y = tf.FusedBatchNormV3 %x, %a, %a, %a, %variance {data_format = "NCHW", epsilon = 1.0 : f32, is_training = false}
      : (tensor<1x2x3x3xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<1x2x3x3xf32>
  return %y : tensor<1x2x3x3xf32>
}

// CHECK-LABEL: func @constant_weights
// CHECK:       dense<{{.}}[1.000000e+00, 3.000000e+00], [2.000000e+00, 4.000000e+00]]>
// CHECK:       circle.fully_connected {{.*}} {keep_num_dims = true}
// CHECK:       circle.batch_matmul
func.func @constant_weights(%x: tensor<?x2x2xf32>) -> tensor<?x2x2xf32> {
  %w = loco.const dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %y = tf.BatchMatMulV2 %x, %w : (tensor<?x2x2xf32>, tensor<2x2xf32>) -> tensor<?x2x2xf32>
  %z = tf.BatchMatMulV2 %y, %x : (tensor<?x2x2xf32>, tensor<?x2x2xf32>) -> tensor<?x2x2xf32>
  return %z : tensor<?x2x2xf32>
}

// CHECK-LABEL: func @one_unknown_dimension
// CHECK-NEXT:  dense<[-1, 2]>
// CHECK-NEXT:  circle.reshape
func.func @one_unknown_dimension(%x: tensor<?x2xf32>, %y: tensor<?xf32>) -> tensor<?x2xf32> {
  %dims = tf.Shape %x : (tensor<?x2xf32>) -> tensor<2xi32>
  %z = tf.Reshape %y, %dims : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  return %z : tensor<?x2xf32>
}

// CHECK-LABEL: func @half_precision
// CHECK:       circle.cast {{.*}} -> tensor<3xf32>
// CHECK-NOT:   f16
// CHECK:       circle.div {{.*}} -> tensor<3xf32>
// CHECK-NEXT:  circle.cast {{.*}} -> tensor<3xf16>
func.func @half_precision(%x: tensor<3xf16>) -> tensor<3xf16> {
  %y = tf.Softsign %x : (tensor<3xf16>) -> tensor<3xf16>
  return %y : tensor<3xf16>
}

// CHECK-LABEL: func @too_many_axes_to_broadcast
// CHECK:       circle.less {{.*}} : (tensor<6xf32>, tensor<6xf32>)
func.func @too_many_axes_to_broadcast(%x: tensor<2x1x1x1x1xf32>, %y: tensor<3xf32>) -> tensor<*xi1> {
  %z = tf.Less %x, %y : (tensor<2x1x1x1x1xf32>, tensor<3xf32>) -> tensor<*xi1>
  return %z : tensor<*xi1>
}

// CHECK-LABEL: func @audio
// CHECK:       cop.call {{.*}} {attrs = {magnitude_squared = false, stride = 4 : i64, window_size = 8 : i64}, op = "AudioSpectrogram"}
func.func @audio(%x: tensor<16x1xf32>) -> tensor<*xf32> {
  %y = tf.AudioSpectrogram %x {window_size = 8, stride = 4} : (tensor<16x1xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
