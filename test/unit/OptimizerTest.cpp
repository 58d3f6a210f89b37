// Properties of the optimiser: random graphs keep their values, and rewrites can be added, watched
// and skipped.

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Dialect/Circle/Transforms/Rewriter.h"
#include "loco/Interfaces/Evaluate.h"
#include "loco/Pipeline/Pipeline.h"
#include "loco/Transforms/Passes.h"
#include "loco/Transforms/RewriteAction.h"

#include "mlir/IR/Verifier.h"

#include <gtest/gtest.h>
#include <random>

using namespace loco;
using namespace loco::circle;

namespace {

/// Builds graphs from the ops that rewrites look for, on tensors of a few small shapes.
class RandomGraph {
public:
  RandomGraph(MLIRContext *context, unsigned seed)
      : module(ModuleOp::create(UnknownLoc::get(context))), builder(context), random(seed) {
    builder.setInsertionPointToEnd(module->getBody());
    builder.setInsertionPointToEnd(GraphOp::create(builder, builder.getLoc(), "main").getBody());
    input = numbers({1 + below(2), 2 + below(4), 2 + below(4), 1 + below(4)});
    values.push_back(PullOp::create(builder, builder.getLoc(), input.type(), 0));
  }

  void grow(int steps) {
    for (int step = 0; step < steps; ++step) {
      const Value x = below(5) == 0 ? values[below(std::ssize(values))] : values.back();
      constexpr int64_t kMostElements = 2000;
      if (const Value y = next(x);
          y && cast<TensorType>(y.getType()).getNumElements() < kMostElements)
        values.push_back(y);
    }
    const Value extra = values[below(std::ssize(values))];
    finish(values.back());
    if (below(3) == 0)
      finish(extra);
    eraseDeadOps(*builder.getInsertionBlock());
  }

  /// Makes one or two dimensions of the input dynamic.
  void forgetDimensions() {
    Shape shape(input.shape());
    shape[below(4)] = shape[below(2)] = kUnknown;
    values.front().setType(input.type().clone(shape));
    ASSERT_TRUE(succeeded(inferShapes(*module, values.front())));
  }

  void finish(Value output) { PushOp::create(builder, builder.getLoc(), output, outputCount++); }

  Value convolve(Value x) {
    const int64_t size = std::min({1 + (2 * below(2)), dims(x)[1], dims(x)[2]}), depth = dims(x)[3];
    const int64_t stride = below(3) == 0 ? 2 : 1, count = 1 + below(4);
    if (below(4) == 0)
      return builder.add<DepthwiseConv2DOp>(x, weights({1, size, size, 2 * depth}),
                                            weights({2 * depth}), padding(), stride, stride, 2, 1,
                                            1, activation());
    return builder.add<Conv2DOp>(x, weights({count, size, size, depth}), weights({count}),
                                 padding(), stride, stride, 1, 1, activation(), nullptr);
  }

  Value affine(Value x) {
    Shape along(below(std::ssize(dims(x)) + 1), 1);
    if (!along.empty())
      along.front() = dims(x)[dims(x).size() - along.size()];
    const Value constant = builder.constant(numbers(along, below(2) == 0));
    return below(2) == 0 ? arithmetic(x, constant) : arithmetic(constant, x);
  }

  /// Computes the outputs op by op.
  std::vector<double> run() {
    DenseMap<Value, Tensor> known;
    std::vector<double> outputs;
    for (Operation &op : *mainGraph(*module).getBody()) {
      const auto operands =
          llvm::map_to_vector(op.getOperands(), [&](Value v) { return known.lookup(v); });
      if (isa<PushOp>(op)) {
        llvm::append_range(outputs, operands.front().shape());
        llvm::append_range(outputs, operands.front().toDoubles());
      } else if (isa<PullOp, ConstOp>(op)) {
        known[op.getResult(0)] = isa<PullOp>(op) ? input : Constant::of(op.getResult(0)).tensor();
      } else if (!isa<NoneOp>(op)) {
        const auto results = EvaluateInterface::of(&op)->evaluate(&op, operands, op.getLoc());
        for (auto [result, value] : llvm::zip_equal(op.getResults(), results.value()))
          known[result] = value;
      }
    }
    return outputs;
  }

  int64_t operatorCount() {
    return llvm::count_if(*mainGraph(*module).getBody(), llvm::IsaPred<BuiltinOpInterface>);
  }

  std::string text() {
    std::string printed;
    llvm::raw_string_ostream(printed) << *module;
    return printed;
  }

  OwningOpRef<ModuleOp> module;
  GraphBuilder builder;
  SmallVector<Value> values;

private:
  static ArrayRef<int64_t> dims(Value x) { return cast<TensorType>(x.getType()).getShape(); }
  int64_t below(int64_t limit) { return static_cast<int64_t>(random() % limit); }
  Padding padding() { return below(2) == 0 ? Padding::Same : Padding::Valid; }
  Activation activation() {
    return below(4) != 0 ? Activation::None : below(2) == 0 ? Activation::Relu : Activation::Relu6;
  }

