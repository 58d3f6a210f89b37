// RUN: split-file %s %t
// RUN: loco-opt %t/good.mlir --infer-shapes --cse | FileCheck %s
// RUN: not loco-opt %t/unknown.mlir 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: loco convert %t/good.mlir -o %t/m.circle && loco convert %t/m.circle -o %t/m.mlir
// RUN: FileCheck %s --check-prefix=FILE < %t/m.mlir

// Equal calls are not merged, and an unused one stays.
// CHECK-COUNT-2: cop.call {{.*}} -> tensor<1x8xi32>
// CHECK: circle.neg {{.*}} -> tensor<1x8xi32>
// UNKNOWN: result 0 of custom op 'Scale' needs a known element type
// The FlexBuffers map {n: 7}: its key, the vector of keys, the map and the root.
// FILE: cop.call {{.*}}bytes = dense<[110, 0, 1, 3, 1, 1, 1, 7, 4, 2, 36, 1]> {{.*}}op = "Scale"

//--- good.mlir
func.func @main(%x: tensor<2xf32>) -> tensor<*xi32> {
  %a = cop.call %x {op = "Scale", attrs = {n = 7}} : (tensor<2xf32>) -> tensor<1x8xi32>
  %b = cop.call %x {op = "Scale", attrs = {n = 7}} : (tensor<2xf32>) -> tensor<1x8xi32>
  %c = circle.neg %b : (tensor<1x8xi32>) -> tensor<*xi32>
  return %c : tensor<*xi32>
}

//--- unknown.mlir
func.func @main() {
  %a = cop.call {op = "Scale"} : () -> tensor<2x!loco.unknown>
  return
}
