// RUN: loco run %s | FileCheck %s
// RUN: loco convert %s -o %t.tflite --verify
// RUN: loco run %t.tflite | FileCheck %s

// A loop doubles a vector's length while that is below 5, which a branch then chooses by.
// CHECK: 'grown': 8xf32 = [1, 2, 1, 2, 1, 2, 1, 2]
// CHECK: 'chosen': 8xf32 = [-1, -2, -1, -2, -1, -2, -1, -2]
// CHECK: 'stored': 2xf32 = [3, 4]

loco.graph @main {
  %start = loco.const dense<[1.0, 2.0]> : tensor<2xf32>
  %grown = circle.while %start {cond_graph = @short, body_graph = @double}
      : (tensor<2xf32>) -> tensor<?xf32>
  %short = circle.stablehlo_composite %grown {decomposition_graph = @short, name = "test.short"}
      : (tensor<?xf32>) -> tensor<1xi1>
  %chosen = circle.if %short, %grown {then_graph = @double, else_graph = @negate}
      : (tensor<1xi1>, tensor<?xf32>) -> tensor<?xf32>
  circle.call_once {init_graph = @initialise} : () -> ()
  %handle = circle.var_handle {shared_name = "v"} : () -> tensor<!loco.resource>
  %stored = circle.read_variable %handle : (tensor<!loco.resource>) -> tensor<2xf32>
  loco.push 0 %grown : tensor<?xf32> as "grown"
  loco.push 1 %chosen : tensor<?xf32> as "chosen"
  loco.push 2 %stored : tensor<2xf32> as "stored"
}

loco.graph @short {
  %x = loco.pull 0 : tensor<?xf32>
  %length = circle.shape %x {out_type = i32} : (tensor<?xf32>) -> tensor<1xi32>
  %five = loco.const dense<5> : tensor<1xi32>
  %less = circle.less %length, %five : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
  loco.push 0 %less : tensor<1xi1>
}

loco.graph @double {
  %x = loco.pull 0 : tensor<?xf32>
  %y = circle.concatenation %x, %x {axis = 0 : i32} : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  loco.push 0 %y : tensor<?xf32>
}

loco.graph @negate {
  %x = loco.pull 0 : tensor<?xf32>
  %y = circle.neg %x : (tensor<?xf32>) -> tensor<?xf32>
  loco.push 0 %y : tensor<?xf32>
}

loco.graph @initialise {
  %handle = circle.var_handle {shared_name = "v"} : () -> tensor<!loco.resource>
  %value = loco.const dense<[3.0, 4.0]> : tensor<2xf32>
  circle.assign_variable %handle, %value : (tensor<!loco.resource>, tensor<2xf32>) -> ()
}
