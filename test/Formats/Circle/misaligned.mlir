// The offset of the vector of axes, which lies just before it, is made one larger.
// RUN: loco convert -O0 %s -o %t.circle
// RUN: python3 -c "import sys; from struct import pack; d = open(sys.argv[1], 'rb').read(); \
// RUN:   open(sys.argv[1], 'wb').write(d.replace(pack('4i', 4, 2, 2, 0), pack('4i', 5, 2, 2, 0)))" %t.circle
// RUN: not loco inspect %t.circle 2>&1 | FileCheck %s
// CHECK: the file is cut or corrupt at 'squeeze_dims'

func.func @main(%x: tensor<1x3x1xf32>) -> tensor<3xf32> {
  %y = circle.squeeze %x {squeeze_dims = array<i32: 2, 0>} : (tensor<1x3x1xf32>) -> tensor<3xf32>
  return %y : tensor<3xf32>
}
