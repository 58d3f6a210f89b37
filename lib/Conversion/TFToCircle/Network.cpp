// The convolutions and pools that have no canonical form, resizing and normalisation.

#include "Families.h"

using namespace loco;
using namespace loco::lowering;

/// The permutation that moves the channels of a feature in `format` to the end.
static Shape channelsLast(tf::DataFormat format, int64_t rank) {
  auto axes = llvm::to_vector<6>(llvm::seq(rank));
  if (tf::isChannelsFirst(format))
    std::rotate(axes.begin() + 1, axes.begin() + 2, axes.end());
  return axes;
}

static Term fromChannelsLast(Term x, tf::DataFormat format, int64_t rank) {
  auto axes = llvm::to_vector<6>(llvm::seq(rank));
  if (tf::isChannelsFirst(format))
    std::rotate(axes.begin() + 1, axes.end() - 1, axes.end());
  return x.transpose(axes);
}

/// Puts `dilation - 1` zeros between the elements of `axis`.
static Term dilate(Term filter, int64_t axis, int64_t dilation) {
  if (dilation == 1)
    return filter;
  auto dims = llvm::map_to_vector(llvm::seq(filter.rank()),
                                  [&](int64_t each) { return filter.size(each); });
  if (filter.builder().failed())
    return filter;
  dims[axis] = filter.scalar(-1);
  const Term spread =
      filter.expand(axis + 1).pad(axis + 1, filter.scalar(0), filter.scalar(dilation - 1));
  return spread.reshapeTo(filter.vector(dims)).slice(axis, 0, 1 - dilation);
}

static Term lowerTransposedConv(tf::Conv2DBackpropInputOp op, Term sizes, Term filter, Term x) {
  const shape::Window window = tf::fullWindowOf(op);
  const Shape order = channelsLast(op.getDataFormat(), 4);
  const int64_t channels = filter.dim(2);
  if (!isKnown(channels))
    return x.refuse("the number of channels that the filter gives must be known");
  x = x.transpose(order);
  filter = filter.transpose({2, 0, 1, 3});
  sizes = sizes.asInts();
  if (sizes.dim(0) == 2)
    sizes = concat({x.vector(x.size(0)), sizes, x.ints(channels)}, 0);
  else if (!llvm::is_sorted(order))
    sizes = sizes.gather(x.ints(order));

  const ArrayRef<int64_t> pads = window.explicitPads;
  const bool isPadded = llvm::count(pads, 0) != 4;
  if (isPadded)
    sizes = sizes + x.ints({0, pads[0] + pads[1], pads[2] + pads[3], 0});
  for (const int axis : {0, 1})
    filter = dilate(filter, axis + 1, window.dilations[axis]);
  Term y = sizes.apply<circle::TransposeConvOp>(
      filter, x, x.builder().filled(0, x.builder().getF32Type(), channels), window.padding,
      window.strides[0], window.strides[1], Activation::None, nullptr);
  for (int64_t axis = 0; isPadded && axis < 2; ++axis)
    y = y.slice(axis + 1, pads[2 * axis],
                pads[2 * axis + 1] == 0 ? std::nullopt : std::optional(-pads[2 * axis + 1]));
  return fromChannelsLast(y, op.getDataFormat(), 4);
}

static Term lowerConv3D(tf::Conv3DOp op, Term x, Term filter) {
  const shape::Window window = tf::fullWindowOf(op);
  x = x.transpose(channelsLast(op.getDataFormat(), 5));
  if (op.getPadding() == tf::PadMode::Explicit || (isKnown(x.dim(4)) && x.dim(4) != filter.dim(3)))
    return x.refuse("a three-dimensional convolution cannot have groups or explicit padding");
  const Term y = x.apply<circle::Conv3DOp>(
      filter, x.builder().none(), window.padding, window.strides[0], window.strides[1],
      window.strides[2], window.dilations[0], window.dilations[1], window.dilations[2]);
  return fromChannelsLast(y, op.getDataFormat(), 5);
}

static Term lowerTransposedConv3D(tf::Conv3DBackpropInputV2Op op, Term sizes, Term filter, Term x) {
  if (op.getPadding() == tf::PadMode::Explicit)
    return x.refuse("a three-dimensional convolution cannot have explicit padding");
  const shape::Window window = tf::fullWindowOf(op);
  const Shape order = channelsLast(op.getDataFormat(), 5);
  sizes = llvm::is_sorted(order) ? sizes.asInts() : sizes.asInts().gather(x.ints(order));
  x = x.transpose(order);
  const Term y = sizes.apply<circle::Conv3DTransposeOp>(
      filter, x, x.builder().none(), window.padding, window.strides[0], window.strides[1],
      window.strides[2], window.dilations[0], window.dilations[1], window.dilations[2]);
  return fromChannelsLast(y, op.getDataFormat(), 5);
}

