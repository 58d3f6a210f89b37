// Which ops compute in integers, and over what ranges.

#ifndef LOCO_LIB_QUANTIZE_PLAN_H
#define LOCO_LIB_QUANTIZE_PLAN_H

#include "Calibration.h"

namespace loco {

/// What an op's integer kernel asks of the quantization of its tensors.
enum class Role : uint8_t {
  /// Constant weights and a bias; the input and the result have any scale.
  Weighted,
  /// Each operand and the result have any scale.
  Rescaling,
  /// The result's scale is prescribed.
  Prescribed,
  /// The operands and the results share one scale.
  Sharing,
  /// It takes any scale, and gives no float.
  Reading,
  /// A `fake_quant`, which states a range.
  Stating,
};

struct Plan {
  struct Step {
    Role role;
    /// i8, ui8 or i16.
    Type storage;
  };
  /// The ops that are not here stay as they are.
  DenseMap<Operation *, Step> steps;
  /// The ops on floats that have no integer kernel, in order.
  std::vector<Operation *> lacking;
};

inline bool isFloat32(Value value) { return dtypeOf(value.getType()) == DType::F32; }

/// The type in which a scheme stores activations.
constexpr DType storageOf(Scheme scheme) {
  return scheme == Scheme::Int16 ? DType::I16 : scheme == Scheme::UInt8 ? DType::U8 : DType::I8;
}

/// The ops of `module` whose results have these names.
FailureOr<DenseSet<Operation *>> findLayers(ModuleOp module, ArrayRef<std::string> names,
                                            StringRef flag);

FailureOr<Plan> makePlan(ModuleOp module, const QuantizeOptions &options);

/// The type that the kernel of a Prescribed op gives.
QuantType prescribedType(Operation *op, Type storage);

/// The range of the results of a Prescribed or a Stating op.
Range dictatedRange(Operation *op);

/// Chooses a range for each float value, and one for all values that have to share a scale.
class Ranges {
public:
  Ranges(GraphOp graph, const Plan &plan, const Statistics &statistics, bool search);

  /// Fails if nothing says what the value's range is.
  FailureOr<QuantType> typeOf(Value value, Type storage);
  /// From now on the value's scale is at least `scale`, unless it is dictated.
  void coarsen(Value value, float scale);
  /// Gives the new value `copy` the range of `value`.
  void alias(Value copy, Value value) { numbers[copy] = groupOf(value); }

private:
  struct Group {
    Histogram histogram;
    /// What the range has to include, and beyond what no reader tells values apart.
    Range required, relevant;
    /// The op that dictates the range, if one does.
    Operation *dictator = nullptr;
    std::optional<Range> searched;
    float leastScale = 0;
    /// Whether it has a computed value that no sample has shown.
    bool isUnseen = false;
  };

  size_t groupOf(Value value);
  void share(Operation *op);
  Operation *statingOp(Value value) const;
  Range relevantTo(OpOperand &use) const;
  Range extremesOf(Value value) const;

  const Plan &plan;
  const Statistics &statistics;
  bool search;
  DenseMap<Value, Range> relevant;
  /// The `fake_quant` that is going to clamp a value, before anything else sees it.
  DenseMap<Value, Operation *> stated;
  DenseMap<Value, size_t> numbers;
  /// A group that was merged into another has that as its parent.
  std::vector<size_t> parents;
  std::vector<Group> groups;
};

/// Rewrites the main graph as planned. The ops that it replaces are left dead.
LogicalResult applyPlan(GraphOp graph, const Plan &plan, const Statistics &statistics,
                        const QuantizeOptions &options);

/// Evens out the channels between pairs of layers, where that leaves the results as they are.
LogicalResult equalize(ModuleOp module, const Plan &plan, const Samples &samples,
                       const QuantizeOptions &options);

} // namespace loco

#endif // LOCO_LIB_QUANTIZE_PLAN_H
