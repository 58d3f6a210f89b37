// RUN: loco-opt %s --canonicalize | FileCheck %s
// RUN: split-file %s %t
// RUN: loco-opt %t/model.mlir --canonicalize -o %t/canonical.mlir
// RUN: loco compare %t/model.mlir %t/canonical.mlir

//--- model.mlir
// The decode sinks below the bias and the ReLU, where it cancels with the next encode.
// CHECK-LABEL: loco.graph @main
// CHECK:         loco.feature_encode
// CHECK-NEXT:    loco.max_pool2d
// CHECK-NEXT:    loco.feature_bias_add
// CHECK-NEXT:    loco.relu
// CHECK-NEXT:    loco.max_pool2d
// CHECK-NEXT:    loco.feature_decode
loco.graph @main {
  %x = loco.pull 0 : tensor<1x2x2x2xf32> as "x"
  %values = loco.const dense<[0.5, -0.25]> : tensor<2xf32>
  %bias = loco.bias_encode %values : (tensor<2xf32>) -> !loco.bias<2xf32>
  %f = loco.feature_encode %x {layout = "NCHW"} : (tensor<1x2x2x2xf32>) -> !loco.feature<1x2x2x2xf32>
  %p = loco.max_pool2d %f {window = array<i64: 1, 2>, padding = "SAME"}
      : (!loco.feature<1x2x2x2xf32>) -> !loco.feature<1x2x2x2xf32>
  %t = loco.feature_decode %p {layout = "NCHW"} : (!loco.feature<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %b = loco.tensor_bias_add %t, %bias {axis = 1} : (tensor<1x2x2x2xf32>, !loco.bias<2xf32>) -> tensor<1x2x2x2xf32>
  %r = loco.relu %b : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %g = loco.feature_encode %r {layout = "NCHW"} : (tensor<1x2x2x2xf32>) -> !loco.feature<1x2x2x2xf32>
  %q = loco.max_pool2d %g {window = array<i64: 2, 1>, padding = "SAME"}
      : (!loco.feature<1x2x2x2xf32>) -> !loco.feature<1x2x2x2xf32>
  %y = loco.feature_decode %q {layout = "NCHW"} : (!loco.feature<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>

  // A bias along the width is not a feature's.
  // CHECK-NEXT: loco.tensor_bias_add {{.*}}axis = 3
  %wide = loco.tensor_bias_add %y, %bias {axis = 3}
      : (tensor<1x2x2x2xf32>, !loco.bias<2xf32>) -> tensor<1x2x2x2xf32>

  // Unequal layouts leave a transpose.
  // CHECK-NEXT: loco.tensor_transpose {{.*}}array<i64: 3, 0, 1, 2>
  %filter = loco.filter_encode %wide {layout = "HWIO"} : (tensor<1x2x2x2xf32>) -> !loco.filter<2x1x2x2xf32>
  %moved = loco.filter_decode %filter {layout = "OHWI"} : (!loco.filter<2x1x2x2xf32>) -> tensor<2x1x2x2xf32>

  // Of the reshapes the last stays. The output keeps the name of the copy that goes.
  // CHECK-NEXT: %[[FLAT:.+]] = loco.fixed_reshape {{.*}} -> tensor<8xf32>
  // CHECK-NEXT: loco.push 0 %[[FLAT]] : tensor<8xf32> as "copy"
  %same = loco.fixed_reshape %moved {shape = array<i64: 2, 1, 2, 2>} : (tensor<2x1x2x2xf32>) -> tensor<2x1x2x2xf32>
  %rows = loco.fixed_reshape %same {shape = array<i64: 4, 2>} : (tensor<2x1x2x2xf32>) -> tensor<4x2xf32>
  %flat = loco.fixed_reshape %rows {shape = array<i64: 8>} : (tensor<4x2xf32>) -> tensor<8xf32>
  %copy = loco.forward %flat : (tensor<8xf32>) -> tensor<8xf32> as "copy"
  %dead = loco.tanh %copy : (tensor<8xf32>) -> tensor<8xf32>
  loco.push 0 %copy : tensor<8xf32>
}

//--- functions.mlir
// CHECK-LABEL: func @folds_scalars
// CHECK-NEXT:    %[[C:.+]] = loco.const dense<3.000000e+00> : tensor<f32>
// CHECK-NEXT:    return %[[C]]
func.func @folds_scalars() -> tensor<f32> {
  %a = loco.const dense<4.5> : tensor<f32>
  %sum = loco.eltwise_add %a, %a : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %root = loco.eltwise_sqrt %sum : (tensor<f32>) -> tensor<f32>
  return %root : tensor<f32>
}

// CHECK-LABEL: func @keeps_a_change_of_layout
// CHECK-NEXT:    loco.matrix_decode
// CHECK-NEXT:    loco.matrix_encode
func.func @keeps_a_change_of_layout(%m: !loco.matrix<2x2xf32>) -> !loco.matrix<2x2xf32> {
  %t = loco.matrix_decode %m {layout = "HW"} : (!loco.matrix<2x2xf32>) -> tensor<2x2xf32>
  %r = loco.matrix_encode %t {layout = "WH"} : (tensor<2x2xf32>) -> !loco.matrix<2x2xf32>
  return %r : !loco.matrix<2x2xf32>
}
