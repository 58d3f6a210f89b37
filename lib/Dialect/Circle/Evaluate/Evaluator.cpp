// Running an op's rule and then its kernel.

#include "Table.h"

#include "loco/Kernels/Quantization.h"
#include "loco/Kernels/Room.h"
#include "loco/Support/Limits.h"

#include "mlir/IR/IRMapping.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

#include <bitset>

using namespace loco;
using namespace loco::circle;

Table::Table() {
  addElementwiseKernels(*this);
  addLayoutKernels(*this);
  addIndexingKernels(*this);
  addReductionKernels(*this);
  addLayerKernels(*this);
  addNetworkKernels(*this);
  addRecurrentKernels(*this);
  addSpecialKernels(*this);
}

void Table::insert(TypeID op, Passing passing, std::function<Error(Operation *, Call &)> run) {
  entries[op] = {passing, std::move(run)};
}

const Kernel *Table::find(Operation *op) {
  static const Table table;
  const auto found = table.entries.find(op->getName().getTypeID());
  return found == table.entries.end() ? nullptr : &found->second;
}

static size_t indexOf(Operation *op, Value operand) {
  return llvm::find(op->getOperands(), operand) - op->operand_begin();
}

const Tensor &Call::operator[](Value operand) const {
  static const Tensor absent;
  return operand ? operands[indexOf(evaluator.op, operand)] : absent;
}

bool Call::areConstant(ArrayRef<Value> values) const {
  return llvm::all_of(values, [&](Value value) {
    return !isPresent(value) || evaluator.constants[indexOf(evaluator.op, value)];
  });
}

Tensor &Call::out(size_t index) {
  if (!results[index] && types[index].hasStaticShape())
    results[index] = Tensor::allocate(types[index]);
  return results[index];
}

MutableArrayRef<Tensor> Call::outs() {
  for (size_t index = 0; index < results.size(); ++index)
    out(index);
  return results;
}

Error Call::give(llvm::Expected<Tensor> value) {
  if (!value)
    return value.takeError();
  if (value->dtype() != dtypeOf(type()))
    return kernels::unsupported();
  results[0] = value->withType(type().hasStaticShape() ? type() : type().clone(value->shape()));
  return kernels::ok();
}

namespace {

/// Tells a rule the operands as they are.
class ActualFacts : public Facts {
public:
  ActualFacts(Operation *op, ArrayRef<Tensor> operands)
      : operands(operands), read(operands.size()) {
    for (OpOperand &operand : op->getOpOperands())
      indices.try_emplace(operand.get(), operand.getOperandNumber());
  }

  Type typeOf(Value value) override {
    const Tensor &operand = operands[indices.at(value)];
    return operand ? operand.type() : value.getType();
  }
  Tensor valueOf(Value value) override {
    read.set(indices.at(value));
    return operands[indices.at(value)];
  }
  bool hasReadOnly(const llvm::SmallBitVector &allowed) const { return !read.test(allowed); }

private:
  ArrayRef<Tensor> operands;
  llvm::SmallDenseMap<Value, unsigned, 8> indices;
  llvm::SmallBitVector read;
};

/// Converts operands to the types that a kernel takes, and its results back.
class Translation {
public:
  Translation(Passing passing, ArrayRef<Tensor> operands, ArrayRef<RankedTensorType> results)
      : passing(passing) {
    for (const Tensor &operand : operands)
      if (operand && isQuantized(operand.type()))
        quantizedStorage.set(llvm::to_underlying(operand.dtype()));
    for (const Type type : results)
      if (isQuantized(type))
        quantizedStorage.set(llvm::to_underlying(dtypeOf(type)));
  }

  /// The type that stands in for `type`.
  RankedTensorType passed(RankedTensorType type) const {
    const DType dtype = dtypeOf(type), substitute = substituteFor(dtype);
    if (passing == Passing::Reals && isQuantized(type))
      return type.clone(elementType(type.getContext(), DType::F32));
    if (substitute == dtype || quantizedStorage.test(llvm::to_underlying(dtype)))
      return type;
    return type.clone(elementType(type.getContext(), substitute));
  }

