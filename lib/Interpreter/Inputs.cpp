#include "loco/Interpreter/Inputs.h"

#include "loco/Kernels/Room.h"

#include <cmath>
#include <random>

using namespace loco;

static Tensor randomNumbers(RankedTensorType type, const Draw &draw, std::mt19937_64 &generator) {
  const DType dtype = dtypeOf(type);
  double lowest = draw.lowest, span = draw.highest - draw.lowest;
  if (!isFloat(dtype)) {
    const bool isNarrow = isInteger(dtype) && bitWidth(dtype) <= 16;
    span = isNarrow ? 1 << bitWidth(dtype) : 2;
    lowest = isNarrow && !isUnsigned(dtype) ? -span / 2 : 0;
  }
  std::vector<double> values(type.getNumElements());
  for (double &value : values) {
    // The standard's distributions differ from library to library.
    value = lowest + (span * static_cast<double>(generator() >> 11) * 0x1p-53);
    value = isFloat(dtype) ? value : std::floor(value);
  }
  return Tensor::fromDoubles(type, values);
}

FailureOr<Tensor> loco::randomInput(PullOp pull, const Draw &draw) {
  const TensorType declared = pull.getType();
  const DType dtype = dtypeOf(declared);
  const auto fail = [&] {
    return emitError(pull->getParentOp()->getLoc(), "input '") << portName(pull) << "' ";
  };
  if (!declared.hasRank() || (!bitWidth(dtype) && dtype != DType::String))
    return fail() << "is " << describe(declared) << ", for which no values can be made up";
  Shape shape(declared.getShape());
  llvm::replace(shape, ShapedType::kDynamic, draw.dynamicSize);
  const RankedTensorType type = declared.clone(shape);
  if (llvm::Error error = kernels::checkRoom(type))
    return fail() << "is too large: " << kernels::causeOf(std::move(error));
  std::seed_seq seeds{draw.seed, draw.seed >> 32,
                      static_cast<uint64_t>(pull.getIndex().value_or(0))};
  std::mt19937_64 generator(seeds);
  if (dtype == DType::String) {
    SmallVector<StringRef> words(type.getNumElements());
    for (StringRef &word : words)
      word = generator() % 2 ? "some text" : "other words";
    return Tensor::fromStrings(type, words);
  }
  if (!isComplex(dtype))
    return randomNumbers(type, draw, generator);
  const Type part = cast<ComplexType>(storageType(type)).getElementType();
  return randomNumbers(type.clone({type.getNumElements(), 2}, part), draw, generator)
      .withType(type);
}

FailureOr<SmallVector<Tensor>> loco::randomInputs(GraphOp graph, const Draw &draw) {
  SmallVector<Tensor> inputs;
  for (const PullOp pull : pullsOf(graph)) {
    FailureOr<Tensor> input = randomInput(pull, draw);
    if (failed(input))
      return failure();
    inputs.push_back(std::move(*input));
  }
  return inputs;
}
