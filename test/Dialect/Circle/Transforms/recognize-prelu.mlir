// RUN: loco-opt %s --circle-optimize="only=recognize-prelu" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // As Keras spells it.
  // CHECK: = circle.prelu %
  %x1 = loco.pull 0 : tensor<2x3xf32> as "x1"
  %p1 = circle.relu %x1 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %n1 = circle.neg %x1 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %r1 = circle.relu %n1 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %c1a = loco.const dense<[1.25, -0.5, -1.25]> : tensor<3xf32>
  %m1 = circle.mul %r1, %c1a : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %y1 = circle.add %p1, %m1 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  loco.push 0 %y1 : tensor<2x3xf32> as "y1"

  // With an absolute value.
  // CHECK: = circle.prelu %
  %x2 = loco.pull 1 : tensor<2x3xf32> as "x2"
  %p2 = circle.relu %x2 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %a2 = circle.abs %x2 : (tensor<2x3xf32>) -> tensor<2x3xf32>
  %d2 = circle.sub %x2, %a2 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  %c2a = loco.const dense<[2.0, 0.25, -0.5]> : tensor<3xf32>
  %m2 = circle.mul %d2, %c2a : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %c2b = loco.const dense<0.5> : tensor<f32>
  %h2 = circle.mul %m2, %c2b : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  %y2 = circle.add %p2, %h2 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  loco.push 1 %y2 : tensor<2x3xf32> as "y2"

  // One slope for all channels.
  // CHECK: = circle.leaky_relu {{.*}}{alpha = 2.500000e-01
  %x3 = loco.pull 2 : tensor<2x3xf32> as "x3"
  %c3a = loco.const dense<0.25> : tensor<f32>
  %m3 = circle.mul %x3, %c3a : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  %y3 = circle.maximum %m3, %x3 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  loco.push 2 %y3 : tensor<2x3xf32> as "y3"

  // With a factor above 1, the maximum scales the positive side instead.
  // CHECK: = circle.mul %
  // CHECK: = circle.maximum %
  %x4 = loco.pull 3 : tensor<2x3xf32> as "x4"
  %c4a = loco.const dense<2.0> : tensor<f32>
  %m4 = circle.mul %x4, %c4a : (tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
  %y4 = circle.maximum %m4, %x4 : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  loco.push 3 %y4 : tensor<2x3xf32> as "y4"
}