  llvm::Expected<Tensor> pass(const Tensor &tensor) {
    const RankedTensorType type = tensor ? passed(tensor.type()) : nullptr;
    if (type == tensor.type())
      return tensor;
    if (isQuantized(tensor.type()))
      return kernels::dequantize(tensor);
    if (tensor.dtype() != DType::String)
      return kernels::convert(tensor, dtypeOf(type));
    numbers.try_emplace("", 0); // Padding is the empty string.
    return Tensor::fromInts(type, llvm::map_to_vector(tensor.toStrings(), [&](StringRef text) {
                              return numbers.try_emplace(text, numbers.size()).first->second;
                            }));
  }

  llvm::Expected<Tensor> restore(const Tensor &tensor, Type element) const {
    if (passing == Passing::Reals && isQuantized(element)) {
      Tensor stored = Tensor::allocate(tensor.type().clone(element));
      if (Error error = kernels::quantize(tensor, stored))
        return error;
      return stored;
    }
    if (dtypeOf(element) != DType::String)
      return kernels::convert(tensor, element);
    if (passing != Passing::Moved) // Strings are numbered in no meaningful order.
      return kernels::unsupported();
    SmallVector<StringRef> texts;
    for (const int64_t number : tensor.toInts()) {
      if (number < 0 || number >= std::ssize(numbers))
        return kernels::unsupported();
      texts.push_back(numbers.begin()[number].first);
    }
    return Tensor::fromStrings(tensor.type().clone(element), texts);
  }

private:
  DType substituteFor(DType dtype) const {
    if (dtype == DType::String)
      return passing == Passing::Moved || passing == Passing::Numbers ? DType::I64 : dtype;
    if (isFloat(dtype) && bitWidth(dtype) < 32 && passing >= Passing::Floats)
      return DType::F32;
    if (passing != Passing::Numbers || !isInteger(dtype))
      return dtype;
    if (bitWidth(dtype) < 32)
      return DType::I32;
    return dtype == DType::U32 ? DType::I64 : dtype;
  }

  Passing passing;
  /// Quantized numbers are not widened, so neither are plain ones of their storage type: kernels
  /// rely on the rule's word that two tensors are stored alike.
  std::bitset<llvm::to_underlying(DType::Unknown) + 1> quantizedStorage;
  llvm::MapVector<StringRef, int64_t> numbers;
};

} // namespace

Evaluator::Evaluator(Operation *op, llvm::SmallBitVector constants)
    : op(op), kernel(Table::find(op)), constants(std::move(constants)) {
  this->constants.resize(op->getNumOperands());
}

/// Verifies the op as if it were written with these types, for operands whose elements it leaves
/// open.
static LogicalResult verifyWithTypes(Operation *op, ArrayRef<Tensor> operands,
                                     ArrayRef<RankedTensorType> results) {
  Block block;
  IRMapping arguments;
  for (auto [value, tensor] : llvm::zip_equal(op->getOperands(), operands))
    arguments.map(value, block.addArgument(tensor ? tensor.type() : value.getType(), op->getLoc()));
  Operation *copy = op->clone(arguments);
  block.push_back(copy);
  for (auto [result, type] : llvm::zip(copy->getResults(), results))
    result.setType(type);
  return copy->getName().verifyInvariants(copy);
}

/// Whether the second operand has entries for the axes of the first. A rule does not read an
/// absurdly long list, and so has not checked it.
static bool listsAxes(Operation *op) {
  return isa<TransposeOp, ReverseV2Op, PadOp, PadV2Op, MirrorPadOp, TileOp, DilateOp,
             SpaceToBatchNdOp, BatchToSpaceNdOp, MeanOp, SumOp, ReduceProdOp, ReduceMaxOp,
             ReduceMinOp, ReduceAnyOp, ReduceAllOp>(op);
}

