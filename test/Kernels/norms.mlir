// RUN: loco run %s | FileCheck %s
// The decompositions for TFLite compute the same.
// RUN: loco convert %s -O0 -o %t.tflite
// RUN: loco compare %s %t.tflite

loco.graph @main {
  // The mean is 4 and the variance 9, which the epsilon makes 16.
  %image = loco.const dense<[[[[1.0], [7.0]]]]> : tensor<1x1x2x1xf32>
  %two = loco.const dense<2.0> : tensor<1xf32>
  %instance = circle.instance_norm %image, %two, %two {epsilon = 7.0 : f32}
      : (tensor<1x1x2x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x1x2x1xf32>
  // CHECK: 'instance': 1x1x2x1xf32 = [0.5, 3.5]
  loco.push 0 %instance : tensor<1x1x2x1xf32> as "instance"

  // The mean square is 25, which the epsilon makes 64.
  %row = loco.const dense<[1.0, 7.0]> : tensor<2xf32>
  %rms = circle.rms_norm %row, %two {epsilon = 39.0 : f32}
      : (tensor<2xf32>, tensor<1xf32>) -> tensor<2xf32>
  // CHECK: 'rms': 2xf32 = [0.25, 1.75]
  loco.push 1 %rms : tensor<2xf32> as "rms"

  %cos = loco.const dense<0.5> : tensor<2xf32>
  %rope = circle.rope %row, %two, %cos : (tensor<2xf32>, tensor<1xf32>, tensor<2xf32>) -> tensor<2xf32>
  // CHECK: 'rope': 2xf32 = [-13.5, 5.5]
  loco.push 2 %rope : tensor<2xf32> as "rope"
}
