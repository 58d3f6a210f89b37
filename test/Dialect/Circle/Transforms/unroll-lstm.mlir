// RUN: loco-opt %s --circle-optimize="only=unroll-lstm" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Two steps. The first starts from zeros, and so has no recurrent products and no forget gate.
  // CHECK: = circle.unpack %
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.logistic %
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.tanh %
  // CHECK: = circle.mul %
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.logistic %
  // CHECK: = circle.tanh %
  // CHECK: = circle.mul %
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.add %
  // CHECK: = circle.logistic %
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.add %
  // CHECK: = circle.tanh %
  // CHECK: = circle.mul %
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.add %
  // CHECK: = circle.logistic %
  // CHECK: = circle.mul %
  // CHECK: = circle.add %
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.fully_connected %
  // CHECK: = circle.add %
  // CHECK: = circle.logistic %
  // CHECK: = circle.tanh %
  // CHECK: = circle.mul %
  // CHECK: = circle.pack %
  %x1 = loco.pull 0 : tensor<1x2x2xf32> as "x1"
  %h1 = circle.variable : () -> tensor<1x2xf32>
  %s1 = circle.variable : () -> tensor<1x2xf32>
  %c1a = loco.none
  %c1b = loco.const dense<[[-0.25, 0.5], [-0.25, -1.25]]> : tensor<2x2xf32>
  %c1c = loco.const dense<[[2.0, 0.75], [2.0, 0.5]]> : tensor<2x2xf32>
  %c1d = loco.const dense<[[-1.5, -1.25], [0.25, 0.25]]> : tensor<2x2xf32>
  %c1e = loco.const dense<[[2.0, 2.0], [2.0, 0.5]]> : tensor<2x2xf32>
  %c1f = loco.const dense<[[0.25, 2.0], [-1.25, -0.75]]> : tensor<2x2xf32>
  %c1g = loco.const dense<[[-0.5, -0.5], [1.5, -2.0]]> : tensor<2x2xf32>
  %c1h = loco.const dense<[[-1.5, 1.5], [0.5, 1.25]]> : tensor<2x2xf32>
  %c1i = loco.const dense<[[0.75, 0.75], [2.0, -1.5]]> : tensor<2x2xf32>
  %c1j = loco.const dense<[-1.5, -0.75]> : tensor<2xf32>
  %c1k = loco.const dense<[-0.75, -2.0]> : tensor<2xf32>
  %c1l = loco.const dense<[1.5, 0.5]> : tensor<2xf32>
  %c1m = loco.const dense<[-1.5, 1.5]> : tensor<2xf32>
  %y1 = circle.unidirectional_sequence_lstm %x1, %c1b, %c1c, %c1d, %c1e, %c1f, %c1g, %c1h, %c1i, %c1a, %c1a, %c1a, %c1j, %c1k, %c1l, %c1m, %c1a, %c1a, %h1, %s1 {fused_activation_function = "TANH"}
      : (tensor<1x2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, none, none, none, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, none, none, tensor<1x2xf32>, tensor<1x2xf32>) -> tensor<1x2x2xf32>
  loco.push 0 %y1 : tensor<1x2x2xf32> as "y1"

  // Peepholes.
  // CHECK: = circle.variable
  // CHECK: = circle.variable
  // CHECK: = circle.unidirectional_sequence_lstm %
  %x2 = loco.pull 1 : tensor<1x2x2xf32> as "x2"
  %h2 = circle.variable : () -> tensor<1x2xf32>
  %s2 = circle.variable : () -> tensor<1x2xf32>
  %c2a = loco.none
  %c2b = loco.const dense<[[-0.75, 0.25], [2.0, -2.0]]> : tensor<2x2xf32>
  %c2c = loco.const dense<[-2.0, -0.25]> : tensor<2xf32>
  %y2 = circle.unidirectional_sequence_lstm %x2, %c2b, %c2b, %c2b, %c2b, %c2b, %c2b, %c2b, %c2b, %c2c, %c2c, %c2c, %c2c, %c2c, %c2c, %c2c, %c2a, %c2a, %h2, %s2 {fused_activation_function = "TANH"}
      : (tensor<1x2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, none, none, tensor<1x2xf32>, tensor<1x2xf32>) -> tensor<1x2x2xf32>
  loco.push 1 %y2 : tensor<1x2x2xf32> as "y2"
}
