#include "Noise.h"

#include "Weights.h"

#include "loco/Interpreter/Interpreter.h"
#include "loco/Report/Statistics.h"
#include "loco/Support/Names.h"

#include <deque>

using namespace loco;

void Energies::add(const Tensor &original, const Tensor &approximate) {
  const Tensor floats = asFloats(approximate);
  for (auto [want, got] : llvm::zip(original.values<float>(), floats.values<float>())) {
    if (!std::isfinite(want))
      continue;
    signal += double{want} * want;
    noise += (double{got} - want) * (double{got} - want);
  }
}

double Energies::decibels() const {
  if (noise == 0)
    return INFINITY;
  return std::isnan(noise) ? -INFINITY : 10 * std::log10(signal / noise);
}

/// The signal to noise of `value`, or of what it was converted from.
static std::optional<double> snrOf(Value value, const DenseMap<Value, Energies> &energies) {
  for (; !energies.contains(value); value = value.getDefiningOp()->getOperand(0))
    if (value.getDefiningOp()->getNumOperands() != 1)
      return std::nullopt;
  return energies.at(value).decibels();
}

static LayerNoise describeLayer(Value value, const DenseMap<Value, Energies> &energies) {
  Operation *op = value.getDefiningOp();
  LayerNoise layer{nodeName(op->getLoc()).str(), operatorLabel(op),
                   describe(storageType(value.getType())), energies.at(value).decibels(),
                   std::nullopt};
  double before = INFINITY;
  for (const Value operand : op->getOperands())
    before = std::min(before, snrOf(operand, energies).value_or(INFINITY));
  if (std::isfinite(before - layer.snr))
    layer.lost = before - layer.snr;
  return layer;
}

/// `inputs`, rounded for those inputs of `graph` that were quantized.
static SmallVector<Tensor> roundInputs(GraphOp graph, ArrayRef<Tensor> inputs) {
  SmallVector<Tensor> rounded(inputs);
  for (auto [pull, input] : llvm::zip_equal(pullsOf(graph), rounded))
    if (const QuantType type = quantizationOf(pull->getResultTypes()[0]);
        type && input.dtype() == DType::F32)
      input = roundTo(type, input);
  return rounded;
}

FailureOr<std::vector<LayerNoise>> loco::measureNoise(ModuleOp quantized, ModuleOp original,
                                                      const IRMapping &originals,
                                                      const SampleRunner &runner) {
  struct Worker {
    Interpreter exact, rounded;
    DenseMap<Value, Energies> energies;
    Worker(ModuleOp original, ModuleOp quantized) : exact(original), rounded(quantized) {}
  };
  std::deque<Worker> workers;
  while (workers.size() < runner.threadCount())
    workers.emplace_back(original, quantized);
  GraphOp graph = mainGraph(quantized);
  auto visit = [&](unsigned thread, int64_t, ArrayRef<Tensor> inputs) -> LogicalResult {
    Worker &worker = workers[thread];
    worker.exact.reset();
    worker.rounded.reset();
    DenseMap<Value, Tensor> wanted;
    if (failed(
            worker.exact.run(mainGraph(original), inputs, [&](Value value, const Tensor &tensor) {
              if (tensor.dtype() == DType::F32)
                wanted[value] = tensor;
            })))
      return failure();
    return worker.rounded.run(graph, roundInputs(graph, inputs),
                              [&](Value value, const Tensor &tensor) {
                                const Tensor want = wanted.lookup(originals.lookupOrNull(value));
                                if (want && value.getParentBlock() == graph.getBody())
                                  worker.energies[value].add(want, tensor);
                              });
  };
  if (failed(runner.run(quantized.getContext(), "measuring", visit)))
    return failure();

  DenseMap<Value, Energies> total;
  for (const Worker &worker : workers) {
    for (const auto &[value, part] : worker.energies) {
      total[value].signal += part.signal;
      total[value].noise += part.noise;
    }
  }
  std::vector<LayerNoise> layers;
  for (Operation &op : *graph.getBody())
    for (const Value result : op.getResults())
      if (total.contains(result) && !isa<PullOp>(op))
        layers.push_back(describeLayer(result, total));
  return layers;
}
