// RUN: loco convert %s -O0 -o %t.mlir && FileCheck %s --implicit-check-not @never < %t.mlir
// RUN: loco convert %s -o %t.tflite && loco run %t.tflite | FileCheck %s --check-prefix VALUES

// The branch is decided once its condition has folded. Fibonacci's loop passes one of its inputs
// on as another, which needs a copy; and its list has items of growing length.
// CHECK:  circle.while
// CHECK:  loco.graph @step
// CHECK:    %[[COPY:.+]] = circle.reshape %{{.*}} : (tensor<i32>, tensor<0xi32>)
// CHECK:    loco.push 0 %[[COPY]]
// VALUES: 7xi32 = [0, 1, 2, 3, 0, 1, 0]
loco.graph @main {
  %one = loco.const dense<1> : tensor<i32>
  %two = loco.const dense<2> : tensor<i32>
  %any = loco.const dense<-1> : tensor<1xi32>
  %sum = tf.AddV2 %one, %two : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %half = loco.const dense<0.5> : tensor<f32>
  %holds = tf.Equal %half, %half : (tensor<f32>, tensor<f32>) -> tensor<i1>
  %size = tf.If %holds, %sum {then_branch = @always, else_branch = @never} : (tensor<i1>, tensor<i32>) -> tensor<*xi32>
  %list = tf.TensorListReserve %any, %size {element_dtype = i32} : (tensor<1xi32>, tensor<*xi32>) -> tensor<*xi32>
  %r:3 = tf.While %one, %two, %list {cond = @test, body = @step}
      : (tensor<i32>, tensor<i32>, tensor<*xi32>) -> (tensor<*xi32>, tensor<*xi32>, tensor<*xi32>)
  %all = tf.TensorListConcat %r#2 : (tensor<*xi32>) -> tensor<*xi32>
  loco.push 0 %all : tensor<*xi32> as "all"
}
loco.graph @always {
  %x = loco.pull 0 : tensor<*xi32>
  %ten = loco.const dense<10> : tensor<i32>
  %y = tf.Mul %x, %ten : (tensor<*xi32>, tensor<i32>) -> tensor<*xi32>
  loco.push 0 %y : tensor<*xi32>
}
loco.graph @never {
  %x = loco.pull 0 : tensor<*xi32>
  loco.push 0 %x : tensor<*xi32>
}
loco.graph @test {
  %a = loco.pull 0 : tensor<*xi32>
  %b = loco.pull 1 : tensor<*xi32>
  %list = loco.pull 2 : tensor<*xi32>
  %limit = loco.const dense<4> : tensor<i32>
  %less = tf.Less %a, %limit : (tensor<*xi32>, tensor<i32>) -> tensor<*xi1>
  loco.push 0 %less : tensor<*xi1>
}
// Writes range(b - 1) at 9 - a, so that later items come first.
loco.graph @step {
  %a = loco.pull 0 : tensor<*xi32>
  %b = loco.pull 1 : tensor<*xi32>
  %list = loco.pull 2 : tensor<*xi32>
  %zero = loco.const dense<0> : tensor<i32>
  %one = loco.const dense<1> : tensor<i32>
  %nine = loco.const dense<9> : tensor<i32>
  %end = tf.Sub %b, %one : (tensor<*xi32>, tensor<i32>) -> tensor<*xi32>
  %item = tf.Range %zero, %end, %one : (tensor<i32>, tensor<*xi32>, tensor<i32>) -> tensor<*xi32>
  %index = tf.Sub %nine, %a : (tensor<i32>, tensor<*xi32>) -> tensor<*xi32>
  %written = tf.TensorListSetItem %list, %index, %item : (tensor<*xi32>, tensor<*xi32>, tensor<*xi32>) -> tensor<*xi32>
  %next = tf.AddV2 %a, %b : (tensor<*xi32>, tensor<*xi32>) -> tensor<*xi32>
  loco.push 0 %b : tensor<*xi32>
  loco.push 1 %next : tensor<*xi32>
  loco.push 2 %written : tensor<*xi32>
}
