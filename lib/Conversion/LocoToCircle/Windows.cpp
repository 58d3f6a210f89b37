#include "Windows.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Dialect/Loco/IR/CanonicalOps.h"
#include "loco/Shape/Window.h"

using namespace loco;

static Shape dimsOf(Value value) {
  const TensorType type = tensorOf(value.getType());
  return type.hasRank() ? Shape(type.getShape()) : Shape(4, kUnknown);
}

/// Runtimes convolve and pool in f32, so half-precision values are widened around `compute`.
template <typename OpT>
static void addInF32(Lowerings &lowerings, Value (*compute)(OpT, ValueRange, GraphBuilder &)) {
  lowerings.add<OpT>([compute](OpT op, GraphBuilder &builder) -> Value {
    const Type element = tensorOf(op.getType()).getElementType();
    const DType dtype = dtypeOf(element);
    if (dtype == DType::F32 || dtype == DType::Unknown ||
        (std::is_same_v<OpT, canonical::MaxPool2DOp> &&
         llvm::is_contained({DType::I8, DType::U8, DType::I16}, dtype)))
      return compute(op, op->getOperands(), builder);
    if (dtype != DType::F16 && dtype != DType::BF16)
      return builder.refuse("neither Circle nor TFLite convolves or pools " + describe(element));
    auto castTo = [&](Value value, Type type) {
      return builder.addTyped<circle::CastOp>(UnrankedTensorType::get(type), value, nullptr,
                                              nullptr);
    };
    const auto wide = llvm::map_to_vector(
        op->getOperands(), [&](Value operand) { return castTo(operand, builder.getF32Type()); });
    return castTo(compute(op, wide, builder), element);
  });
}

static bool isZero(ArrayRef<int64_t> pad) {
  return llvm::all_of(pad, [](int64_t amount) { return amount == 0; });
}

static Value padSpatially(GraphBuilder &builder, Value input, ArrayRef<int64_t> pad,
                          Value fill = nullptr) {
  if (isZero(pad))
    return input;
  const Value amounts = builder.ints({0, 0, pad[0], pad[1], pad[2], pad[3], 0, 0}, {4, 2});
  return fill ? builder.add<circle::PadV2Op>(input, amounts, fill)
              : builder.add<circle::PadOp>(input, amounts);
}

/// What SAME pads a feature with; unknown amounts if the sizes that decide are.
static Shape samePads(ArrayRef<int64_t> feature, ArrayRef<int64_t> window,
                      ArrayRef<int64_t> stride) {
  Shape pad;
  for (const int axis : {0, 1}) {
    const int64_t size = stride[axis] == 1 ? 1 : feature[axis + 1];
    if (!isKnown(size) || !isKnown(window[axis]))
      return Shape(4, kUnknown);
    const auto [front, back] = shape::samePadding(size, window[axis], stride[axis]);
    pad.append({front, back});
  }
  return pad;
}

/// One zero for each index of `axis` of `filter`: runtimes need the bias of a convolution.
static Value zeroBias(GraphBuilder &builder, Value filter, int64_t axis) {
  if (const int64_t channels = dimsOf(filter)[axis]; isKnown(channels))
    return builder.filled(0, builder.getF32Type(), {channels});
  const Value dims = builder.add<circle::ShapeOp>(filter, builder.getI32Type());
  return builder.add<circle::FillOp>(
      builder.add<circle::SliceOp>(dims, builder.ints({axis}), builder.ints({1})),
      builder.filled(0, builder.getF32Type()));
}

static Value lowerConv(canonical::Conv2DOp op, ValueRange operands, GraphBuilder &builder) {
  const Value input = padSpatially(builder, operands[0], op.getPad());
  return builder.add<circle::Conv2DOp>(
      input, operands[1], zeroBias(builder, operands[1], 0), op.getPadding(), op.getStride()[0],
      op.getStride()[1], op.getDilation()[0], op.getDilation()[1], Activation::None, nullptr);
}

static Value lowerDepthwiseConv(canonical::DepthwiseConv2DOp op, ValueRange operands,
                                GraphBuilder &builder) {
  const Shape dims = dimsOf(operands[1]);
  if (!areKnown({dims[0], dims[1], dims[3]}))
    return builder.refuse("the height, width and multiplier of a depthwise filter must be known");
  const Value input = padSpatially(builder, operands[0], op.getPad());
  const Value filter = builder.add<circle::ReshapeOp>(
      operands[1], builder.ints({1, dims[0], dims[1], isKnown(dims[2]) ? dims[2] * dims[3] : -1}));
  return builder.add<circle::DepthwiseConv2DOp>(
      input, filter, zeroBias(builder, filter, 3), op.getPadding(), op.getStride()[0],
      op.getStride()[1], dims[3], op.getDilation()[0], op.getDilation()[1], Activation::None);
}

