// RUN: split-file %s %t
// RUN: loco-opt %t/norms.mlir --circle-to-tflite | FileCheck %s --implicit-check-not='circle.{{rope|.*_norm}} '
// RUN: loco convert -O0 %t/norms.mlir -o %t/norms.tflite && loco compare %t/norms.mlir %t/norms.tflite
// CHECK-COUNT-2: circle.rsqrt
// CHECK: circle.concatenation

// Circle keeps its own operators.
// RUN: loco convert -O0 %t/norms.mlir -o %t/norms.circle
// RUN: loco-translate --import-circle %t/norms.circle | FileCheck %s --check-prefix=KEPT
// KEPT: circle.instance_norm

//--- norms.mlir
!image = tensor<2x3x2x4xf32>
func.func @main(%x: !image, %a: tensor<4xf32>, %b: tensor<4xf32>) -> (!image, !image, !image) {
  %0 = circle.instance_norm %x, %a, %b {epsilon = 0.25 : f32, fused_activation_function = "RELU"} : (!image, tensor<4xf32>, tensor<4xf32>) -> !image
  %1 = circle.rms_norm %x, %a {epsilon = 0.5 : f32} : (!image, tensor<4xf32>) -> !image
  %2 = circle.rope %x, %a, %b : (!image, tensor<4xf32>, tensor<4xf32>) -> !image
  return %0, %1, %2 : !image, !image, !image
}

// z = logistic(1 + 0), r = logistic(2 - 2), n = tanh(3r - 1), and z * 1 + (1 - z) * n = 0.85534.
// RUN: loco convert -O0 %t/gru.mlir -o %t/gru.tflite && loco run %t/gru.tflite | FileCheck %s --check-prefix=GRU
// GRU: 0.8553
//--- gru.mlir
func.func @main() -> tensor<1x1x1xf32> {
  %x = loco.const dense<1.0> : tensor<1x1x1xf32>
  %state = loco.const dense<1.0> : tensor<1x1xf32>
  %hidden = loco.const dense<[[1.0], [2.0], [3.0]]> : tensor<3x1xf32>
  %input = loco.const dense<[[0.0], [-2.0], [-1.0]]> : tensor<3x1xf32>
  %none = loco.none
  %y = circle.gru %x, %hidden, %none, %input, %none, %state : (tensor<1x1x1xf32>, tensor<3x1xf32>, none, tensor<3x1xf32>, none, tensor<1x1xf32>) -> tensor<1x1x1xf32>
  return %y : tensor<1x1x1xf32>
}

// RUN: not loco convert %t/other.mlir -o %t/other.tflite 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: node 'inner': TFLite has no operator for RUN_MODEL
//--- other.mlir
func.func @main() -> tensor<1xf32> {
  %y = circle.run_model {location = "other.circle"} : () -> tensor<1xf32> as "inner"
  return %y : tensor<1xf32>
}
