// Convolutions, pooling, matrix products and normalisations.

#ifndef LOCO_CIRCLE_NETWORKOPS_TD
#define LOCO_CIRCLE_NETWORKOPS_TD

include "loco/Dialect/Circle/IR/CircleBase.td"

defvar strided = (ins Loco_PaddingAttr:$padding, Loco_I32Attr:$stride_h, Loco_I32Attr:$stride_w);
defvar dilated = (ins Loco_Int32<1>:$dilation_h_factor, Loco_Int32<1>:$dilation_w_factor);
defvar convolved = (ins Circle_Activations:$input, Circle_Weights:$filter,
                        Optional<Loco_TensorOrNone>:$bias);
defvar convolvedBack = (ins Circle_Indices:$output_shape, Circle_Weights:$filter,
                            Circle_Activations:$input, Optional<Loco_TensorOrNone>:$bias);
defvar convolutionRule = ["input", "filter", "bias", "padding", "stride_h", "stride_w",
                          "dilation_h_factor", "dilation_w_factor"];

def Circle_Conv2DOp
    : Circle_Op<"conv_2d", "Conv2D", "Convolution", Rule<"conv2D", convolutionRule>> {
  let description = [{
    The filter is [out, height, width, in]. If `in` is a fraction of the input's channels, the
    convolution is grouped.
  }];
  let arguments = !con(convolved, strided, dilated, fused, biasType);
}

def Circle_DepthwiseConv2DOp : Circle_Op<"depthwise_conv_2d", "DepthwiseConv2D",
    "Convolves each channel by itself", Rule<"depthwiseConv2D", convolutionRule>> {
  let description = [{
    The filter is [1, height, width, channels * multiplier]; input channel `c` gives the output
    channels from `c * multiplier`.
  }];
  let arguments = !con(convolved, strided, (ins Loco_I32Attr:$depth_multiplier), dilated, fused);
}

def Circle_TransposeConvOp : Circle_Op<"transpose_conv", "TransposeConv",
    "The transpose of a convolution, with a filter of [out, height, width, in]",
    Rule<"transposeConv2D",
         ["output_shape", "filter", "input", "bias", "padding", "stride_h", "stride_w"]>> {
  let arguments = !con(convolvedBack, strided, fused, biasType);
}

defvar window3D = !con(
    (ins Loco_PaddingAttr:$padding, Loco_I32Attr:$stride_d, Loco_I32Attr:$stride_h,
         Loco_I32Attr:$stride_w, Loco_Int32<1>:$dilation_d_factor), dilated, fused);

def Circle_Conv3DOp : Circle_Op<"conv_3d", "Conv3D",
    "Convolution with a filter of [depth, height, width, in, out]", OwnRule> {
  let arguments = !con(convolved, window3D);
}

def Circle_Conv3DTransposeOp : Circle_Op<"conv_3d_transpose", "Conv3D",
    "Transposed convolution with a filter of [depth, height, width, out, in]", OwnRule> {
  let arguments = !con(convolvedBack, window3D);
}

class Circle_PoolOp<string mnemonic, string brief> : Circle_Op<mnemonic, "Pool2D", brief,
    Rule<"pool2D", ["input", "padding", "stride_h", "stride_w", "filter_height", "filter_width"]>> {
  let arguments = !con((ins Circle_Activations:$input), strided,
                       (ins Loco_I32Attr:$filter_height, Loco_I32Attr:$filter_width), fused);
}

def Circle_AveragePool2DOp
    : Circle_PoolOp<"average_pool_2d", "The mean of each window's cells inside the input">;
def Circle_MaxPool2DOp : Circle_PoolOp<"max_pool_2d", "The maximum of each window">;
def Circle_L2Pool2DOp : Circle_PoolOp<"l2_pool_2d", "The root mean square of each window">;

class Circle_ResizeOp<string mnemonic, string options, string brief>
    : Circle_Op<mnemonic, options, brief, Rule<"resizeAlike", ["input", "size"]>> {
  let arguments = (ins Loco_Reals:$input, Circle_Indices:$size, Loco_Flag<>:$align_corners,
                       Loco_Flag<>:$half_pixel_centers);
}

def Circle_ResizeBilinearOp
    : Circle_ResizeOp<"resize_bilinear", "ResizeBilinear", "Resizes images by interpolation">;
def Circle_ResizeNearestNeighborOp : Circle_ResizeOp<"resize_nearest_neighbor",
    "ResizeNearestNeighbor", "Resizes images by repeating or dropping pixels">;

def Circle_FullyConnectedOp : Circle_Op<"fully_connected", "FullyConnected",
    "`input * transpose(weights) + bias`", OwnRule> {
  let description = [{
    The weights are [out, in]. Unless `keep_num_dims`, the input is first flattened to [-1, in].
  }];
  let arguments = !con(
      (ins Circle_Activations:$input, Circle_Weights:$weights, Optional<Loco_TensorOrNone>:$bias,
           Loco_Flag<>:$keep_num_dims), fused,
      (ins DefaultValuedAttr<Loco_EnumAttr<Circle_WeightsFormat>,
                             "::loco::circle::WeightsFormat::Default">:$weights_format),
      asymmetricInputs, biasType);
  // The kernel for SHUFFLED4x16INT8 weights has its scratch space as a second result.
  let results = (outs Loco_Tensor:$output, Optional<Loco_Tensor>:$workspace);
}