/// Pools each plane, and then across the planes.
template <typename Pool, typename OpT>
static Term lowerPool3D(OpT op, Term x) {
  if (op.getPadding() == tf::PadMode::Explicit)
    return x.refuse("three-dimensional pooling cannot have explicit padding");
  const shape::Window window = tf::windowOf(op);
  const Shape sizes = tf::spatialEntries(op.getKsize(), op.getDataFormat());
  x = x.transpose(channelsLast(op.getDataFormat(), 5));
  const Term batch = x.size(0), depth = x.size(1), channels = x.size(4);
  const Term planes =
      x.reshapeTo(x.vector({x.size(0, 2), x.size(2), x.size(3), channels}))
          .apply<Pool>(window.padding, window.strides[1], window.strides[2], sizes[1], sizes[2]);
  const Term columns = planes.reshapeTo(x.vector({batch, depth, planes.size(1, 3), channels}))
                           .template apply<Pool>(window.padding, window.strides[0], 1, sizes[0], 1);
  const Term y = columns.reshapeTo(
      x.vector({batch, columns.size(1), planes.size(1), planes.size(2), channels}));
  return fromChannelsLast(y, op.getDataFormat(), 5);
}

template <typename To, typename From>
static Term resize(From op, Term x, Term size) {
  if (op.getAlignCorners() && op.getHalfPixelCenters())
    return x.refuse("align_corners and half_pixel_centers exclude each other");
  return x.apply<To>(size.asInts(), op.getAlignCorners(), op.getHalfPixelCenters());
}

/// Gathers the columns of all windows, and then their rows.
static Term lowerPatches(tf::ExtractImagePatchesOp op, Term x) {
  for (const int64_t axis : {2, 1}) {
    const int64_t size = op.getKsizes()[axis], stride = op.getStrides()[axis],
                  rate = op.getRates()[axis];
    const auto step = static_cast<double>(stride),
               reach = static_cast<double>((size - 1) * rate + 1);
    const bool isSame = op.getPadding() == Padding::Same;
    const Term length = x.size(axis);
    const Term count =
        (length + (step - (isSame ? 1 : reach))).apply<circle::FloorDivOp>(x.scalar(stride));
    if (isSame) {
      const Term total = maximum(count * step + (reach - step) - length, 0);
      const Term front = total.apply<circle::FloorDivOp>(x.scalar(2));
      x = x.pad(axis, front, total - front);
    }
    const Term starts = (count.iota() * step).expand(1);
    x = x.gather(starts + x.scalar(size).iota() * static_cast<double>(rate), axis);
  }
  x = x.transpose({0, 1, 3, 2, 4, 5});
  return x.reshapeTo(x.vector({x.size(0), x.size(1), x.size(2), x.size(3, 6)}));
}

namespace {
/// Where the pixels of each box's crop lie along one axis of the image.
struct Samples {
  Term isInside, position;
};
} // namespace

/// These are [boxes, count].
static Samples samplesOf(Term boxes, int64_t axis, int64_t count, Term imageSize) {
  const Term first = boxes.slice(1, axis, axis + 1), last = boxes.slice(1, axis + 2, axis + 3);
  const Term extent = (imageSize - 1).cast(DType::F32);
  Term position = (first + last) * 0.5 * extent;
  if (count > 1) {
    const Term step = (last - first) * extent / static_cast<double>(count - 1);
    const Term offsets = boxes.scalar(count).iota().cast(DType::F32) * step;
    position = first * extent + offsets;
  }
  const Term inside = clamp(position, 0, extent);
  return {equal(position, inside), inside};
}

static Term lowerCropAndResize(tf::CropAndResizeOp op, Term image, Term boxes, Term owners,
                               Term size) {
  const std::optional<Ints> counts = size.knownInts();
  if (!counts || !llvm::is_contained({"bilinear", "nearest"}, op.getMethod()))
    return image.refuse("crop_size must be a constant, and the method bilinear or nearest");
  const Term height = image.size(1), width = image.size(2);
  const Term pixels =
      image.cast(DType::F32).reshapeTo(image.vector({image.size(0, 3), image.size(3)}));
  const Samples y = samplesOf(boxes, 0, (*counts)[0], height),
                x = samplesOf(boxes, 1, (*counts)[1], width);
  const Term firstRow = owners.asInts().expand(1) * height;
  auto sample = [&](Term row, Term column) {
    const Term start = ((firstRow + row.cast(DType::I32)) * width).expand(2);
    return pixels.gather(start + column.cast(DType::I32).expand(1));
  };
  auto blend = [](Term position, int64_t otherAxis, function_ref<Term(Term)> at) {
    const Term low = position.floor(), a = at(low), b = at(position.apply<circle::CeilOp>());
    const Term share = (position - low).expand(otherAxis).expand(3);
    return a + (b - a) * share;
  };
  const Term crops =
      op.getMethod() == "nearest"
          ? sample((y.position + 0.5).floor(), (x.position + 0.5).floor())
          : blend(y.position, 2, [&](Term row) {
              return blend(x.position, 1, [&](Term column) { return sample(row, column); });
            });
  const Term isInRows = y.isInside.expand(2);
  return select(both(isInRows, x.isInside.expand(1)).expand(3), crops, op.getExtrapolationValue());
}

