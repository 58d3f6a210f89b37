// RUN: loco-opt %s --circle-optimize="only=factor-products target=tflite" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // The end of a layer norm, as Keras spells it.
  // CHECK: = circle.sub %
  // CHECK: = circle.mul {{.*}}(tensor<2x4xf32>, tensor<2x1xf32>)
  // CHECK: = circle.mul {{.*}}(tensor<2x4xf32>, tensor<4xf32>)
  // CHECK: = circle.add %
  %x1 = loco.pull 0 : tensor<2x4xf32> as "x1"
  %mean1 = loco.pull 1 : tensor<2x1xf32> as "mean1"
  %rsqrt1 = loco.pull 2 : tensor<2x1xf32> as "rsqrt1"
  %c1a = loco.const dense<[1.25, -1.5, 2.0, -1.25]> : tensor<4xf32>
  %i1 = circle.mul %rsqrt1, %c1a : (tensor<2x1xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  %n1 = circle.neg %mean1 : (tensor<2x1xf32>) -> tensor<2x1xf32>
  %a1 = circle.mul %n1, %i1 : (tensor<2x1xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %c1b = loco.const dense<[0.5, 1.5, -2.0, 0.75]> : tensor<4xf32>
  %b1 = circle.add %a1, %c1b : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  %c1 = circle.mul %x1, %i1 : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  %y1 = circle.add %c1, %b1 : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<2x4xf32>
  loco.push 0 %y1 : tensor<2x4xf32> as "y1"

  // One product is small, so factoring would add a pass over the large tensor.
  // CHECK: = circle.mul %
  // CHECK: = circle.mul %
  // CHECK: = circle.sub %
  %x2 = loco.pull 3 : tensor<2x4xf32> as "x2"
  %mean2 = loco.pull 4 : tensor<2x1xf32> as "mean2"
  %rsqrt2 = loco.pull 5 : tensor<2x1xf32> as "rsqrt2"
  %a2 = circle.mul %x2, %rsqrt2 : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  %b2 = circle.mul %mean2, %rsqrt2 : (tensor<2x1xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
  %y2 = circle.sub %a2, %b2 : (tensor<2x4xf32>, tensor<2x1xf32>) -> tensor<2x4xf32>
  loco.push 1 %y2 : tensor<2x4xf32> as "y2"
}
