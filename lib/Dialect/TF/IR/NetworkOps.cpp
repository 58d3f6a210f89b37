// The rules of ops on images, which bring TensorFlow's layouts into those of the shared rules.

#include "loco/Dialect/TF/IR/TFOps.h"

#include "loco/Shape/Rules.h"

using namespace loco;
using namespace loco::tf;

Shape tf::spatialEntries(ArrayRef<int64_t> list, DataFormat format, size_t width) {
  if (list.size() < 2 * width)
    return {};
  return Shape(list.slice(isChannelsFirst(format) ? 2 * width : width, list.size() - 2 * width));
}

static Shape toChannelsLast(Shape dims, DataFormat format) {
  if (isChannelsFirst(format))
    std::rotate(dims.begin() + 1, dims.begin() + 2, dims.end());
  return dims;
}

static FailureOr<Shape> featureDims(Inference &inference, Value feature, int64_t rank,
                                    DataFormat format) {
  FailureOr<Shape> dims = shape::dimsOfRank(inference, feature, rank, "input");
  if (failed(dims))
    return failure();
  return toChannelsLast(std::move(*dims), format);
}

/// Gives channels-last `dims` as a result in `format`.
static LogicalResult featureResult(Inference &inference, FailureOr<Shape> dims, DataFormat format,
                                   FailureOr<Type> element) {
  if (failed(dims) || failed(element))
    return failure();
  if (isChannelsFirst(format))
    std::rotate(dims->begin() + 1, dims->end() - 1, dims->end());
  return inference.result(*dims, *element);
}

/// Checks that `list` has `width` entries for each axis, all `neutral` on the batch and channels.
static LogicalResult checkList(Inference &inference, StringRef name, ArrayRef<int64_t> list,
                               int64_t rank, DataFormat format, int64_t width, int64_t neutral) {
  if (std::ssize(list) != rank * width)
    return inference.fail(name, " ", list, " must have ", rank * width, " entries");
  if (llvm::any_of(list, [&](int64_t entry) { return entry < neutral || entry > INT32_MAX; }))
    return inference.fail(name, " ", list, " has an entry that is out of range");
  if (llvm::count(list, neutral) - llvm::count(spatialEntries(list, format, width), neutral) !=
      2 * width)
    return inference.fail(name, " ", list, " must be ", neutral, " on the batch and the channels");
  return success();
}

template <typename Adaptor>
static LogicalResult checkWindow(Inference &inference, Adaptor &op, int64_t rank) {
  const DataFormat format = op.getDataFormat();
  if constexpr (requires { op.getDilations(); }) {
    if (!op.getDilations().empty() &&
        failed(checkList(inference, "dilations", op.getDilations(), rank, format, 1, 1)))
      return failure();
  } else if (failed(checkList(inference, "ksize", op.getKsize(), rank, format, 1, 1))) {
    return failure();
  }
  if (op.getPadding() == PadMode::Explicit &&
      failed(
          checkList(inference, "explicit_paddings", op.getExplicitPaddings(), rank, format, 2, 0)))
    return failure();
  return checkList(inference, "strides", op.getStrides(), rank, format, 1, 1);
}

namespace {
/// The dimensions of a convolution's operands, as TensorFlow orders a filter's.
struct Convolved {
  Shape feature, filter;
};
} // namespace

template <typename Adaptor>
static FailureOr<Convolved> convolvedDims(Inference &inference, Adaptor &op, Value input,
                                          int64_t rank) {
  FailureOr<Shape> feature = featureDims(inference, input, rank, op.getDataFormat());
  if (failed(feature) || failed(checkWindow(inference, op, rank)))
    return failure();
  FailureOr<Shape> filter = shape::dimsOfRank(inference, op.getFilter(), rank, "filter");
  if (failed(filter))
    return failure();
  return Convolved{std::move(*feature), std::move(*filter)};
}

template <typename Adaptor>
static LogicalResult inferConvolution(Inference &inference, Adaptor op, int64_t rank) {
  FailureOr<Convolved> dims = convolvedDims(inference, op, op.getInput(), rank);
  if (failed(dims))
    return failure();
  Shape &filter = dims->filter;
  const int64_t has = dims->feature.back(), takes = filter[rank - 2];
  if (isKnown(has) && isKnown(takes) && (takes == 0 || has % takes != 0))
    return inference.fail("the input ", inference.type(op.getInput()), " has ", has,
                          " channels, but the filter ", inference.type(op.getFilter()), " takes ",
                          takes);
  std::rotate(filter.begin(), filter.end() - 1, filter.end());
  return featureResult(inference, shape::convolve(inference, dims->feature, filter, windowOf(op)),
                       op.getDataFormat(), shape::commonElement(inference, op.getOperands()));
}

LogicalResult Conv2DOp::infer(Inference &inference, Adaptor op) {
  return inferConvolution(inference, op, 4);
}

