// Each op infers its result from nothing, and its operands and options survive a file.
// RUN: loco-opt %s --infer-shapes -o %t.mlir && FileCheck %s < %t.mlir
// RUN: loco convert -O0 %t.mlir -o %t.circle && loco convert -O0 %t.circle -o %t.back.mlir
// RUN: grep ' circle[.][a-z]' %t.mlir | sed -E 's/%%[0-9]+//g' > %t.want
// RUN: grep ' circle[.][a-z]' %t.back.mlir | grep -v module | sed -E 's/%%[0-9]+//g; s/ as ".*//' \
// RUN:   | diff %t.want -

loco.graph @main {
  %in0 = loco.pull 0 : tensor<1x5x6x4xf32>
  %in1 = loco.pull 1 : tensor<2x3xf32>
  %in2 = loco.pull 2 : tensor<?x4xf32>
  %in3 = loco.pull 3 : tensor<1x8x6x4xf32>
  %in4 = loco.pull 4 : tensor<f32>
  %in5 = loco.pull 5 : tensor<3xf32>
  %in6 = loco.pull 6 : tensor<2xi32>
  %in7 = loco.pull 7 : tensor<3xi32>
  %in8 = loco.pull 8 : tensor<2x3xi32>
  %in9 = loco.pull 9 : tensor<2xf32>
  %in10 = loco.pull 10 : tensor<1x4x6x3xf32>
  %in11 = loco.pull 11 : tensor<6x3x2x4xf32>
  %c0 = loco.const dense<[-1, 8]> : tensor<2xi32>
  %c1 = loco.const dense<-1> : tensor<i32>
  %c2 = loco.const dense<[0, 3, 1, 2]> : tensor<4xi32>
  %c3 = loco.const dense<[1]> : tensor<1xi32>
  %c4 = loco.const dense<1> : tensor<i32>
  %c5 = loco.const dense<[-1, 1]> : tensor<2xi32>
  %c6 = loco.const dense<[[1, 0], [2, 3]]> : tensor<2x2xi32>
  %c7 = loco.const dense<[2, 3]> : tensor<2xi32>
  %c8 = loco.const dense<8> : tensor<i32>
  %c9 = loco.const dense<3> : tensor<i32>
  %c10 = loco.const dense<5> : tensor<i32>
  %c11 = loco.const dense<[[1, 0], [0, 0]]> : tensor<2x2xi32>

  // CHECK: circle.shape {{.*}} -> tensor<4xi64>
  %r0 = circle.shape %in0 {out_type = i64} : (tensor<1x5x6x4xf32>) -> tensor<*xi64>
  // CHECK: circle.rank {{.*}} -> tensor<i32>
  %r1 = circle.rank %in0 : (tensor<1x5x6x4xf32>) -> tensor<*xi32>
  // CHECK: circle.reshape {{.*}} -> tensor<15x8xf32>
  %r2 = circle.reshape %in0, %c0 : (tensor<1x5x6x4xf32>, tensor<2xi32>) -> tensor<*xf32>
  // CHECK: circle.reshape {{.*}} -> tensor<3x2xf32>
  %r3 = circle.reshape %in1 {new_shape = array<i32: 3, 2>} : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.squeeze {{.*}} -> tensor<5x6x4xf32>
  %r4 = circle.squeeze %in0 {squeeze_dims = array<i32: -4>} : (tensor<1x5x6x4xf32>) -> tensor<*xf32>
  // CHECK: circle.expand_dims {{.*}} -> tensor<2x3x1xf32>
  %r5 = circle.expand_dims %in1, %c1 : (tensor<2x3xf32>, tensor<i32>) -> tensor<*xf32>
  // CHECK: circle.transpose {{.*}} -> tensor<1x4x5x6xf32>
  %r6 = circle.transpose %in0, %c2 : (tensor<1x5x6x4xf32>, tensor<4xi32>) -> tensor<*xf32>
  // CHECK: circle.reverse_v2 {{.*}} -> tensor<2x3xf32>
  %r7 = circle.reverse_v2 %in1, %c3 : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<*xf32>
  // CHECK: circle.concatenation {{.*}} -> tensor<2x7xf32>
  %r8 = circle.concatenation %in1, %in2 {axis = -1 : i32} : (tensor<2x3xf32>, tensor<?x4xf32>) -> tensor<*xf32>
  // CHECK: circle.pack {{.*}} -> tensor<2x3x4xf32>
  %r9 = circle.pack %in1, %in1, %in1, %in1 {values_count = 4 : i32, axis = -1 : i32} : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.unpack {{.*}} -> (tensor<3xf32>, tensor<3xf32>)
  %r10:2 = circle.unpack %in1 {num = 2 : i32} : (tensor<2x3xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  // CHECK: circle.split {{.*}} -> (tensor<1x4x6x4xf32>, tensor<1x4x6x4xf32>)
  %r11:2 = circle.split %c4, %in3 {num_splits = 2 : i32} : (tensor<i32>, tensor<1x8x6x4xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  // CHECK: circle.split_v {{.*}} -> (tensor<2x2xf32>, tensor<2x1xf32>)
  %r12:2 = circle.split_v %in1, %c5, %c4 {num_splits = 2 : i32} : (tensor<2x3xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xf32>)
  // CHECK: circle.pad {{.*}} -> tensor<3x8xf32>
  %r13 = circle.pad %in1, %c6 : (tensor<2x3xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  // CHECK: circle.padv2 {{.*}} -> tensor<3x8xf32>
  %r14 = circle.padv2 %in1, %c6, %in4 : (tensor<2x3xf32>, tensor<2x2xi32>, tensor<f32>) -> tensor<*xf32>
  // CHECK: circle.mirror_pad {{.*}} -> tensor<3x8xf32>
  %r15 = circle.mirror_pad %in1, %c6 {mode = "SYMMETRIC"} : (tensor<2x3xf32>, tensor<2x2xi32>) -> tensor<*xf32>
  // CHECK: circle.tile {{.*}} -> tensor<4x9xf32>
  %r16 = circle.tile %in1, %c7 : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  // CHECK: circle.broadcast_to {{.*}} -> tensor<2x3xf32>
  %r17 = circle.broadcast_to %in5, %c7 : (tensor<3xf32>, tensor<2xi32>) -> tensor<*xf32>
  // CHECK: circle.broadcast_args {{.*}} -> tensor<3xi32>
  %r18 = circle.broadcast_args %in6, %in7 : (tensor<2xi32>, tensor<3xi32>) -> tensor<*xi32>
  // CHECK: circle.dilate {{.*}} -> tensor<3x7xf32>
  %r19 = circle.dilate %in1, %c7, %in4 : (tensor<2x3xf32>, tensor<2xi32>, tensor<f32>) -> tensor<*xf32>
  // CHECK: circle.fill {{.*}} -> tensor<2x3xf32>
  %r20 = circle.fill %c7, %in4 : (tensor<2xi32>, tensor<f32>) -> tensor<*xf32>
  // CHECK: circle.range {{.*}} -> tensor<3xi32>
  %r21 = circle.range %c4, %c8, %c9 : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<*xi32>
  // CHECK: circle.one_hot {{.*}} -> tensor<2x5x3xf32>
  %r22 = circle.one_hot %in8, %c10, %in4, %in4 {axis = 1 : i32} : (tensor<2x3xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  // CHECK: circle.matrix_diag {{.*}} -> tensor<2x3x3xf32>
  %r23 = circle.matrix_diag %in1 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.matrix_set_diag {{.*}} -> tensor<2x3xf32>
  %r24 = circle.matrix_set_diag %in1, %in9 : (tensor<2x3xf32>, tensor<2xf32>) -> tensor<*xf32>
  // CHECK: circle.depth_to_space {{.*}} -> tensor<1x10x12x1xf32>
  %r25 = circle.depth_to_space %in0 {block_size = 2 : i32} : (tensor<1x5x6x4xf32>) -> tensor<*xf32>
  // CHECK: circle.space_to_depth {{.*}} -> tensor<1x2x3x12xf32>
  %r26 = circle.space_to_depth %in10 {block_size = 2 : i32} : (tensor<1x4x6x3xf32>) -> tensor<*xf32>
  // CHECK: circle.space_to_batch_nd {{.*}} -> tensor<6x3x2x4xf32>
  %r27 = circle.space_to_batch_nd %in0, %c7, %c11 : (tensor<1x5x6x4xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
  // CHECK: circle.batch_to_space_nd {{.*}} -> tensor<1x5x6x4xf32>
  %r28 = circle.batch_to_space_nd %in11, %c7, %c11 : (tensor<6x3x2x4xf32>, tensor<2xi32>, tensor<2x2xi32>) -> tensor<*xf32>
}
