#include "loco/Report/Statistics.h"

#include "loco/Dialect/COp/IR/COpOps.h"
#include "loco/Dialect/Circle/IR/CircleOps.h"

#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/Format.h"

using namespace loco;
using namespace loco::circle;

/// Counts saturate, because a file may declare tensors that no machine could hold.
static int64_t sum(int64_t a, int64_t b) { return std::min(a + b, INT64_MAX / 4); }

static int64_t product(int64_t a, int64_t b) {
  return static_cast<int64_t>(
      std::min<uint64_t>(llvm::SaturatingMultiply<uint64_t>(a, b), INT64_MAX / 4));
}

static ArrayRef<int64_t> dimsOf(Value value) {
  auto type = dyn_cast<RankedTensorType>(value.getType());
  return type ? type.getShape() : ArrayRef<int64_t>();
}

static int64_t countOf(ArrayRef<int64_t> dims) {
  int64_t count = 1;
  for (const int64_t dim : dims)
    count = product(count, isKnown(dim) ? dim : 1);
  return count;
}

/// The size of an attribute that holds bytes or strings.
static int64_t heldBytes(TypedAttr data) {
  if (const auto strings = dyn_cast<DenseStringElementsAttr>(data)) {
    int64_t total = 0;
    for (const StringRef text : strings.getRawStringData())
      total += std::ssize(text);
    return strings.isSplat() ? product(total, strings.size()) : total;
  }
  const auto type = dyn_cast<RankedTensorType>(data.getType());
  return type ? countOf(type.getShape()) : 0;
}

static int64_t bytesOf(Value value) {
  if (auto encoded = value.getDefiningOp<EncodedConstOp>())
    return heldBytes(encoded.getData());
  const int bits = bitWidth(dtypeOf(value.getType()));
  if (auto constant = value.getDefiningOp<ConstOp>(); constant && bits == 0)
    return heldBytes(constant.getValue());
  return llvm::divideCeil(product(countOf(dimsOf(value)), bits), 8);
}

/// Each position of `activations`, whose last axis is the channels, meets all of `weights`.
static int64_t sweep(Value activations, Value weights) {
  const ArrayRef<int64_t> dims = dimsOf(activations);
  return product(countOf(dims.drop_back(dims.empty() ? 0 : 1)), countOf(dimsOf(weights)));
}

static int64_t multiplyAddsOf(Operation *op) {
  return llvm::TypeSwitch<Operation *, int64_t>(op)
      .Case<Conv2DOp, DepthwiseConv2DOp, Conv3DOp, FullyConnectedOp>(
          [&](auto) { return sweep(op->getResult(0), op->getOperand(1)); })
      .Case<TransposeConvOp, Conv3DTransposeOp>(
          [](auto conv) { return sweep(conv.getInput(), conv.getFilter()); })
      .Case([](BatchMatMulOp matmul) {
        const ArrayRef<int64_t> left = dimsOf(matmul.getLhs()).take_back(2);
        const int64_t inner = left.size() == 2 ? countOf(left[!matmul.getAdjointLhs()]) : 1;
        return product(countOf(dimsOf(matmul)), inner);
      })
      .Case<RnnOp, LstmOp, SvdfOp, GruOp, UnidirectionalSequenceRnnOp, BidirectionalSequenceRnnOp,
            UnidirectionalSequenceLstmOp, BidirectionalSequenceLstmOp>([&](auto) {
        int64_t total = 0;
        for (const Value operand : op->getOperands().drop_front())
          if (dimsOf(operand).size() == 2 && !operand.getDefiningOp<VariableOp>())
            total = sum(total, sweep(op->getOperand(0), operand));
        return total;
      })
      .Default(int64_t{0});
}

static bool isStored(Value value) { return isa<ConstOp, EncodedConstOp>(value.getDefiningOp()); }

/// The constant that `operand` is, or is unpacked from; or null.
static Value weightsBehind(Value operand) {
  // Sparse weights may be quantized too.
  for (int steps = 0; steps < 2 && isa<DequantizeOp, DensifyOp>(operand.getDefiningOp()); ++steps)
    operand = operand.getDefiningOp()->getOperand(0);
  return isStored(operand) ? operand : nullptr;
}

