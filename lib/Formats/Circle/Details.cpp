#include "Details.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"

#include "llvm/Support/xxhash.h"

using namespace loco;

bool circle::metadata::dependsOnGraph(StringRef name) {
  return name == kMemoryPlan || name == "ONE_op_table" || name == "ONE_source_table" ||
         name == "ONE_execution_plan_table";
}

bool circle::isOperator(Operation *op) {
  return !isa<PullOp, PushOp, ConstOp, NoneOp, VariableOp, UndefinedOp, EncodedConstOp>(op);
}

bool circle::isEncoded(ArrayRef<NamedAttribute> details) {
  return llvm::any_of(details, [](NamedAttribute entry) {
    return llvm::is_contained({"sparsity", "compression", "lookup_values"},
                              entry.getName().getValue());
  });
}

int64_t circle::fingerprint(ModuleOp module) {
  SmallVector<uint64_t> words;
  DenseMap<Value, uint64_t> numbers;
  auto addValue = [&](Value value) {
    words.push_back(numbers.try_emplace(value, numbers.size()).first->second);
    words.push_back(llvm::xxh3_64bits(describe(value.getType())));
  };
  for (GraphOp graph : module.getOps<GraphOp>()) {
    for (Operation &op : *graph.getBody()) {
      if (!isOperator(&op) && !isa<PullOp, PushOp>(op))
        continue;
      words.push_back(llvm::xxh3_64bits(op.getName().getStringRef()));
      llvm::for_each(op.getOperands(), addValue);
      llvm::for_each(op.getResults(), addValue);
    }
  }
  return static_cast<int64_t>(llvm::xxh3_64bits(
      ArrayRef(reinterpret_cast<const uint8_t *>(words.data()), words.size_in_bytes())));
}
