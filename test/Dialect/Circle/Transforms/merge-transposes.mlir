// RUN: loco-opt %s --circle-optimize="only=merge-transposes" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir
// RUN: loco compare %s %t.mlir

loco.graph @main {
  // The permutations do not commute, so the wrong order would show.
  // CHECK: = circle.transpose {{.*}}(tensor<2x3x4xf32>,{{.*}}-> tensor<3x4x2xf32>
  %x1 = loco.pull 0 : tensor<2x3x4xf32> as "x1"
  %c1a = loco.const dense<[1, 0, 2]> : tensor<3xi32>
  %a1 = circle.transpose %x1, %c1a : (tensor<2x3x4xf32>, tensor<3xi32>) -> tensor<3x2x4xf32>
  %c1b = loco.const dense<[0, 2, 1]> : tensor<3xi32>
  %y1 = circle.transpose %a1, %c1b : (tensor<3x2x4xf32>, tensor<3xi32>) -> tensor<3x4x2xf32>
  loco.push 0 %y1 : tensor<3x4x2xf32> as "y1"

  // To channels first, flattened, and back.
  // CHECK: = circle.reshape {{.*}}(tensor<1x2x3x4xf32>,{{.*}}-> tensor<1x6x4xf32>
  %x2 = loco.pull 1 : tensor<1x2x3x4xf32> as "x2"
  %c2a = loco.const dense<[0, 3, 1, 2]> : tensor<4xi32>
  %a2 = circle.transpose %x2, %c2a : (tensor<1x2x3x4xf32>, tensor<4xi32>) -> tensor<1x4x2x3xf32>
  %c2b = loco.const dense<[1, 4, 6]> : tensor<3xi32>
  %b2 = circle.reshape %a2, %c2b : (tensor<1x4x2x3xf32>, tensor<3xi32>) -> tensor<1x4x6xf32>
  %c2c = loco.const dense<[0, 2, 1]> : tensor<3xi32>
  %y2 = circle.transpose %b2, %c2c : (tensor<1x4x6xf32>, tensor<3xi32>) -> tensor<1x6x4xf32>
  loco.push 1 %y2 : tensor<1x6x4xf32> as "y2"

  // The reshape splits an axis, which it may as well do first.
  // CHECK: = circle.reshape %
  // CHECK: = circle.transpose {{.*}}(tensor<3x8xf32>
  // CHECK: = circle.reshape %
  %x3 = loco.pull 2 : tensor<3x4x2xf32> as "x3"
  %c3a = loco.const dense<[1, 0, 2]> : tensor<3xi32>
  %a3 = circle.transpose %x3, %c3a : (tensor<3x4x2xf32>, tensor<3xi32>) -> tensor<4x3x2xf32>
  %c3b = loco.const dense<[2, 2, 3, 2]> : tensor<4xi32>
  %b3 = circle.reshape %a3, %c3b : (tensor<4x3x2xf32>, tensor<4xi32>) -> tensor<2x2x3x2xf32>
  %c3c = loco.const dense<[0, 1, 3, 2]> : tensor<4xi32>
  %y3 = circle.transpose %b3, %c3c : (tensor<2x2x3x2xf32>, tensor<4xi32>) -> tensor<2x2x2x3xf32>
  loco.push 2 %y3 : tensor<2x2x2x3xf32> as "y3"

  // The reshape mixes the channels with the pixels.
  // CHECK: = circle.transpose %
  // CHECK: = circle.reshape %
  // CHECK: = circle.transpose %
  %x4 = loco.pull 3 : tensor<1x2x3x4xf32> as "x4"
  %c4a = loco.const dense<[0, 3, 1, 2]> : tensor<4xi32>
  %a4 = circle.transpose %x4, %c4a : (tensor<1x2x3x4xf32>, tensor<4xi32>) -> tensor<1x4x2x3xf32>
  %c4b = loco.const dense<[1, 6, 4]> : tensor<3xi32>
  %b4 = circle.reshape %a4, %c4b : (tensor<1x4x2x3xf32>, tensor<3xi32>) -> tensor<1x6x4xf32>
  %c4c = loco.const dense<[0, 2, 1]> : tensor<3xi32>
  %y4 = circle.transpose %b4, %c4c : (tensor<1x6x4xf32>, tensor<3xi32>) -> tensor<1x4x6xf32>
  loco.push 3 %y4 : tensor<1x4x6xf32> as "y4"
}
