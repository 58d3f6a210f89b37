// What the whole pipeline must leave as it is.
// RUN: loco-opt %s --circle-optimize --split-input-file | FileCheck %s

// The file says that `where` finds one element, but that depends on the data. So the shape is not
// folded and the slice is not dropped, and the declared shapes are still there afterwards.
// CHECK-LABEL: loco.graph @declared_shapes
// CHECK:         circle.where {{.*}} -> tensor<1x1xi64>
// CHECK:         circle.shape
// CHECK:         circle.slice
// CHECK:         circle.reshape {{.*}} -> tensor<1xi64>
loco.graph @declared_shapes {
  %x = loco.pull 0 : tensor<4xi1> as "x"
  %found = circle.where %x : (tensor<4xi1>) -> tensor<1x1xi64>
  %count = circle.shape %found {out_type = i32} : (tensor<1x1xi64>) -> tensor<2xi32>
  %zeros = loco.const dense<0> : tensor<2xi32>
  %ones = loco.const dense<1> : tensor<2xi32>
  %first = circle.slice %found, %zeros, %ones : (tensor<1x1xi64>, tensor<2xi32>, tensor<2xi32>) -> tensor<1x1xi64>
  %flat = circle.squeeze %found {squeeze_dims = array<i32: 1>} : (tensor<1x1xi64>) -> tensor<1xi64>
  loco.push 0 %count : tensor<2xi32> as "count"
  loco.push 1 %first : tensor<1x1xi64> as "first"
  loco.push 2 %flat : tensor<1xi64> as "flat"
}

// -----

// Two reads with a write between them are two values, and two draws are too.
// CHECK-LABEL: loco.graph @state
// CHECK:         circle.read_variable
// CHECK:         circle.assign_variable
// CHECK:         circle.read_variable
// CHECK-COUNT-2: circle.random_uniform
loco.graph @state {
  %x = loco.pull 0 : tensor<2xf32> as "x"
  %handle = circle.var_handle {shared_name = "v"} : () -> tensor<!loco.resource>
  %old = circle.read_variable %handle : (tensor<!loco.resource>) -> tensor<2xf32>
  circle.assign_variable %handle, %x : (tensor<!loco.resource>, tensor<2xf32>) -> ()
  %new = circle.read_variable %handle : (tensor<!loco.resource>) -> tensor<2xf32>
  %dims = loco.const dense<2> : tensor<1xi32>
  %a = circle.random_uniform %dims : (tensor<1xi32>) -> tensor<2xf32>
  %b = circle.random_uniform %dims : (tensor<1xi32>) -> tensor<2xf32>
  %y = circle.add_n %old, %new, %a, %b : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  loco.push 0 %y : tensor<2xf32> as "y"
}

// -----

// A fused op has the name of the last op in it, and an output keeps the name of an op that goes.
// CHECK-LABEL: loco.graph @names
// CHECK:         circle.add {{.*}}"RELU"{{.*}} as "rectified"
// CHECK-NEXT:    loco.push 0 {{.*}} as "copy"
loco.graph @names {
  %x = loco.pull 0 : tensor<2xf32> as "x"
  %sum = circle.add %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32> as "sum"
  %relu = circle.relu %sum : (tensor<2xf32>) -> tensor<2xf32> as "rectified"
  %copy = circle.cast %relu : (tensor<2xf32>) -> tensor<2xf32> as "copy"
  loco.push 0 %copy : tensor<2xf32>
}

// -----

// Large weights that two layers share are not copied to take a scale.
// CHECK-LABEL: loco.graph @shared_weights
// CHECK:         circle.mul
loco.graph @shared_weights {
  %x = loco.pull 0 : tensor<1x32xf32> as "x"
  %w = loco.const dense<0.5> : tensor<32x32xf32>
  %two = loco.const dense<2.0> : tensor<f32>
  %a = circle.fully_connected %x, %w : (tensor<1x32xf32>, tensor<32x32xf32>) -> tensor<1x32xf32>
  %m = circle.mul %a, %two : (tensor<1x32xf32>, tensor<f32>) -> tensor<1x32xf32>
  %y = circle.fully_connected %m, %w : (tensor<1x32xf32>, tensor<32x32xf32>) -> tensor<1x32xf32>
  loco.push 0 %y : tensor<1x32xf32> as "y"
}

// -----

// A graph that is not yet lowered is left for later.
// CHECK-LABEL: loco.graph @canonical
// CHECK:         loco.matrix_encode
// CHECK-NEXT:    loco.matrix_decode
loco.graph @canonical {
  %x = loco.pull 0 : tensor<2x3xf32> as "x"
  %m = loco.matrix_encode %x {layout = "HW"} : (tensor<2x3xf32>) -> !loco.matrix<2x3xf32>
  %y = loco.matrix_decode %m {layout = "WH"} : (!loco.matrix<2x3xf32>) -> tensor<3x2xf32>
  loco.push 0 %y : tensor<3x2xf32> as "y"
}
