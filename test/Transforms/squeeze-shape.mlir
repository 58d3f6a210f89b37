// RUN: loco-opt %s --squeeze-shape --split-input-file --verify-diagnostics -o %t
// RUN: FileCheck %s < %t
// RUN: loco-opt %t --squeeze-shape --split-input-file | FileCheck %s

// CHECK-LABEL: @resolves
// CHECK-SAME: -> tensor<f32>
func.func @resolves(%x: tensor<1x3x1x1xf32>, %open: tensor<?x1x3xf32>, %none: tensor<*xf32>,
                    %one: tensor<1x1xf32>) -> tensor<*xf32> {
  // CHECK: -> tensor<3xf32> as "all"
  %0 = circle.squeeze %x : (tensor<1x3x1x1xf32>) -> tensor<*xf32> as "all"
  // CHECK: -> tensor<1x3x1xf32> as "repeated"
  %1 = circle.squeeze %x {squeeze_dims = array<i32: -1, 3>} : (tensor<1x3x1x1xf32>) -> tensor<*xf32> as "repeated"
  // CHECK: -> tensor<3x1xf32> as "chained"
  %2 = circle.squeeze %1 {squeeze_dims = array<i32: 0>} : (tensor<*xf32>) -> tensor<*xf32> as "chained"
  // CHECK: -> tensor<1x3xf32> as "taken to be 1"
  %3 = circle.squeeze %open {squeeze_dims = array<i32: 0>} : (tensor<?x1x3xf32>) -> tensor<*xf32> as "taken to be 1"
  // CHECK: -> tensor<*xf32> as "rank unknown"
  %4 = circle.squeeze %open : (tensor<?x1x3xf32>) -> tensor<*xf32> as "rank unknown"
  // CHECK: -> tensor<*xf32> as "left for later"
  %5 = circle.squeeze %none {squeeze_dims = array<i32: 9>} : (tensor<*xf32>) -> tensor<*xf32> as "left for later"
  // CHECK: -> tensor<*xf32> as "no squeeze"
  %6 = circle.relu %x : (tensor<1x3x1x1xf32>) -> tensor<*xf32> as "no squeeze"
  // CHECK: -> tensor<f32> as "scalar"
  %7 = circle.squeeze %one : (tensor<1x1xf32>) -> tensor<*xf32> as "scalar"
  return %7 : tensor<*xf32>
}

// -----
func.func @size_is_not_1(%x: tensor<1x3xf32>) {
  %0 = circle.squeeze %x : (tensor<1x3xf32>) -> tensor<*xf32>
  // expected-error @+1 {{axis 0 of 3xf32 has size 3, so it cannot be squeezed}}
  %1 = circle.squeeze %0 {squeeze_dims = array<i32: 0>} : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----
func.func @axis_is_out_of_range(%x: tensor<1x3xf32>) {
  %0 = circle.squeeze %x : (tensor<1x3xf32>) -> tensor<*xf32>
  // expected-error @+1 {{axis -2 is out of range for rank 1}}
  %1 = circle.squeeze %0 {squeeze_dims = array<i32: -2>} : (tensor<*xf32>) -> tensor<*xf32>
  return
}
