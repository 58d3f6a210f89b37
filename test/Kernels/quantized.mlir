// RUN: loco run %s | FileCheck %s

// Kernels on quantized numbers. The expected values are those of TFLite's reference kernels.

!a = !loco.quant<i8, scale [0.05], zero_point [-3]>
!b = !loco.quant<i8, scale [0.031], zero_point [10]>
!p = !loco.quant<i8, scale [0.00390625], zero_point [-128]>
!t = !loco.quant<i8, scale [0.0078125], zero_point [0]>
!l = !loco.quant<i8, scale [0.0625], zero_point [127]>
!u = !loco.quant<ui8, scale [0.04], zero_point [120]>
!v = !loco.quant<ui8, scale [0.09], zero_point [100]>
!w = !loco.quant<i16, scale [0.0002], zero_point [0]>
!f = !loco.quant<i16, scale [3.0517578125e-05], zero_point [0]>
!k = !loco.quant<i8, scale [0.004, 0.007], zero_point [0, 0], axis 0>
!n = !loco.quant<i4, scale [0.1], zero_point [0]>
!c = !loco.quant<i32, scale [0.0002, 0.00035], zero_point [0, 0], axis 0>

loco.graph @main {
  %x = loco.const dense<[[[[-128], [-40], [-3], [7]], [[22], [61], [100], [127]]]]> : tensor<1x2x4x1xi8> -> tensor<1x2x4x1x!a>
  %row = loco.const dense<[[-50, -9, 0, 14, 33, 40]]> : tensor<1x6xi8> -> tensor<1x6x!a>
  %other = loco.const dense<[[90, -70, 11, 5, -128, 127]]> : tensor<1x6xi8> -> tensor<1x6x!b>
  %bytes = loco.const dense<[[0, 77, 120, 131, 200, 255]]> : tensor<1x6xui8> -> tensor<1x6x!u>
  %divisors = loco.const dense<[[3, 60, 99, 130, 180, 255]]> : tensor<1x6xui8> -> tensor<1x6x!v>
  %wide = loco.const dense<[[-32768, -7001, -1, 950, 12345, 32767]]> : tensor<1x6xi16> -> tensor<1x6x!w>

  %abs = circle.abs %row : (tensor<1x6x!a>) -> tensor<1x6x!b> as "abs"
  loco.push 0 %abs : tensor<1x6x!b>
  // CHECK: 'abs': {{.*}} = [86, 20, 15, 37, 68, 79]
  %relu6 = circle.relu6 %row : (tensor<1x6x!a>) -> tensor<1x6x!b> as "relu6"
  loco.push 1 %relu6 : tensor<1x6x!b>
  // CHECK: 'relu6': {{.*}} = [10, 10, 15, 37, 68, 79]
  %leaky_relu = circle.leaky_relu %row {alpha = 0.2 : f32}
      : (tensor<1x6x!a>) -> tensor<1x6x!b> as "leaky_relu"
  loco.push 2 %leaky_relu : tensor<1x6x!b>
  // CHECK: 'leaky_relu': {{.*}} = [-5, 8, 15, 37, 68, 79]
  %hard_swish = circle.hard_swish %row : (tensor<1x6x!a>) -> tensor<1x6x!b> as "hard_swish"
  loco.push 3 %hard_swish : tensor<1x6x!b>
  // CHECK: 'hard_swish': {{.*}} = [2, 6, 13, 28, 56, 70]
  %gelu = circle.gelu %row : (tensor<1x6x!a>) -> tensor<1x6x!b> as "gelu"
  loco.push 4 %gelu : tensor<1x6x!b>
  // CHECK: 'gelu': {{.*}} = [9, 6, 13, 32, 66, 78]
  %logistic = circle.logistic %row : (tensor<1x6x!a>) -> tensor<1x6x!p> as "logistic"
  loco.push 5 %logistic : tensor<1x6x!p>
  // CHECK: 'logistic': {{.*}} = [-106, -19, 10, 51, 92, 101]
  %tanh = circle.tanh %row : (tensor<1x6x!a>) -> tensor<1x6x!t> as "tanh"
  loco.push 6 %tanh : tensor<1x6x!t>
  // CHECK: 'tanh': {{.*}} = [-126, -37, 19, 88, 121, 125]
  %softmax = circle.softmax %row : (tensor<1x6x!a>) -> tensor<1x6x!p> as "softmax"
  loco.push 7 %softmax : tensor<1x6x!p>
  // CHECK: 'softmax': {{.*}} = [-127, -118, -112, -96, -46, -12]
  %log_softmax = circle.log_softmax %row : (tensor<1x6x!a>) -> tensor<1x6x!l> as "log_softmax"
  loco.push 8 %log_softmax : tensor<1x6x!l>
  // CHECK: 'log_softmax': {{.*}} = [42, 75, 82, 94, 109, 114]
  %l2_normalization = circle.l2_normalization %row
      : (tensor<1x6x!a>) -> tensor<1x6x!t> as "l2_normalization"
  loco.push 9 %l2_normalization : tensor<1x6x!t>
  // CHECK: 'l2_normalization': {{.*}} = [-80, -10, 5, 29, 61, 73]
  %quantize = circle.quantize %row : (tensor<1x6x!a>) -> tensor<1x6x!u> as "quantize"
  loco.push 10 %quantize : tensor<1x6x!u>
  // CHECK: 'quantize': {{.*}} = [61, 112, 124, 141, 165, 174]
  %rsqrt = circle.rsqrt %abs : (tensor<1x6x!b>) -> tensor<1x6x!a> as "rsqrt"
  loco.push 11 %rsqrt : tensor<1x6x!a>
  // CHECK: 'rsqrt': {{.*}} = [10, 33, 48, 19, 12, 11]

  %add = circle.add %row, %other : (tensor<1x6x!a>, tensor<1x6x!b>) -> tensor<1x6x!a> as "add"
  loco.push 12 %add : tensor<1x6x!a>
  // CHECK: 'add': {{.*}} = [0, -59, 1, 11, -53, 113]
  %sub = circle.sub %row, %other : (tensor<1x6x!a>, tensor<1x6x!b>) -> tensor<1x6x!a> as "sub"
  loco.push 13 %sub : tensor<1x6x!a>
  // CHECK: 'sub': {{.*}} = [-100, 41, -1, 17, 119, -33]
  %mul = circle.mul %row, %other : (tensor<1x6x!a>, tensor<1x6x!b>) -> tensor<1x6x!a> as "mul"
  loco.push 14 %mul : tensor<1x6x!a>
  // CHECK: 'mul': {{.*}} = [-120, 12, -3, -6, -128, 127]
  %squared_difference = circle.squared_difference %row, %other
      : (tensor<1x6x!a>, tensor<1x6x!b>) -> tensor<1x6x!a> as "squared_difference"
  loco.push 15 %squared_difference : tensor<1x6x!a>
  // CHECK: 'squared_difference': {{.*}} = [127, 92, -3, 17, 127, 41]
  %prelu = circle.prelu %row, %other
      : (tensor<1x6x!a>, tensor<1x6x!b>) -> tensor<1x6x!a> as "prelu"
  loco.push 16 %prelu : tensor<1x6x!a>
  // CHECK: 'prelu': {{.*}} = [-120, 12, 0, 14, 33, 40]
  %less = circle.less %row, %other : (tensor<1x6x!a>, tensor<1x6x!b>) -> tensor<1x6xi1> as "less"
  loco.push 17 %less : tensor<1x6xi1>
  // CHECK: 'less': {{.*}} = [1, 0, 0, 0, 0, 1]
  %div = circle.div %bytes, %divisors
      : (tensor<1x6x!u>, tensor<1x6x!v>) -> tensor<1x6x!u> as "div"
  loco.push 18 %div : tensor<1x6x!u>
  // CHECK: 'div': {{.*}} = [134, 132, 120, 124, 131, 130]
  %joined = circle.concatenation %bytes, %divisors {axis = 1 : i32}
      : (tensor<1x6x!u>, tensor<1x6x!v>) -> tensor<1x12x!v> as "joined"
  loco.push 19 %joined : tensor<1x12x!v>
  // CHECK: 'joined': {{.*}} = [47, 81, 100, 105, 136, 160, 3, 60, ...]

  %wide_logistic = circle.logistic %wide : (tensor<1x6x!w>) -> tensor<1x6x!f> as "wide_logistic"
  loco.push 20 %wide_logistic : tensor<1x6x!f>
  // CHECK: 'wide_logistic': {{.*}} = [47, 6482, 16383, 17936, 30210, 32721]
  %wide_tanh = circle.tanh %wide : (tensor<1x6x!w>) -> tensor<1x6x!f> as "wide_tanh"
  loco.push 21 %wide_tanh : tensor<1x6x!f>
  // CHECK: 'wide_tanh': {{.*}} = [-32767, -29012, -5, 6153, 32302, 32767]
  %wide_softmax = circle.softmax %wide : (tensor<1x6x!w>) -> tensor<1x6x!f> as "wide_softmax"
  loco.push 22 %wide_softmax : tensor<1x6x!f>
  // CHECK: 'wide_softmax': {{.*}} = [2, 12, 45, 55, 541, 32114]
  %wide_exp = circle.exp %wide : (tensor<1x6x!w>) -> tensor<1x6x!w> as "wide_exp"
  loco.push 23 %wide_exp : tensor<1x6x!w>
  // CHECK: 'wide_exp': {{.*}} = [7, 1233, 4998, 6046, 32767, 32767]

  %axes = loco.const dense<[2]> : tensor<1xi32>
  %mean = circle.mean %x, %axes
      : (tensor<1x2x4x1x!a>, tensor<1xi32>) -> tensor<1x2x1x!b> as "mean"
  loco.push 24 %mean : tensor<1x2x1x!b>
  // CHECK: 'mean': {{.*}} = [-52, 127]
  %size = loco.const dense<[1, 7]> : tensor<2xi32>
  %resized = circle.resize_bilinear %x, %size {half_pixel_centers = true}
      : (tensor<1x2x4x1x!a>, tensor<2xi32>) -> tensor<1x1x7x1x!a> as "resized"
  loco.push 25 %resized : tensor<1x1x7x1x!a>
  // CHECK: 'resized': {{.*}} = [-53, -30, 6, 29, 50, 60, 67]
  %average = circle.average_pool_2d %x {padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32, filter_height = 2 : i32, filter_width = 2 : i32}
      : (tensor<1x2x4x1x!a>) -> tensor<1x1x2x1x!a> as "average"
  loco.push 26 %average : tensor<1x1x2x1x!a>
  // CHECK: 'average': {{.*}} = [-21, 58]

  %filter = loco.const dense<[[[[100], [-20], [55]]], [[[-127], [3], [90]]]]> : tensor<2x1x3x1xi8> -> tensor<2x1x3x1x!k>
  %bias = loco.const dense<[700, -1500]> : tensor<2xi32> -> tensor<2x!c>
  %conv = circle.conv_2d %x, %filter, %bias {padding = "SAME", stride_h = 1 : i32, stride_w = 2 : i32}
      : (tensor<1x2x4x1x!a>, tensor<2x1x3x1x!k>, tensor<2x!c>) -> tensor<1x2x2x2x!b> as "conv"
  loco.push 27 %conv : tensor<1x2x2x2x!b>
  // CHECK: 'conv': {{.*}} = [-61, 127, 13, -7, 59, 64, 64, -128]
  %weights = loco.const dense<[[1, -2, 30, 44, -127, 9], [80, 70, -6, 0, 12, 100]]> : tensor<2x6xi8> -> tensor<2x6x!k>
  %dense = circle.fully_connected %row, %weights, %bias
      : (tensor<1x6x!a>, tensor<2x6x!k>, tensor<2x!c>) -> tensor<1x2x!b> as "dense"
  loco.push 28 %dense : tensor<1x2x!b>
  // CHECK: 'dense': {{.*}} = [-7, -1]
  %none = loco.none
  %wide_dense = circle.fully_connected %wide, %weights, %none
      : (tensor<1x6x!w>, tensor<2x6x!k>, none) -> tensor<1x2x!w> as "wide_dense"
  loco.push 29 %wide_dense : tensor<1x2x!w>
  // CHECK: 'wide_dense': {{.*}} = [-5000, 2193]
  %product = circle.batch_matmul %wide, %wide {adjoint_rhs = true}
      : (tensor<1x6x!w>, tensor<1x6x!w>) -> tensor<1x1x!w> as "product"
  loco.push 30 %product : tensor<1x1x!w>
  // CHECK: 'product': {{.*}} = [32767]

  // Floats meet quantized weights, and are rounded to 8 bits for them.
  %reals = circle.dequantize %row : (tensor<1x6x!a>) -> tensor<1x6xf32> as "reals"
  loco.push 31 %reals : tensor<1x6xf32>
  // CHECK: 'reals': {{.*}} = [-2.35, -0.3, 0.15, 0.85, 1.8, 2.15]
  %whole = loco.const dense<[[1, -2, 30, 44, -127, 9], [80, 70, -6, 0, 12, 100]]> : tensor<2x6xi8> -> tensor<2x6x!t>
  %hybrid = circle.fully_connected %reals, %whole, %none {asymmetric_quantize_inputs = true}
      : (tensor<1x6xf32>, tensor<2x6x!t>, none) -> tensor<1x2xf32> as "hybrid"
  loco.push 32 %hybrid : tensor<1x2xf32>
  // CHECK: 'hybrid': {{.*}} = [-1.319{{[0-9]*}}, 0.212{{[0-9]*}}]
  %nibbles = loco.const dense<[113, 242, 39]> : tensor<3xui8> -> tensor<1x6x!n>
  %narrow = circle.fully_connected %row, %nibbles, %none
      : (tensor<1x6x!a>, tensor<1x6x!n>, none) -> tensor<1x1x!a> as "narrow"
  loco.push 33 %narrow : tensor<1x1x!a>
  // CHECK: 'narrow': {{.*}} = [21]
}
