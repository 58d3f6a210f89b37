// RUN: loco-opt %s --circle-optimize="only=absorb-into-producer" | FileCheck %s

// At rank 3 the last axis need not hold the channels. No kernel here takes that rank.
// CHECK: = circle.instance_norm %
// CHECK: = circle.mul %
loco.graph @main {
  %x = loco.pull 0 : tensor<1x2x2xf32> as "x"
  %gamma = loco.const dense<[1.5, -0.5]> : tensor<2xf32>
  %beta = loco.const dense<[0.25, 1.0]> : tensor<2xf32>
  %n = circle.instance_norm %x, %gamma, %beta {epsilon = 0.001 : f32}
      : (tensor<1x2x2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<1x2x2xf32>
  %scale = loco.const dense<[2.0, 3.0]> : tensor<2xf32>
  %y = circle.mul %n, %scale : (tensor<1x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2xf32>
  loco.push 0 %y : tensor<1x2x2xf32> as "y"
}