LogicalResult Conv3DOp::infer(Inference &inference, Adaptor op) {
  return inferConvolution(inference, op, 5);
}

LogicalResult DepthwiseConv2dNativeOp::infer(Inference &inference, Adaptor op) {
  FailureOr<Convolved> dims = convolvedDims(inference, op, op.getInput(), 4);
  if (failed(dims))
    return failure();
  auto &[feature, filter] = *dims;
  if (!shape::unify(feature[3], filter[2]))
    return inference.fail("the input ", inference.type(op.getInput()), " and the filter ",
                          inference.type(op.getFilter()), " differ in their channels");
  feature[3] = shape::times(feature[3], filter[3]);
  return featureResult(inference,
                       shape::slideWindow(inference, feature, {filter[0], filter[1]}, windowOf(op)),
                       op.getDataFormat(), shape::commonElement(inference, op.getOperands()));
}

template <typename Adaptor>
static LogicalResult inferTransposed(Inference &inference, Adaptor op, int64_t rank) {
  FailureOr<Convolved> dims = convolvedDims(inference, op, op.getOutBackprop(), rank);
  if (failed(dims))
    return failure();
  Shape output = inference.ints(op.getInputSizes()).value_or(Shape(rank, kUnknown));
  if (std::ssize(output) == rank)
    output = toChannelsLast(output, op.getDataFormat());
  else if (rank == 4 && output.size() == 2)
    output = {kUnknown, output[0], output[1], kUnknown};
  else
    return inference.fail("input_sizes ", output, " must have ", rank, " entries");
  Shape &filter = dims->filter;
  std::rotate(filter.begin(), filter.end() - 2, filter.end() - 1);
  return featureResult(
      inference, shape::convolveTransposed(inference, output, dims->feature, filter, windowOf(op)),
      op.getDataFormat(), shape::commonElement(inference, op.getOperands().drop_front()));
}

LogicalResult Conv2DBackpropInputOp::infer(Inference &inference, Adaptor op) {
  return inferTransposed(inference, op, 4);
}

LogicalResult Conv3DBackpropInputV2Op::infer(Inference &inference, Adaptor op) {
  return inferTransposed(inference, op, 5);
}

template <typename Adaptor>
static LogicalResult inferPool(Inference &inference, Adaptor op, int64_t rank) {
  const DataFormat format = op.getDataFormat();
  const FailureOr<Shape> feature = featureDims(inference, op.getInput(), rank, format);
  if (failed(feature) || failed(checkWindow(inference, op, rank)))
    return failure();
  return featureResult(
      inference,
      shape::slideWindow(inference, *feature, spatialEntries(op.getKsize(), format), windowOf(op)),
      format, inference.element(op.getInput()));
}

LogicalResult AvgPoolOp::infer(Inference &inference, Adaptor op) {
  return inferPool(inference, op, 4);
}
/// This op alone may pool whole groups of channels in place of pixels.
LogicalResult MaxPoolOp::infer(Inference &inference, Adaptor op) {
  const ArrayRef<int64_t> sizes = op.getKsize(), strides = op.getStrides();
  if (sizes.size() != 4 || strides.size() != 4 || sizes.back() == 1 || sizes != strides ||
      sizes.drop_back() != ArrayRef<int64_t>{1, 1, 1} || isChannelsFirst(op.getDataFormat()))
    return inferPool(inference, op, 4);
  FailureOr<Shape> dims = shape::dimsOfRank(inference, op.getInput(), 4, "input");
  if (failed(dims))
    return failure();
  int64_t &channels = dims->back();
  if (sizes.back() < 1 || sizes.back() > INT32_MAX || op.getPadding() == PadMode::Explicit ||
      (isKnown(channels) && channels % sizes.back() != 0))
    return inference.fail("ksize ", sizes, " must divide the channels of ",
                          inference.type(op.getInput()), ", with no explicit padding");
  channels = isKnown(channels) ? channels / sizes.back() : kUnknown;
  return inference.result(*dims, inference.element(op.getInput()));
}
LogicalResult AvgPool3DOp::infer(Inference &inference, Adaptor op) {
  return inferPool(inference, op, 5);
}
LogicalResult MaxPool3DOp::infer(Inference &inference, Adaptor op) {
  return inferPool(inference, op, 5);
}

template <typename Adaptor>
static LogicalResult inferBlocks(Inference &inference, Adaptor op, bool toSpace) {
  FailureOr<Shape> feature = featureDims(inference, op.getInput(), 4, op.getDataFormat());
  if (failed(feature))
    return failure();
  const int64_t block = op.getBlockSize();
  if (block < 1 || block > INT32_MAX)
    return inference.fail("block_size must be positive, not ", block);
  for (const int axis : {1, 2, 3}) {
    int64_t &dim = (*feature)[axis];
    const int64_t factor = axis == 3 ? block * block : block;
    if ((axis == 3) != toSpace)
      dim = shape::times(dim, factor);
    else if (isKnown(dim) && dim % factor != 0)
      return inference.fail("blocks of ", block, " do not divide ", inference.type(op.getInput()));
    else if (isKnown(dim))
      dim /= factor;
  }
  return featureResult(inference, feature, op.getDataFormat(), inference.element(op.getInput()));
}

