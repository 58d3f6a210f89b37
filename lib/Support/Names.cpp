#include "loco/Support/Names.h"

using namespace loco;

template <typename AttrT>
static AttrT metadataOf(Location loc) {
  auto fused = dyn_cast<FusedLoc>(loc);
  return fused ? dyn_cast_if_present<AttrT>(fused.getMetadata()) : AttrT();
}

/// Where in a text file the op stands, if it came from one.
static Location sourceOf(Location loc) {
  if (auto place = loc->findInstanceOf<FileLineColLoc>())
    return place;
  return UnknownLoc::get(loc.getContext());
}

Location loco::namedLoc(ArrayRef<StringAttr> names, Location source) {
  if (names.empty())
    return source;
  if (names.size() == 1)
    return NameLoc::get(names.front(), source);
  MLIRContext *context = source.getContext();
  return FusedLoc::get(context, {source},
                       ArrayAttr::get(context, llvm::to_vector_of<Attribute>(names)));
}

Location loco::namedLoc(MLIRContext *context, const Twine &name) {
  return NameLoc::get(StringAttr::get(context, name));
}

Location loco::stepLoc(StringAttr node, Location source) {
  return FusedLoc::get(source.getContext(), {source}, node);
}

Location loco::stepLoc(Location loc) {
  if (auto named = dyn_cast<NameLoc>(loc))
    return stepLoc(named.getName(), named.getChildLoc());
  const SmallVector<StringAttr, 1> names = resultNames(loc);
  return names.empty() ? loc : stepLoc(names.front(), sourceOf(loc));
}

SmallVector<StringAttr, 1> loco::resultNames(Location loc) {
  if (auto named = dyn_cast<NameLoc>(loc))
    return {named.getName()};
  auto list = metadataOf<ArrayAttr>(loc);
  if (!list || !llvm::all_of(list, llvm::IsaPred<StringAttr>))
    return {};
  return llvm::to_vector<1>(list.getAsRange<StringAttr>());
}

StringRef loco::nodeName(Location loc) {
  if (auto node = metadataOf<StringAttr>(loc))
    return node;
  const SmallVector<StringAttr, 1> names = resultNames(loc);
  return names.empty() ? StringRef() : names.front().getValue();
}

std::optional<std::string> loco::tensorName(Value value) {
  auto result = dyn_cast<OpResult>(value);
  const unsigned index = result ? result.getResultNumber() : 0;
  if (auto named = dyn_cast<NameLoc>(value.getLoc()))
    return index ? (named.getName().getValue() + ":" + Twine(index)).str() : named.getName().str();
  auto list = metadataOf<ArrayAttr>(value.getLoc());
  if (auto name = list && index < list.size() ? dyn_cast<StringAttr>(list[index]) : StringAttr())
    return name.str();
  return std::nullopt;
}

void loco::setTensorName(Value value, StringRef name) {
  Operation *op = value.getDefiningOp();
  SmallVector<StringAttr, 1> names;
  for (const OpResult result : op->getResults()) {
    std::optional<std::string> own = result == value ? name.str() : tensorName(result);
    if (!own)
      own = (nodeName(op->getLoc()) + "/part" + Twine(result.getResultNumber())).str();
    names.push_back(StringAttr::get(op->getContext(), *own));
  }
  op->setLoc(namedLoc(names, sourceOf(op->getLoc())));
}
