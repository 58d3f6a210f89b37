// A tensor has one name, so an output under a second one is a copy.
// RUN: loco convert -O0 %s -o %t.tflite && loco convert -O0 %t.tflite -o %t.mlir && FileCheck %s < %t.mlir
// RUN: sed 's/push 2/push 3/' %s > %t.gap.mlir
// RUN: not loco convert %t.gap.mlir -o %t.tflite 2>&1 | FileCheck %s --check-prefix=GAP

// CHECK: %[[X:.+]] = loco.pull 0 {{.*}} as "x"
// CHECK: %[[Y:.+]] = circle.relu {{.*}} as "first"
// CHECK: circle.reshape %[[Y]], {{.*}} as "second"
// CHECK: circle.reshape %[[X]], {{.*}} as "through"
// GAP: 'loco.push' op has index 3, but none has 2
loco.graph @main {
  %x = loco.pull 0 : tensor<?x?xf32> as "x"
  %y = circle.relu %x : (tensor<?x?xf32>) -> tensor<?x?xf32> as "inner"
  loco.push 0 %y : tensor<?x?xf32> as "first"
  loco.push 1 %y : tensor<?x?xf32> as "second"
  loco.push 2 %x : tensor<?x?xf32> as "through"
}