LogicalResult DepthToSpaceOp::infer(Inference &inference, Adaptor op) {
  return inferBlocks(inference, op, true);
}

LogicalResult SpaceToDepthOp::infer(Inference &inference, Adaptor op) {
  return inferBlocks(inference, op, false);
}

LogicalResult ResizeBilinearOp::infer(Inference &inference, Adaptor op) {
  return shape::resize(inference, op.getImages(), op.getSize(), inference.element(DType::F32));
}

LogicalResult CropAndResizeOp::infer(Inference &inference, Adaptor op) {
  const FailureOr<Shape> image = shape::dimsOfRank(inference, op.getImage(), 4, "image");
  FailureOr<Shape> boxes = shape::dimsOfRank(inference, op.getBoxes(), 2, "boxes");
  const FailureOr<Shape> owners = shape::dimsOfRank(inference, op.getBoxInd(), 1, "box_ind");
  const FailureOr<Ints> size = shape::intsOfLength(inference, op.getCropSize(), 2, "crop_size");
  if (failed(image) || failed(boxes) || failed(owners) || failed(size))
    return failure();
  if (!shape::unify(boxes->front(), owners->front()) || !shape::unify(boxes->back(), 4))
    return inference.fail("the boxes ", inference.type(op.getBoxes()),
                          " must have four numbers for each of ", inference.type(op.getBoxInd()));
  return inference.result({boxes->front(), size->front(), size->back(), image->back()},
                          inference.element(DType::F32));
}

LogicalResult ExtractImagePatchesOp::infer(Inference &inference, Adaptor op) {
  constexpr DataFormat kFormat = DataFormat::Nhwc;
  FailureOr<Shape> image = featureDims(inference, op.getImages(), 4, kFormat);
  if (failed(image) || failed(checkList(inference, "ksizes", op.getKsizes(), 4, kFormat, 1, 1)) ||
      failed(checkList(inference, "strides", op.getStrides(), 4, kFormat, 1, 1)) ||
      failed(checkList(inference, "rates", op.getRates(), 4, kFormat, 1, 1)))
    return failure();
  const Shape sizes = spatialEntries(op.getKsizes(), kFormat);
  image->back() = shape::times(image->back(), shape::product(sizes));
  const shape::Window window{spatialEntries(op.getStrides(), kFormat),
                             spatialEntries(op.getRates(), kFormat), op.getPadding()};
  return featureResult(inference, shape::slideWindow(inference, *image, sizes, window), kFormat,
                       inference.element(op.getImages()));
}

LogicalResult LRNOp::infer(Inference &inference, Adaptor op) {
  return featureResult(inference, featureDims(inference, op.getInput(), 4, DataFormat::Nhwc),
                       DataFormat::Nhwc, inference.element(op.getInput()));
}

template <typename Adaptor>
static LogicalResult inferBatchNorm(Inference &inference, Adaptor op, size_t mostResults) {
  const DataFormat format = op.getDataFormat();
  const int64_t rank = format == DataFormat::Nhwc || format == DataFormat::Nchw ? 4 : 5;
  FailureOr<Shape> feature = featureDims(inference, op.getX(), rank, format);
  if (failed(feature))
    return failure();
  // In training the stored statistics may be empty.
  for (const Value vector : op.getOperands().slice(1, op.getIsTraining() ? 2 : 4)) {
    const FailureOr<Shape> dims = shape::dimsOfRank(inference, vector, 1, "per-channel operand");
    if (failed(dims))
      return failure();
    if (!shape::unify(feature->back(), dims->front()))
      return inference.fail(inference.type(vector), " must have one element for each channel of ",
                            inference.type(op.getX()));
  }
  if (failed(featureResult(inference, feature, format, inference.element(op.getX()))))
    return failure();
  const size_t written = inference.declared().size();
  const size_t count = written == 0 ? mostResults : std::min(written, mostResults);
  const Type element = inference.element(op.getScale());
  for (size_t index = 1; index < count; ++index)
    (void)(index < 5 ? inference.result(feature->back(), element) : inference.unranked(element));
  return success();
}

LogicalResult FusedBatchNormOp::infer(Inference &inference, Adaptor op) {
  return inferBatchNorm(inference, op, 5);
}

LogicalResult FusedBatchNormV3Op::infer(Inference &inference, Adaptor op) {
  return inferBatchNorm(inference, op, 6);
}
