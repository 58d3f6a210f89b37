#include "loco/Shape/Lists.h"

using namespace loco;

LogicalResult shape::reserveList(Inference &inference, Value itemDims, Value length, Type element) {
  const TensorType type = inference.type(itemDims);
  const std::optional<Ints> item = inference.ints(itemDims);
  Shape dims{inference.scalar(length)};
  if (isKnown(dims.front()) && dims.front() < 0)
    return inference.fail("a list cannot have ", dims.front(), " items");
  if (!item || type.getRank() != 1) {
    auto written = inference.declared().empty()
                       ? nullptr
                       : dyn_cast<RankedTensorType>(inference.declared().front());
    if (!written || written.getRank() == 0)
      return inference.unranked(element);
    dims.resize(written.getRank(), kUnknown);
    return inference.result(dims, element);
  }
  for (const int64_t dim : *item)
    dims.push_back(dim < 0 ? kUnknown : dim);
  return inference.result(dims, element);
}

static LogicalResult checkIsList(Inference &inference, TensorType type) {
  return type.hasRank() && type.getRank() == 0 ? inference.fail(type, " is not a list") : success();
}

LogicalResult shape::writeList(Inference &inference, Value list, Value written, bool grows) {
  const TensorType type = inference.type(list);
  const FailureOr<Type> element = commonElement(inference, {list, written});
  if (failed(element) || failed(checkIsList(inference, type)))
    return failure();
  if (!type.hasRank())
    return inference.unranked(*element);
  Shape dims(type.getShape());
  if (grows)
    dims.front() = kUnknown;
  const TensorType item = inference.type(written);
  for (int64_t back = 1; back < std::ssize(dims); ++back)
    if (!item.hasRank() || back > item.getRank() ||
        item.getShape().end()[-back] != dims.end()[-back])
      dims.end()[-back] = kUnknown;
  return inference.result(dims, *element);
}

LogicalResult shape::listLength(Inference &inference, Value list) {
  const TensorType type = inference.type(list);
  if (failed(checkIsList(inference, type)) ||
      failed(inference.result({}, inference.element(DType::I32))))
    return failure();
  if (type.hasRank())
    inference.setInts(type.getShape().take_front());
  return success();
}

LogicalResult shape::concatList(Inference &inference, Value list) {
  const TensorType type = inference.type(list);
  if (!type.hasRank())
    return inference.result(type);
  if (type.getRank() < 2)
    return inference.fail("the items of ", type, " have no axis to be joined along");
  Shape dims(type.getShape().drop_front());
  dims.front() = times(type.getDimSize(0), dims.front());
  return inference.result(dims, type.getElementType());
}
