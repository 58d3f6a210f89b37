// Each op infers its result from nothing, and its operands and options survive a file.
// RUN: loco-opt %s --infer-shapes -o %t.mlir && FileCheck %s < %t.mlir
// RUN: loco convert -O0 %t.mlir -o %t.circle && loco convert -O0 %t.circle -o %t.back.mlir
// RUN: grep ' circle[.][a-z]' %t.mlir | sed -E 's/%%[0-9]+//g' > %t.want
// RUN: grep ' circle[.][a-z]' %t.back.mlir | grep -v module | sed -E 's/%%[0-9]+//g; s/ as ".*//' \
// RUN:   | diff %t.want -

loco.graph @main {
  %in0 = loco.pull 0 : tensor<2x3xf32>
  %in1 = loco.pull 1 : tensor<4x3xf32>
  %in2 = loco.pull 2 : tensor<4x4xf32>
  %in3 = loco.pull 3 : tensor<4xf32>
  %in4 = loco.pull 4 : tensor<2x4xf32>
  %in5 = loco.pull 5 : tensor<2x5x3xf32>
  %in6 = loco.pull 6 : tensor<4x6xf32>
  %in7 = loco.pull 7 : tensor<6x4xf32>
  %in8 = loco.pull 8 : tensor<2x6xf32>
  %in9 = loco.pull 9 : tensor<16x7xf32>
  %in10 = loco.pull 10 : tensor<16xf32>
  %in11 = loco.pull 11 : tensor<4x5xf32>
  %in12 = loco.pull 12 : tensor<2x20xf32>
  %in13 = loco.pull 13 : tensor<12x4xf32>
  %in14 = loco.pull 14 : tensor<12x3xf32>
  %in15 = loco.pull 15 : tensor<1x!loco.resource>
  %in16 = loco.pull 16 : tensor<5xi64>
  %in17 = loco.pull 17 : tensor<1x!loco.string>
  %in18 = loco.pull 18 : tensor<5x!loco.string>
  %none = loco.none
  %c1 = loco.const dense<[2, 3]> : tensor<2xi32>
  %c2 = loco.const dense<5> : tensor<i32>

  // CHECK: circle.rnn {{.*}} -> tensor<2x4xf32>
  %r0 = circle.rnn %in0, %in1, %in2, %in3, %in4 {fused_activation_function = "TANH"} : (tensor<2x3xf32>, tensor<4x3xf32>, tensor<4x4xf32>, tensor<4xf32>, tensor<2x4xf32>) -> tensor<*xf32>
  // CHECK: circle.unidirectional_sequence_rnn {{.*}} -> tensor<2x5x4xf32>
  %r1 = circle.unidirectional_sequence_rnn %in5, %in1, %in2, %in3, %in4 {asymmetric_quantize_inputs = true} : (tensor<2x5x3xf32>, tensor<4x3xf32>, tensor<4x4xf32>, tensor<4xf32>, tensor<2x4xf32>) -> tensor<*xf32>
  // CHECK: circle.bidirectional_sequence_rnn {{.*}} -> tensor<2x5x8xf32>
  %r2 = circle.bidirectional_sequence_rnn %in5, %in1, %in2, %in3, %in4, %in1, %in2, %in3, %in4, %none, %none, %none {merge_outputs = true} : (tensor<2x5x3xf32>, tensor<4x3xf32>, tensor<4x4xf32>, tensor<4xf32>, tensor<2x4xf32>, tensor<4x3xf32>, tensor<4x4xf32>, tensor<4xf32>, tensor<2x4xf32>, none, none, none) -> tensor<*xf32>
  // CHECK: circle.lstm {{.*}} -> tensor<2x6xf32>
  %r3 = circle.lstm %in0, %in1, %in1, %in1, %in1, %in6, %in6, %in6, %in6, %none, %none, %none, %in3, %in3, %in3, %in3, %in7, %none, %in8, %in4 {cell_clip = 3.0 : f32} : (tensor<2x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, none, none, none, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<6x4xf32>, none, tensor<2x6xf32>, tensor<2x4xf32>) -> tensor<*xf32>
  // CHECK: circle.lstm {{.*}} -> (tensor<2x4xf32>, tensor<2x4xf32>, tensor<2x7xf32>, tensor<2x16xf32>)
  %r4:4 = circle.lstm %in0, %in4, %in9, %in10, %in4 {kernel_type = "BASIC"} : (tensor<2x3xf32>, tensor<2x4xf32>, tensor<16x7xf32>, tensor<16xf32>, tensor<2x4xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  // CHECK: circle.unidirectional_sequence_lstm {{.*}} -> tensor<2x5x6xf32>
  %r5 = circle.unidirectional_sequence_lstm %in5, %in1, %in1, %in1, %in1, %in6, %in6, %in6, %in6, %none, %none, %none, %in3, %in3, %in3, %in3, %in7, %none, %in8, %in4, %none, %none, %none, %none {proj_clip = 1.0 : f32} : (tensor<2x5x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, none, none, none, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<6x4xf32>, none, tensor<2x6xf32>, tensor<2x4xf32>, none, none, none, none) -> tensor<*xf32>
  // CHECK: circle.bidirectional_sequence_lstm {{.*}} -> (tensor<2x5x6xf32>, tensor<2x5x6xf32>)
  %r6:2 = circle.bidirectional_sequence_lstm %in5, %in1, %in1, %in1, %in1, %in6, %in6, %in6, %in6, %none, %none, %none, %in3, %in3, %in3, %in3, %in7, %none, %in1, %in1, %in1, %in1, %in6, %in6, %in6, %in6, %none, %none, %none, %in3, %in3, %in3, %in3, %in7, %none, %in8, %in4, %in8, %in4, %none, %none, %none, %none, %none, %none, %none, %none, %none {time_major = false} : (tensor<2x5x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, none, none, none, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<6x4xf32>, none, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x3xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, tensor<4x6xf32>, none, none, none, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<4xf32>, tensor<6x4xf32>, none, tensor<2x6xf32>, tensor<2x4xf32>, tensor<2x6xf32>, tensor<2x4xf32>, none, none, none, none, none, none, none, none, none) -> (tensor<*xf32>, tensor<*xf32>)
  // CHECK: circle.svdf {{.*}} -> tensor<2x2xf32>
  %r7 = circle.svdf %in0, %in1, %in11, %none, %in12 {rank = 2 : i32} : (tensor<2x3xf32>, tensor<4x3xf32>, tensor<4x5xf32>, none, tensor<2x20xf32>) -> tensor<*xf32>
  // CHECK: circle.gru {{.*}} -> tensor<2x5x4xf32>
  %r8 = circle.gru %in5, %in13, %none, %in14, %none, %in4 {return_sequences = true} : (tensor<2x5x3xf32>, tensor<12x4xf32>, none, tensor<12x3xf32>, none, tensor<2x4xf32>) -> tensor<*xf32>
  // CHECK: circle.hashtable_find {{.*}} -> tensor<5x!loco.string>
  %r9 = circle.hashtable_find %in15, %in16, %in17 : (tensor<1x!loco.resource>, tensor<5xi64>, tensor<1x!loco.string>) -> tensor<*x!loco.string>
  // CHECK: circle.hashtable_import {{.*}} -> ()
  circle.hashtable_import %in15, %in16, %in18 : (tensor<1x!loco.resource>, tensor<5xi64>, tensor<5x!loco.string>) -> ()
  // CHECK: circle.assign_variable {{.*}} -> ()
  circle.assign_variable %in15, %in0 : (tensor<1x!loco.resource>, tensor<2x3xf32>) -> ()
  // CHECK: circle.random_uniform {{.*}} -> tensor<2x3xf32>
  %r12 = circle.random_uniform %c1 {seed = 5000000000 : i64} : (tensor<2xi32>) -> tensor<*xf32>
  // CHECK: circle.random_standard_normal {{.*}} -> tensor<2x3xf32>
  %r13 = circle.random_standard_normal %c1 {seed2 = -1 : i64} : (tensor<2xi32>) -> tensor<*xf32>
  // CHECK: circle.multinomial {{.*}} -> tensor<2x5xi64>
  %r14 = circle.multinomial %in0, %c2 : (tensor<2x3xf32>, tensor<i32>) -> tensor<*xi64>
}
