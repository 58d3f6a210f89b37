// Running the samples through a model, on all cores.

#ifndef LOCO_LIB_QUANTIZE_CALIBRATION_H
#define LOCO_LIB_QUANTIZE_CALIBRATION_H

#include "Histogram.h"

#include "loco/Quantize/Quantize.h"

namespace loco {

/// Deals the first `count` samples out to threads.
class SampleRunner {
public:
  SampleRunner(const Samples &samples, int64_t count, const QuantizeOptions &options);

  unsigned threadCount() const { return threads; }
  /// Sample `i` goes to thread `i % threadCount()`, so that sums come out the same in each run.
  LogicalResult
  run(MLIRContext *context, StringRef stage,
      function_ref<LogicalResult(unsigned thread, int64_t index, ArrayRef<Tensor>)> visit) const;

private:
  const Samples &samples;
  const QuantizeOptions &options;
  int64_t count;
  unsigned threads;
};

struct TensorStatistics {
  Histogram histogram;
  /// For each index of the last axis, over `rows` rows; only for the inputs of weighted layers.
  std::vector<double> channelSums;
  std::vector<float> channelPeaks;
  int64_t rows = 0;
  /// The lowest that the maximum of a row was; only for the inputs of a softmax.
  float lowestRowPeak = INFINITY;
  /// The shape in the latest sample.
  Shape shape;
};

using Statistics = DenseMap<Value, TensorStatistics>;

/// Watches the float tensors of the main graph.
FailureOr<Statistics> calibrate(ModuleOp module, const SampleRunner &runner, StringRef stage);

} // namespace loco

#endif // LOCO_LIB_QUANTIZE_CALIBRATION_H
