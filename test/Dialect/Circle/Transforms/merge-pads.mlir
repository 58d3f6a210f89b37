// RUN: loco-opt %s --circle-optimize="only=merge-pads" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // Both fill with zeros.
  // CHECK: = circle.pad {{.*}}(tensor<2x2xf32>,{{.*}}-> tensor<4x5xf32>
  %x1 = loco.pull 0 : tensor<2x2xf32> as "x1"
  %c1a = loco.const dense<[[1, 0], [0, 1]]> : tensor<2x2xi32>
  %a1 = circle.pad %x1, %c1a : (tensor<2x2xf32>, tensor<2x2xi32>) -> tensor<3x3xf32>
  %c1b = loco.const dense<[[0, 1], [2, 0]]> : tensor<2x2xi32>
  %c1c = loco.const dense<0.0> : tensor<f32>
  %y1 = circle.padv2 %a1, %c1b, %c1c
      : (tensor<3x3xf32>, tensor<2x2xi32>, tensor<f32>) -> tensor<4x5xf32>
  loco.push 0 %y1 : tensor<4x5xf32> as "y1"

  // One does not.
  // CHECK: = circle.pad %
  // CHECK: = circle.padv2 %
  %x2 = loco.pull 1 : tensor<2x2xf32> as "x2"
  %c2a = loco.const dense<[[1, 0], [0, 1]]> : tensor<2x2xi32>
  %a2 = circle.pad %x2, %c2a : (tensor<2x2xf32>, tensor<2x2xi32>) -> tensor<3x3xf32>
  %c2b = loco.const dense<[[0, 1], [2, 0]]> : tensor<2x2xi32>
  %c2c = loco.const dense<1.0> : tensor<f32>
  %y2 = circle.padv2 %a2, %c2b, %c2c
      : (tensor<3x3xf32>, tensor<2x2xi32>, tensor<f32>) -> tensor<4x5xf32>
  loco.push 1 %y2 : tensor<4x5xf32> as "y2"
}
