// RUN: loco-opt %s --circle-optimize="only=shuffle-weights" -o %t.mlir
// RUN: FileCheck %s --implicit-check-not="= circle." < %t.mlir

loco.graph @main {
  // Sixteen rows, of which the first elements now come first.
  // CHECK: loco.const {{.*}}[0.000000e+00, 2.000000e+00], [4.000000e+00{{.*}}3.000000e+01], [1.000000e+00, 3.000000e+00]
  // CHECK: = circle.fully_connected {{.*}}SHUFFLED16x1FLOAT32
  %x1 = loco.pull 0 : tensor<1x2xf32> as "x1"
  %c1a = loco.const dense<[[0.0, 1.0], [2.0, 3.0], [4.0, 5.0], [6.0, 7.0], [8.0, 9.0], [10.0, 11.0],
      [12.0, 13.0], [14.0, 15.0], [16.0, 17.0], [18.0, 19.0], [20.0, 21.0], [22.0, 23.0], [24.0,
      25.0], [26.0, 27.0], [28.0, 29.0], [30.0, 31.0]]> : tensor<16x2xf32>
  %c1b = loco.none
  %y1 = circle.fully_connected %x1, %c1a, %c1b
      : (tensor<1x2xf32>, tensor<16x2xf32>, none) -> tensor<1x16xf32>
  loco.push 0 %y1 : tensor<1x16xf32> as "y1"

  // Three rows.
  // CHECK: = circle.fully_connected %
  %x2 = loco.pull 1 : tensor<1x2xf32> as "x2"
  %c2a = loco.const dense<[[-1.5, -0.5], [-1.5, -0.75], [-1.25, 0.5]]> : tensor<3x2xf32>
  %c2b = loco.none
  %y2 = circle.fully_connected %x2, %c2a, %c2b
      : (tensor<1x2xf32>, tensor<3x2xf32>, none) -> tensor<1x3xf32>
  loco.push 1 %y2 : tensor<1x3xf32> as "y2"
}
