// RUN: loco-opt %s --circle-optimize="only=expand-broadcast-constants" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // To the result's shape.
  // CHECK: = circle.add {{.*}}(tensor<2x3xf32>, tensor<2x3xf32>)
  %x1 = loco.pull 0 : tensor<2x3xf32> as "x1"
  %c1a = loco.const dense<[[-0.5], [2.0]]> : tensor<2x1xf32>
  %y1 = circle.add %x1, %c1a : (tensor<2x3xf32>, tensor<2x1xf32>) -> tensor<2x3xf32>
  loco.push 0 %y1 : tensor<2x3xf32> as "y1"

  // That is not known.
  // CHECK: = circle.add {{.*}}(tensor<?x3xf32>, tensor<3xf32>)
  %x2 = loco.pull 1 : tensor<?x3xf32> as "x2"
  %c2a = loco.const dense<[0.75, -0.5, -0.75]> : tensor<3xf32>
  %y2 = circle.add %x2, %c2a : (tensor<?x3xf32>, tensor<3xf32>) -> tensor<?x3xf32>
  loco.push 1 %y2 : tensor<?x3xf32> as "y2"
}
