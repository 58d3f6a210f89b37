// The variables and tables that all graphs of a model share.

#ifndef LOCO_LIB_INTERPRETER_RESOURCES_H
#define LOCO_LIB_INTERPRETER_RESOURCES_H

#include "loco/Core/Tensor.h"

#include "llvm/ADT/StringMap.h"

#include <map>

namespace loco {

/// A handle is a number in a tensor of i32.
class Resources {
public:
  static bool handles(Operation *op);
  FailureOr<SmallVector<Tensor>> run(Operation *op, ArrayRef<Tensor> operands);

private:
  struct Table {
    llvm::StringMap<int64_t> rows;
    Tensor values;
    DType keyType = DType::Unknown;
  };

  FailureOr<SmallVector<Tensor>> runOnTable(Operation *op, Table &table, ArrayRef<Tensor> operands);

  std::map<std::pair<StringRef, StringRef>, int64_t> numbers;
  std::map<int64_t, Tensor> variables;
  std::map<int64_t, Table> tables;
};

} // namespace loco

#endif // LOCO_LIB_INTERPRETER_RESOURCES_H
