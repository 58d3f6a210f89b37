// RUN: loco-opt %s --lower-to-circle --split-input-file --verify-diagnostics

func.func @no_kernel(%x: tensor<3xf64>) -> tensor<3xf64> {
  // expected-error @+1 {{TFLite has no kernel for MUL on f64}}
  %y = tf.Mul %x, %x : (tensor<3xf64>, tensor<3xf64>) -> tensor<3xf64>
  return %y : tensor<3xf64>
}

// -----

func.func @computed_axis(%x: tensor<3x3xf32>, %axis: tensor<i32>) -> tensor<*xf32> {
  // expected-error @+1 {{the axis must be a constant}}
  %y = tf.ConcatV2 %x, %x, %axis : (tensor<3x3xf32>, tensor<3x3xf32>, tensor<i32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

func.func @items_of_different_shapes(%a: tensor<1xf32>, %b: tensor<3xf32>, %i: tensor<i32>) -> tensor<*xf32> {
  %any = loco.const dense<-1> : tensor<i32>
  %two = loco.const dense<2> : tensor<i32>
  // expected-error @+1 {{single items are read from a list whose items may differ in shape}}
  %empty = tf.TensorListReserve %any, %two {element_dtype = f32} : (tensor<i32>, tensor<i32>) -> tensor<*xf32>
  %one = tf.TensorListSetItem %empty, %i, %a : (tensor<*xf32>, tensor<i32>, tensor<1xf32>) -> tensor<*xf32>
  %both = tf.TensorListSetItem %one, %i, %b : (tensor<*xf32>, tensor<i32>, tensor<3xf32>) -> tensor<*xf32>
  %y = tf.TensorListGather %both, %i : (tensor<*xf32>, tensor<i32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

func.func @range_that_wraps(%dims: tensor<1xi32>) -> tensor<*xi32> {
  %low = loco.const dense<-2147483648> : tensor<i32>
  %high = loco.const dense<2147483647> : tensor<i32>
  // expected-error @+1 {{the range of random integers can be at most 8388608}}
  %y = tf.RandomUniformInt %dims, %low, %high : (tensor<1xi32>, tensor<i32>, tensor<i32>) -> tensor<*xi32>
  return %y : tensor<*xi32>
}
