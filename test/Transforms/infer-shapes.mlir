// RUN: loco-opt %s --infer-shapes --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @follows_a_shape_with_a_dynamic_batch
loco.graph @follows_a_shape_with_a_dynamic_batch {
  %x = loco.pull 0 : tensor<?x4x5xf32>
  %dims = circle.shape %x {out_type = i32} : (tensor<?x4x5xf32>) -> tensor<*xi32>
  %d:3 = circle.unpack %dims {num = 3 : i32} : (tensor<*xi32>) -> (tensor<*xi32>, tensor<*xi32>, tensor<*xi32>)
  %flat = circle.mul %d#1, %d#2 : (tensor<*xi32>, tensor<*xi32>) -> tensor<*xi32>
  %new = circle.pack %d#0, %flat {values_count = 2 : i32} : (tensor<*xi32>, tensor<*xi32>) -> tensor<*xi32>
  // CHECK: circle.reshape {{.*}} -> tensor<?x20xf32>
  %y = circle.reshape %x, %new : (tensor<?x4x5xf32>, tensor<*xi32>) -> tensor<*x!loco.unknown>
  // CHECK: circle.where {{.*}} -> tensor<7x3xi64>
  %written = circle.where %x : (tensor<?x4x5xf32>) -> tensor<7x?xi64>
}

// -----
// The first value grows in each round, and the second keeps its shape.
loco.graph @widens_around_a_loop {
  %x = loco.pull 0 : tensor<1x3xf32>
  // CHECK: circle.while {{.*}} -> (tensor<?x3xf32>, tensor<1x3xf32>)
  %y:2 = circle.while %x, %x {cond_graph = @more, body_graph = @grow} : (tensor<1x3xf32>, tensor<1x3xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  // CHECK: circle.stablehlo_composite {{.*}} -> (tensor<2x3xf32>, tensor<1x3xf32>)
  %z:2 = circle.stablehlo_composite %x, %x {name = "once", decomposition_graph = @grow} : (tensor<1x3xf32>, tensor<1x3xf32>) -> (tensor<*xf32>, tensor<*xf32>)
}
loco.graph @more {
  %all = loco.pull 0 : tensor<*xf32>
  %row = loco.pull 1 : tensor<*xf32>
  %no = loco.const dense<false> : tensor<i1>
  loco.push 0 %no : tensor<i1>
}
// CHECK-LABEL: loco.graph @grow
loco.graph @grow {
  // CHECK-NEXT: loco.pull 0 : tensor<?x3xf32>
  %all = loco.pull 0 : tensor<*xf32>
  %row = loco.pull 1 : tensor<*xf32>
  %longer = circle.concatenation %all, %row {axis = 0 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  loco.push 0 %longer : tensor<*xf32>
  loco.push 1 %row : tensor<*xf32>
}

// -----
loco.graph @calls_itself {
  // expected-error @+1 {{past the limit of 64 levels}}
  circle.call {graph = @calls_itself} : () -> ()
}
