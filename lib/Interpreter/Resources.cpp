#include "Resources.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"

using namespace loco;
using namespace loco::circle;
using Tensors = SmallVector<Tensor>;

bool Resources::handles(Operation *op) {
  return isa<VarHandleOp, ReadVariableOp, AssignVariableOp, HashtableOp, HashtableFindOp,
             HashtableImportOp, HashtableSizeOp>(op);
}

static Tensors numberAs(MLIRContext *context, DType dtype, int64_t number) {
  return {Tensor::fromInts(RankedTensorType::get({1}, elementType(context, dtype)), number)};
}

/// The bytes of each element.
static SmallVector<StringRef> elementsOf(const Tensor &tensor) {
  if (tensor.dtype() == DType::String)
    return tensor.toStrings();
  const size_t bytes = bitWidth(tensor.dtype()) / 8;
  return llvm::map_to_vector(llvm::seq(tensor.size()), [&](int64_t index) {
    return StringRef(tensor.data<char>() + (index * bytes), bytes);
  });
}

static Tensor fromElements(RankedTensorType type, ArrayRef<StringRef> elements) {
  if (dtypeOf(type) == DType::String)
    return Tensor::fromStrings(type, elements);
  Tensor tensor = Tensor::zeros(type);
  char *next = tensor.mutableData<char>();
  for (const StringRef element : elements)
    next = llvm::copy(element, next);
  return tensor;
}

FailureOr<Tensors> Resources::runOnTable(Operation *op, Table &table, ArrayRef<Tensor> operands) {
  if (isa<HashtableSizeOp>(op))
    return numberAs(op->getContext(), DType::I64, table.rows.size());
  for (const Tensor &operand : operands.drop_front())
    if (operand.dtype() != DType::String && bitWidth(operand.dtype()) < 8)
      return emitError(op->getLoc(), "a table cannot hold ") << describe(operand.type());
  const SmallVector<StringRef> keys = elementsOf(operands[1]);
  if (isa<HashtableImportOp>(op)) {
    if (operands[1].size() != operands[2].size())
      return emitError(op->getLoc(), "a table needs as many values as keys");
    if (!table.values) { // Only the first import counts.
      for (auto [row, key] : llvm::enumerate(keys))
        table.rows.try_emplace(key, row);
      table.values = operands[2];
      table.keyType = operands[1].dtype();
    }
    return Tensors();
  }
  if (!table.values)
    return emitError(op->getLoc(), "the table is read before it is filled");
  if (operands[1].dtype() != table.keyType)
    return emitError(op->getLoc(), "the keys must be of the type of the table's keys");
  if (operands[2].size() < 1 || operands[2].dtype() != table.values.dtype())
    return emitError(op->getLoc(), "the fallback must be of the type of the table's values");
  const SmallVector<StringRef> values = elementsOf(table.values);
  const StringRef fallback = elementsOf(operands[2]).front();
  const auto found = llvm::map_to_vector(keys, [&](StringRef key) {
    const auto row = table.rows.find(key);
    return row == table.rows.end() ? fallback : values[row->second];
  });
  return Tensors{fromElements(table.values.type().clone(operands[1].shape()), found)};
}

FailureOr<Tensors> Resources::run(Operation *op, ArrayRef<Tensor> operands) {
  if (auto handle = dyn_cast<VarHandleOp>(op)) {
    const std::pair name(handle.getContainer().value_or(""), handle.getSharedName().value_or(""));
    return numberAs(op->getContext(), DType::I32,
                    numbers.try_emplace(name, numbers.size()).first->second);
  }
  if (auto handle = dyn_cast<HashtableOp>(op))
    return numberAs(op->getContext(), DType::I32, handle.getTableId());
  if (operands[0].dtype() != DType::I32 || operands[0].size() != 1)
    return emitError(op->getLoc(), "the first operand is no handle of a variable or a table");
  const int64_t number = operands[0].toInts()[0];
  if (isa<AssignVariableOp>(op)) {
    variables[number] = operands[1];
    return Tensors();
  }
  if (!isa<ReadVariableOp>(op))
    return runOnTable(op, tables[number], operands);
  const Tensor &value = variables[number];
  if (!value)
    return emitError(op->getLoc(), "the variable is read before it is assigned");
  return Tensors{value};
}
