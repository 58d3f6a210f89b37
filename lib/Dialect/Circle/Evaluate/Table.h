// The table that binds ops to kernels.

#ifndef LOCO_LIB_DIALECT_CIRCLE_EVALUATE_TABLE_H
#define LOCO_LIB_DIALECT_CIRCLE_EVALUATE_TABLE_H

#include "loco/Dialect/Circle/Evaluate/Evaluator.h"
#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Kernels/Layout.h"

namespace loco::circle {

using kernels::Error;

/// One computation of an op, whose rule has accepted the operands.
class Call {
public:
  Call(Evaluator &evaluator, MutableArrayRef<Tensor> operands, ArrayRef<RankedTensorType> types)
      : evaluator(evaluator), operands(operands), types(types), results(types.size()) {}

  /// The value of an operand; null if it is absent.
  const Tensor &operator[](Value operand) const;
  Shape ints(Value operand) const { return (*this)[operand].toInts(); }
  MutableArrayRef<Tensor> inputs() const { return operands; }

  /// A dimension is dynamic if only the kernel can know it.
  RankedTensorType type(size_t index = 0) const { return types[index]; }
  /// A result, which is allocated on first use if its shape is known.
  Tensor &out(size_t index = 0);
  MutableArrayRef<Tensor> outs();
  /// Makes `value`, which has as many elements as the rule says, the only result.
  Error give(llvm::Expected<Tensor> value);
  uint64_t &draws() { return evaluator.draws; }
  SmallVector<Tensor, 1> takeResults() { return std::move(results); }

  /// What `make` gives, kept from the last call if the types and the values `read` are the same.
  template <typename Make>
  auto prepare(ArrayRef<Value> read, Make make) {
    using Prepared = std::invoke_result_t<Make>::value_type;
    std::any &kept = evaluator.prepared;
    if (!kept.has_value() || !areConstant(read)) {
      llvm::Expected<Prepared> made = make();
      if (!made)
        return llvm::Expected<Prepared &>(made.takeError());
      kept = std::move(*made);
    }
    return llvm::Expected<Prepared &>(*std::any_cast<Prepared>(&kept));
  }

private:
  bool areConstant(ArrayRef<Value> values) const;

  Evaluator &evaluator;
  MutableArrayRef<Tensor> operands;
  ArrayRef<RankedTensorType> types;
  SmallVector<Tensor, 1> results;
};

/// How operands reach a kernel, so that it needs to know few element types.
enum class Passing : uint8_t {
  AsStored,
  /// Elements of whole bytes. Strings are numbered, equal ones alike.
  Moved,
  /// Narrow floats are widened to f32.
  Floats,
  /// So are narrow integers that are not quantized, to i32 or i64; and strings are numbered.
  Numbers,
  /// Narrow floats and quantized numbers become f32, for ops that TFLite has no kernel of.
  Reals,
};

struct Kernel {
  Passing passing;
  std::function<Error(Operation *, Call &)> run;
};

class Table {
public:
  /// The kernel of `op`, or null.
  static const Kernel *find(Operation *op);

  /// `run` takes an op of one of `Ops` and a call, and gives an Error if it can fail.
  template <typename... Ops, typename Run>
  void add(Passing passing, Run run) {
    (insert(TypeID::get<Ops>(), passing,
            [run](Operation *op, Call &call) {
              if constexpr (std::is_void_v<decltype(run(Ops(op), call))>)
                return run(Ops(op), call), kernels::ok();
              else
                return run(Ops(op), call);
            }),
     ...);
  }

private:
  Table();
  void insert(TypeID op, Passing passing, std::function<Error(Operation *, Call &)> run);

  DenseMap<TypeID, Kernel> entries;
};

void addElementwiseKernels(Table &table);
void addLayoutKernels(Table &table);
void addIndexingKernels(Table &table);
void addReductionKernels(Table &table);
void addLayerKernels(Table &table);
void addNetworkKernels(Table &table);
void addRecurrentKernels(Table &table);
void addSpecialKernels(Table &table);

/// The part of its input that a slice or a strided slice of this result shape picks.
kernels::Box boxOf(Operation *op, ArrayRef<int64_t> input, ArrayRef<Tensor> operands,
                   ArrayRef<int64_t> result);

} // namespace loco::circle

#endif // LOCO_LIB_DIALECT_CIRCLE_EVALUATE_TABLE_H
