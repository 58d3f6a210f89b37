#include "loco/Core/Inference.h"

#include "loco/Support/Limits.h"

#include "llvm/ADT/StringExtras.h"

using namespace loco;

Tensor Facts::valueOf(Value value) {
  const Constant constant = Constant::of(value);
  return constant ? constant.tensor() : Tensor();
}

TensorType Inference::type(Value operand) const {
  const TensorType tensor = tensorOf(knowledge.typeOf(operand));
  return tensor ? tensor : unknownTensor(mlirContext);
}

std::optional<Ints> Inference::ints(Value operand) const {
  const TensorType tensor = type(operand);
  if (!tensor.hasStaticShape() || tensor.getNumElements() > limits::kResults)
    return std::nullopt;
  if (isInteger(dtypeOf(tensor))) {
    if (const Tensor value = knowledge.valueOf(operand)) {
      Ints values = value.toInts();
      // As a bound, the lowest number means what its neighbour does.
      llvm::replace(values, kUnknown, kUnknown + 1);
      return values;
    }
    if (std::optional<Ints> partial = knowledge.partialIntsOf(operand))
      return partial;
  }
  return Ints(tensor.getNumElements(), kUnknown);
}

std::optional<Ints> Inference::knownInts(Value operand) const {
  std::optional<Ints> values = ints(operand);
  return values && areKnown(*values) ? values : std::nullopt;
}

int64_t Inference::scalar(Value operand) const {
  const std::optional<Ints> values = ints(operand);
  return values && values->size() == 1 ? values->front() : kUnknown;
}

Type Inference::declaredElement(Type fallback, size_t index) const {
  if (index < declaredTypes.size())
    if (const TensorType tensor = tensorOf(declaredTypes[index]);
        tensor && !isa<UnknownType>(tensor.getElementType()))
      return tensor.getElementType();
  return fallback ? fallback : UnknownType::get(mlirContext);
}

static LogicalResult checkLimitsAt(std::optional<Location> loc, ArrayRef<int64_t> shape) {
  return loc ? checkLimits(shape, [&] { return emitError(*loc); }) : checkLimits(shape, nullptr);
}

LogicalResult Inference::result(Type type) {
  resultTypes.push_back(type);
  return success();
}

LogicalResult Inference::result(ArrayRef<int64_t> shape, Type element) {
  if (failed(checkLimitsAt(loc, shape)))
    return failure();
  return result(RankedTensorType::get(shape, element));
}

bool Inference::wantsInts() const {
  if (!knowledge.tracksInts())
    return false;
  auto type = dyn_cast<RankedTensorType>(resultTypes.back());
  if (!type || !type.hasStaticShape() || type.getNumElements() > Facts::kMostTrackedInts)
    return false;
  const Type element = type.getElementType();
  return element.isSignlessInteger(32) || element.isSignlessInteger(64);
}

void Inference::setInts(ArrayRef<int64_t> values) {
  if (!wantsInts() || cast<TensorType>(resultTypes.back()).getNumElements() != std::ssize(values))
    return;
  resultInts.resize(resultTypes.size());
  // What does not fit a dimension may have wrapped around, and is left to the kernels.
  resultInts.back() = llvm::map_to_vector<6>(
      values, [](int64_t value) { return llvm::isInt<32>(value) ? value : kUnknown; });
}

std::optional<Ints> Inference::intsOfResult(size_t index) const {
  return index < resultInts.size() ? resultInts[index] : std::nullopt;
}

LogicalResult Inference::moveTo(Domain domain) {
  for (Type &type : resultTypes) {
    const TensorType tensor = tensorOf(type);
    if (domain != Domain::Tensor && tensor.hasRank() && tensor.getRank() != domainRank(domain))
      return fail("a ", domainName(domain), " has rank ", domainRank(domain), ", not that of ",
                  tensor);
    type = inDomain(domain, tensor);
  }
  return success();
}

LogicalResult Inference::meetDeclared() {
  if (declaredTypes.empty())
    return success();
  if (declaredTypes.size() != resultTypes.size())
    return fail("the op gives ", resultTypes.size(), " results, but ", declaredTypes.size(),
                " are declared");
  const Type unknown = unknownTensor(mlirContext);
  for (auto [declared, inferred] : llvm::zip_equal(declaredTypes, resultTypes)) {
    // A builder passes the unknown tensor for a result of any domain.
    const Type both = declared == unknown ? inferred : meetTypes(declared, inferred);
    if (!both)
      return fail("the result is declared as ", declared, ", but the operands give ", inferred);
    const TensorType tensor = tensorOf(both);
    if (both != inferred && tensor.hasRank() && failed(checkLimitsAt(loc, tensor.getShape())))
      return failure();
    inferred = both;
  }
  return success();
}

std::string Inference::describeInts(ArrayRef<int64_t> values) {
  auto spell = [](int64_t value) { return isKnown(value) ? std::to_string(value) : "?"; };
  return "[" + llvm::join(llvm::map_range(values, spell), ", ") + "]";
}

LogicalResult loco::refineTypes(MLIRContext *context, std::optional<Location> loc,
                                SmallVectorImpl<Type> &types,
                                function_ref<LogicalResult(Inference &)> rule) {
  Facts facts;
  Inference inference(context, loc, TypeRange(ArrayRef<Type>(types)), facts);
  if (failed(rule(inference)) || failed(inference.meetDeclared()))
    return failure();
  types.assign(inference.results().begin(), inference.results().end());
  return success();
}

bool loco::areCompatible(TypeRange a, TypeRange b) {
  return llvm::equal(a, b, [](Type x, Type y) { return static_cast<bool>(meetTypes(x, y)); });
}
