// Convolutions, pooling, matrix products and normalisations.

#ifndef LOCO_TF_NETWORKOPS_TD
#define LOCO_TF_NETWORKOPS_TD

include "loco/Dialect/TF/IR/TFBase.td"

// The lists have an entry for each axis in the order of `data_format`, and `explicit_paddings` two.
defvar sliding = !con((ins DenseI64ArrayAttr:$strides, TF_PadModeAttr:$padding,
                           TF_IntList:$explicit_paddings), formatted);
defvar dilated = !con(sliding, (ins TF_IntList:$dilations));

let arguments = !con((ins Loco_Reals:$input, Loco_Reals:$filter), dilated) in {
def TF_Conv2DOp : TF_Op<"Conv2D", "Convolution with a filter of [height, width, in, out]", OwnRule>;
def TF_Conv3DOp
    : TF_Op<"Conv3D", "Convolution with a filter of [depth, height, width, in, out]", OwnRule>;
def TF_DepthwiseConv2dNativeOp : TF_Op<"DepthwiseConv2dNative",
    "Convolves each channel by itself, with a filter of [height, width, in, multiplier]", OwnRule>;
}

let arguments = !con((ins TF_Indices:$input_sizes, Loco_Floats:$filter, Loco_Floats:$out_backprop),
                     dilated) in {
def TF_Conv2DBackpropInputOp : TF_Op<"Conv2DBackpropInput",
    "Transposed convolution with a filter of [height, width, out, in]", OwnRule>;
def TF_Conv3DBackpropInputV2Op : TF_Op<"Conv3DBackpropInputV2",
    "Transposed convolution with a filter of [depth, height, width, out, in]", OwnRule>;
}

let arguments = !con((ins Loco_Reals:$input, DenseI64ArrayAttr:$ksize), sliding) in {
def TF_AvgPoolOp : TF_Op<"AvgPool", "The mean of each window's cells inside the input", OwnRule>;
def TF_AvgPool3DOp : TF_Op<"AvgPool3D", "`AvgPool` over three spatial axes", OwnRule>;
def TF_MaxPoolOp : TF_Op<"MaxPool", "The maximum of each window", OwnRule>;
def TF_MaxPool3DOp : TF_Op<"MaxPool3D", "`MaxPool` over three spatial axes", OwnRule>;
}

let arguments = (ins Loco_Reals:$images, TF_Indices:$size, Loco_Flag<>:$align_corners,
                     Loco_Flag<>:$half_pixel_centers) in {
def TF_ResizeBilinearOp : TF_Op<"ResizeBilinear", "Resizes images by interpolation, to f32", OwnRule>;
def TF_ResizeNearestNeighborOp : TF_Op<"ResizeNearestNeighbor",
    "Resizes images by repeating or dropping pixels", Rule<"resizeAlike", ["images", "size"]>>;
}

def TF_CropAndResizeOp : TF_Op<"CropAndResize", "Samples boxes of images at one size", OwnRule> {
  let arguments = (ins Loco_Reals:$image, Loco_Floats:$boxes, TF_Indices:$box_ind,
      TF_Indices:$crop_size, DefaultValuedStrAttr<StrAttr, "bilinear">:$method,
      Loco_Float<"0.0F">:$extrapolation_value);
}

def TF_ExtractImagePatchesOp
    : TF_Op<"ExtractImagePatches", "The pixels of each window, as its channels", OwnRule> {
  let arguments = (ins Loco_Reals:$images, DenseI64ArrayAttr:$ksizes, DenseI64ArrayAttr:$strides,
                       DenseI64ArrayAttr:$rates, Loco_PaddingAttr:$padding);
}

def TF_MatMulOp
    : TF_Op<"MatMul", "Matrix product", Rule<"matMul", ["a", "b", "transpose_a", "transpose_b"]>> {
  let arguments = (ins Loco_Reals:$a, Loco_Reals:$b, Loco_Flag<>:$transpose_a,
                       Loco_Flag<>:$transpose_b);
}

def TF_BatchMatMulV2Op : TF_Op<"BatchMatMulV2", "Matrix products, with the leading axes broadcast",
    Rule<"batchMatMul", ["x", "y", "adj_x", "adj_y"]>> {
  let arguments = (ins Loco_Reals:$x, Loco_Reals:$y, Loco_Flag<>:$adj_x, Loco_Flag<>:$adj_y);
}

def TF_EinsumOp : TF_Op<"Einsum", "Sums of products over labelled axes", OwnRule> {
  let arguments = (ins Variadic<Loco_Reals>:$inputs, StrAttr:$equation);
}

let arguments = (ins Loco_Floats:$logits) in {
def TF_SoftmaxOp : TF_Op<"Softmax", "Softmax along the last axis", Rule<"alongLastAxis", ["logits"]>>;
def TF_LogSoftmaxOp
    : TF_Op<"LogSoftmax", "The logarithm of the softmax", Rule<"alongLastAxis", ["logits"]>>;
}

def TF_LRNOp : TF_Op<"LRN", "`x / (bias + alpha * sum of nearby channels' squares)^beta`", OwnRule> {
  let arguments = (ins Loco_Floats:$input, Loco_Int64<5>:$depth_radius, Loco_Float<"1.0F">:$bias,
                       Loco_Float<"1.0F">:$alpha, Loco_Float<"0.5F">:$beta);
}

class TF_BatchNormOp<string mnemonic> : TF_Op<mnemonic, "Batch normalisation", OwnRule> {
  let description = [{
    With `is_training` the statistics are those of `x`. After `y` come the new running mean and
    variance, and results that only gradients read; those at the end may be left out.
  }];
  let arguments = !con((ins Loco_Floats:$x, Loco_Floats:$scale, Loco_Floats:$offset,
      Loco_Floats:$mean, Loco_Floats:$variance, Loco_Float<"0.0001F">:$epsilon,
      Loco_Float<"1.0F">:$exponential_avg_factor, Loco_Flag<"true">:$is_training), formatted);
  let results = (outs Loco_Tensor:$y, Variadic<Loco_Tensor>:$statistics);
}

def TF_FusedBatchNormOp : TF_BatchNormOp<"FusedBatchNorm">;
def TF_FusedBatchNormV3Op : TF_BatchNormOp<"FusedBatchNormV3">;

#endif // LOCO_TF_NETWORKOPS_TD
