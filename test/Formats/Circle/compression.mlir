// TFLite Micro's look-up tables stay with their tensors, whatever else changes.
// RUN: loco convert -O0 %s -o %t.tflite && loco convert %t.tflite --input x=3x8 -o %t.2.tflite
// RUN: loco convert -O0 %t.2.tflite -o %t.mlir && FileCheck %s < %t.mlir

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
