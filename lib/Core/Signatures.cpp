// The module attribute that holds signatures:
//
//   loco.signatures = [{key = "serve", graph = @main, inputs = [["x", 0]], outputs = [["y", 0]]}]

#include "loco/Core/Graph.h"

using namespace loco;

static constexpr StringLiteral kSignatures = "loco.signatures";

/// False unless each entry of `list` is a key and an index below `count`.
static bool readPorts(ArrayAttr list, int64_t count, SmallVectorImpl<Signature::Port> &ports) {
  return list && llvm::all_of(list, [&](Attribute entry) {
           auto pair = dyn_cast<ArrayAttr>(entry);
           if (!pair || pair.size() != 2)
             return false;
           auto key = dyn_cast<StringAttr>(pair[0]);
           auto index = dyn_cast<IntegerAttr>(pair[1]);
           if (!key || !index || index.getValue().uge(count))
             return false;
           ports.push_back({key.str(), static_cast<int64_t>(index.getValue().getZExtValue())});
           return true;
         });
}

FailureOr<SmallVector<Signature, 1>> loco::signaturesOf(ModuleOp module) {
  SmallVector<Signature, 1> signatures;
  if (!module->hasAttr(kSignatures))
    return signatures;
  auto list = module->getAttrOfType<ArrayAttr>(kSignatures);
  if (!list || !llvm::all_of(list, llvm::IsaPred<DictionaryAttr>))
    return module.emitError() << kSignatures << " must be a list of dictionaries";
  const SymbolTable symbols(module);
  for (auto entry : list.getAsRange<DictionaryAttr>()) {
    auto key = entry.getAs<StringAttr>("key");
    auto symbol = entry.getAs<FlatSymbolRefAttr>("graph");
    auto graph = symbol ? symbols.lookup<GraphOp>(symbol.getAttr()) : nullptr;
    if (!key || !graph)
      return module.emitError("a signature needs a key and one of the module's graphs");
    Signature &signature = signatures.emplace_back(Signature{key.str(), symbol});
    const GraphPorts ports = portsOf(graph);
    if (!readPorts(entry.getAs<ArrayAttr>("inputs"), std::ssize(ports.pulls), signature.inputs) ||
        !readPorts(entry.getAs<ArrayAttr>("outputs"), std::ssize(ports.pushes), signature.outputs))
      return module.emitError("signature '")
             << key.getValue() << "' must pair each key with the index of an input or output of "
             << symbol;
  }
  return signatures;
}

void loco::setSignatures(ModuleOp module, ArrayRef<Signature> signatures) {
  if (signatures.empty()) {
    module->removeAttr(kSignatures);
    return;
  }
  Builder builder(module);
  auto portList = [&](ArrayRef<Signature::Port> ports) {
    return builder.getArrayAttr(llvm::map_to_vector(ports, [&](const auto &port) -> Attribute {
      return builder.getArrayAttr(
          {builder.getStringAttr(port.key), builder.getI64IntegerAttr(port.index)});
    }));
  };
  SmallVector<Attribute> entries;
  for (const Signature &signature : signatures)
    entries.push_back(builder.getDictionaryAttr({{"key", builder.getStringAttr(signature.key)},
                                                 {"graph", signature.graph},
                                                 {"inputs", portList(signature.inputs)},
                                                 {"outputs", portList(signature.outputs)}}));
  module->setAttr(kSignatures, builder.getArrayAttr(entries));
}
