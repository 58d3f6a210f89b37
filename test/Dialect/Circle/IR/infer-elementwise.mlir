// Each op infers its result from nothing, and its operands and options survive a file.
// RUN: loco-opt %s --infer-shapes -o %t.mlir && FileCheck %s < %t.mlir
// RUN: loco convert -O0 %t.mlir -o %t.circle && loco convert -O0 %t.circle -o %t.back.mlir
// RUN: grep ' circle[.][a-z]' %t.mlir | sed -E 's/%%[0-9]+//g' > %t.want
// RUN: grep ' circle[.][a-z]' %t.back.mlir | grep -v module | sed -E 's/%%[0-9]+//g; s/ as ".*//' \
// RUN:   | diff %t.want -

loco.graph @main {
  %in0 = loco.pull 0 : tensor<2x3xf32>
  %in1 = loco.pull 1 : tensor<2x3xi1>
  %in2 = loco.pull 2 : tensor<2x3xf16>
  %in3 = loco.pull 3 : tensor<2x3xcomplex<f32>>
  %in4 = loco.pull 4 : tensor<?x1x3xf32>
  %in5 = loco.pull 5 : tensor<2x1xf32>
  %in6 = loco.pull 6 : tensor<3xf32>
  %in7 = loco.pull 7 : tensor<2x3xi32>
  %in8 = loco.pull 8 : tensor<?x3xf32>
  %in9 = loco.pull 9 : tensor<2x?xf32>
  %in10 = loco.pull 10 : tensor<2xi1>
  %in11 = loco.pull 11 : tensor<3xi1>
  %in12 = loco.pull 12 : tensor<f32>

  // CHECK: circle.abs {{.*}} -> tensor<2x3xf32>
  %r0 = circle.abs %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.ceil {{.*}} -> tensor<2x3xf32>
  %r1 = circle.ceil %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.cos {{.*}} -> tensor<2x3xf32>
  %r2 = circle.cos %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.elu {{.*}} -> tensor<2x3xf32>
  %r3 = circle.elu %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.exp {{.*}} -> tensor<2x3xf32>
  %r4 = circle.exp %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.floor {{.*}} -> tensor<2x3xf32>
  %r5 = circle.floor %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.hard_swish {{.*}} -> tensor<2x3xf32>
  %r6 = circle.hard_swish %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.log {{.*}} -> tensor<2x3xf32>
  %r7 = circle.log %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.logistic {{.*}} -> tensor<2x3xf32>
  %r8 = circle.logistic %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.neg {{.*}} -> tensor<2x3xf32>
  %r9 = circle.neg %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.relu {{.*}} -> tensor<2x3xf32>
  %r10 = circle.relu %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.relu6 {{.*}} -> tensor<2x3xf32>
  %r11 = circle.relu6 %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.relu_0_to_1 {{.*}} -> tensor<2x3xf32>
  %r12 = circle.relu_0_to_1 %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.relu_n1_to_1 {{.*}} -> tensor<2x3xf32>
  %r13 = circle.relu_n1_to_1 %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.round {{.*}} -> tensor<2x3xf32>
  %r14 = circle.round %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.rsqrt {{.*}} -> tensor<2x3xf32>
  %r15 = circle.rsqrt %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.sign {{.*}} -> tensor<2x3xf32>
  %r16 = circle.sign %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.sin {{.*}} -> tensor<2x3xf32>
  %r17 = circle.sin %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.sqrt {{.*}} -> tensor<2x3xf32>
  %r18 = circle.sqrt %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.square {{.*}} -> tensor<2x3xf32>
  %r19 = circle.square %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.tanh {{.*}} -> tensor<2x3xf32>
  %r20 = circle.tanh %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.zeros_like {{.*}} -> tensor<2x3xf32>
  %r21 = circle.zeros_like %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.log_softmax {{.*}} -> tensor<2x3xf32>
  %r22 = circle.log_softmax %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.gelu {{.*}} -> tensor<2x3xf32>
  %r23 = circle.gelu %in0 {approximate = true} : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.leaky_relu {{.*}} -> tensor<2x3xf32>
  %r24 = circle.leaky_relu %in0 {alpha = 0.25 : f32} : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.softmax {{.*}} -> tensor<2x3xf32>
  %r25 = circle.softmax %in0 {beta = 2.0 : f32} : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.logical_not {{.*}} -> tensor<2x3xi1>
  %r26 = circle.logical_not %in1 : (tensor<2x3xi1>) -> tensor<*xi1>
  // CHECK: circle.l2_normalization {{.*}} -> tensor<2x3xf32>
  %r27 = circle.l2_normalization %in0 {fused_activation_function = "RELU6"} : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.fake_quant {{.*}} -> tensor<2x3xf32>
  %r28 = circle.fake_quant %in0 {min = -1.0 : f32, max = 2.0 : f32, num_bits = 4 : i32, narrow_range = true} : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.bucketize {{.*}} -> tensor<2x3xi32>
  %r29 = circle.bucketize %in0 {boundaries = array<f32: 0.5, 1.5>} : (tensor<2x3xf32>) -> tensor<*xi32>
  // CHECK: circle.cast {{.*}} -> tensor<2x3xi32>
  %r30 = circle.cast %in0 {in_data_type = f32, out_data_type = i32} : (tensor<2x3xf32>) -> tensor<*xi32>
  // CHECK: circle.bitcast {{.*}} -> tensor<2x3x4xi8>
  %r31 = circle.bitcast %in0 : (tensor<2x3xf32>) -> tensor<*xi8>
  // CHECK: circle.dequantize {{.*}} -> tensor<2x3xf32>
  %r32 = circle.dequantize %in2 : (tensor<2x3xf16>) -> tensor<*xf32>
  // CHECK: circle.quantize {{.*}} -> tensor<2x3xi8>
  %r33 = circle.quantize %in0 : (tensor<2x3xf32>) -> tensor<*xi8>
  // CHECK: circle.densify {{.*}} -> tensor<2x3xf32>
  %r34 = circle.densify %in0 : (tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.real {{.*}} -> tensor<2x3xf32>
  %r35 = circle.real %in3 : (tensor<2x3xcomplex<f32>>) -> tensor<*xf32>
  // CHECK: circle.imag {{.*}} -> tensor<2x3xf32>
  %r36 = circle.imag %in3 : (tensor<2x3xcomplex<f32>>) -> tensor<*xf32>
  // CHECK: circle.complex_abs {{.*}} -> tensor<2x3xf32>
  %r37 = circle.complex_abs %in3 : (tensor<2x3xcomplex<f32>>) -> tensor<*xf32>
  // CHECK: circle.add {{.*}} -> tensor<?x2x3xf32>
  %r38 = circle.add %in4, %in5 : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  // CHECK: circle.sub {{.*}} -> tensor<?x2x3xf32>
  %r39 = circle.sub %in4, %in5 : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  // CHECK: circle.mul {{.*}} -> tensor<?x2x3xf32>
  %r40 = circle.mul %in4, %in5 : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  // CHECK: circle.div {{.*}} -> tensor<?x2x3xf32>
  %r41 = circle.div %in4, %in5 : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  // CHECK: circle.floor_div {{.*}} -> tensor<?x2x3xf32>
  %r42 = circle.floor_div %in4, %in5 : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  // CHECK: circle.floor_mod {{.*}} -> tensor<?x2x3xf32>
  %r43 = circle.floor_mod %in4, %in5 : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  // CHECK: circle.maximum {{.*}} -> tensor<?x2x3xf32>
  %r44 = circle.maximum %in4, %in5 : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  // CHECK: circle.minimum {{.*}} -> tensor<?x2x3xf32>
  %r45 = circle.minimum %in4, %in5 : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  // CHECK: circle.pow {{.*}} -> tensor<?x2x3xf32>
  %r46 = circle.pow %in4, %in5 : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  // CHECK: circle.atan2 {{.*}} -> tensor<?x2x3xf32>
  %r47 = circle.atan2 %in4, %in5 : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  // CHECK: circle.squared_difference {{.*}} -> tensor<?x2x3xf32>
  %r48 = circle.squared_difference %in4, %in5 : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  // CHECK: circle.prelu {{.*}} -> tensor<?x2x3xf32>
  %r49 = circle.prelu %in4, %in5 : (tensor<?x1x3xf32>, tensor<2x1xf32>) -> tensor<*xf32>
  // CHECK: circle.equal {{.*}} -> tensor<2x3xi1>
  %r50 = circle.equal %in0, %in6 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xi1>
  // CHECK: circle.not_equal {{.*}} -> tensor<2x3xi1>
  %r51 = circle.not_equal %in0, %in6 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xi1>
  // CHECK: circle.less {{.*}} -> tensor<2x3xi1>
  %r52 = circle.less %in0, %in6 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xi1>
  // CHECK: circle.less_equal {{.*}} -> tensor<2x3xi1>
  %r53 = circle.less_equal %in0, %in6 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xi1>
  // CHECK: circle.greater {{.*}} -> tensor<2x3xi1>
  %r54 = circle.greater %in0, %in6 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xi1>
  // CHECK: circle.greater_equal {{.*}} -> tensor<2x3xi1>
  %r55 = circle.greater_equal %in0, %in6 : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xi1>
  // CHECK: circle.bitwise_xor {{.*}} -> tensor<2x3xi32>
  %r56 = circle.bitwise_xor %in7, %in7 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<*xi32>
  // CHECK: circle.right_shift {{.*}} -> tensor<2x3xi32>
  %r57 = circle.right_shift %in7, %in7 : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<*xi32>
  // CHECK: circle.logical_and {{.*}} -> tensor<2x3xi1>
  %r58 = circle.logical_and %in1, %in1 : (tensor<2x3xi1>, tensor<2x3xi1>) -> tensor<*xi1>
  // CHECK: circle.logical_or {{.*}} -> tensor<2x3xi1>
  %r59 = circle.logical_or %in1, %in1 : (tensor<2x3xi1>, tensor<2x3xi1>) -> tensor<*xi1>
  // CHECK: circle.add_n {{.*}} -> tensor<2x3xf32>
  %r60 = circle.add_n %in8, %in9 : (tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<*xf32>
  // CHECK: circle.select {{.*}} -> tensor<2x3xf32>
  %r61 = circle.select %in10, %in0, %in0 : (tensor<2xi1>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: circle.select_v2 {{.*}} -> tensor<2x3xf32>
  %r62 = circle.select_v2 %in11, %in5, %in12 : (tensor<3xi1>, tensor<2x1xf32>, tensor<f32>) -> tensor<*xf32>
}
