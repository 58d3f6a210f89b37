// Each op infers its result from nothing, and its operands and options survive a file.
// RUN: loco-opt %s --infer-shapes -o %t.mlir && FileCheck %s < %t.mlir
// RUN: loco convert -O0 %t.mlir -o %t.circle && loco convert -O0 %t.circle -o %t.back.mlir
// RUN: grep ' circle[.][a-z]' %t.mlir | sed -E 's/%%[0-9]+//g' > %t.want
// RUN: grep ' circle[.][a-z]' %t.back.mlir | grep -v module | sed -E 's/%%[0-9]+//g; s/ as ".*//' \
// RUN:   | diff %t.want -

loco.graph @main {
  %in0 = loco.pull 0 : tensor<2x3xf32>
  %in1 = loco.pull 1 : tensor<1x5x6x4xf32>
  %in2 = loco.pull 2 : tensor<1x2xf32>
  %in3 = loco.pull 3 : tensor<2xi32>
  %in4 = loco.pull 4 : tensor<2x7x4xf32>
  %in5 = loco.pull 5 : tensor<2x3xi32>
  %in6 = loco.pull 6 : tensor<2x4xf32>
  %in7 = loco.pull 7 : tensor<2xf32>
  %in8 = loco.pull 8 : tensor<f32>
  %in9 = loco.pull 9 : tensor<2x3xi1>
  %in10 = loco.pull 10 : tensor<4xf32>
  %in11 = loco.pull 11 : tensor<5xi32>
  %in12 = loco.pull 12 : tensor<1x!loco.string>
  %in13 = loco.pull 13 : tensor<9x4xf32>
  %in14 = loco.pull 14 : tensor<9xf32>
  %c0 = loco.const dense<[1, 1]> : tensor<2xi32>
  %c1 = loco.const dense<[1, -1]> : tensor<2xi32>
  %c2 = loco.const dense<[0, 0, -1]> : tensor<3xi32>
  %c3 = loco.const dense<[0, 0, 0]> : tensor<3xi32>
  %c4 = loco.const dense<[1, 1, -2]> : tensor<3xi32>
  %c5 = loco.const dense<[1, 5, 6, 4]> : tensor<4xi32>
  %c6 = loco.const dense<[4, 5, 6]> : tensor<3xi32>
  %c7 = loco.const dense<[1, -2, 1]> : tensor<3xi32>
  %c8 = loco.const dense<0> : tensor<i32>
  %c9 = loco.const dense<5> : tensor<i32>
  %c10 = loco.const dense<1> : tensor<i32>
  %c11 = loco.const dense<2> : tensor<i32>
  %c12 = loco.const dense<[0, 3]> : tensor<2xi32>
  %c13 = loco.const dense<[2, 2]> : tensor<2xi32>

  // CHECK: circle.slice {{.*}} -> tensor<1x2xf32>
  %r0 = circle.slice %in0, %c0, %c1 : (tensor<2x3xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  // CHECK: circle.strided_slice {{.*}} -> tensor<1x5x6x1x2xf32>
  %r1 = circle.strided_slice %in1, %c2, %c3, %c4 {ellipsis_mask = 1 : i32, new_axis_mask = 2 : i32, end_mask = 4 : i32} : (tensor<1x5x6x4xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<*xf32>
  // CHECK: circle.dynamic_update_slice {{.*}} -> tensor<2x3xf32>
  %r2 = circle.dynamic_update_slice %in0, %in2, %in3 : (tensor<2x3xf32>, tensor<1x2xf32>, tensor<2xi32>) -> tensor<*xf32>
  // CHECK: circle.reverse_sequence {{.*}} -> tensor<2x3xf32>
  %r3 = circle.reverse_sequence %in0, %in3 {seq_dim = 1 : i32} : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  // CHECK: circle.gather {{.*}} -> tensor<2x3x4xf32>
  %r4 = circle.gather %in4, %in5 {axis = 1 : i32, batch_dims = 1 : i32} : (tensor<2x7x4xf32>, tensor<2x3xi32>) -> tensor<*xf32>
  // CHECK: circle.gather_nd {{.*}} -> tensor<2x4xf32>
  %r5 = circle.gather_nd %in1, %in5 : (tensor<1x5x6x4xf32>, tensor<2x3xi32>) -> tensor<*xf32>
  // CHECK: circle.scatter_nd {{.*}} -> tensor<1x5x6x4xf32>
  %r6 = circle.scatter_nd %in5, %in6, %c5 : (tensor<2x3xi32>, tensor<2x4xf32>, tensor<4xi32>) -> tensor<*xf32>
  // CHECK: circle.sparse_to_dense {{.*}} -> tensor<4x5x6xf32>
  %r7 = circle.sparse_to_dense %in5, %c6, %in7, %in8 {validate_indices = true} : (tensor<2x3xi32>, tensor<3xi32>, tensor<2xf32>, tensor<f32>) -> tensor<*xf32>
  // CHECK: circle.where {{.*}} -> tensor<?x2xi64>
  %r8 = circle.where %in9 : (tensor<2x3xi1>) -> tensor<*xi64>
  // CHECK: circle.unique {{.*}} -> (tensor<?xf32>, tensor<4xi64>)
  %r9:2 = circle.unique %in10 {idx_out_type = i64} : (tensor<4xf32>) -> (tensor<*xf32>, tensor<*xi64>)
  // CHECK: circle.embedding_lookup {{.*}} -> tensor<5x3xf32>
  %r10 = circle.embedding_lookup %in11, %in0 : (tensor<5xi32>, tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.embedding_lookup_sparse {{.*}} -> tensor<4x5x3xf32>
  %r11 = circle.embedding_lookup_sparse %in3, %in5, %c6, %in7, %in0 {combiner = "SQRTN"} : (tensor<2xi32>, tensor<2x3xi32>, tensor<3xi32>, tensor<2xf32>, tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.hashtable_lookup {{.*}} -> (tensor<5x3xf32>, tensor<5xui8>)
  %r12:2 = circle.hashtable_lookup %in11, %in3, %in0 : (tensor<5xi32>, tensor<2xi32>, tensor<2x3xf32>) -> (tensor<*xf32>, tensor<*xui8>)
  // CHECK: circle.lsh_projection {{.*}} -> tensor<6xi32>
  %r13 = circle.lsh_projection %in0, %in5 {type = "DENSE"} : (tensor<2x3xf32>, tensor<2x3xi32>) -> tensor<*xi32>
  // CHECK: circle.skip_gram {{.*}} -> tensor<?x!loco.string>
  %r14 = circle.skip_gram %in12 {ngram_size = 2 : i32, max_skip_size = 1 : i32} : (tensor<1x!loco.string>) -> tensor<*x!loco.string>
  // CHECK: circle.mean {{.*}} -> tensor<1x4xf32>
  %r15 = circle.mean %in1, %c7 : (tensor<1x5x6x4xf32>, tensor<3xi32>) -> tensor<*xf32>
  // CHECK: circle.sum {{.*}} -> tensor<1x1x1x4xf32>
  %r16 = circle.sum %in1, %c7 {keep_dims = true} : (tensor<1x5x6x4xf32>, tensor<3xi32>) -> tensor<*xf32>
  // CHECK: circle.reduce_prod {{.*}} -> tensor<1x4xf32>
  %r17 = circle.reduce_prod %in1, %c7 : (tensor<1x5x6x4xf32>, tensor<3xi32>) -> tensor<*xf32>
  // CHECK: circle.reduce_max {{.*}} -> tensor<1x4xf32>
  %r18 = circle.reduce_max %in1, %c7 : (tensor<1x5x6x4xf32>, tensor<3xi32>) -> tensor<*xf32>
  // CHECK: circle.reduce_min {{.*}} -> tensor<1x4xf32>
  %r19 = circle.reduce_min %in1, %c7 : (tensor<1x5x6x4xf32>, tensor<3xi32>) -> tensor<*xf32>
  // CHECK: circle.reduce_any {{.*}} -> tensor<3xi1>
  %r20 = circle.reduce_any %in9, %c8 : (tensor<2x3xi1>, tensor<i32>) -> tensor<*xi1>
  // CHECK: circle.reduce_all {{.*}} -> tensor<3xi1>
  %r21 = circle.reduce_all %in9, %c8 : (tensor<2x3xi1>, tensor<i32>) -> tensor<*xi1>
  // CHECK: circle.unsorted_segment_sum {{.*}} -> tensor<5x3xf32>
  %r22 = circle.unsorted_segment_sum %in0, %in3, %c9 : (tensor<2x3xf32>, tensor<2xi32>, tensor<i32>) -> tensor<*xf32>
  // CHECK: circle.unsorted_segment_prod {{.*}} -> tensor<5x3xf32>
  %r23 = circle.unsorted_segment_prod %in0, %in3, %c9 : (tensor<2x3xf32>, tensor<2xi32>, tensor<i32>) -> tensor<*xf32>
  // CHECK: circle.unsorted_segment_max {{.*}} -> tensor<5x3xf32>
  %r24 = circle.unsorted_segment_max %in0, %in3, %c9 : (tensor<2x3xf32>, tensor<2xi32>, tensor<i32>) -> tensor<*xf32>
  // CHECK: circle.unsorted_segment_min {{.*}} -> tensor<5x3xf32>
  %r25 = circle.unsorted_segment_min %in0, %in3, %c9 : (tensor<2x3xf32>, tensor<2xi32>, tensor<i32>) -> tensor<*xf32>
  // CHECK: circle.arg_max {{.*}} -> tensor<2xi64>
  %r26 = circle.arg_max %in0, %c10 {output_type = i64} : (tensor<2x3xf32>, tensor<i32>) -> tensor<*xi64>
  // CHECK: circle.arg_min {{.*}} -> tensor<3xi32>
  %r27 = circle.arg_min %in0, %c8 {output_type = i32} : (tensor<2x3xf32>, tensor<i32>) -> tensor<*xi32>
  // CHECK: circle.cumsum {{.*}} -> tensor<2x3xf32>
  %r28 = circle.cumsum %in0, %c10 {exclusive = true, reverse = true} : (tensor<2x3xf32>, tensor<i32>) -> tensor<*xf32>
  // CHECK: circle.topk_v2 {{.*}} -> (tensor<2x2xf32>, tensor<2x2xi32>)
  %r29:2 = circle.topk_v2 %in0, %c11 : (tensor<2x3xf32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xi32>)
  // CHECK: circle.segment_sum {{.*}} -> tensor<4x3xf32>
  %r30 = circle.segment_sum %in0, %c12 : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  // CHECK: circle.reduce_window {{.*}} -> tensor<1x2xf32>
  %r31 = circle.reduce_window %in0, %in8, %c13, %c0, %c0 {reduce_function = "MAXIMUM"} : (tensor<2x3xf32>, tensor<f32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  // CHECK: circle.non_max_suppression_v4 {{.*}} -> (tensor<5xi32>, tensor<i32>)
  %r32:2 = circle.non_max_suppression_v4 %in13, %in14, %c9, %in8, %in8 : (tensor<9x4xf32>, tensor<9xf32>, tensor<i32>, tensor<f32>, tensor<f32>) -> (tensor<*xi32>, tensor<*xi32>)
  // CHECK: circle.non_max_suppression_v5 {{.*}} -> (tensor<5xi32>, tensor<5xf32>, tensor<i32>)
  %r33:3 = circle.non_max_suppression_v5 %in13, %in14, %c9, %in8, %in8, %in8 : (tensor<9x4xf32>, tensor<9xf32>, tensor<i32>, tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<*xi32>, tensor<*xf32>, tensor<*xi32>)
}