static Value lowerTransposedConv(canonical::TransposedConv2DOp op, ValueRange operands,
                                 GraphBuilder &builder) {
  const Value input = operands[0], filter = operands[1];
  const Shape kernel = dimsOf(filter), output = dimsOf(op);
  if (!areKnown(kernel))
    return builder.refuse("the shape of a transposed convolution's filter must be known");
  const ArrayRef<int64_t> pad = op.getPad(), stride = op.getStride(), rest = op.getRemainder();
  const Shape feature = dimsOf(input);
  auto reaches = [&](int axis) {
    return isKnown(output[axis + 1]) &&
           llvm::divideCeilSigned(output[axis + 1], stride[axis]) == feature[axis + 1];
  };
  const bool isSame =
      reaches(0) && reaches(1) && samePads(output, ArrayRef(kernel).slice(1, 2), stride) == pad;

  // The result's shape is a linear function of the input's.
  const Shape factors{1, stride[0], stride[1], 0};
  Shape terms{0, kernel[1] - stride[0] + rest[0], kernel[2] - stride[1] + rest[1], kernel[0]};
  if (isSame) {
    terms[1] -= pad[0] + pad[1];
    terms[2] -= pad[2] + pad[3];
  }
  Value dims = builder.add<circle::ShapeOp>(input, builder.getI32Type());
  dims = builder.add<circle::AddOp>(builder.add<circle::MulOp>(dims, builder.ints(factors)),
                                    builder.ints(terms));
  const Value result = builder.add<circle::TransposeConvOp>(
      dims, filter, input, zeroBias(builder, filter, 0), isSame ? Padding::Same : Padding::Valid,
      stride[0], stride[1], Activation::None, nullptr);
  if (isSame || isZero(pad))
    return result;
  const int32_t uncutEnds = 0b1001 | (pad[1] == 0 ? 0b10 : 0) | (pad[3] == 0 ? 0b100 : 0);
  return builder.add<circle::StridedSliceOp>(result, builder.ints({0, pad[0], pad[2], 0}),
                                             builder.ints({0, -pad[1], -pad[3], 0}),
                                             builder.ints({1, 1, 1, 1}), 0, uncutEnds);
}

template <typename PoolOp, typename OpT>
static Value pool(GraphBuilder &builder, OpT op, Value input, Padding padding) {
  return builder.add<PoolOp>(input, padding, op.getStride()[0], op.getStride()[1],
                             op.getWindow()[0], op.getWindow()[1]);
}

static Value lowerMaxPool(canonical::MaxPool2DOp op, ValueRange operands, GraphBuilder &builder) {
  Value input = operands[0];
  if (isZero(op.getPad()))
    return pool<circle::MaxPool2DOp>(builder, op, input, op.getPadding());
  if (samePads(dimsOf(input), op.getWindow(), op.getStride()) == op.getPad())
    return pool<circle::MaxPool2DOp>(builder, op, input, Padding::Same);
  const Type element = storageType(input.getType());
  const DType dtype = dtypeOf(element);
  double lowest = std::numeric_limits<float>::lowest();
  if (isInteger(dtype))
    lowest = isUnsigned(dtype) ? 0 : static_cast<double>(llvm::minIntN(bitWidth(dtype)));
  input = padSpatially(builder, input, op.getPad(), builder.filled(lowest, element));
  return pool<circle::MaxPool2DOp>(builder, op, input, Padding::Valid);
}

static Value lowerAvgPool(canonical::AvgPool2DOp op, ValueRange operands, GraphBuilder &builder) {
  const Value input = operands[0];
  const Shape dims = dimsOf(input), same = samePads(dims, op.getWindow(), op.getStride());
  const bool isSame = op.getPadding() == Padding::Same;
  const bool countsPadding = op.getConvention() == canonical::Convention::Full;
  if (!countsPadding && (isSame || (!isZero(same) && same == op.getPad())))
    return pool<circle::AveragePool2DOp>(builder, op, input, Padding::Same);
  const ArrayRef<int64_t> pad = isSame ? same : op.getPad();
  if (!areKnown(pad))
    return builder.refuse("strided SAME pooling that counts its padding needs a static size");
  auto poolPadded = [&](Value value) {
    return pool<circle::AveragePool2DOp>(builder, op, padSpatially(builder, value, pad),
                                         Padding::Valid);
  };
  const Value mean = poolPadded(input);
  if (countsPadding || isZero(pad))
    return mean;
  // Pooling ones gives the share of each window that lies inside.
  const Type f32 = builder.getF32Type();
  const Value ones = areKnown({dims[1], dims[2]})
                         ? builder.filled(1, f32, {1, dims[1], dims[2], 1})
                         : builder.add<circle::AddOp>(builder.add<circle::ZerosLikeOp>(input),
                                                      builder.filled(1, f32));
  return builder.add<circle::DivOp>(mean, poolPadded(ones));
}

void loco::addWindowLowerings(Lowerings &lowerings) {
  addInF32(lowerings, lowerConv);
  addInF32(lowerings, lowerDepthwiseConv);
  addInF32(lowerings, lowerTransposedConv);
  addInF32(lowerings, lowerMaxPool);
  addInF32(lowerings, lowerAvgPool);
}
