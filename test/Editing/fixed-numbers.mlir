// RUN: loco run %s --fix a=[9223372036854775807,-9223372036854775808,2e3] \
// RUN:   --fix b=18446744073709551615 | FileCheck %s
// CHECK: 3xi64 = [9223372036854775807, -9223372036854775808, 2000]
// CHECK: ui64 = [18446744073709551615]

// RUN: not loco run %s --fix a=9223372036854775808 2>&1 | FileCheck %s --check-prefix=MISFIT
// RUN: not loco run %s --fix a=9223372036854775807.5 2>&1 | FileCheck %s --check-prefix=MISFIT
// RUN: not loco run %s --fix a=-9223372036854775809 2>&1 | FileCheck %s --check-prefix=MISFIT
// RUN: not loco run %s --fix b=18446744073709551616 2>&1 | FileCheck %s --check-prefix=MISFIT
// RUN: not loco run %s --fix b=-1 2>&1 | FileCheck %s --check-prefix=MISFIT
// MISFIT: the value does not fit the element type

loco.graph @main {
  %a = loco.pull 0 : tensor<3xi64> as "a"
  %b = loco.pull 1 : tensor<ui64> as "b"
  loco.push 0 %a : tensor<3xi64>
  loco.push 1 %b : tensor<ui64>
}
