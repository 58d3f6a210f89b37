// An older converter has left Erf as a custom operator, folded 1 / sqrt(2) into a copy of the first
// layer, and 1 / 2 into the last. The factor 2 that remains restores the last layer's weights.
// RUN: loco-opt %s --circle-optimize | FileCheck %s --implicit-check-not=cop.call

// CHECK:      loco.const dense<{{\[}}[1.000000e+00, 2.000000e+00]]>
// CHECK-NEXT: circle.fully_connected
// CHECK-NEXT: circle.gelu %{{[a-z0-9]+}} :
// CHECK-NEXT: loco.const dense<3.000000e+00>
// CHECK-NEXT: circle.fully_connected
// CHECK-NEXT: loco.push
loco.graph @main {
  %x = loco.pull 0 : tensor<4x2xf32> as "x"
  %w = loco.const dense<[[1.0, 2.0]]> : tensor<1x2xf32>
  %scaled = loco.const dense<[[0.70710678, 1.41421356]]> : tensor<1x2xf32>
  %a = circle.fully_connected %x, %w : (tensor<4x2xf32>, tensor<1x2xf32>) -> tensor<4x1xf32>
  %b = circle.fully_connected %x, %scaled : (tensor<4x2xf32>, tensor<1x2xf32>) -> tensor<4x1xf32>
  %erf = cop.call %b {op = "Erf"} : (tensor<4x1xf32>) -> tensor<4x1xf32>
  %one = loco.const dense<1.0> : tensor<f32>
  %gate = circle.add %erf, %one : (tensor<4x1xf32>, tensor<f32>) -> tensor<4x1xf32>
  %gated = circle.mul %a, %gate : (tensor<4x1xf32>, tensor<4x1xf32>) -> tensor<4x1xf32>
  %halved = loco.const dense<1.5> : tensor<1x1xf32>
  %y = circle.fully_connected %gated, %halved : (tensor<4x1xf32>, tensor<1x1xf32>) -> tensor<4x1xf32>
  loco.push 0 %y : tensor<4x1xf32> as "y"
}