static bool isLayer(Operation *op) { return isa<BuiltinOpInterface, StablehloOp, cop::CallOp>(op); }

static LayerCost layerCostOf(Operation *op) {
  LayerCost layer{.op = op, .multiplyAdds = multiplyAddsOf(op)};
  for (const Value operand : op->getOperands()) {
    if (const Value weights = weightsBehind(operand);
        weights && !isa<DequantizeOp, DensifyOp>(op)) {
      layer.parameters = sum(layer.parameters, countOf(dimsOf(weights)));
      layer.weightBytes = sum(layer.weightBytes, bytesOf(weights));
    }
  }
  return layer;
}

/// Goes backwards, where a tensor comes alive at its last reader and dies where it is made.
static void addLiveBytes(MutableArrayRef<LayerCost> layers, ValueRange inputs, ValueRange outputs) {
  DenseSet<Value> live;
  __int128 bytes = 0;
  const auto need = [&](ValueRange values) {
    for (const Value value : values)
      if (Operation *maker = value.getDefiningOp();
          (isa<PullOp>(maker) || isLayer(maker)) && live.insert(value).second)
        bytes += bytesOf(value);
  };
  need(outputs);
  for (LayerCost &layer : llvm::reverse(layers)) {
    need(layer.op->getResults());
    need(layer.op->getOperands());
    if (&layer == layers.begin())
      need(inputs);
    layer.liveBytes = static_cast<int64_t>(std::min<__int128>(bytes, INT64_MAX));
    for (const Value result : layer.op->getResults()) {
      live.erase(result);
      bytes -= bytesOf(result);
    }
  }
}

ModelCost loco::costOf(ModuleOp module) {
  ModelCost cost;
  DenseSet<Attribute> counted;
  for (GraphOp graph : module.getOps<GraphOp>()) {
    const size_t first = cost.layers.size();
    SmallVector<Value> inputs, outputs;
    for (Operation &op : *graph.getBody()) {
      if (auto constant = dyn_cast<ConstOp>(op);
          constant ? counted.insert(constant.getValue()).second : isa<EncodedConstOp>(op)) {
        cost.parameters = sum(cost.parameters, countOf(dimsOf(op.getResult(0))));
        cost.weightBytes = sum(cost.weightBytes, bytesOf(op.getResult(0)));
      } else if (isa<PullOp>(op)) {
        inputs.push_back(op.getResult(0));
      } else if (isa<PushOp>(op)) {
        outputs.push_back(op.getOperand(0));
      } else if (isLayer(&op)) {
        cost.layers.push_back(layerCostOf(&op));
        cost.multiplyAdds = sum(cost.multiplyAdds, cost.layers.back().multiplyAdds);
      }
    }
    addLiveBytes(MutableArrayRef(cost.layers).drop_front(first), inputs, outputs);
    if (graph == mainGraph(module))
      cost.mainLayers = cost.layers.size();
  }
  for (const LayerCost &layer : ArrayRef(cost.layers).take_front(cost.mainLayers))
    cost.peakBytes = std::max(cost.peakBytes, layer.liveBytes);
  return cost;
}

std::string loco::operatorLabel(Operation *op) {
  if (auto call = dyn_cast<cop::CallOp>(op))
    return call.getOp().str();
  if (auto stablehlo = dyn_cast<StablehloOp>(op))
    return "stablehlo_" + stablehlo.getOp().str();
  return op->getName().stripDialect().str();
}

static std::string withPrefix(int64_t count, StringRef unit) {
  auto value = static_cast<double>(count);
  StringRef prefixes = " kMGTPE";
  for (; value >= 999.5; prefixes = prefixes.drop_front())
    value /= 1000;
  const int digits = count < 1000 || value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2;
  std::string text;
  llvm::raw_string_ostream(text) << llvm::format("%.*f ", digits, value)
                                 << prefixes.take_front().trim() << unit;
  return StringRef(text).rtrim().str();
}

std::string loco::formatCount(int64_t count) { return withPrefix(count, ""); }
std::string loco::formatBytes(int64_t bytes) { return withPrefix(bytes, "B"); }
