// RUN: not loco-opt %s --split-input-file 2>&1 | FileCheck %s

// CHECK: the input 1x4x4x3xf32 has 3 channels, but the filter 1x1x2x8xf32 takes 2
func.func @channels(%x: tensor<1x4x4x3xf32>, %w: tensor<1x1x2x8xf32>) {
  %0 = tf.Conv2D %x, %w {padding = "SAME", strides = array<i64: 1, 1, 1, 1>} : (tensor<1x4x4x3xf32>, tensor<1x1x2x8xf32>) -> tensor<*xf32>
  return
}

// -----
// CHECK: strides [2, 1, 1, 1] must be 1 on the batch and the channels
func.func @strides(%x: tensor<1x4x4x2xf32>, %w: tensor<1x1x2x8xf32>) {
  %0 = tf.Conv2D %x, %w {padding = "SAME", strides = array<i64: 2, 1, 1, 1>} : (tensor<1x4x4x2xf32>, tensor<1x1x2x8xf32>) -> tensor<*xf32>
  return
}

// -----
// CHECK: the shapes 2x3xf32 and 2x3xf32 do not fit 'ij,jk->ik'
func.func @einsum(%x: tensor<2x3xf32>) {
  %0 = tf.Einsum %x, %x {equation = "ij,jk->ik"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<*xf32>
  return
}

// -----
// CHECK: axis 2 is out of range
func.func @squeeze(%x: tensor<1x3xf32>) {
  %0 = tf.Squeeze %x {squeeze_dims = [2]} : (tensor<1x3xf32>) -> tensor<*xf32>
  return
}
