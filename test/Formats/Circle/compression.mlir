// TFLite Micro's look-up tables stay with their tensors, whatever else changes.
// RUN: loco convert -O0 %s -o %t.tflite && loco convert %t.tflite --input x=3x8 -o %t.2.tflite
// RUN: loco convert -O0 %t.2.tflite -o %t.mlir && FileCheck %s < %t.mlir

// They are written even if the text does not list their metadata.
// RUN: sed 's/^module .*/module {/' %s > %t.bare.mlir && loco convert -O0 %t.bare.mlir -o %t.tflite
// RUN: loco-translate --import-tflite %t.tflite | FileCheck %s

// Data that has lost its encoding is not written.
// RUN: sed 's/lookup_values/looiup_values/' %s > %t.typo.mlir
// RUN: not loco convert -O0 %t.typo.mlir -o %t.tflite 2>&1 | FileCheck %s --check-prefix=SHORT
// SHORT: node 'w': 'circle.encoded_const' op has no encoding, and its 1 bytes are not a 8xi8
// RUN: sed 's/lookup_bits/lookup_bit/' %s > %t.typo.mlir
// RUN: not loco convert -O0 %t.typo.mlir -o %t.tflite 2>&1 | FileCheck %s --check-prefix=TYPO
// TYPO: node 'w': a tensor has no detail 'lookup_bit'; did you mean 'lookup_bits'?

// CHECK: name = "COMPRESSION_METADATA"
// CHECK: circle.encoded_const {circle.tensors = [{lookup_bits = 1 : i32, lookup_values = dense<[5, 9]> : tensor<2xui8>}], data = dense<85> : tensor<1xui8>}
module attributes {circle.metadata = [{name = "COMPRESSION_METADATA", data = dense<> : tensor<0xui8>}]} {
  loco.graph @main {
    %x = loco.pull 0 : tensor<1x8xi8> as "x"
    %w = circle.encoded_const {data = dense<85> : tensor<1xui8>, circle.tensors = [{lookup_bits = 1, lookup_values = dense<[5, 9]> : tensor<2xui8>}]} : () -> tensor<8xi8> as "w"
    %y = circle.maximum %x, %w : (tensor<1x8xi8>, tensor<8xi8>) -> tensor<1x8xi8> as "y"
    loco.push 0 %y : tensor<1x8xi8>
  }
}
