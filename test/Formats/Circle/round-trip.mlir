// All that a file can say comes back, through either format and through text and bytecode.
// RUN: loco convert -O0 %s -o %t.circle && loco convert -O0 %t.circle -o %t.tflite
// RUN: loco convert -O0 %t.tflite -o %t.mlirbc && loco-opt %t.mlirbc -o %t.mlir
// RUN: loco-opt %t.mlir --mlir-print-local-scope | FileCheck %s
// RUN: loco convert -O0 %t.mlir -o %t.again.tflite && loco convert -O0 %t.again.tflite -o %t.third.tflite
// RUN: cmp %t.again.tflite %t.third.tflite

// CHECK: circle.description = "a test"
// CHECK-SAME: circle.metadata = [{data = dense<[1, 2, 3]> : tensor<3xui8>, name = "notes"}]
// CHECK-SAME: loco.signatures = [{graph = @main, inputs = {{\[\[}}"key", 1]], key = "serve", outputs = {{\[\[}}"out", 0]]}]
module attributes {
  circle.description = "a test",
  circle.metadata = [{name = "notes", data = dense<[1, 2, 3]> : tensor<3xui8>}],
  loco.signatures = [{key = "serve", graph = @main, inputs = [["key", 1]], outputs = [["out", 0]]}]
} {
  loco.graph @main {
    // CHECK: loco.pull 0 {circle.tensors = [{shape = array<i32: 4, 2>, {{.*}}signature = array<i32: -1, 2>}]} : tensor<?x2xf32> as "x"
    %x = loco.pull 0 {circle.tensors = [{shape_of = tensor<?x2xf32>, shape = array<i32: 4, 2>, signature = array<i32: -1, 2>}]} : tensor<?x2xf32> as "x"
    // CHECK: loco.pull 1 {initial = dense<[1, 0]> : tensor<2xui8>} : tensor<2x!loco.quant<i8, scale [0.000000e+00, 0x7FC00000], zero_point [0, 9999999999], axis 3, min [-1.000000e+00], max [1.000000e-01]>> as "odd \22name\0A"
    %odd = loco.pull 1 {initial = dense<[1, 0]> : tensor<2xui8>} : tensor<2x!loco.quant<i8, scale [0.0, 0x7FC00000], zero_point [0, 9999999999], axis 3, min [-1.0], max [0.1]>> as "odd \22name\0A"
    // CHECK-DAG: loco.const dense<[false, true, false]> : tensor<3xi1>
    %flags = loco.const dense<[false, true, false]> : tensor<3xi1> as "flags"
    // CHECK-DAG: loco.const dense<["", "a\00b"]> : tensor<2x!loco.string>
    %words = loco.const dense<["", "a\00b"]> : tensor<2x!loco.string> as "words"
    // CHECK-DAG: loco.const dense<[33, 15]> : tensor<2xui8> -> tensor<3x!loco.quant<i4, details {block_size = 2 : i32, scales = {data = dense<[0, 60]> : tensor<2xui8>, name = "s", type = tensor<1xf16>}, scheme = "BlockwiseQuantization"}>>
    %nibbles = loco.const dense<[33, 15]> : tensor<2xui8> -> tensor<3x!loco.quant<i4, details {scheme = "BlockwiseQuantization", block_size = 2 : i32, scales = {name = "s", type = tensor<1xf16>, data = dense<[0, 60]> : tensor<2xui8>}}>> as "nibbles"
    // CHECK-DAG: circle.encoded_const {data = dense<7> : tensor<1xui8>, sparsity = {dim_metadata = [{array_indices = array<i32: 200>, array_indices_type = "Uint8Vector", dense_size = 0 : i32, format = "SPARSE_CSR"}], traversal_order = array<i32: 0>}}
    %sparse = circle.encoded_const {data = dense<7> : tensor<1xui8>, sparsity = {traversal_order = array<i32: 0>, dim_metadata = [{format = "SPARSE_CSR", array_indices_type = "Uint8Vector", array_indices = array<i32: 200>}]}} : () -> tensor<256xi8> as "sparse"
    // CHECK-DAG: circle.variable : () -> tensor<2xi16> as "state"
    %state = circle.variable : () -> tensor<2xi16> as "state"
    // CHECK-DAG: circle.undefined : () -> tensor<2xf64> as "scratch"
    %scratch = circle.undefined : () -> tensor<2xf64> as "scratch"
    %none = loco.none
    // CHECK: cop.call {{.*}} {bytes = dense<[9, 8]> : tensor<2xui8>, circle.intermediates = [{name = "inner", type = tensor<0xf32>}], circle.mutated_inputs = array<i1: false, true>, circle.version = 7 : i32, op = "FlexThing"} : ({{.*}}, none) -> (tensor<*xf32>, tensor<f32>) as "a", "b"
    %r:2 = cop.call %flags, %words, %nibbles, %sparse, %state, %scratch, %none {op = "FlexThing", bytes = dense<[9, 8]> : tensor<2xui8>, circle.version = 7 : i32, circle.mutated_inputs = array<i1: false, true>, circle.intermediates = [{name = "inner", type = tensor<0xf32>}]} : (tensor<3xi1>, tensor<2x!loco.string>, tensor<3x!loco.quant<i4, details {scheme = "BlockwiseQuantization", block_size = 2 : i32, scales = {name = "s", type = tensor<1xf16>, data = dense<[0, 60]> : tensor<2xui8>}}>>, tensor<256xi8>, tensor<2xi16>, tensor<2xf64>, none) -> (tensor<*xf32>, tensor<f32>) as "a", "b"
    // CHECK: circle.stablehlo %{{.}} {op = "sort", options = {comparator_graph = @other, dimension = 1 : i64, is_stable = true}}
    %y = circle.stablehlo %x {op = "sort", options = {dimension = 1, is_stable = true, comparator_graph = @other}} : (tensor<?x2xf32>) -> tensor<?x2xf32> as "y"
    // CHECK: circle.var_handle {container = "c", shared_name = "v"}
    %v = circle.var_handle {container = "c", shared_name = "v"} : () -> tensor<!loco.resource> as "v"
    // CHECK: circle.call_once {init_graph = @other}
    circle.call_once {init_graph = @other} : () -> ()
    loco.push 0 %y : tensor<?x2xf32> as "y"
  }
  // CHECK: loco.graph @other
  loco.graph @other {
  }
}
