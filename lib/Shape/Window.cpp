#include "loco/Shape/Window.h"

#include "loco/Shape/Linear.h"

using namespace loco;
using shape::Window;

static int64_t dilatedSize(int64_t size, int64_t dilation) {
  return shape::plus(shape::times(shape::minus(size, 1), dilation), 1);
}

std::pair<int64_t, int64_t> shape::samePadding(int64_t input, int64_t size, int64_t stride,
                                               int64_t dilation) {
  const int64_t covered =
      ((llvm::divideCeilSigned(input, stride) - 1) * stride) + dilatedSize(size, dilation);
  const int64_t total = std::max<int64_t>(0, covered - input);
  return {total / 2, total - (total / 2)};
}

static LogicalResult checkWindow(Inference &inference, ArrayRef<int64_t> input,
                                 ArrayRef<int64_t> sizes, const Window &window) {
  auto areAtLeast = [](ArrayRef<int64_t> values, int64_t least) {
    return llvm::all_of(values, [&](int64_t v) { return v >= least && v <= INT32_MAX; });
  };
  const size_t axes = sizes.size();
  if (input.size() != axes + 2 || window.strides.size() != axes ||
      (!window.dilations.empty() && window.dilations.size() != axes) ||
      (!window.explicitPads.empty() && window.explicitPads.size() != 2 * axes))
    return inference.fail("the window ", sizes, " with strides ", window.strides,
                          " does not fit the axes of the shape ", input);
  if (!areAtLeast(llvm::filter_to_vector(sizes, isKnown), 1) || !areAtLeast(window.strides, 1))
    return inference.fail("the window ", sizes, " and its strides ", window.strides,
                          " must be positive");
  if (!areAtLeast(window.dilations, 1))
    return inference.fail("the dilations ", window.dilations, " must be positive");
  if (!areAtLeast(window.explicitPads, 0))
    return inference.fail("the paddings ", window.explicitPads, " must not be negative");
  return success();
}

static int64_t spanOf(const Window &window, ArrayRef<int64_t> sizes, size_t axis) {
  return dilatedSize(sizes[axis], window.dilations.empty() ? 1 : window.dilations[axis]);
}

static int64_t padsOf(const Window &window, size_t axis) {
  const ArrayRef<int64_t> pads = window.explicitPads;
  return pads.empty() ? 0 : pads[2 * axis] + pads[(2 * axis) + 1];
}

FailureOr<Shape> shape::slideWindow(Inference &inference, ArrayRef<int64_t> input,
                                    ArrayRef<int64_t> sizes, const Window &window) {
  if (failed(checkWindow(inference, input, sizes, window)))
    return failure();
  Shape dims(input);
  for (auto [axis, stride] : llvm::enumerate(window.strides)) {
    int64_t places = plus(input[axis + 1], padsOf(window, axis));
    if (window.padding == Padding::Valid)
      places = plus(minus(places, spanOf(window, sizes, axis)), 1);
    if (isKnown(places) && places < 0)
      return inference.fail("the window ", sizes, " is larger than the input ", input);
    dims[axis + 1] = isKnown(places) ? llvm::divideCeilSigned(places, stride) : kUnknown;
  }
  return dims;
}

static ArrayRef<int64_t> spatial(ArrayRef<int64_t> dims) { return dims.drop_front().drop_back(); }

FailureOr<Shape> shape::convolve(Inference &inference, ArrayRef<int64_t> input,
                                 ArrayRef<int64_t> filter, const Window &window) {
  FailureOr<Shape> dims = slideWindow(inference, input, spatial(filter), window);
  if (failed(dims))
    return failure();
  const int64_t channels = input.back(), perGroup = filter.back(), outputs = filter.front();
  if (areKnown({channels, perGroup}) &&
      (channels == 0 || perGroup == 0 || channels % perGroup != 0 ||
       (isKnown(outputs) && outputs % (channels / perGroup) != 0)))
    return inference.fail("the input ", input, " has ", channels, " channels, but the filter ",
                          filter, " (outputs first) takes ", perGroup);
  dims->back() = outputs;
  return dims;
}

FailureOr<Shape> shape::convolveTransposed(Inference &inference, ArrayRef<int64_t> output,
                                           ArrayRef<int64_t> input, ArrayRef<int64_t> filter,
                                           const Window &window) {
  if (failed(checkWindow(inference, input, spatial(filter), window)))
    return failure();
  Shape dims(output);
  int64_t channels = input.back();
  if (dims.size() != input.size() || !unify(channels, filter.back()) ||
      !unify(dims.back(), filter.front()) || !unify(dims.front(), input.front()))
    return inference.fail("the filter ", filter, " (outputs first) cannot make the shape ", output,
                          " of the input ", input);
  return dims;
}

namespace {
/// The operands of a convolution, with the filter as [out, spatial..., in].
struct Convolution {
  Shape input, filter;
};
} // namespace

