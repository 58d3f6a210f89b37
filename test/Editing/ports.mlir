// DEFINE: %{edit} = loco convert -O0 %s -o %t.mlir
// RUN: %{edit} --input x=3,2,2,1 && FileCheck %s --check-prefix=BATCH < %t.mlir
// BATCH: loco.pull 0 : tensor<3x2x2x1xf32> as "x"
// BATCH: loco.push 0 {{.*}} : tensor<3x4xf32> as "y"

// RUN: %{edit} --input 'x=?x2x2x1xf32' && FileCheck %s --check-prefix=DYNAMIC < %t.mlir
// DYNAMIC: loco.push 0 {{.*}} : tensor<?x4xf32> as "y"

// Nothing says how a larger image should be reshaped.
// RUN: not %{edit} --input x=3,4,2,1 2>&1 | FileCheck %s --check-prefix=IMAGE
// IMAGE: node 'flat': the model reshapes 1x2x2x1xf32 to 1x4xf32, which does not say what to do with 3x4x2x1xf32

// RUN: %{edit} --input flat --output y && FileCheck %s --check-prefix=TAIL < %t.mlir
// TAIL: inputs = {{\[\[}}"gain", 1], ["flat", 0]], key = "serve", outputs = {{\[\[}}"result", 0]]
// TAIL: loco.pull 0 : tensor<1x4xf32> as "flat"
// TAIL-NOT: {{circle.reshape|cop.call}}

// RUN: %{edit} --output flat && FileCheck %s --check-prefix=HEAD < %t.mlir
// HEAD-NOT: {{"g"|circle.mul}}
// HEAD: loco.push 0 {{.*}} as "flat"

// RUN: %{edit} --fix gain=2.5 && FileCheck %s --check-prefix=FIX < %t.mlir
// FIX-NOT: loco.pull 1
// FIX: loco.const dense<2.500000e+00> : tensor<4xf32> as "g"

// RUN: not %{edit} --fix g=[1,2] 2>&1 | FileCheck %s --check-prefix=MISFIT
// MISFIT: --fix g: the value is 2xf32, but the input is 4xf32

// RUN: not %{edit} --output flta 2>&1 | FileCheck %s --check-prefix=TYPO
// TYPO: --output 'flta' is no tensor of the model; did you mean 'flat'?
module attributes {loco.signatures = [{key = "serve", graph = @main, inputs = [["image", 0], ["gain", 1]], outputs = [["result", 0]]}]} {
  loco.graph @main {
    %x = loco.pull 0 : tensor<1x2x2x1xf32> as "x"
    %g = loco.pull 1 : tensor<4xf32> as "g"
    %log = cop.call %x {op = "Log"} : (tensor<1x2x2x1xf32>) -> tensor<f32> as "log"
    %dims = loco.const dense<[1, 4]> : tensor<2xi32>
    %flat = circle.reshape %x, %dims : (tensor<1x2x2x1xf32>, tensor<2xi32>) -> tensor<1x4xf32> as "flat"
    %y = circle.mul %flat, %g : (tensor<1x4xf32>, tensor<4xf32>) -> tensor<1x4xf32> as "y"
    loco.push 0 %y : tensor<1x4xf32> as "y"
  }
}
