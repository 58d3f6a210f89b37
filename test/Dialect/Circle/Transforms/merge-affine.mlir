// RUN: loco-opt %s --circle-optimize="only=merge-affine" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Five become two.
  // CHECK: = circle.mul %
  // CHECK: = circle.add %
  %x1 = loco.pull 0 : tensor<2x3xf32> as "x1"
  %c1a = loco.const dense<[-1.25, -0.5, -1.25]> : tensor<3xf32>
  %a1 = circle.sub %x1, %c1a : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %c1b = loco.const dense<4.0> : tensor<f32>
  %b1 = circle.div %a1, %c1b : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  %c1c = loco.const dense<1.0> : tensor<f32>
  %c1 = circle.add %b1, %c1c : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  %d1 = circle.neg %c1 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %c1d = loco.const dense<[-0.75, -0.75, -2.0]> : tensor<3xf32>
  %y1 = circle.mul %d1, %c1d : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  loco.push 0 %y1 : tensor<2x3xf32> as "y1"

  // This is how some models round.
  // CHECK: = circle.add %
  // CHECK: = circle.sub %
  %x2 = loco.pull 1 : tensor<2x3xf32> as "x2"
  %c2a = loco.const dense<12582912.0> : tensor<f32>
  %a2 = circle.add %x2, %c2a : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  %c2b = loco.const dense<12582912.0> : tensor<f32>
  %y2 = circle.sub %a2, %c2b : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  loco.push 1 %y2 : tensor<2x3xf32> as "y2"

  // Along different axes.
  // CHECK: = circle.mul %
  // CHECK: = circle.mul %
  %x3 = loco.pull 2 : tensor<3x3xf32> as "x3"
  %c3a = loco.const dense<[-0.5, -2.0, 0.75]> : tensor<3xf32>
  %a3 = circle.mul %x3, %c3a : (tensor<3x3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
  %c3b = loco.const dense<[[1.25], [-0.25], [1.25]]> : tensor<3x1xf32>
  %y3 = circle.mul %a3, %c3b : (tensor<3x3xf32>, tensor<3x1xf32>) -> tensor<3x3xf32>
  loco.push 2 %y3 : tensor<3x3xf32> as "y3"

  // The half would be lost in the large number.
  // CHECK: = circle.add %
  // CHECK: = circle.add %
  // CHECK: = circle.sub %
  %x4 = loco.pull 3 : tensor<2x8xf32> as "x4"
  %c4a = loco.const dense<0.5> : tensor<f32>
  %a4 = circle.add %x4, %c4a : (tensor<2x8xf32>, tensor<f32>) -> tensor<2x8xf32>
  %c4b = loco.const dense<12582912.0> : tensor<f32>
  %b4 = circle.add %a4, %c4b : (tensor<2x8xf32>, tensor<f32>) -> tensor<2x8xf32>
  %y4 = circle.sub %b4, %c4b : (tensor<2x8xf32>, tensor<f32>) -> tensor<2x8xf32>
  loco.push 3 %y4 : tensor<2x8xf32> as "y4"
}
