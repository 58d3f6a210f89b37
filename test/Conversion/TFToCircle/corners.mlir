// Where TFLite's kernel of the same name differs from TensorFlow's. The numbers are TensorFlow's.
// RUN: loco convert %s -O0 -o %t.tflite
// RUN: loco run %t.tflite | FileCheck %s
// RUN: loco convert %s -O0 -o %t.mlir
// RUN: FileCheck %s --check-prefix=OPS --implicit-check-not=floor_div < %t.mlir

loco.graph @main {
  // Nothing that depends on this is folded.
  %noise = loco.pull 0 : tensor<1xf32> as "noise"
  %zero = tf.Sub %noise, %noise : (tensor<1xf32>, tensor<1xf32>) -> tensor<1xf32>
  %base = loco.const dense<[1.0, 2.0, 3.0]> : tensor<3xf32>
  %x = tf.AddV2 %base, %zero : (tensor<3xf32>, tensor<1xf32>) -> tensor<3xf32>
  %first = loco.const dense<0> : tensor<i32>
  %one = loco.const dense<1> : tensor<1xi32>
  %two = loco.const dense<2> : tensor<1xi32>

  // CHECK: 'shrunk'{{.*}} = [3]
  %shrunk = tf.StridedSlice %x, %two, %two, %one {begin_mask = 1, shrink_axis_mask = 1}
      : (tensor<3xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xf32>
  loco.push 0 %shrunk : tensor<*xf32> as "shrunk"

  // In f64, as TFLite's FLOOR_DIV has it, each quotient is one less.
  // CHECK: 'tenths'{{.*}} = [10, 20, 30]
  %tenth = loco.const dense<0.1> : tensor<f32>
  %tenths = tf.FloorDiv %x, %tenth : (tensor<3xf32>, tensor<f32>) -> tensor<*xf32>
  loco.push 1 %tenths : tensor<*xf32> as "tenths"

  // CHECK: 'rest'{{.*}} = [-2, -7, 1, 0]
  %none = tf.Cast %zero {DstT = i32} : (tensor<1xf32>) -> tensor<1xi32>
  %numbers = loco.const dense<[-2147483648, -7, 7, -6]> : tensor<4xi32>
  %dividends = tf.AddV2 %numbers, %none : (tensor<4xi32>, tensor<1xi32>) -> tensor<4xi32>
  %divisors = loco.const dense<[3, -2147483648, -2, 3]> : tensor<4xi32>
  %rest = tf.Mod %dividends, %divisors : (tensor<4xi32>, tensor<4xi32>) -> tensor<*xi32>
  loco.push 2 %rest : tensor<*xi32> as "rest"

  // The middle segment is empty.
  // CHECK: 'largest'{{.*}} = [1, -128, 3]
  // CHECK: 'least'{{.*}} = [1, 65504, 2]
  %ids = loco.const dense<[0, 2, 2]> : tensor<3xi32>
  %count = loco.const dense<3> : tensor<i32>
  %bytes = tf.Cast %x {DstT = i8} : (tensor<3xf32>) -> tensor<3xi8>
  %largest = tf.UnsortedSegmentMax %bytes, %ids, %count
      : (tensor<3xi8>, tensor<3xi32>, tensor<i32>) -> tensor<*xi8>
  loco.push 3 %largest : tensor<*xi8> as "largest"
  %halves = tf.Cast %x {DstT = f16} : (tensor<3xf32>) -> tensor<3xf16>
  %least = tf.UnsortedSegmentMin %halves, %ids, %count
      : (tensor<3xf16>, tensor<3xi32>, tensor<i32>) -> tensor<*xf16>
  loco.push 4 %least : tensor<*xf16> as "least"

  // CHECK: 'of_none'{{.*}} = [127]
  %empty = tf.Slice %bytes, %one, %none : (tensor<3xi8>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xi8>
  %of_none = tf.Min %empty, %first : (tensor<?xi8>, tensor<i32>) -> tensor<*xi8>
  loco.push 5 %of_none : tensor<*xi8> as "of_none"

  // 2^32 + 1 is no class.
  // CHECK: 'hot'{{.*}} = [0, 0, 0]
  %far = loco.const dense<4294967297> : tensor<i64>
  %long = tf.Cast %zero {DstT = i64} : (tensor<1xf32>) -> tensor<1xi64>
  %class = tf.AddV2 %long, %far : (tensor<1xi64>, tensor<i64>) -> tensor<1xi64>
  // OPS: circle.one_hot {{.*}} : (tensor<1xi32>,
  %hot = tf.OneHot %class, %count, %count, %first
      : (tensor<1xi64>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<*xi32>
  loco.push 6 %hot : tensor<*xi32> as "hot"

  // CHECK: 'ratio'{{.*}} = [1, 1, 1]
  %tiny = loco.const dense<1.0e-25> : tensor<f32>
  %small = tf.Mul %x, %tiny : (tensor<3xf32>, tensor<f32>) -> tensor<3xf32>
  %z = tf.Complex %small, %small : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xcomplex<f32>>
  %quotient = tf.RealDiv %z, %z : (tensor<3xcomplex<f32>>, tensor<3xcomplex<f32>>) -> tensor<3xcomplex<f32>>
  %ratio = tf.Real %quotient : (tensor<3xcomplex<f32>>) -> tensor<*xf32>
  loco.push 7 %ratio : tensor<*xf32> as "ratio"

  // CHECK: 'dense'{{.*}} = [0.1, 1e-25]
  // OPS: circle.sparse_to_dense {{.*}} : (tensor<1xi32>, tensor<1xi32>, tensor<1xf32>,
  %dense = tf.SparseToDense %none, %two, %tenth, %tiny
      : (tensor<1xi32>, tensor<1xi32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  loco.push 8 %dense : tensor<*xf32> as "dense"

  // 2^32 + 1 wraps to 1, and -2^31 is 1 more than a multiple of 3.
  // CHECK: 'far'{{.*}} = [3, 1, 2]
  // CHECK: 'back'{{.*}} = [3, 1, 2]
  %turns = loco.const dense<4294967297> : tensor<i64>
  %wrapped = tf.Roll %x, %turns, %first : (tensor<3xf32>, tensor<i64>, tensor<i32>) -> tensor<*xf32>
  loco.push 9 %wrapped : tensor<*xf32> as "far"
  %most_back = loco.const dense<-2147483648> : tensor<i32>
  %rolled_back = tf.Roll %x, %most_back, %first : (tensor<3xf32>, tensor<i32>, tensor<i32>) -> tensor<*xf32>
  loco.push 10 %rolled_back : tensor<*xf32> as "back"
}