def Circle_BatchMatMulOp : Circle_Op<"batch_matmul", "BatchMatMul",
    "Matrix products, with the leading axes broadcast",
    Rule<"batchMatMul", ["lhs", "rhs", "adjoint_lhs", "adjoint_rhs"]>> {
  let arguments = !con((ins Loco_Reals:$lhs, Circle_Weights:$rhs, Loco_Flag<>:$adjoint_lhs,
                            Loco_Flag<>:$adjoint_rhs), asymmetricInputs);
}

def Circle_Rfft2DOp : Circle_Op<"rfft2d", "Rfft2d", "Fourier transform of the last two real axes",
    Rule<"rfft2D", ["input", "fft_length"]>> {
  let arguments = (ins Loco_Floats:$input, Circle_Indices:$fft_length);
}

class Circle_RowOp<string mnemonic, string options, string brief, dag attrs = (ins)>
    : Circle_Op<mnemonic, options, brief, Rule<"alongLastAxis", ["input"]>> {
  let arguments = !con((ins Circle_Activations:$input), attrs);
}

def Circle_SoftmaxOp : Circle_RowOp<"softmax", "Softmax",
    "Softmax of `beta * input` along the last axis", (ins Loco_Float<"1.0F">:$beta)>;
def Circle_LogSoftmaxOp
    : Circle_RowOp<"log_softmax", "LogSoftmax", "The logarithm of the softmax along the last axis">;
def Circle_L2NormalizationOp
    : Circle_RowOp<"l2_normalization", "L2Norm", "Scales the last axis to unit length", fused>;
def Circle_LocalResponseNormalizationOp : Circle_RowOp<"local_response_normalization",
    "LocalResponseNormalization", "`x / (bias + alpha * sum of nearby channels' squares)^beta`",
    (ins Loco_I32Attr:$radius, Loco_F32Attr:$bias, Loco_F32Attr:$alpha, Loco_F32Attr:$beta)>;

def Circle_InstanceNormOp : Circle_Op<"instance_norm", "InstanceNorm",
    "Normalises each channel of each image, then scales and shifts it (Circle only)",
    Rule<"normalize", ["input", "gamma", "beta"]>> {
  let arguments = !con((ins Circle_Activations:$input, Loco_Reals:$gamma, Loco_Reals:$beta,
                            Loco_F32Attr:$epsilon), fused);
}

def Circle_RmsNormOp : Circle_Op<"rms_norm", "RmsNorm",
    "`gamma * x / sqrt(mean(x^2) + epsilon)` along the last axis (Circle only)",
    Rule<"normalize", ["input", "gamma"]>> {
  let arguments = (ins Circle_Activations:$input, Loco_Reals:$gamma, Loco_F32Attr:$epsilon);
}

def Circle_RopeOp : Circle_Op<"rope", "RoPE", "Rotary position embedding (Circle only)",
    Rule<"alongLastAxis", ["input"]>> {
  let arguments = (ins Circle_Activations:$input, Loco_Reals:$sin_table, Loco_Reals:$cos_table,
      DefaultValuedAttr<Loco_EnumAttr<Circle_RopeMode>, "::loco::circle::RopeMode::GptNeox">:$mode);
}

def Circle_AttentionOp : Circle_Op<"attention", "Attention",
    "A decoder's attention layer, which updates its key and value caches (Circle only)",
    Rule<"alongLastAxis", ["input"]>, [Loco_Stateful]> {
  let arguments = (ins Circle_Activations:$input, Circle_Weights:$query_weights,
      Circle_Weights:$key_weights, Circle_Weights:$value_weights, Circle_Weights:$output_weights,
      Loco_Reals:$cos_table, Loco_Reals:$sin_table, Loco_Tensor:$mask, Loco_Reals:$past_keys,
      Loco_Reals:$past_values, Circle_Indices:$cache_position);
}

def Circle_BcqFullyConnectedOp : Circle_Op<"bcq_fully_connected", "BCQFullyConnected",
    "A fully connected layer with binary-coded weights (Circle only)",
    Rule<"bcqFullyConnected", ["input", "clusters"]>> {
  let arguments = !con((ins Loco_Floats:$input, Loco_Floats:$scales, Loco_Integers:$codes,
      Loco_TensorOrNone:$bias, Circle_Indices:$clusters, Loco_I32Attr:$weights_hidden_size), fused);
}

def Circle_BcqGatherOp : Circle_Op<"bcq_gather", "BCQGather",
    "Gathers from a binary-coded table (Circle only)",
    Rule<"bcqGather", ["indices", "clusters", "input_hidden_size", "axis"]>> {
  let arguments = (ins Loco_Floats:$scales, Loco_Integers:$codes, Circle_Indices:$indices,
      Circle_Indices:$clusters, Loco_I32Attr:$input_hidden_size, Loco_Int32<0>:$axis);
}

#endif // LOCO_CIRCLE_NETWORKOPS_TD