LogicalResult Evaluator::inferResults(ArrayRef<Tensor> operands, std::optional<Location> loc) {
  const auto actual = llvm::map_range(operands, [](const Tensor &each) { return each.type(); });
  if (operandTypes && llvm::equal(*operandTypes, actual))
    return success();
  operandTypes.reset();
  prepared.reset();
  // The written dimensions may be those of another input size.
  const auto declared = llvm::map_to_vector<1>(op->getResultTypes(), [](Type type) -> Type {
    return UnrankedTensorType::get(cast<TensorType>(type).getElementType());
  });
  ActualFacts facts(op, operands);
  Inference inference(op->getContext(), loc, declared, facts);
  if (listsAxes(op) && operands[1].size() > limits::kResults)
    return inference.fail("the list ", operands[1].type(), " is too long for the axes of ",
                          operands[0].type());
  if (failed(cast<RuleOpInterface>(op).applyRule(inference)) || failed(inference.meetDeclared()))
    return failure();
  resultTypes.clear();
  for (const Type type : inference.results()) {
    const auto ranked = resultTypes.emplace_back(dyn_cast<RankedTensorType>(type));
    // Only these two kernels find a size themselves. Elsewhere an unknown one has overflowed.
    if (!ranked || dtypeOf(type) == DType::Unknown ||
        (!ranked.hasStaticShape() && !isa<WhereOp, UniqueOp>(op)))
      return inference.fail("the result, ", type, ", does not follow from the operands");
    if (Error error = ranked.hasStaticShape() ? kernels::checkRoom(ranked) : kernels::ok())
      return inference.fail(kernels::causeOf(std::move(error)));
  }
  const auto isOpen = [](Type type) { return isa<UnknownType>(storageType(type)); };
  if (llvm::any_of(op->getOperandTypes(), isOpen) &&
      failed(verifyWithTypes(op, operands, resultTypes)))
    return failure();
  if (facts.hasReadOnly(constants))
    operandTypes = llvm::to_vector<3>(actual);
  return success();
}

static Error runTranslated(Evaluator &evaluator, Operation *op, const Kernel &kernel,
                           MutableArrayRef<Tensor> operands, ArrayRef<RankedTensorType> types,
                           SmallVectorImpl<Tensor> &results) {
  Translation translation(kernel.passing, operands, types);
  SmallVector<Tensor, 4> passed;
  for (const Tensor &operand : operands)
    if (Error error = translation.pass(operand).moveInto(passed.emplace_back()))
      return error;
  const auto passedTypes =
      llvm::map_to_vector<1>(types, [&](auto type) { return translation.passed(type); });
  const auto isWhole = [](Type type) { return bitWidth(dtypeOf(type)) >= 8; };
  if (kernel.passing == Passing::Moved && !llvm::all_of(passedTypes, isWhole))
    return kernels::unsupported();

  Call call(evaluator, passed, passedTypes);
  if (Error error = kernel.run(op, call))
    return error;
  results = call.takeResults();
  for (auto [result, type] : llvm::zip_equal(results, types))
    if (result.type().getElementType() != type.getElementType())
      if (Error error = translation.restore(result, type.getElementType()).moveInto(result))
        return error;
  if (kernel.passing == Passing::AsStored)
    llvm::move(passed, operands.begin());
  return kernels::ok();
}

static std::string describeTypes(ArrayRef<Tensor> operands) {
  SmallVector<std::string> words;
  for (const Tensor &operand : operands)
    if (operand && words.size() < 4)
      words.push_back(describe(operand.type()));
  return llvm::join(words, ", ");
}

FailureOr<SmallVector<Tensor, 1>> Evaluator::run(MutableArrayRef<Tensor> operands,
                                                 std::optional<Location> loc) {
  const auto name = [&] { return op->getName().stripDialect().upper(); };
  if (!kernel)
    return loc ? emitError(*loc) << "there is no kernel for " << name() : failure();
  if (failed(inferResults(operands, loc)))
    return failure();
  // An empty tensor may have huge other axes, which kernels would loop over.
  if (llvm::all_of(resultTypes, [](RankedTensorType type) {
        return type.hasStaticShape() && type.getNumElements() == 0;
      }))
    return llvm::map_to_vector<1>(resultTypes, Tensor::zeros);
  SmallVector<Tensor, 1> results;
  Error error = runTranslated(*this, op, *kernel, operands, resultTypes, results);
  if (!error)
    return results;
  const std::string cause = kernels::causeOf(std::move(error));
  if (!cause.empty())
    return emitOptionalError(loc, name(), ": ", cause);
  return emitOptionalError(loc, "there is no kernel for ", name(), " from ",
                           describeTypes(operands), " to ", describe(resultTypes.front()));
}
