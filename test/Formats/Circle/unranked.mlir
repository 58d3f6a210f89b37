// An old file spells a scalar as this one spells an unknown rank, if no tensor here has a rank.
// RUN: loco convert -O0 %s -o %t.tflite && loco-translate --import-tflite %t.tflite | FileCheck %s

// CHECK: loco.pull 0 : tensor<*xf32>
// CHECK: circle.concatenation {{.*}} -> tensor<*xf32>
loco.graph @main {
  %x = loco.pull 0 : tensor<*xf32> as "x"
  %y = circle.concatenation %x, %x {axis = 1 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  loco.push 0 %y : tensor<*xf32> as "y"
}
