// A squared difference reuses a difference of its operands, and stays where there is none.
// RUN: python3 %S/Inputs/samples.py %t.npy 200x4 && python3 %S/Inputs/samples.py %t.one.npy 1x4
// RUN: loco quantize %s --data %t.npy -o %t.mlir && FileCheck %s < %t.mlir
// RUN: loco compare %s %t.mlir %t.one.npy --tolerance 0.1
// CHECK-DAG: circle.mul %[[D:[0-9]+]], %[[D]] {{.*}} as "same/quantized"
// CHECK-DAG: circle.squared_difference {{.*}} as "other/quantized"
!row = tensor<1x4xf32>
func.func @main(%x: !row) -> (!row, !row, !row) {
  %t = circle.abs %x : (!row) -> !row
  %same = circle.squared_difference %x, %t : (!row, !row) -> !row as "same"
  %d = circle.sub %x, %t : (!row, !row) -> !row as "difference"
  %u = circle.tanh %t : (!row) -> !row
  %other = circle.squared_difference %u, %x : (!row, !row) -> !row as "other"
  return %same, %d, %other : !row, !row, !row
}