/// The factor and the term that constant statistics come to; computed here, since networks have
/// many.
static std::optional<std::pair<Term, Term>> foldStatistics(Term x, ValueRange vectors,
                                                           float epsilon) {
  std::array<Tensor, 4> values;
  for (auto [tensor, vector] : llvm::zip_equal(values, vectors)) {
    const Constant constant = Constant::of(vector);
    if (!constant || constant.dtype() != DType::F32)
      return std::nullopt;
    tensor = constant.tensor();
  }
  const auto &[scale, offset, mean, variance] = values;
  Tensor factor = Tensor::allocate(scale.type()), term = Tensor::allocate(scale.type());
  for (int64_t i = 0; i < scale.size(); ++i) {
    const float multiplier =
        scale.data<float>()[i] / std::sqrt(variance.data<float>()[i] + epsilon);
    factor.mutableData<float>()[i] = multiplier;
    term.mutableData<float>()[i] = offset.data<float>()[i] - mean.data<float>()[i] * multiplier;
  }
  return std::pair{x.with(x.builder().constant(factor)), x.with(x.builder().constant(term))};
}

template <typename OpT>
static Replacement lowerBatchNorm(OpT op, Term x, Term scale, Term offset, Term mean,
                                  Term variance) {
  const int64_t rank = op.getY().getType().getRank();
  const bool isChannelsFirst = tf::isChannelsFirst(op.getDataFormat());
  auto perChannel = [&](Term vector) {
    Shape dims(rank - 1, 1);
    dims.front() = -1;
    return isChannelsFirst ? vector.reshape(dims) : vector;
  };
  auto factorOf = [&](Term spread) {
    return scale * (spread + op.getEpsilon()).template apply<circle::RsqrtOp>();
  };

  SmallVector<Value, 1> results;
  if (op.getIsTraining()) {
    Shape axes = llvm::to_vector<6>(llvm::seq(rank));
    llvm::erase(axes, isChannelsFirst ? 1 : rank - 1);
    const Term average = x.apply<circle::MeanOp>(x.ints(axes), false),
               centred = x - perChannel(average);
    const Term spread =
        centred.apply<circle::SquareOp>().template apply<circle::MeanOp>(x.ints(axes), false);
    const Term scaled = centred * perChannel(factorOf(spread));
    const Term y = scaled + perChannel(offset);
    const Term count =
        (isChannelsFirst ? x.size(2, rank) * x.size(0) : x.size(0, rank - 1)).cast(DType::F32);
    const Term unbiased = spread * (count / maximum(count - 1, 1));
    const double share = op.getExponentialAvgFactor();
    auto running = [&](Term old, Term now) { return share == 1 ? now : old + (now - old) * share; };
    results = {y, running(mean, average), running(variance, unbiased), average, spread, spread};
  } else {
    std::optional<std::pair<Term, Term>> affine =
        foldStatistics(x, op.getOperands().drop_front(), op.getEpsilon());
    if (!affine) {
      const Term factor = factorOf(variance);
      affine = {factor, offset - mean * factor};
    }
    const Term scaled = x * perChannel(affine->first);
    results = {scaled + perChannel(affine->second), mean, variance, mean, variance, variance};
  }
  results.resize(op.getNumResults());
  return results;
}

void lowering::addNetworkLowerings(Lowerings &all) {
  define<3, tf::Conv2DBackpropInputOp>(all, lowerTransposedConv);
  define<2, tf::Conv3DOp>(all, lowerConv3D);
  define<3, tf::Conv3DBackpropInputV2Op>(all, lowerTransposedConv3D);
  define<1, tf::AvgPool3DOp>(all, lowerPool3D<circle::AveragePool2DOp, tf::AvgPool3DOp>);
  define<1, tf::MaxPool3DOp>(all, lowerPool3D<circle::MaxPool2DOp, tf::MaxPool3DOp>);
  define<2, tf::ResizeBilinearOp>(all, [](tf::ResizeBilinearOp op, Term x, Term size) {
    return resize<circle::ResizeBilinearOp>(op, x.cast(DType::F32), size);
  });
  define<2, tf::ResizeNearestNeighborOp>(
      all, resize<circle::ResizeNearestNeighborOp, tf::ResizeNearestNeighborOp>);
  define<1, tf::ExtractImagePatchesOp>(all, lowerPatches);
  define<4, tf::CropAndResizeOp>(all, lowerCropAndResize);
  rename<circle::SoftmaxOp, tf::SoftmaxOp>(all);
  rename<circle::LogSoftmaxOp, tf::LogSoftmaxOp>(all);
  define<1, tf::LRNOp>(all, [](tf::LRNOp op, Term x) {
    const auto radius =
        static_cast<int32_t>(std::clamp<int64_t>(op.getDepthRadius(), 0, INT32_MAX / 2));
    return x.apply<circle::LocalResponseNormalizationOp>(radius, op.getBias(), op.getAlpha(),
                                                         op.getBeta());
  });
  define<5, tf::FusedBatchNormOp>(all, lowerBatchNorm<tf::FusedBatchNormOp>);
  define<5, tf::FusedBatchNormV3Op>(all, lowerBatchNorm<tf::FusedBatchNormV3Op>);
}
