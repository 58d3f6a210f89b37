// The interpreter's state and threads, and what can be proved with it.

#include "loco/Interpreter/Interpreter.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Dialect/Circle/Transforms/Rewriter.h"
#include "loco/Interpreter/Inputs.h"
#include "loco/Pipeline/Verify.h"
#include "loco/Support/Diagnostics.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Parser/Parser.h"

#include <gtest/gtest.h>
#include <random>
#include <thread>

using namespace loco;
using namespace loco::circle;

/// Adds its input to its state, and gives the sum.
static constexpr StringLiteral kAccumulator = R"(
  loco.graph @main {
    %x = loco.pull 0 : tensor<?x1xf32>
    %one = loco.const dense<1.0> : tensor<1x1xf32>
    %zero = loco.const dense<0.0> : tensor<1xf32>
    %state = circle.variable : () -> tensor<1x1xf32>
    %y = circle.rnn %x, %one, %one, %zero, %state
        : (tensor<?x1xf32>, tensor<1x1xf32>, tensor<1x1xf32>, tensor<1xf32>, tensor<1x1xf32>) -> tensor<?x1xf32>
    loco.push 0 %y : tensor<?x1xf32>
  })";

static double step(Interpreter &interpreter, ModuleOp module, double input) {
  const GraphOp graph = mainGraph(module);
  const Tensor x = Tensor::fromDoubles(pullNode(graph, 0).getType().clone({1, 1}), input);
  return interpreter.run(graph, x)->front().toDoubles().front();
}

TEST(Interpreter, KeepsStateUntilItIsReset) {
  const auto context = makeContext();
  auto module = parseSourceString<ModuleOp>(kAccumulator, context.get());
  Interpreter interpreter(*module);
  EXPECT_EQ(step(interpreter, *module, 2), 2);
  EXPECT_EQ(step(interpreter, *module, 3), 5);
  interpreter.reset();
  EXPECT_EQ(step(interpreter, *module, 3), 3);
}

TEST(Interpreter, InstancesOnThreadsShareNothing) {
  const auto context = makeContext();
  context->enableMultithreading();
  auto module = parseSourceString<ModuleOp>(kAccumulator, context.get());
  std::array<double, 3> sums = {};
  std::array<std::thread, 3> threads;
  for (int index = 0; index < std::ssize(sums); ++index)
    threads[index] = std::thread([&, index] {
      Interpreter interpreter(*module);
      for (int round = 0; round < 100; ++round)
        sums[index] = step(interpreter, *module, index);
    });
  llvm::for_each(threads, [](std::thread &thread) { thread.join(); });
  EXPECT_EQ(sums, (std::array<double, 3>{0, 100, 200}));
}

static constexpr StringLiteral kChain = R"(
  !t = tensor<8xf32>
  loco.graph @main {
    %x = loco.pull 0 : !t
    %a = circle.neg %x : (!t) -> !t
    %b = circle.neg %a : (!t) -> !t
    %c = circle.abs %b : (!t) -> !t as "magnitude"
    %d = circle.sin %c : (!t) -> !t
    %e = circle.neg %d : (!t) -> !t
    %f = circle.neg %e : (!t) -> !t
    %y = circle.exp %f : (!t) -> !t
    loco.push 0 %y : !t as "y"
  })";

TEST(Interpreter, FreesATensorAfterItsLastReader) {
  const auto context = makeContext();
  auto module = parseSourceString<ModuleOp>(kChain, context.get());
  const GraphOp graph = mainGraph(*module);
  // The caller holds one reference, and the tensor that it passes another.
  const auto data = std::make_shared<std::array<char, 32>>();
  const Tensor input(cast<RankedTensorType>(pullNode(graph, 0).getType()), *data, data);
  std::vector<int64_t> references;
  ASSERT_TRUE(succeeded(Interpreter(*module).run(
      graph, input, [&](Value, const Tensor &) { references.push_back(data.use_count()); })));
  EXPECT_GT(references[1], 2);
  EXPECT_EQ(references[2], 2);
}