  Tensor numbers(ArrayRef<int64_t> shape, bool arePositive = false) {
    Tensor tensor = Tensor::allocate(RankedTensorType::get(shape, builder.getF32Type()));
    for (float &value : tensor.mutableValues<float>())
      value = static_cast<float>(4 + below(9)) / (arePositive || below(2) == 0 ? 8.0F : -8.0F);
    return tensor;
  }
  Value weights(ArrayRef<int64_t> shape) { return builder.constant(numbers(shape)); }

  Value arithmetic(Value a, Value b) {
    switch (below(4)) {
    case 0:
      return builder.add<AddOp>(a, b, activation());
    case 1:
      return builder.add<SubOp>(a, b, activation());
    default:
      return builder.add<MulOp>(a, b, activation());
    }
  }

  /// An earlier value of the same shape, which may be `x` itself.
  Value partner(Value x) {
    const auto alike =
        llvm::filter_to_vector(values, [&](Value v) { return v.getType() == x.getType(); });
    return alike[below(std::ssize(alike))];
  }

  Value unary(Value x) {
    switch (below(8)) {
    case 0:
      return builder.add<NegOp>(x);
    case 1:
      return builder.add<AbsOp>(x);
    case 2:
      return builder.add<TanhOp>(x);
    case 3:
      return builder.add<MinimumOp>(
          x, builder.filled(6.0 * static_cast<double>(below(2)), builder.getF32Type()));
    case 4:
      return builder.add<MaximumOp>(x, partner(x));
    case 5:
      return builder.add<SoftmaxOp>(x);
    default:
      return builder.add<ReluOp>(x);
    }
  }

  Value transpose(Value x) {
    auto order = llvm::to_vector(llvm::seq(std::ssize(dims(x))));
    std::rotate(order.begin() + (below(4) == 0 ? 0 : 1),
                order.end() - (1 + below(2)) + (order.size() < 3), order.end());
    return builder.add<TransposeOp>(x, builder.ints(order));
  }

  Value reshape(Value x, int64_t axis) {
    Shape shape(dims(x));
    if (axis == 0 || shape.size() == 2) {
      shape.insert(shape.begin() + axis, 1);
    } else {
      shape[axis - 1] *= shape[axis];
      shape.erase(shape.begin() + axis);
    }
    return shape.size() > 4 ? Value() : builder.add<ReshapeOp>(x, builder.ints(shape));
  }

  Value pad(Value x) {
    Shape amounts(2 * dims(x).size(), 0);
    const int64_t front = below(2);
    for (const int64_t axis : {int64_t{1}, std::ssize(dims(x)) - 2 + (below(4) / 3)}) {
      amounts[2 * axis] = front;
      amounts[(2 * axis) + 1] = 1;
    }
    return builder.add<PadOp>(x, builder.ints(amounts, {std::ssize(dims(x)), 2}));
  }

  Value slice(Value x, int64_t axis) {
    Shape begins(dims(x).size(), 0), sizes(dims(x));
    begins[axis] = below(sizes[axis]);
    sizes[axis] = 1 + below(sizes[axis] - begins[axis]);
    return builder.add<SliceOp>(x, builder.ints(begins), builder.ints(sizes));
  }

  Value pool(Value x) {
    const int64_t size = std::min({1 + below(3), dims(x)[1], dims(x)[2]}), stride = 1 + below(2);
    return below(2) == 0
               ? builder.add<MaxPool2DOp>(x, padding(), stride, stride, size, size, activation())
               : builder.add<AveragePool2DOp>(x, padding(), stride, stride, size, size,
                                              activation());
  }

  Value dense(Value x) {
    const bool keepsDims = below(2) == 0;
    const int64_t inputs =
        ShapedType::getNumElements(keepsDims ? dims(x).take_back() : dims(x).drop_front());
    const Value kernel = weights({1 + below(3), inputs});
    return builder.add<FullyConnectedOp>(x, kernel, builder.none(), keepsDims, activation(),
                                         WeightsFormat::Default, false, nullptr);
  }

  Value next(Value x) {
    const int64_t rank = std::ssize(dims(x)), axis = below(rank);
    switch (below(18)) {
    case 0:
    case 1:
      return rank == 4 ? convolve(x) : dense(x);
    case 2:
      return rank == 4 ? pool(x) : reshape(x, 0);
    case 3:
    case 4:
      return unary(x);
    case 5:
    case 6:
    case 7:
      return transpose(x);
    case 8:
      return reshape(x, axis);
    case 9:
      return pad(x);
    case 10:
      return slice(x, axis);
    case 11:
      return builder.add<ConcatenationOp>(ValueRange{x, partner(x)}, static_cast<int32_t>(axis));
    case 12:
      return builder.add<MeanOp>(x, builder.ints({axis}), rank == 2 || below(3) != 0);
    case 13:
      return arithmetic(x, partner(x));
    case 14:
      return below(3) == 0 ? dense(x)
                           : arithmetic(x, builder.add<SumOp>(x, builder.ints({axis}), true));
    default:
      return affine(x);
    }
  }

