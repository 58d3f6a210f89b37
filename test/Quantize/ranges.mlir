// RUN: split-file %s %t
// RUN: loco quantize %t/trained.mlir -o %t/a.mlir
// RUN: loco-opt %t/a.mlir --mlir-print-local-scope | FileCheck %s --check-prefix=TRAINED
// RUN: loco compare %t/trained.mlir %t/a.mlir --tolerance 0.02
// TRAINED-NOT: fake_quant %
// TRAINED: circle.quantize {{.*}}scale [1.250000e-01], zero_point [0]
// TRAINED: circle.fully_connected {{.*}} -> tensor<1x2x!loco.quant<i8, scale [2.500000e-01], zero_point [-64]>>

//--- trained.mlir
func.func @main(%x: tensor<1x2xf32>) -> tensor<1x2xf32> {
  %in = circle.fake_quant %x {min = -16.0 : f32, max = 15.875 : f32, num_bits = 8 : i32} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  %w = loco.const dense<[[8.0, -8.0], [4.0, 4.0]]> : tensor<2x2xf32>
  %y = circle.fully_connected %in, %w : (tensor<1x2xf32>, tensor<2x2xf32>) -> tensor<1x2xf32>
  %out = circle.fake_quant %y {min = -16.0 : f32, max = 47.75 : f32, num_bits = 8 : i32} : (tensor<1x2xf32>) -> tensor<1x2xf32>
  return %out : tensor<1x2xf32>
}

// A mask of -1e9 must not take the range from the scores, and a sigmoid joins other values.
// RUN: python3 %S/Inputs/samples.py %t/x.npy 200x4 && python3 %S/Inputs/samples.py %t/one.npy 1x4
// RUN: loco quantize %t/masked.mlir --data %t/x.npy -o %t/b.tflite
// RUN: loco compare %t/masked.mlir %t/b.tflite %t/one.npy --tolerance 0.05
//--- masked.mlir
func.func @main(%x: tensor<1x4xf32>) -> (tensor<1x4xf32>, tensor<1x8xf32>) {
  %mask = loco.const dense<[0.0, 0.0, 0.0, -1.0e9]> : tensor<4xf32>
  %scores = circle.add %x, %mask : (tensor<1x4xf32>, tensor<4xf32>) -> tensor<1x4xf32>
  %y = circle.softmax %scores : (tensor<1x4xf32>) -> tensor<1x4xf32>
  %gate = circle.logistic %x : (tensor<1x4xf32>) -> tensor<1x4xf32>
  %both = circle.concatenation %gate, %x {axis = 1 : i32} : (tensor<1x4xf32>, tensor<1x4xf32>) -> tensor<1x8xf32>
  return %y, %both : tensor<1x4xf32>, tensor<1x8xf32>
}

// The small weights round to 0, so the bias makes up for them: 3 * 0.003 * 1000, in steps of 1000/255/127.
// RUN: python3 -c "import struct; h = b\"{'descr':'<f4','fortran_order':False,'shape':(1,4)}\n\"; \
// RUN:   open('%t/flat.npy', 'wb').write(b'\x93NUMPY\1\0' + struct.pack('<H', len(h)) + h + struct.pack('<4f', *[1000] * 4))"
// RUN: loco quantize %t/biased.mlir --data %t/flat.npy -o %t/c.mlir && FileCheck %s --check-prefix=BIAS < %t/c.mlir
// RUN: loco quantize %t/biased.mlir --data %t/flat.npy -o %t/c.mlir --without bias-correction
// RUN: FileCheck %s --check-prefix=PLAIN < %t/c.mlir
// BIAS: dense<291> : tensor<1xi32>
// PLAIN: dense<0> : tensor<1xi32>
//--- biased.mlir
func.func @main(%x: tensor<1x4xf32>) -> tensor<1x1xf32> {
  %w = loco.const dense<[[1.0, 0.003, 0.003, 0.003]]> : tensor<1x4xf32>
  %y = circle.fully_connected %x, %w : (tensor<1x4xf32>, tensor<1x4xf32>) -> tensor<1x1xf32>
  return %y : tensor<1x1xf32>
}
