// RUN: loco run %s | FileCheck %s

// Recurrent layers. The expected values are those of TFLite's reference kernels.

!a = !loco.quant<i8, scale [0.02], zero_point [5]>
!k = !loco.quant<i8, scale [0.006], zero_point [0]>
!c = !loco.quant<i32, scale [0.00012], zero_point [0]>
!h = !loco.quant<i8, scale [0.0078125], zero_point [-2]>
!m = !loco.quant<i16, scale [0.00048828125], zero_point [0]>
!t = !loco.quant<i16, scale [2.0e-05], zero_point [0]>

loco.graph @main {
  %x = loco.const dense<[[[1.0, -0.5], [0.25, 2.0], [-1.0, 0.75]]]> : tensor<1x3x2xf32>
  %w = loco.const dense<[[0.5, -0.25], [0.125, 0.75]]> : tensor<2x2xf32>
  %r = loco.const dense<[[-0.5, 0.25], [1.0, 0.375]]> : tensor<2x2xf32>
  %b = loco.const dense<[0.125, -0.25]> : tensor<2xf32>
  %n = loco.none
  %t_output = circle.variable : () -> tensor<1x2xf32>
  %t_cell = circle.variable : () -> tensor<1x2xf32>
  %lstm = circle.unidirectional_sequence_lstm %x, %w, %r, %w, %r, %r, %w, %w, %r, %b, %b, %b, %b, %b, %b, %b, %w, %b, %t_output, %t_cell {fused_activation_function = "TANH"}
      : (tensor<1x3x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x2xf32>, tensor<1x2xf32>) -> tensor<1x3x2xf32> as "lstm"
  loco.push 0 %lstm : tensor<1x3x2xf32>
  // CHECK: 'lstm': {{.*}} = [0.232{{[0-9]*}}, -0.313{{[0-9]*}}, 0.120{{[0-9]*}}, 0.014{{[0-9]*}}, 0.116{{[0-9]*}}, -0.195{{[0-9]*}}]
  %t_state = circle.variable : () -> tensor<1x2xf32>
  %rnn = circle.unidirectional_sequence_rnn %x, %w, %r, %b, %t_state {fused_activation_function = "RELU"}
      : (tensor<1x3x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<1x2xf32>) -> tensor<1x3x2xf32> as "rnn"
  loco.push 1 %rnn : tensor<1x3x2xf32>
  // CHECK: 'rnn': {{.*}} = [0.75, 0, 0, 2.031{{[0-9]*}}, 0, 0.949{{[0-9]*}}]
  %t_memory = circle.variable : () -> tensor<2x4xf32>
  %svdf = circle.svdf %r, %w, %r, %b, %t_memory {rank = 1 : i32}
      : (tensor<2x2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<2xf32>, tensor<2x4xf32>) -> tensor<2x2xf32> as "svdf"
  loco.push 2 %svdf : tensor<2x2xf32>
  // CHECK: 'svdf': {{.*}} = [0.046{{[0-9]*}}, -0.203{{[0-9]*}}, 0.226{{[0-9]*}}, -0.097{{[0-9]*}}]

  // In integers, and with no input gate.
  %t_x = circle.quantize %x : (tensor<1x3x2xf32>) -> tensor<1x3x2x!a>
  %qw = loco.const dense<[[83, -42], [21, 125]]> : tensor<2x2xi8> -> tensor<2x2x!k>
  %qb = loco.const dense<[1000, -2100]> : tensor<2xi32> -> tensor<2x!c>
  %t_qoutput = circle.variable : () -> tensor<1x2x!h>
  %t_qcell = circle.variable : () -> tensor<1x2x!m>
  %integer_lstm = circle.unidirectional_sequence_lstm %t_x, %n, %qw, %qw, %qw, %n, %qw, %qw, %qw, %n, %n, %n, %n, %qb, %qb, %qb, %n, %n, %t_qoutput, %t_qcell {fused_activation_function = "TANH", circle.intermediates = [{name = "", type = tensor<0x!m>}, {name = "", type = tensor<0x!m>}, {name = "", type = tensor<0x!m>}, {name = "", type = tensor<0x!m>}, {name = "", type = tensor<0x!h>}]}
      : (tensor<1x3x2x!a>, none, tensor<2x2x!k>, tensor<2x2x!k>, tensor<2x2x!k>, none, tensor<2x2x!k>, tensor<2x2x!k>, tensor<2x2x!k>, none, none, none, none, tensor<2x!c>, tensor<2x!c>, tensor<2x!c>, none, none, tensor<1x2x!h>, tensor<1x2x!m>) -> tensor<1x3x2x!h> as "integer_lstm"
  loco.push 3 %integer_lstm : tensor<1x3x2x!h>
  // CHECK: 'integer_lstm': {{.*}} = [15, -16, -2, -5, -16, 2]
  %t_step = circle.quantize %r : (tensor<2x2xf32>) -> tensor<2x2x!a>
  %time = loco.const dense<[[9000, -30000], [500, 21000]]> : tensor<2x2xi16> -> tensor<2x2x!t>
  %t_qmemory = circle.variable : () -> tensor<2x4x!m>
  %integer_svdf = circle.svdf %t_step, %qw, %time, %n, %t_qmemory {rank = 1 : i32, fused_activation_function = "RELU"}
      : (tensor<2x2x!a>, tensor<2x2x!k>, tensor<2x2x!t>, none, tensor<2x4x!m>) -> tensor<2x2x!a> as "integer_svdf"
  loco.push 4 %integer_svdf : tensor<2x2x!a>
  // CHECK: 'integer_svdf': {{.*}} = [14, 8, -7, 14]
}