  std::mt19937 random;
  Tensor input;
  int64_t outputCount = 0;
};

testing::AssertionResult areClose(ArrayRef<double> got, ArrayRef<double> wanted) {
  double largest = 1;
  for (const double value : wanted)
    largest = std::max(largest, std::abs(value));
  if (llvm::equal(got, wanted,
                  [&](double a, double b) { return std::abs(a - b) <= 1e-4 * largest; }))
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "the values differ";
}

} // namespace

TEST(Optimizer, RandomGraphsKeepTheirValues) {
  const auto context = makeContext();
  int64_t operatorsBefore = 0, operatorsAfter = 0;
  for (unsigned seed = 0; seed < 1500; ++seed) {
    RandomGraph graph(context.get(), seed);
    graph.grow(4 + static_cast<int>(seed % 16));
    if (seed % 3 == 0)
      graph.forgetDimensions();
    const std::vector<double> wanted = graph.run();
    const std::string before = graph.text();
    const int64_t count = graph.operatorCount();
    // Only these, and what onert needs, may add operators.
    ASSERT_TRUE(
        succeeded(optimize(*graph.module, {Target::TFLite, {"hoist-stride", "hoist-mean"}})) &&
        succeeded(verify(*graph.module)))
        << before;
    ASSERT_LE(graph.operatorCount(), count) << before << graph.text();
    ASSERT_TRUE(succeeded(optimize(*graph.module, Target(seed % 2))));
    ASSERT_TRUE(areClose(graph.run(), wanted)) << before << graph.text();
    operatorsBefore += count;
    operatorsAfter += graph.operatorCount();
  }
  EXPECT_LT(operatorsAfter, operatorsBefore * 9 / 10);
}

TEST(Optimizer, AnyApplicationsMayBeSkipped) {
  const auto context = makeContext();
  int seen = 0, skipped = 0;
  context->registerActionHandler([&](function_ref<void()> run, const tracing::Action &action) {
    if (isa<RewriteAction>(action) && ++seen % 5 < 2)
      ++skipped;
    else
      run();
  });
  for (unsigned seed = 0; seed < 300; ++seed) {
    RandomGraph graph(context.get(), seed);
    graph.grow(20);
    const std::vector<double> wanted = graph.run();
    ASSERT_TRUE(succeeded(optimize(*graph.module, OptimizeOptions())) &&
                succeeded(verify(*graph.module)));
    ASSERT_TRUE(areClose(graph.run(), wanted)) << "seed " << seed;
  }
  EXPECT_GT(skipped, 0);
}

TEST(Optimizer, FiveHundredScalesAndShiftsFoldIntoAConvolution) {
  const auto context = makeContext();
  RandomGraph graph(context.get(), 1);
  GraphBuilder &builder = graph.builder;
  const Type f32 = builder.getF32Type();
  const int64_t depth = cast<TensorType>(graph.values.front().getType()).getShape().back();
  Value x =
      builder.add<Conv2DOp>(graph.values.front(), builder.filled(0.5, f32, {2, 3, 3, depth}),
                            builder.none(), Padding::Same, 1, 1, 1, 1, Activation::None, nullptr);
  for (int step = 0; step < 250; ++step) {
    const Value numbers = builder.constant(
        Tensor::fromDoubles(RankedTensorType::get({2}, f32), {1 + (step % 3 * 0.001), -0.999}));
    x = builder.add<AddOp>(builder.add<MulOp>(x, numbers), numbers);
  }
  graph.finish(x);
  const std::vector<double> wanted = graph.run();
  ASSERT_TRUE(succeeded(optimize(*graph.module, OptimizeOptions())));
  EXPECT_EQ(graph.operatorCount(), 1);
  EXPECT_TRUE(areClose(graph.run(), wanted));
}

TEST(Optimizer, RunsARewriteThatIsAddedUnderItsName) {
  auto dropAbs = [](AbsOp op, Rewriter &rewriter) {
    return op.getInput().getDefiningOp<SquareOp>() && rewriter.bypass(op, op.getInput());
  };
  knownRewrites().add<AbsOp>("drop-abs-of-square", dropAbs).isDefault = false;
  const auto context = makeContext();
  std::vector<std::string> applied;
  context->registerActionHandler([&](function_ref<void()> run, const tracing::Action &action) {
    applied.push_back(cast<RewriteAction>(action).name().str());
    run();
  });
  RandomGraph graph(context.get(), 0);
  graph.finish(graph.builder.add<AbsOp>(graph.builder.add<SquareOp>(graph.values.front())));
  ASSERT_TRUE(succeeded(optimize(*graph.module, OptimizeOptions())));
  EXPECT_EQ(graph.operatorCount(), 2);
  ASSERT_TRUE(succeeded(optimize(*graph.module, {Target::Circle, {}, {"drop-abs-of-square"}})));
  EXPECT_EQ(graph.operatorCount(), 1);
  EXPECT_EQ(applied, std::vector<std::string>{"drop-abs-of-square"});
}
