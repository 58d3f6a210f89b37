// RUN: loco-opt %s --split-input-file --verify-diagnostics

func.func @squared_difference_takes_each_of_its_types(%h: tensor<2xbf16>, %l: tensor<2xi64>,
    %c: tensor<2xcomplex<f32>>, %q: tensor<2x!loco.quant<i8, scale [0.5], zero_point [1]>>) {
  %0 = circle.squared_difference %h, %h : (tensor<2xbf16>, tensor<2xbf16>) -> tensor<2xbf16>
  %1 = circle.squared_difference %l, %l : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  %2 = circle.squared_difference %c, %c : (tensor<2xcomplex<f32>>, tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  %3 = circle.squared_difference %q, %q : (tensor<2x!loco.quant<i8, scale [0.5], zero_point [1]>>, tensor<2x!loco.quant<i8, scale [0.5], zero_point [1]>>) -> tensor<2x!loco.quant<i8, scale [2.0], zero_point [-128]>>
  return
}

// -----
func.func @squared_difference_of_plain_bytes(%x: tensor<2xi8>) {
  // expected-error @+1 {{operand #0 must be tensor of f16, bf16, f32, f64, i32, i64, complex or quantized i8}}
  %0 = circle.squared_difference %x, %x : (tensor<2xi8>, tensor<2xi8>) -> tensor<2xi8>
  return
}

// -----
func.func @squared_difference_of_two_types(%x: tensor<2xf32>, %y: tensor<2xf16>) {
  // expected-error @+2 {{the operands 2xf32 and 2xf16 differ in element type}}
  // expected-error @+1 {{failed to infer}}
  %0 = circle.squared_difference %x, %y : (tensor<2xf32>, tensor<2xf16>) -> tensor<2xf32>
  return
}

// -----
func.func @squared_difference_to_another_type(%x: tensor<2xf32>) {
  // expected-error @+1 {{gives f64 from operands of f32}}
  %0 = circle.squared_difference %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf64>
  return
}

// -----
func.func @squared_difference_of_one(%x: tensor<2xf32>) {
  // expected-error @+1 {{expected 2 operands}}
  %0 = circle.squared_difference %x : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
func.func @shapes_conflict(%x: tensor<2x3xf32>, %y: tensor<4xf32>) {
  // expected-error @+2 {{the shapes 2x3xf32 and 4xf32 do not broadcast}}
  // expected-error @+1 {{failed to infer}}
  %0 = circle.add %x, %y : (tensor<2x3xf32>, tensor<4xf32>) -> tensor<*xf32>
  return
}

// -----
func.func @result_is_declared_wrongly(%x: tensor<2x3xf32>) {
  // expected-error @+2 {{the result is declared as 3x2xf32, but the operands give 2x3xf32}}
  // expected-error @+1 {{failed to infer}}
  %0 = circle.relu %x : (tensor<2x3xf32>) -> tensor<3x2xf32>
  return
}

// -----
func.func @option_is_mistyped(%x: tensor<2xf32>) {
  // expected-error @+1 {{has no attribute 'betta'; did you mean 'beta'?}}
  %0 = circle.softmax %x {betta = 2.0 : f32} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
func.func @option_has_the_wrong_kind(%x: tensor<2xf32>) {
  // expected-error @+1 {{attribute 'fused_activation_function' failed to satisfy constraint: one of NONE, RELU}}
  %0 = circle.add %x, %x {fused_activation_function = "GELU"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
loco.graph @calls_nothing {
  // expected-error @+1 {{calls @missing, which is not a graph of the module}}
  circle.call_once {init_graph = @missing} : () -> ()
}
