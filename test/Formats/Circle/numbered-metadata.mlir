// Metadata that numbers tensors follows them, and goes with a message once the graph changes.
// RUN: flatc -b -o %t -I %{root}/lib/Formats/Circle %S/Inputs/tflite.fbs %S/Inputs/planned.json
// RUN: loco convert -O0 %t/planned.tflite -o %t/a.mlir && loco convert -O0 %t/a.mlir -o %t/b.circle
// RUN: loco convert -O0 %t/b.circle -o %t/b.mlir && FileCheck %s < %t/b.mlir
// RUN: loco convert -O0 %t/b.circle --input x=4 -o %t/c.tflite 2>&1 | FileCheck %s --check-prefix=VOID
// RUN: loco convert -O0 %t/c.tflite -o %t/c.mlir && not grep -E 'Offline|arena_offset' %t/c.mlir

// The file numbers y before x, and loco the other way round.
// CHECK: name = "OfflineMemoryAllocation"
// CHECK: loco.pull 0 {circle.tensors = [{arena_offset = 32 : i32}]}
// CHECK: circle.relu %0 {circle.tensors = [{arena_offset = 16 : i32}]}
// VOID: warning: the metadata 'OfflineMemoryAllocation' is dropped
