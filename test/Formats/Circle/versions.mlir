// An operator gets the oldest version that fits, which the reader then has no need to note.
// DEFINE: %{versions} = flatc -t --strict-json -o %t -I %{root}/lib/Formats/Circle %S/Inputs/tflite.fbs -- %t/m.tflite && \
// DEFINE:   python3 -c "import json; print(sorted((c['code'], c.get('version', 1)) for c in json.load(open('%t/m.json'))['operator_codes']))"
// RUN: rm -rf %t && mkdir %t && loco convert -O0 %s -o %t/m.tflite && %{versions} | FileCheck %s
// MUL of i64, TRANSPOSE_CONV as stored, and BROADCAST_TO, whose first version was withdrawn.
// CHECK: (18, 5), (19, 1), (41, 1), (67, 1), (130, 2)

// Fusing the activation needs a later version than the stored one.
// RUN: loco convert %s -o %t/m.tflite && %{versions} | FileCheck %s --check-prefix=FUSED
// SUB of i64 was stored too low, and stays so because it has not changed.
// FUSED: (18, 5), (41, 1), (67, 4), (130, 2)
func.func @main(%n: tensor<4xi64>, %dims: tensor<4xi32>, %x: tensor<1x2x2x1xf32>, %w: tensor<1x2x2x1xf32>)
    -> (tensor<4xi64>, tensor<?x?x?x?xf32>, tensor<1x4x4x1xf32>) {
  %m = circle.mul %n, %n : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
  %0 = circle.sub %m, %n {circle.version = 1 : i32} : (tensor<4xi64>, tensor<4xi64>) -> tensor<4xi64>
  %1 = circle.broadcast_to %x, %dims : (tensor<1x2x2x1xf32>, tensor<4xi32>) -> tensor<?x?x?x?xf32>
  %size = loco.const dense<[1, 4, 4, 1]> : tensor<4xi32>
  %2 = circle.transpose_conv %size, %w, %x {padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32, circle.version = 1 : i32}
      : (tensor<4xi32>, tensor<1x2x2x1xf32>, tensor<1x2x2x1xf32>) -> tensor<1x4x4x1xf32>
  %3 = circle.relu %2 : (tensor<1x4x4x1xf32>) -> tensor<1x4x4x1xf32>
  return %0, %1, %3 : tensor<4xi64>, tensor<?x?x?x?xf32>, tensor<1x4x4x1xf32>
}
