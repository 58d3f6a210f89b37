// Ops that take several steps, run on a computed operand. The numbers are exact or from tables.
// RUN: loco convert %s -O0 -o %t.tflite
// RUN: loco run %t.tflite | FileCheck %s

func.func @main(%noise: tensor<1xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>,
    tensor<*xf32>, tensor<*xf32>, tensor<*xi32>, tensor<*xi8>, tensor<*xi64>, tensor<*xf32>) {
  %base = loco.const dense<[[-1.0, 0.5], [2.0, 100.0]]> : tensor<2x2xf32>
  %zero = tf.Sub %noise, %noise : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  %x = tf.AddV2 %base, %zero : (tensor<2x2xf32>, tensor<1xf32>) -> tensor<2x2xf32>

  // CHECK: = [-0.8427{{[0-9]*}}, 0.520{{[0-9]*}}, 0.9953{{[0-9]*}}, 1]
  %erf = tf.Erf %x : (tensor<2x2xf32>) -> tensor<*xf32>
  // CHECK: = [0.3132{{[0-9]*}}, 0.974{{[0-9]*}}, 2.1269{{[0-9]*}}, 100]
  %softplus = tf.Softplus %x : (tensor<2x2xf32>) -> tensor<*xf32>
  // CHECK: = [2, 49.5, 198, 10001]
  %einsum = tf.Einsum %x, %x {equation = "ij,jk->ik"} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<*xf32>

  // x[..., None, ::-1]
  // CHECK: 2x1x2xf32 = [0.5, -1, 100, 2]
  %bounds = loco.const dense<0> : tensor<3xi64>
  %steps = loco.const dense<[1, 1, -1]> : tensor<3xi64>
  %slice = tf.StridedSlice %x, %bounds, %bounds, %steps {begin_mask = 4, end_mask = 4, ellipsis_mask = 1, new_axis_mask = 2}
      : (tensor<2x2xf32>, tensor<3xi64>, tensor<3xi64>, tensor<3xi64>) -> tensor<*xf32>

  // Three points, 1.5 apart and moved to include zero.
  // CHECK: = [-1.5, 0, 1.5, 1.5]
  %snapped = tf.FakeQuantWithMinMaxArgs %x {min = -1.0 : f32, max = 2.0 : f32, num_bits = 2, narrow_range = true}
      : (tensor<2x2xf32>) -> tensor<*xf32>

  // Of two updates of one place the last counts.
  // CHECK: = [-1, 8, 2, 100]
  %places = loco.const dense<[[0, 1], [0, 1]]> : tensor<2x2xi32>
  %updates = loco.const dense<[7.0, 8.0]> : tensor<2xf32>
  %updated = tf.TensorScatterUpdate %x, %places, %updates : (tensor<2x2xf32>, tensor<2x2xi32>, tensor<2xf32>) -> tensor<*xf32>

  // CHECK: = [-1, 0, 2, 1]
  %ints = tf.Cast %x {DstT = i32} : (tensor<2x2xf32>) -> tensor<2x2xi32>
  %three = loco.const dense<3> : tensor<i32>
  %rest = tf.Mod %ints, %three : (tensor<2x2xi32>, tensor<i32>) -> tensor<*xi32>
  // CHECK: = [-2, 0, 4, -56]
  %bytes = tf.Cast %x {DstT = i8} : (tensor<2x2xf32>) -> tensor<2x2xi8>
  %wrapped = tf.AddV2 %bytes, %bytes : (tensor<2x2xi8>, tensor<2x2xi8>) -> tensor<*xi8>
  // CHECK: 2xi64 = [1, 1]
  %longs = tf.Cast %x {DstT = i64} : (tensor<2x2xf32>) -> tensor<2x2xi64>
  %last = loco.const dense<-1> : tensor<i32>
  %largest = tf.ArgMax %longs, %last : (tensor<2x2xi64>, tensor<i32>) -> tensor<*xi64>

  // CHECK: = [2, 100, -1, 0.5]
  %first = loco.const dense<0> : tensor<i32>
  %rolled = tf.Roll %x, %three, %first : (tensor<2x2xf32>, tensor<i32>, tensor<i32>) -> tensor<*xf32>
  return %erf, %softplus, %einsum, %slice, %snapped, %updated, %rest, %wrapped, %largest, %rolled
      : tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>,
        tensor<*xi32>, tensor<*xi8>, tensor<*xi64>, tensor<*xf32>
}
