// RUN: loco run %s | FileCheck %s
// RUN: sed 's/array<i32: 1, 0>/array<i32: 2, 0>/' %s > %t.mlir
// RUN: not loco run %t.mlir 2>&1 | FileCheck %s --check-prefix=OUTSIDE

// Blocks of 1x2: the first row has its second block, and the second row its first.
// CHECK: 2x4xf32 = [0, 0, 1, 2, 3, 4, 0, 0]
// OUTSIDE: the indices of the sparse constant do not fit its shape and data
loco.graph @main {
  %sparse = circle.encoded_const {data = dense<[1, 2, 3, 4]> : tensor<4xi8>, sparsity = {
      traversal_order = array<i32: 0, 1, 2>, block_map = array<i32: 1>, dim_metadata = [
        {dense_size = 2 : i32},
        {format = "SPARSE_CSR", array_segments = array<i32: 0, 1, 2>, array_indices = array<i32: 1, 0>},
        {dense_size = 2 : i32}]}} : () -> tensor<2x4xi8>
  %dense = circle.densify %sparse : (tensor<2x4xi8>) -> tensor<2x4xi8>
  %y = circle.cast %dense : (tensor<2x4xi8>) -> tensor<2x4xf32>
  loco.push 0 %y : tensor<2x4xf32>
}
