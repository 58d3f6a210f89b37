// RUN: loco-opt %s --circle-optimize="only=make-dense" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // One constant matrix.
  // CHECK: = circle.fully_connected {{.*}}keep_num_dims = true
  %x1 = loco.pull 0 : tensor<2x2x3xf32> as "x1"
  %c1a = loco.const dense<[[[0.5, 0.5], [2.0, 0.25], [-0.5, 1.5]]]> : tensor<1x3x2xf32>
  %y1 = circle.batch_matmul %x1, %c1a : (tensor<2x2x3xf32>, tensor<1x3x2xf32>) -> tensor<2x2x2xf32>
  loco.push 0 %y1 : tensor<2x2x2xf32> as "y1"

  // One for each index of the batch.
  // CHECK: = circle.batch_matmul %
  %x2 = loco.pull 1 : tensor<2x2x3xf32> as "x2"
  %c2a = loco.const dense<[[[0.5, -0.25], [-1.25, 0.75], [-1.5, 0.25]], [[-1.5, 0.75], [1.5, -0.25],
      [-1.5, 1.25]]]> : tensor<2x3x2xf32>
  %y2 = circle.batch_matmul %x2, %c2a : (tensor<2x2x3xf32>, tensor<2x3x2xf32>) -> tensor<2x2x2xf32>
  loco.push 1 %y2 : tensor<2x2x2xf32> as "y2"
}
