// RUN: not loco-opt %s --split-input-file 2>&1 | FileCheck %s

func.func @rejects_a_repeated_letter(%x: tensor<1x2x3x4xf32>) {
  // CHECK: :[[@LINE+1]]:{{.*}}error: {{.*}}the layout of a feature has each letter of NHWC once, unlike 'NHHC'
  %r = loco.feature_encode %x {layout = "NHHC"} : (tensor<1x2x3x4xf32>) -> !loco.feature<?x?x?x?xf32>
  return
}

// -----

func.func @rejects_the_wrong_rank(%x: tensor<2x3xf32>) {
  // CHECK: :[[@LINE+1]]:{{.*}}error: {{.*}}rank 1
  %r = loco.bias_encode %x : (tensor<2x3xf32>) -> !loco.bias<?xf32>
  return
}

// -----

func.func @rejects_a_broadcast(%x: tensor<2x3xf32>, %y: tensor<1x3xf32>) {
  // CHECK: :[[@LINE+1]]:{{.*}}error: {{.*}}2x3xf32
  %r = loco.eltwise_add %x, %y : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @rejects_a_change_of_domain(%x: tensor<2x3xf32>) {
  // CHECK: :[[@LINE+1]]:{{.*}}error: {{.*}}the operands and the result are of one domain
  %r = loco.relu %x : (tensor<2x3xf32>) -> !loco.matrix<2x3xf32>
  return
}

// -----

func.func @rejects_a_tensor_for_a_feature(%x: tensor<1x2x2x1xf32>) {
  // CHECK: :[[@LINE+1]]:{{.*}}error: {{.*}}must be feature
  %r = loco.max_pool2d %x {window = array<i64: 1, 1>} : (tensor<1x2x2x1xf32>) -> !loco.feature<1x2x2x1xf32>
  return
}

// -----

func.func @rejects_two_paddings(%x: !loco.feature<1x2x2x1xf32>) {
  // CHECK: :[[@LINE+1]]:{{.*}}error: {{.*}}SAME padding excludes pad [1, 0, 0, 0]
  %r = loco.max_pool2d %x {window = array<i64: 2, 2>, padding = "SAME", pad = array<i64: 1, 0, 0, 0>}
      : (!loco.feature<1x2x2x1xf32>) -> !loco.feature<1x?x?x1xf32>
  return
}

// -----

func.func @rejects_another_depth(%x: !loco.feature<1x2x2x3xf32>, %w: !loco.depthwise_filter<1x1x2x1xf32>) {
  // CHECK: :[[@LINE+1]]:{{.*}}error: {{.*}}differ in depth
  %r = loco.depthwise_conv2d %x, %w
      : (!loco.feature<1x2x2x3xf32>, !loco.depthwise_filter<1x1x2x1xf32>) -> !loco.feature<1x2x2x?xf32>
  return
}

// -----

func.func @rejects_a_longer_axis(%x: tensor<2x3xf32>) {
  // CHECK: :[[@LINE+1]]:{{.*}}error: {{.*}}axis 0 of 2x3xf32 cannot grow from 1 to 4
  %r = loco.tensor_broadcast %x {axes = array<i64: 0>, sizes = array<i64: 4>} : (tensor<2x3xf32>) -> tensor<4x3xf32>
  return
}

// -----

func.func @rejects_a_bias_of_another_length(%x: tensor<2x3xf32>, %b: !loco.bias<3xf32>) {
  // CHECK: :[[@LINE+1]]:{{.*}}error: {{.*}}bias
  %r = loco.tensor_bias_add %x, %b {axis = 0} : (tensor<2x3xf32>, !loco.bias<3xf32>) -> tensor<2x3xf32>
  return
}
