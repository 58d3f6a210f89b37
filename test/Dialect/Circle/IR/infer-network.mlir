// Each op infers its result from nothing, and its operands and options survive a file.
// RUN: loco-opt %s --infer-shapes -o %t.mlir && FileCheck %s < %t.mlir
// RUN: loco convert -O0 %t.mlir -o %t.circle && loco convert -O0 %t.circle -o %t.back.mlir
// RUN: grep ' circle[.][a-z]' %t.mlir | sed -E 's/%%[0-9]+//g' > %t.want
// RUN: grep ' circle[.][a-z]' %t.back.mlir | grep -v module | sed -E 's/%%[0-9]+//g; s/ as ".*//' \
// RUN:   | diff %t.want -

loco.graph @main {
  %in0 = loco.pull 0 : tensor<1x5x6x4xf32>
  %in1 = loco.pull 1 : tensor<8x3x2x2xf32>
  %in2 = loco.pull 2 : tensor<8xf32>
  %in3 = loco.pull 3 : tensor<1x3x3x8xf32>
  %in4 = loco.pull 4 : tensor<2x3x3x4xf32>
  %in5 = loco.pull 5 : tensor<1x4x5x6x2xf32>
  %in6 = loco.pull 6 : tensor<2x3x1x2x7xf32>
  %in7 = loco.pull 7 : tensor<1x3x2x6x7xf32>
  %in8 = loco.pull 8 : tensor<7x12xf32>
  %in9 = loco.pull 9 : tensor<7x4xf32>
  %in10 = loco.pull 10 : tensor<7xf32>
  %in11 = loco.pull 11 : tensor<4x1x3x2xf32>
  %in12 = loco.pull 12 : tensor<5x3x7xf32>
  %in13 = loco.pull 13 : tensor<4xf32>
  %in14 = loco.pull 14 : tensor<1x1x4xf32>
  %in15 = loco.pull 15 : tensor<4x4xf32>
  %in16 = loco.pull 16 : tensor<4xi1>
  %in17 = loco.pull 17 : tensor<1xi64>
  %in18 = loco.pull 18 : tensor<32x2xf32>
  %in19 = loco.pull 19 : tensor<9xf32>
  %in20 = loco.pull 20 : tensor<9x1xi32>
  %in21 = loco.pull 21 : tensor<2x3xi32>
  %none = loco.none
  %c1 = loco.const dense<[1, 11, 8, 2]> : tensor<4xi32>
  %c2 = loco.const dense<[1, 4, 5, 6, 2]> : tensor<5xi32>
  %c3 = loco.const dense<[7, 3]> : tensor<2xi32>
  %c4 = loco.const dense<[8, 4]> : tensor<2xi32>
  %c5 = loco.const dense<[[1, 3], [2, 3]]> : tensor<2x2xi32>

  // CHECK: circle.conv_2d {{.*}} -> tensor<1x2x4x8xf32>
  %r0 = circle.conv_2d %in0, %in1, %in2 {padding = "VALID", stride_h = 2 : i32, stride_w = 1 : i32, dilation_w_factor = 2 : i32} : (tensor<1x5x6x4xf32>, tensor<8x3x2x2xf32>, tensor<8xf32>) -> tensor<*xf32>
  // CHECK: circle.depthwise_conv_2d {{.*}} -> tensor<1x3x6x8xf32>
  %r1 = circle.depthwise_conv_2d %in0, %in3, %none {padding = "SAME", stride_h = 2 : i32, stride_w = 1 : i32, depth_multiplier = 2 : i32} : (tensor<1x5x6x4xf32>, tensor<1x3x3x8xf32>, none) -> tensor<*xf32>
  // CHECK: circle.transpose_conv {{.*}} -> tensor<1x11x8x2xf32>
  %r2 = circle.transpose_conv %c1, %in4, %in0 {padding = "VALID", stride_h = 2 : i32, stride_w = 1 : i32} : (tensor<4xi32>, tensor<2x3x3x4xf32>, tensor<1x5x6x4xf32>) -> tensor<*xf32>
  // CHECK: circle.conv_3d {{.*}} -> tensor<1x3x2x6x7xf32>
  %r3 = circle.conv_3d %in5, %in6 {padding = "VALID", stride_h = 2 : i32, stride_w = 1 : i32, stride_d = 1 : i32} : (tensor<1x4x5x6x2xf32>, tensor<2x3x1x2x7xf32>) -> tensor<*xf32>
  // CHECK: circle.conv_3d_transpose {{.*}} -> tensor<1x4x5x6x2xf32>
  %r4 = circle.conv_3d_transpose %c2, %in6, %in7 {padding = "VALID", stride_h = 2 : i32, stride_w = 1 : i32, stride_d = 1 : i32} : (tensor<5xi32>, tensor<2x3x1x2x7xf32>, tensor<1x3x2x6x7xf32>) -> tensor<*xf32>
  // CHECK: circle.average_pool_2d {{.*}} -> tensor<1x2x4x4xf32>
  %r5 = circle.average_pool_2d %in0 {padding = "VALID", stride_h = 2 : i32, stride_w = 1 : i32, filter_height = 2 : i32, filter_width = 3 : i32} : (tensor<1x5x6x4xf32>) -> tensor<*xf32>
  // CHECK: circle.max_pool_2d {{.*}} -> tensor<1x2x4x4xf32>
  %r6 = circle.max_pool_2d %in0 {padding = "VALID", stride_h = 2 : i32, stride_w = 1 : i32, filter_height = 2 : i32, filter_width = 3 : i32} : (tensor<1x5x6x4xf32>) -> tensor<*xf32>
  // CHECK: circle.l2_pool_2d {{.*}} -> tensor<1x2x4x4xf32>
  %r7 = circle.l2_pool_2d %in0 {padding = "VALID", stride_h = 2 : i32, stride_w = 1 : i32, filter_height = 2 : i32, filter_width = 3 : i32} : (tensor<1x5x6x4xf32>) -> tensor<*xf32>
  // CHECK: circle.resize_bilinear {{.*}} -> tensor<1x7x3x4xf32>
  %r8 = circle.resize_bilinear %in0, %c3 {half_pixel_centers = true} : (tensor<1x5x6x4xf32>, tensor<2xi32>) -> tensor<*xf32>
  // CHECK: circle.resize_nearest_neighbor {{.*}} -> tensor<1x7x3x4xf32>
  %r9 = circle.resize_nearest_neighbor %in0, %c3 {half_pixel_centers = true} : (tensor<1x5x6x4xf32>, tensor<2xi32>) -> tensor<*xf32>
  // CHECK: circle.fully_connected {{.*}} -> tensor<10x7xf32>
  %r10 = circle.fully_connected %in0, %in8 : (tensor<1x5x6x4xf32>, tensor<7x12xf32>) -> tensor<*xf32>
  // CHECK: circle.fully_connected {{.*}} -> tensor<1x5x6x7xf32>
  %r11 = circle.fully_connected %in0, %in9, %in10 {keep_num_dims = true} : (tensor<1x5x6x4xf32>, tensor<7x4xf32>, tensor<7xf32>) -> tensor<*xf32>
  // CHECK: circle.batch_matmul {{.*}} -> tensor<4x5x2x7xf32>
  %r12 = circle.batch_matmul %in11, %in12 {adjoint_lhs = true} : (tensor<4x1x3x2xf32>, tensor<5x3x7xf32>) -> tensor<*xf32>
  // CHECK: circle.rfft2d {{.*}} -> tensor<1x5x8x3xcomplex<f32>>
  %r13 = circle.rfft2d %in0, %c4 : (tensor<1x5x6x4xf32>, tensor<2xi32>) -> tensor<*xcomplex<f32>>
  // CHECK: circle.local_response_normalization {{.*}} -> tensor<1x5x6x4xf32>
  %r14 = circle.local_response_normalization %in0 {radius = 2 : i32, bias = 1.0 : f32, alpha = 0.5 : f32, beta = 0.75 : f32} : (tensor<1x5x6x4xf32>) -> tensor<*xf32>
  // CHECK: circle.instance_norm {{.*}} -> tensor<1x5x6x4xf32>
  %r15 = circle.instance_norm %in0, %in13, %in13 {epsilon = 0.5 : f32} : (tensor<1x5x6x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<*xf32>
  // CHECK: circle.rms_norm {{.*}} -> tensor<1x5x6x4xf32>
  %r16 = circle.rms_norm %in0, %in13 {epsilon = 0.5 : f32} : (tensor<1x5x6x4xf32>, tensor<4xf32>) -> tensor<*xf32>
  // CHECK: circle.rope {{.*}} -> tensor<1x5x6x4xf32>
  %r17 = circle.rope %in0, %in13, %in13 {mode = "GPT_J"} : (tensor<1x5x6x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<*xf32>
  // CHECK: circle.attention {{.*}} -> tensor<1x1x4xf32>
  %r18 = circle.attention %in14, %in15, %in15, %in15, %in15, %in13, %in13, %in16, %in0, %in0, %in17 : (tensor<1x1x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<4x4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xi1>, tensor<1x5x6x4xf32>, tensor<1x5x6x4xf32>, tensor<1xi64>) -> tensor<*xf32>
  // CHECK: circle.bcq_fully_connected {{.*}} -> tensor<6x2xf32>
  %r19 = circle.bcq_fully_connected %in18, %in19, %in20, %none, %c5 {weights_hidden_size = 32 : i32} : (tensor<32x2xf32>, tensor<9xf32>, tensor<9x1xi32>, none, tensor<2x2xi32>) -> tensor<*xf32>
  // CHECK: circle.bcq_gather {{.*}} -> tensor<2x3x32xf32>
  %r20 = circle.bcq_gather %in19, %in20, %in21, %c5 {input_hidden_size = 32 : i32} : (tensor<9xf32>, tensor<9x1xi32>, tensor<2x3xi32>, tensor<2x2xi32>) -> tensor<*xf32>
}
