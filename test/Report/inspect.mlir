// RUN: loco inspect %s | FileCheck %s
// RUN: loco inspect %s --json | python3 -m json.tool --sort-keys | FileCheck %s --check-prefix=JSON
// RUN: loco inspect %s -o %t.html && FileCheck %s --check-prefix=PAGE < %t.html
// RUN: not grep '<script' %t.html
// RUN: loco inspect %s -o %t.svg && python3 -c "import xml.dom.minidom as x; x.parse('%t.svg')"

// CHECK: input   <script>"&\x1B[2J  1x4x4x2xf32
// CHECK: Parameters     57 in 228 B
// 2x2 positions, each of 3x3x3x2 weights.
// CHECK-NEXT: Multiply-adds  216
// The input of 128 bytes and the convolution's 48.
// CHECK-NEXT: Peak memory    176 B
// JSON: "name": "<script>\"&\u001b[2J"
// JSON: "peak_bytes": 176
// PAGE: &lt;script&gt;
// PAGE: <svg id=memory
// PAGE: 1x2x2x3xf32</text>
loco.graph @main {
  %x = loco.pull 0 : tensor<1x4x4x2xf32> as "<script>\22&\1B[2J"
  %w = loco.const dense<1.0> : tensor<3x3x3x2xf32>
  %b = loco.const dense<0.0> : tensor<3xf32>
  %c = circle.conv_2d %x, %w, %b {padding = "VALID", stride_h = 1 : i32, stride_w = 1 : i32} : (tensor<1x4x4x2xf32>, tensor<3x3x3x2xf32>, tensor<3xf32>) -> tensor<1x2x2x3xf32> as "conv\EF\BF\BF"
  %y = circle.tanh %c : (tensor<1x2x2x3xf32>) -> tensor<1x2x2x3xf32> as "y"
  loco.push 0 %y : tensor<1x2x2x3xf32>
}
