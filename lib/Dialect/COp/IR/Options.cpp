#include "loco/Dialect/COp/IR/Options.h"

#include "loco/Core/Constant.h"

#include <flatbuffers/flexbuffers.h>

using namespace loco;

std::optional<llvm::StringMap<double>> cop::storedOptionsOf(CallOp op) {
  const TypedAttr attr = op.getBytesAttr();
  const Constant stored(attr ? dyn_cast<RankedTensorType>(attr.getType()) : nullptr, attr);
  if (!stored.type() || !stored.hasData() || bitWidth(stored.dtype()) != 8)
    return std::nullopt;
  const Tensor tensor = stored.tensor();
  const size_t size = tensor.bytes().size();
  // The copy is aligned. It ends in a NUL, because the verifier does not check that keys do.
  std::vector<uint8_t> bytes(size + 1);
  llvm::copy(tensor.bytes(), bytes.begin());
  if (!flexbuffers::VerifyBuffer(bytes.data(), size) ||
      !flexbuffers::GetRoot(bytes.data(), size).IsMap())
    return std::nullopt;
  const flexbuffers::Map map = flexbuffers::GetRoot(bytes.data(), size).AsMap();
  llvm::StringMap<double> numbers;
  for (size_t i = 0; i < map.size(); ++i)
    numbers[map.Keys()[i].AsKey()] = map.Values()[i].AsDouble();
  return numbers;
}