TEST(Verify, BisectsToTheUnsoundRewrite) {
  const auto dropAbs = [](AbsOp op, Rewriter &rewriter) {
    return rewriter.bypass(op, op.getInput());
  };
  knownRewrites().add<AbsOp>("drop-every-abs", dropAbs).isDefault = false;
  const auto context = makeContext();
  std::string message;
  llvm::raw_string_ostream out(message);
  const ModelDiagnosticHandler handler(context.get(), "chain", out);
  EXPECT_TRUE(
      succeeded(optimizeAndVerify(*parseSourceString<ModuleOp>(kChain, context.get()), {})));
  EXPECT_TRUE(failed(optimizeAndVerify(*parseSourceString<ModuleOp>(kChain, context.get()),
                                       {.enabled = {"drop-every-abs"}})));
  for (const StringRef part :
       {"node 'magnitude': rewrite 'drop-every-abs'", "pass 'circle-optimize'", "output 'y'"})
    EXPECT_TRUE(StringRef(message).contains(part)) << message;

  // Neither tiny outputs nor an exponent that a nudge turns into NaNs may excuse the rewrite.
  for (const StringRef step : {"%k = loco.const dense<1.0e-9> : !t  %y = circle.mul",
                               "%k = loco.const dense<3.0> : !t  %y = circle.pow"}) {
    const std::string text = "!t = tensor<8xf32> loco.graph @main { %x = loco.pull 0 : !t "
                             "%a = circle.abs %x : (!t) -> !t  %b = circle.sin %a : (!t) -> !t "
                             "%c = circle.sub %b, %x : (!t, !t) -> !t " +
                             step.str() + " %c, %k : (!t, !t) -> !t  loco.push 0 %y : !t }";
    EXPECT_TRUE(failed(optimizeAndVerify(*parseSourceString<ModuleOp>(text, context.get()),
                                         {.enabled = {"drop-every-abs"}})))
        << step.str();
  }
}

/// An op on images that changes their shape, or that computes with it.
static Value randomOp(GraphBuilder &builder, Value x, function_ref<int64_t(int64_t)> below) {
  const int64_t axis = below(3);
  switch (below(9)) {
  case 0:
    return builder.add<MaxPool2DOp>(x, Padding::Same, 1 + below(3), 1 + below(2), 2, 3,
                                    Activation::None);
  case 1:
    return builder.add<PadOp>(x, builder.ints({0, 0, below(3), 1, 0, below(3), 0, 0}, {4, 2}));
  case 2:
    return builder.add<ConcatenationOp>(ValueRange{x, builder.add<TanhOp>(x)}, axis);
  case 3:
    return builder.add<TransposeOp>(x, builder.ints({axis, (axis + 1) % 3, (axis + 2) % 3, 3}));
  case 4:
    return builder.add<SubOp>(x, builder.add<MeanOp>(x, builder.ints({axis}), true),
                              Activation::Relu);
  case 5:
    return builder.add<ReshapeOp>(builder.add<ReshapeOp>(x, builder.ints({-1})),
                                  builder.add<ShapeOp>(x, builder.getI32Type()));
  case 6:
    return builder.add<ResizeBilinearOp>(x, builder.ints({1 + below(5), 1 + below(5)}), false,
                                         true);
  case 7:
    return builder.add<StridedSliceOp>(x, builder.ints({0, -1}), builder.ints({0, 0}),
                                       builder.ints({1 + below(2), -1 - below(2)}), 1, 3, 0, 0, 0,
                                       false);
  default:
    return builder.add<Conv2DOp>(
        x, builder.filled(0.125, builder.getF32Type(), {2, 3, 1 + below(2), 2}), builder.none(),
        Padding::Same, 1 + below(2), 1, 1, 1, Activation::None, nullptr);
  }
}

TEST(Verify, RandomGraphsHaveTheirInferredShapesAndSurviveOptimising) {
  const auto context = makeContext();
  context->loadAllAvailableDialects();
  for (unsigned seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    const auto below = [&](int64_t limit) { return static_cast<int64_t>(random() % limit); };
    const auto dim = [&] { return below(4) ? 1 + below(6) : kUnknown; };
    GraphBuilder builder(context.get());
    OwningOpRef<ModuleOp> module = ModuleOp::create(builder.getLoc());
    builder.setInsertionPointToEnd(module->getBody());
    GraphOp graph = GraphOp::create(builder, builder.getLoc(), "main");
    builder.setInsertionPointToEnd(graph.getBody());
    const auto type = RankedTensorType::get({dim(), dim(), dim(), 2}, builder.getF32Type());
    Value x = PullOp::create(builder, builder.getLoc(), type, 0);
    for (int count = 0; count < 8; ++count)
      x = randomOp(builder, x, below);
    PushOp::create(builder, builder.getLoc(), x, 0);

    const auto check = [&](Value value, const Tensor &tensor) {
      EXPECT_TRUE(succeeded(verifyCompatibleShape(value.getType(), tensor.type())));
    };
    Interpreter interpreter(*module);
    for (const int64_t size : {1, 5})
      ASSERT_TRUE(
          succeeded(interpreter.run(graph, *randomInputs(graph, {.dynamicSize = size}), check)));
    ASSERT_TRUE(succeeded(optimizeAndVerify(*module, {})));
  }
}