/// `filterAxes` says where the filter has each of those axes.
static FailureOr<Convolution> readConvolution(Inference &inference, Value input, Value filter,
                                              Value bias, ArrayRef<int64_t> filterAxes) {
  const int64_t rank = std::ssize(filterAxes);
  const FailureOr<Shape> feature = shape::dimsOfRank(inference, input, rank, "input");
  const FailureOr<Shape> stored =
      failed(feature) ? feature : shape::dimsOfRank(inference, filter, rank, "filter");
  if (failed(stored))
    return failure();
  Shape ordered = llvm::map_to_vector<6>(filterAxes, [&](int64_t axis) { return (*stored)[axis]; });
  if (failed(shape::checkBias(inference, bias, ordered.front())))
    return failure();
  return Convolution{*feature, ordered};
}

static LogicalResult resultOf(Inference &inference, const FailureOr<Shape> &dims, Value input) {
  return failed(dims) ? failure()
                      : inference.result(*dims, shape::computedElement(inference, input));
}

static LogicalResult forward(Inference &inference, Value input, Value filter, Value bias,
                             ArrayRef<int64_t> filterAxes, const Window &window) {
  const FailureOr<Convolution> op = readConvolution(inference, input, filter, bias, filterAxes);
  if (failed(op))
    return failure();
  return resultOf(inference, shape::convolve(inference, op->input, op->filter, window), input);
}

static LogicalResult backward(Inference &inference, Value outputShape, Value filter, Value input,
                              Value bias, ArrayRef<int64_t> filterAxes, const Window &window) {
  const FailureOr<Convolution> op = readConvolution(inference, input, filter, bias, filterAxes);
  if (failed(op))
    return failure();
  const FailureOr<Ints> output =
      shape::intsOfLength(inference, outputShape, std::ssize(filterAxes), "output shape");
  if (failed(output))
    return failure();
  return resultOf(inference,
                  shape::convolveTransposed(inference, *output, op->input, op->filter, window),
                  input);
}

LogicalResult shape::conv2D(Inference &inference, Value input, Value filter, Value bias,
                            Padding padding, int64_t strideH, int64_t strideW, int64_t dilationH,
                            int64_t dilationW) {
  return forward(inference, input, filter, bias, {0, 1, 2, 3},
                 {{strideH, strideW}, {dilationH, dilationW}, padding});
}

LogicalResult shape::depthwiseConv2D(Inference &inference, Value input, Value filter, Value bias,
                                     Padding padding, int64_t strideH, int64_t strideW,
                                     int64_t dilationH, int64_t dilationW) {
  if (const TensorType type = inference.type(filter); type.hasRank() && type.getRank() == 4 &&
                                                      isKnown(type.getDimSize(0)) &&
                                                      type.getDimSize(0) != 1)
    return inference.fail("a depthwise filter must be 1 x height x width x outputs, but is ", type);
  // It is a convolution with one channel in each group.
  return forward(inference, input, filter, bias, {3, 1, 2, 0},
                 {{strideH, strideW}, {dilationH, dilationW}, padding});
}

LogicalResult shape::transposeConv2D(Inference &inference, Value outputShape, Value filter,
                                     Value input, Value bias, Padding padding, int64_t strideH,
                                     int64_t strideW) {
  return backward(inference, outputShape, filter, input, bias, {0, 1, 2, 3},
                  {{strideH, strideW}, {}, padding});
}

LogicalResult shape::conv3D(Inference &inference, Value input, Value filter, Value bias,
                            const Window &window) {
  return forward(inference, input, filter, bias, {4, 0, 1, 2, 3}, window);
}

LogicalResult shape::transposeConv3D(Inference &inference, Value outputShape, Value filter,
                                     Value input, Value bias, const Window &window) {
  return backward(inference, outputShape, filter, input, bias, {3, 0, 1, 2, 4}, window);
}

LogicalResult shape::pool2D(Inference &inference, Value input, Padding padding, int64_t strideH,
                            int64_t strideW, int64_t height, int64_t width) {
  const FailureOr<Shape> dims = dimsOfRank(inference, input, 4, "input");
  if (failed(dims))
    return failure();
  return resultOf(inference,
                  slideWindow(inference, *dims, {height, width}, {{strideH, strideW}, {}, padding}),
                  input);
}

LogicalResult shape::resize(Inference &inference, Value input, Value size, Type element) {
  const FailureOr<Shape> dims = dimsOfRank(inference, input, 4, "input");
  const FailureOr<Ints> wanted = failed(dims) ? dims : intsOfLength(inference, size, 2, "size");
  if (failed(wanted))
    return failure();
  if (llvm::is_contained(*wanted, 0) || llvm::is_contained(spatial(*dims), 0))
    return inference.fail("the image ", inference.type(input), " and its new size ", *wanted,
                          " must not be empty");
  return inference.result({dims->front(), wanted->front(), wanted->back(), dims->back()}, element);
}

LogicalResult shape::resizeAlike(Inference &inference, Value input, Value size) {
  return resize(inference, input, size, inference.element(input));
}
