#include "Schema.h"

#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Formats/Circle/CircleFile.h"
#include "loco/Formats/Circle/Fields_bfbs_generated.h"

using namespace loco;
using namespace loco::circle;

static constexpr StringLiteral kNamespace = "loco.fields.";
static constexpr StringLiteral kStablehlo = "STABLEHLO_";

const reflection::Schema &schema::get() {
  return *reflection::GetSchema(fields::SparsityParametersBinarySchema::data());
}

static const reflection::Enum &namedEnum(StringRef name) {
  return *schema::get().enums()->LookupByKey((kNamespace + name).str().c_str());
}

const reflection::Object *schema::table(StringRef name) {
  return get().objects()->LookupByKey((kNamespace + name).str().c_str());
}

StringRef schema::nameOf(const reflection::Object &table) {
  return text(table.name()).drop_front(kNamespace.size());
}

bool schema::isMarked(const reflection::Field &field, const char *mark) {
  return field.attributes() && field.attributes()->LookupByKey(mark);
}

const reflection::Enum *schema::enumOf(const reflection::Field &field) {
  const reflection::Type &type = *field.type();
  if (type.index() < 0 || type.base_type() == reflection::Obj || type.element() == reflection::Obj)
    return nullptr;
  return get().enums()->Get(type.index());
}

const reflection::EnumVal *schema::findCase(const reflection::Enum &cases, StringRef name) {
  for (const reflection::EnumVal *each : *cases.values())
    if (text(each->name()) == name)
      return each;
  return nullptr;
}

const reflection::Object *schema::memberTable(const reflection::EnumVal *member) {
  if (!member || member->value() == 0)
    return nullptr;
  return get().objects()->Get(member->union_type()->index());
}

static const reflection::Enum &operators() {
  static const reflection::Enum &all = namedEnum("BuiltinOperator");
  return all;
}

StringRef schema::operatorName(int32_t code) {
  const reflection::EnumVal *found = operators().values()->LookupByKey(int64_t{code});
  return found ? text(found->name()) : StringRef();
}

std::optional<int32_t> schema::operatorCode(StringRef name) {
  const reflection::EnumVal *found = findCase(operators(), name);
  return found ? std::optional(static_cast<int32_t>(found->value())) : std::nullopt;
}

static const reflection::Enum &optionsUnion(bool isSecond) {
  static const std::array unions{&namedEnum("BuiltinOptions"), &namedEnum("BuiltinOptions2")};
  return *unions[isSecond];
}

const reflection::Object *schema::optionsTable(OptionsTag tag) {
  return memberTable(optionsUnion(tag.isSecond).values()->LookupByKey(int64_t{tag.tag}));
}

std::optional<schema::OptionsTag> schema::optionsTag(const reflection::Object &table) {
  for (const bool isSecond : {false, true})
    if (const reflection::EnumVal *member = findCase(optionsUnion(isSecond), nameOf(table)))
      return OptionsTag{isSecond, static_cast<uint8_t>(member->value())};
  return std::nullopt;
}

const reflection::Object *schema::optionsTableOf(OperationName op, StringRef operatorName) {
  if (const auto *builtin = op.getInterface<BuiltinOpInterface>())
    return table(builtin->getOptionsTable());
  // STABLEHLO_DOT_GENERAL has StablehloDotGeneralOptions.
  std::string wanted = (operatorName + "Options").str();
  std::erase(wanted, '_');
  for (const reflection::EnumVal *member : *optionsUnion(true).values())
    if (text(member->name()).equals_insensitive(wanted))
      return memberTable(member);
  return nullptr;
}

std::string schema::operatorNameOf(Operation *op) {
  if (auto stablehlo = dyn_cast<StablehloOp>(op))
    return kStablehlo.str() + stablehlo.getOp().upper();
  return isa<BuiltinOpInterface>(op) ? op->getName().stripDialect().upper() : "";
}

std::optional<RegisteredOperationName> schema::opFor(MLIRContext *context, StringRef operatorName) {
  const auto own = RegisteredOperationName::lookup("circle." + operatorName.lower(), context);
  if (own || !operatorName.starts_with(kStablehlo))
    return own;
  return RegisteredOperationName::lookup(StablehloOp::getOperationName(), context);
}

bool circle::isCircleOnly(Operation *op) {
  // They come first in the enum, and are few.
  for (const reflection::EnumVal *each : *operators().values()) {
    if (each->value() >= 0)
      break;
    if (op->getName().stripDialect().equals_insensitive(schema::text(each->name())))
      return isa<BuiltinOpInterface>(op);
  }
  return false;
}
