// Every canonical op infers its result, and its text reads back as it was printed.
// RUN: loco-opt %s --infer-shapes | loco-opt | FileCheck %s

// CHECK-LABEL: func @windows
func.func @windows(%x: tensor<?x4x9x8xf32>, %w: tensor<3x2x2x6xf32>, %dw: tensor<3x3x4x2xf32>) {
  // CHECK: loco.feature_encode {{.*}} -> !loco.feature<?x9x8x4xf32>
  %f = loco.feature_encode %x {layout = "NCHW"} : (tensor<?x4x9x8xf32>) -> !loco.feature<?x?x?x?xf32>
  // CHECK: loco.filter_encode {{.*}} -> !loco.filter<6x3x2x2xf32>
  %k = loco.filter_encode %w {layout = "HWIO"} : (tensor<3x2x2x6xf32>) -> !loco.filter<?x?x?x?xf32>
  // CHECK: loco.depthwise_filter_encode {{.*}} -> !loco.depthwise_filter<3x3x4x2xf32>
  %dk = loco.depthwise_filter_encode %dw {layout = "HWCM"}
      : (tensor<3x3x4x2xf32>) -> !loco.depthwise_filter<?x?x?x?xf32>
  // Two groups, a dilation, and a window that leaves a remainder.
  // CHECK: loco.conv2d {{.*}} -> !loco.feature<?x3x4x6xf32>
  %c = loco.conv2d %f, %k {dilation = array<i64: 2, 1>, stride = array<i64: 2, 2>, pad = array<i64: 1, 0, 0, 1>}
      : (!loco.feature<?x?x?x?xf32>, !loco.filter<?x?x?x?xf32>) -> !loco.feature<?x?x?x?xf32>
  // CHECK: loco.depthwise_conv2d {{.*}} -> !loco.feature<?x5x4x8xf32>
  %d = loco.depthwise_conv2d %f, %dk {padding = "SAME", stride = array<i64: 2, 2>}
      : (!loco.feature<?x?x?x?xf32>, !loco.depthwise_filter<?x?x?x?xf32>) -> !loco.feature<?x?x?x?xf32>
  // CHECK: loco.filter_decode {{.*}} -> tensor<2x3x2x6xf32>
  %swapped = loco.filter_decode %k {layout = "IHWO"} : (!loco.filter<?x?x?x?xf32>) -> tensor<*xf32>
  %back = loco.filter_encode %swapped {layout = "OHWI"} : (tensor<*xf32>) -> !loco.filter<?x?x?x?xf32>
  // CHECK: loco.transposed_conv2d {{.*}} -> !loco.feature<?x6x9x2xf32>
  %t = loco.transposed_conv2d %c, %back {stride = array<i64: 2, 2>, pad = array<i64: 1, 0, 0, 0>, remainder = array<i64: 0, 1>}
      : (!loco.feature<?x?x?x?xf32>, !loco.filter<?x?x?x?xf32>) -> !loco.feature<?x?x?x?xf32>
  // CHECK: loco.max_pool2d {{.*}} -> !loco.feature<?x8x6x4xf32>
  %m = loco.max_pool2d %f {window = array<i64: 2, 3>}
      : (!loco.feature<?x?x?x?xf32>) -> !loco.feature<?x?x?x?xf32>
  // CHECK: loco.avg_pool2d {{.*}} -> !loco.feature<?x4x2x4xf32>
  %a = loco.avg_pool2d %f {convention = "FULL", window = array<i64: 2, 3>, stride = array<i64: 2, 3>}
      : (!loco.feature<?x?x?x?xf32>) -> !loco.feature<?x?x?x?xf32>
  // CHECK: loco.relu6 {{.*}} -> !loco.feature<?x4x2x4xf32>
  %r = loco.relu6 %a : (!loco.feature<?x?x?x?xf32>) -> !loco.feature<?x?x?x?xf32>
  // CHECK: loco.feature_decode {{.*}} -> tensor<?x4x4x2xf32>
  %y = loco.feature_decode %r {layout = "NCHW"} : (!loco.feature<?x?x?x?xf32>) -> tensor<*xf32>
  // CHECK: loco.depthwise_filter_decode {{.*}} -> tensor<2x4x3x3xf32>
  %z = loco.depthwise_filter_decode %dk {layout = "MCHW"}
      : (!loco.depthwise_filter<?x?x?x?xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: func @tensors
func.func @tensors(%x: tensor<2x1x3xf32>, %v: tensor<2xf32>, %fill: tensor<1xf32>) {
  // CHECK: loco.bias_encode {{.*}} -> !loco.bias<2xf32>
  %b = loco.bias_encode %v : (tensor<2xf32>) -> !loco.bias<?xf32>
  // CHECK: loco.bias_decode {{.*}} -> tensor<2xf32>
  %u = loco.bias_decode %b : (!loco.bias<?xf32>) -> tensor<*xf32>
  // CHECK: loco.tensor_bias_add {{.*}} -> tensor<2x1x3xf32>
  %a = loco.tensor_bias_add %x, %b {axis = 0} : (tensor<2x1x3xf32>, !loco.bias<?xf32>) -> tensor<*xf32>
  // CHECK: loco.tensor_broadcast {{.*}} -> tensor<2x4x3xf32>
  %g = loco.tensor_broadcast %a {axes = array<i64: 1>, sizes = array<i64: 4>} : (tensor<*xf32>) -> tensor<*xf32>
  // CHECK: loco.tensor_concat {{.*}} -> tensor<2x6x3xf32>
  %c = loco.tensor_concat %g, %a, %a {axis = 1} : (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  // CHECK: loco.tensor_constant_pad {{.*}} -> tensor<3x6x5xf32>
  %p = loco.tensor_constant_pad %c, %fill {front = array<i64: 1, 0, 0>, back = array<i64: 0, 0, 2>}
      : (tensor<*xf32>, tensor<1xf32>) -> tensor<*xf32>
  // CHECK: loco.tensor_reduce {{.*}} -> tensor<3x1x5xf32>
  %r = loco.tensor_reduce %p {axes = array<i64: 1>, func = "MEAN"} : (tensor<*xf32>) -> tensor<*xf32>
  // CHECK: loco.tensor_softmax {{.*}} -> tensor<3x1x5xf32>
  %s = loco.tensor_softmax %r {axis = 0} : (tensor<*xf32>) -> tensor<*xf32>
  // CHECK: loco.tensor_transpose {{.*}} -> tensor<5x3x1xf32>
  %t = loco.tensor_transpose %s {perm = array<i64: 2, 0, 1>} : (tensor<*xf32>) -> tensor<*xf32>
  // CHECK: loco.fixed_reshape {{.*}} -> tensor<5x3xf32>
  %m = loco.fixed_reshape %t {shape = array<i64: -1, 3>} : (tensor<*xf32>) -> tensor<*xf32>
  %lhs = loco.matrix_encode %m {layout = "WH"} : (tensor<*xf32>) -> !loco.matrix<?x?xf32>
  %rhs = loco.matrix_encode %m {layout = "HW"} : (tensor<*xf32>) -> !loco.matrix<?x?xf32>
  // CHECK: loco.mat_mul {{.*}} -> !loco.matrix<3x3xf32>
  %product = loco.mat_mul %lhs, %rhs : (!loco.matrix<?x?xf32>, !loco.matrix<?x?xf32>) -> !loco.matrix<?x?xf32>
  // CHECK: loco.eltwise_max {{.*}} -> !loco.matrix<3x3xf32>
  %e = loco.eltwise_max %product, %product : (!loco.matrix<?x?xf32>, !loco.matrix<?x?xf32>) -> !loco.matrix<?x?xf32>
  // CHECK: loco.matrix_decode {{.*}} -> tensor<3x3xf32>
  %y = loco.matrix_decode %e {layout = "HW"} : (!loco.matrix<?x?xf32>) -> tensor<*xf32>
  return
}
