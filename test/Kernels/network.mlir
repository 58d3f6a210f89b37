// RUN: loco run %s | FileCheck %s

// The float kernels of networks. The expected values are TFLite's.

loco.graph @main {
  %x = loco.const dense<[[[[1.0], [-2.0], [3.0], [4.0]], [[0.5], [6.0], [-7.0], [8.0]]]]> : tensor<1x2x4x1xf32>
  %filter = loco.const dense<[[[[1.0], [2.0], [3.0]]], [[[-1.0], [0.0], [0.5]]]]> : tensor<2x1x3x1xf32>
  %bias = loco.const dense<[0.25, -1.0]> : tensor<2xf32>
  %conv = circle.conv_2d %x, %filter, %bias {padding = "SAME", stride_h = 1 : i32, stride_w = 2 : i32, fused_activation_function = "RELU6"}
      : (tensor<1x2x4x1xf32>, tensor<2x1x3x1xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32> as "conv"
  loco.push 0 %conv : tensor<1x2x2x2xf32>
  // CHECK: 'conv': {{.*}} = [6, 0, 6, 0, 0, 0, 6, 6]
  %taps = loco.const dense<[[[[1.0, -1.0]], [[2.0, 0.5]]]]> : tensor<1x2x1x2xf32>
  %depthwise = circle.depthwise_conv_2d %x, %taps, %bias {padding = "SAME", stride_h = 1 : i32, stride_w = 2 : i32, depth_multiplier = 2 : i32}
      : (tensor<1x2x4x1xf32>, tensor<1x2x1x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32> as "depthwise"
  loco.push 1 %depthwise : tensor<1x2x2x2xf32>
  // CHECK: 'depthwise': {{.*}} = [2.25, -1.75, -10.75, -7.5, 0.75, -1.5, -6.75, 6]
  %shape = loco.const dense<[1, 2, 8, 2]> : tensor<4xi32>
  %transposed = circle.transpose_conv %shape, %filter, %x, %bias {padding = "SAME", stride_h = 1 : i32, stride_w = 2 : i32}
      : (tensor<4xi32>, tensor<2x1x3x1xf32>, tensor<1x2x4x1xf32>, tensor<2xf32>) -> tensor<1x2x8x2xf32> as "transposed"
  loco.push 2 %transposed : tensor<1x2x8x2xf32>
  // CHECK: 'transposed': {{.*}} = [1.25, -2, 2.25, -1, 1.25, 1.5, -3.75, -1, ...]
  %average = circle.average_pool_2d %x {padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32, filter_height = 2 : i32, filter_width = 2 : i32}
      : (tensor<1x2x4x1xf32>) -> tensor<1x1x2x1xf32> as "average"
  loco.push 3 %average : tensor<1x1x2x1xf32>
  // CHECK: 'average': {{.*}} = [1.375, 2]
  %maximum = circle.max_pool_2d %x {padding = "SAME", stride_h = 2 : i32, stride_w = 2 : i32, filter_height = 2 : i32, filter_width = 2 : i32}
      : (tensor<1x2x4x1xf32>) -> tensor<1x1x2x1xf32> as "maximum"
  loco.push 4 %maximum : tensor<1x1x2x1xf32>
  // CHECK: 'maximum': {{.*}} = [6, 8]
  %size = loco.const dense<[1, 7]> : tensor<2xi32>
  %bilinear = circle.resize_bilinear %x, %size {align_corners = true}
      : (tensor<1x2x4x1xf32>, tensor<2xi32>) -> tensor<1x1x7x1xf32> as "bilinear"
  loco.push 5 %bilinear : tensor<1x1x7x1xf32>
  // CHECK: 'bilinear': {{.*}} = [1, -0.5, -2, 0.5, 3, 3.5, 4]
  %nearest = circle.resize_nearest_neighbor %x, %size {half_pixel_centers = true}
      : (tensor<1x2x4x1xf32>, tensor<2xi32>) -> tensor<1x1x7x1xf32> as "nearest"
  loco.push 6 %nearest : tensor<1x1x7x1xf32>
  // CHECK: 'nearest': {{.*}} = [0.5, 0.5, 6, -7, -7, 8, 8]

  %rows = loco.const dense<[[1.0, 2.0, -0.5, 0.0], [3.0, 0.0, 4.0, -1.0]]> : tensor<2x4xf32>
  %dense = circle.fully_connected %x, %rows, %bias
      : (tensor<1x2x4x1xf32>, tensor<2x4xf32>, tensor<2xf32>) -> tensor<2x2xf32> as "dense"
  loco.push 7 %dense : tensor<2x2xf32>
  // CHECK: 'dense': {{.*}} = [-4.25, 10, 16.25, -35.5]
  %product = circle.batch_matmul %rows, %rows {adjoint_lhs = true}
      : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<4x4xf32> as "product"
  loco.push 8 %product : tensor<4x4xf32>
  // CHECK: 'product': {{.*}} = [10, 2, 11.5, -3, 2, 4, -1, 0, ...]
  %softmax = circle.softmax %rows {beta = 0.5 : f32}
      : (tensor<2x4xf32>) -> tensor<2x4xf32> as "softmax"
  loco.push 9 %softmax : tensor<2x4xf32>
  // CHECK: 'softmax': {{.*}} = [0.268{{[0-9]*}}, 0.442{{[0-9]*}}, 0.126{{[0-9]*}}, 0.162{{[0-9]*}}, 0.332{{[0-9]*}}, 0.074{{[0-9]*}}, 0.548{{[0-9]*}}, 0.045{{[0-9]*}}]
  %log_softmax = circle.log_softmax %rows : (tensor<2x4xf32>) -> tensor<2x4xf32> as "log_softmax"
  loco.push 10 %log_softmax : tensor<2x4xf32>
  // CHECK: 'log_softmax': {{.*}} = [-1.460{{[0-9]*}}, -0.460{{[0-9]*}}, -2.960{{[0-9]*}}, -2.460{{[0-9]*}}, -1.331{{[0-9]*}}, -4.331{{[0-9]*}}, -0.331{{[0-9]*}}, -5.331{{[0-9]*}}]
  %unit = circle.l2_normalization %rows : (tensor<2x4xf32>) -> tensor<2x4xf32> as "unit"
  loco.push 11 %unit : tensor<2x4xf32>
  // CHECK: 'unit': {{.*}} = [0.436{{[0-9]*}}, 0.872{{[0-9]*}}, -0.218{{[0-9]*}}, 0, 0.588{{[0-9]*}}, 0, 0.784{{[0-9]*}}, -0.196{{[0-9]*}}]
  %logistic = circle.logistic %rows : (tensor<2x4xf32>) -> tensor<2x4xf32> as "logistic"
  loco.push 12 %logistic : tensor<2x4xf32>
  // CHECK: 'logistic': {{.*}} = [0.731{{[0-9]*}}, 0.880{{[0-9]*}}, 0.377{{[0-9]*}}, 0.5, 0.952{{[0-9]*}}, 0.5, 0.982{{[0-9]*}}, 0.268{{[0-9]*}}]
  %lengths = loco.const dense<[1, 4]> : tensor<2xi32>
  %spectrum = circle.rfft2d %rows, %lengths
      : (tensor<2x4xf32>, tensor<2xi32>) -> tensor<1x3xcomplex<f32>> as "spectrum"
  loco.push 13 %spectrum : tensor<1x3xcomplex<f32>>
  // CHECK: 'spectrum': {{.*}} = [2.5, 0, 1.5, -2, -1.5, 0]
  %count = loco.const dense<[5]> : tensor<1xi32>
  %random = circle.random_uniform %count {seed = 1 : i64, seed2 = 2 : i64}
      : (tensor<1xi32>) -> tensor<5xf32> as "random"
  loco.push 14 %random : tensor<5xf32>
  // CHECK: 'random': {{.*}} = [0.406{{[0-9]*}}, 0.857{{[0-9]*}}, 0.055{{[0-9]*}}, 0.085{{[0-9]*}}, 0.412{{[0-9]*}}]
}
