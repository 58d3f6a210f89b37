// RUN: loco-opt %s --circle-optimize="only=resolve-custom-ops,fold-constants" | FileCheck %s

// The options {T: 0, transpose_b: true}, {T: 0} and {alpha: 2}.
#transposed = dense<[84, 0, 116, 114, 97, 110, 115, 112, 111, 115, 101, 95, 98, 0, 2, 15, 14, 2, 1, 2, 0, 1, 4, 104, 4, 36, 1]> : tensor<27xui8>
#typed = dense<[84, 0, 1, 3, 1, 1, 1, 0, 4, 2, 36, 1]> : tensor<12xui8>
#foreign = dense<[97, 108, 112, 104, 97, 0, 1, 7, 1, 1, 1, 2, 4, 2, 36, 1]> : tensor<16xui8>

loco.graph @main {
  // The builtins fold, and so show what they compute: 2 * a * transpose(a).
  // CHECK: %[[SUM:.+]] = loco.const dense<{{\[}}[1.000000e+01, 2.200000e+01], [2.200000e+01, 5.000000e+01]]>
  %a = loco.const dense<[[1.0, 2.0], [3.0, 4.0]]> : tensor<2x2xf32>
  %product = cop.call %a, %a {op = "MatMul", bytes = #transposed}
      : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %sum = cop.call %product, %product {op = "AddV2", bytes = #typed}
      : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>

  // TensorFlow's Add has no such option, so this is another op.
  // CHECK-NEXT: cop.call %[[SUM]], %[[SUM]]
  %y = cop.call %sum, %sum {op = "Add", bytes = #foreign}
      : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  // The key has no NUL to end it.
  // CHECK-NEXT: cop.call {{.*}}"AddV2"
  %z = cop.call %sum, %sum {op = "AddV2", bytes = dense<[84, 1, 1, 3, 1, 1, 1, 1, 4, 2, 36, 1]> : tensor<12xui8>}
      : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  loco.push 1 %z : tensor<2x2xf32> as "z"
  loco.push 0 %y : tensor<2x2xf32> as "y"
}
