// RUN: loco-opt %s --circle-optimize="only=merge-dense-layers,fold-constants" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // One input.
  // CHECK: = circle.fully_connected %
  %x1 = loco.pull 0 : tensor<2x3xf32> as "x1"
  %c1a = loco.const dense<[[2.0, -1.25, -2.0], [0.25, 0.25, 0.75]]> : tensor<2x3xf32>
  %c1b = loco.const dense<[0.25, -1.25]> : tensor<2xf32>
  %a1 = circle.fully_connected %x1, %c1a, %c1b
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %c1c = loco.const dense<[[2.0, -1.5, -0.5], [-1.5, 1.25, 0.5]]> : tensor<2x3xf32>
  %c1d = loco.const dense<[0.75, -1.25]> : tensor<2xf32>
  %b1 = circle.fully_connected %x1, %c1c, %c1d
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %y1 = circle.add %a1, %b1 : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  loco.push 0 %y1 : tensor<2x2xf32> as "y1"

  // One has an activation.
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.add %
  %x2 = loco.pull 1 : tensor<2x3xf32> as "x2"
  %c2a = loco.const dense<[[0.25, 1.5, 0.25], [-1.5, -0.75, -1.5]]> : tensor<2x3xf32>
  %c2b = loco.const dense<[-2.0, -0.5]> : tensor<2xf32>
  %a2 = circle.fully_connected %x2, %c2a, %c2b {fused_activation_function = "RELU"}
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %c2c = loco.const dense<[[-0.25, -1.25, -1.25], [0.25, 1.5, 0.25]]> : tensor<2x3xf32>
  %c2d = loco.const dense<[-1.5, -0.5]> : tensor<2xf32>
  %b2 = circle.fully_connected %x2, %c2c, %c2d
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %y2 = circle.add %a2, %b2 : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  loco.push 1 %y2 : tensor<2x2xf32> as "y2"
}
