#include "Calibration.h"

#include "Weights.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Interpreter/Interpreter.h"

#include "llvm/Support/Parallel.h"

#include <atomic>
#include <deque>
#include <numeric>

using namespace loco;

SampleRunner::SampleRunner(const Samples &samples, int64_t count, const QuantizeOptions &options)
    : samples(samples), options(options), count(std::min(count, samples.size())),
      threads(std::clamp<int64_t>(llvm::parallel::strategy.compute_thread_count(), 1,
                                  std::max<int64_t>(this->count, 1))) {}

LogicalResult
SampleRunner::run(MLIRContext *context, StringRef stage,
                  function_ref<LogicalResult(unsigned, int64_t, ArrayRef<Tensor>)> visit) const {
  std::atomic<int64_t> firstFailure = count, done = 0;
  const bool wasThreaded = context->isMultithreadingEnabled();
  context->enableMultithreading();
  {
    // The error that is shown is that of the first bad sample, whichever thread is faster.
    ParallelDiagnosticHandler inOrder(context);
    llvm::parallelFor(0, threads, [&](size_t thread) {
      for (int64_t index = thread; index < firstFailure; index += threads) {
        inOrder.setOrderIDForThread(index);
        const FailureOr<SmallVector<Tensor>> inputs = samples.read(index);
        if (failed(inputs) || failed(visit(thread, index, *inputs))) {
          // Of two failures at once the later may stay here, which only costs time.
          firstFailure = std::min(firstFailure.load(), index);
          break;
        }
        if (++done < count && thread == 0 && options.progress)
          options.progress(stage, done, count);
      }
    });
    if (options.progress)
      options.progress(stage, count, count);
  }
  context->enableMultithreading(wasThreaded);
  return failure(firstFailure < count);
}

static void addChannels(TensorStatistics &statistics, const Tensor &tensor, int64_t phase) {
  constexpr int64_t kMostRows = 256;
  const int64_t channels = tensor.dim(-1), rows = tensor.size() / channels;
  if (std::ssize(statistics.channelSums) != channels) {
    statistics.channelSums.assign(channels, 0);
    statistics.channelPeaks.assign(channels, 0);
    statistics.rows = 0;
  }
  int64_t step = llvm::divideCeil(rows, kMostRows);
  while (std::gcd(step, rows) != 1)
    ++step;
  double *sums = statistics.channelSums.data();
  float *peaks = statistics.channelPeaks.data();
  for (int64_t row = phase % step; row < rows; row += step, ++statistics.rows) {
    const float *values = tensor.data<float>() + (row * channels);
    for (int64_t c = 0; c < channels; ++c) {
      sums[c] += values[c];
      peaks[c] = std::max(peaks[c], std::abs(values[c]));
    }
  }
}

static void observe(TensorStatistics &statistics, Value value, const Tensor &tensor,
                    int64_t phase) {
  ArrayRef<float> values = tensor.values<float>();
  statistics.histogram.add(values, phase);
  statistics.shape = Shape(tensor.shape());
  if (tensor.rank() == 0 || values.empty())
    return;
  if (llvm::any_of(value.getUsers(),
                   [](Operation *user) { return weightedLayer(user).has_value(); }))
    addChannels(statistics, tensor, phase);
  if (llvm::any_of(value.getUsers(), llvm::IsaPred<circle::SoftmaxOp>))
    for (; !values.empty(); values = values.drop_front(tensor.dim(-1)))
      statistics.lowestRowPeak =
          std::min(statistics.lowestRowPeak, Range::of(values.take_front(tensor.dim(-1))).high);
}

static void merge(TensorStatistics &total, const TensorStatistics &part) {
  total.histogram.merge(part.histogram);
  total.lowestRowPeak = std::min(total.lowestRowPeak, part.lowestRowPeak);
  if (total.channelSums.size() != part.channelSums.size())
    return;
  total.rows += part.rows;
  for (size_t c = 0; c < part.channelSums.size(); ++c) {
    total.channelSums[c] += part.channelSums[c];
    total.channelPeaks[c] = std::max(total.channelPeaks[c], part.channelPeaks[c]);
  }
}

FailureOr<Statistics> loco::calibrate(ModuleOp module, const SampleRunner &runner,
                                      StringRef stage) {
  GraphOp graph = mainGraph(module);
  std::deque<Interpreter> interpreters;
  while (interpreters.size() < runner.threadCount())
    interpreters.emplace_back(module);
  std::vector<Statistics> parts(runner.threadCount());
  auto visit = [&](unsigned thread, int64_t index, ArrayRef<Tensor> inputs) -> LogicalResult {
    // Which thread ran which samples before must not matter.
    interpreters[thread].reset();
    return interpreters[thread].run(graph, inputs, [&](Value value, const Tensor &tensor) {
      if (tensor.dtype() == DType::F32 && value.getParentBlock() == graph.getBody())
        observe(parts[thread][value], value, tensor, index);
    });
  };
  if (failed(runner.run(module.getContext(), stage, visit)))
    return failure();
  for (const Statistics &part : llvm::drop_begin(parts))
    for (const auto &[value, statistics] : part)
      merge(parts.front()[value], statistics);
  return std::move(parts.front());
}
