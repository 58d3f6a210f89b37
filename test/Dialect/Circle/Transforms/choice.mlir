// RUN: loco-opt %s --circle-optimize | FileCheck %s --check-prefix=DEFAULT
// RUN: loco-opt %s --loco-to-optimized-circle | FileCheck %s --check-prefix=DEFAULT
// DEFAULT: circle.sub {{.*}}"RELU"

// RUN: loco convert %s -o %t.mlir --disable fuse-activation --enable sub-to-add
// RUN: FileCheck %s --check-prefix=CHOSEN < %t.mlir
// CHOSEN:      circle.add
// CHOSEN-NEXT: circle.relu

// RUN: not loco convert %s -o %t.mlir --disable fuse-activaton 2>&1 | FileCheck %s --check-prefix=TYPO
// TYPO: error: there is no rewrite 'fuse-activaton'; did you mean 'fuse-activation'

loco.graph @main {
  %x = loco.pull 0 : tensor<2xf32> as "x"
  %c = loco.const dense<[1.0, 2.0]> : tensor<2xf32>
  %d = circle.sub %x, %c : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %y = circle.relu %d : (tensor<2xf32>) -> tensor<2xf32>
  loco.push 0 %y : tensor<2xf32> as "y"
}
