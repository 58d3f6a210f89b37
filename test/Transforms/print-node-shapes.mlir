// One graph of all four dialects, before and after inference.
// RUN: loco-opt %s --print-node-shapes -o /dev/null | FileCheck %s --check-prefix=BEFORE
// RUN: loco-opt %s --infer-shapes --print-node-shapes -o /dev/null | FileCheck %s

// BEFORE: tf.Squeeze 'squeezed': tensor, shape not yet known
// CHECK:      loco.pull 'x': tensor [?, 3, 1, 5]
// CHECK-NEXT: loco.feature_encode: feature [?, 1, 5, 3]
// CHECK-NEXT: tf.Squeeze 'squeezed': tensor [?, 3, 5]
// CHECK-NEXT: circle.relu: tensor [?, 3, 5]
// CHECK-NEXT: cop.call: tensor []
loco.graph @main {
  %x = loco.pull 0 : tensor<?x3x1x5xf32> as "x"
  %f = loco.feature_encode %x {layout = "NCHW"} : (tensor<?x3x1x5xf32>) -> !loco.feature<?x?x?x?xf32>
  %s = tf.Squeeze %x {squeeze_dims = array<i64: 2>} : (tensor<?x3x1x5xf32>) -> tensor<*xf32> as "squeezed"
  %r = circle.relu %s : (tensor<*xf32>) -> tensor<*xf32>
  %c = cop.call %r {op = "Count"} : (tensor<*xf32>) -> tensor<i32>
  loco.push 0 %c : tensor<i32>
}
