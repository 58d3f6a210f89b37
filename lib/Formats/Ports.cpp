#include "loco/Formats/Ports.h"

#include "TextLimits.h"

#include "loco/Support/Diagnostics.h"
#include "loco/Support/Limits.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/JSON.h"

using namespace loco;
namespace json = llvm::json;

TensorType InputPort::applyTo(TensorType declared) const {
  // Naming the storage type that the input has anyway leaves its quantization.
  const Type own = declared.getElementType();
  const Type chosen = element && element != storageType(own) ? element : own;
  return shape ? RankedTensorType::get(*shape, chosen) : withElement(declared, chosen);
}

llvm::Expected<InputPort> loco::parseInputPort(MLIRContext *context, StringRef text) {
  auto [name, rest] = text.rsplit('=');
  InputPort port{name.trim().str()};
  if (port.name.empty())
    return llvm::createStringError("'" + text + "' names no input");
  if (!text.contains('='))
    return port;
  port.shape.emplace();
  for (rest = rest.trim(" []()"); !rest.empty(); rest = rest.ltrim(" xX,")) {
    port.element = parseElementType(context, rest);
    if (port.element)
      break;
    int64_t dim = ShapedType::kDynamic;
    const bool isDynamic = rest.consume_front("?") || rest.consume_front("-1") ||
                           rest.consume_front_insensitive("none");
    if ((!isDynamic && (rest.consumeInteger(10, dim) || dim < 0 || dim > limits::kDimension)) ||
        (!rest.empty() && !StringRef(" xX,").contains(rest.front())))
      return llvm::createStringError("'" + text +
                                     "' is not NAME=SHAPE, such as image=1x224x224x3xf32, with an "
                                     "element type such as f32, f16, i32, i64, ui8, i1 or string");
    port.shape->push_back(dim);
  }
  std::string cause;
  const ScopedDiagnosticHandler handler(context, [&](Diagnostic &error) { cause = error.str(); });
  if (failed(checkLimits(*port.shape, [&] { return emitModelError(context); })))
    return llvm::createStringError("'" + text + "': " + cause);
  return port;
}

llvm::Expected<FixedPort> loco::parseFixedPort(StringRef text) {
  auto [name, value] = text.split('=');
  if (name.trim().empty() || value.trim().empty())
    return llvm::createStringError("'" + text + "' is not NAME=VALUE, such as training=false");
  return FixedPort{name.trim().str(), value.str()};
}

/// Collects the scalars of `value`; false unless it is nested arrays of exactly `shape`.
static bool flatten(const json::Value &value, ArrayRef<int64_t> shape,
                    SmallVectorImpl<const json::Value *> &scalars) {
  const json::Array *items = value.getAsArray();
  if (shape.empty()) {
    scalars.push_back(&value);
    return !items;
  }
  return items && std::ssize(*items) == shape.front() &&
         llvm::all_of(*items, [&](const json::Value &item) {
           return flatten(item, shape.drop_front(), scalars);
         });
}

/// The bits of `scalar`, if it is a value of the integer or bool type `dtype`.
static std::optional<int64_t> wholeNumberOf(const json::Value &scalar, DType dtype) {
  const int bits = dtype == DType::Bool ? 1 : bitWidth(dtype);
  if ((!isInteger(dtype) && dtype != DType::Bool) || bits % 8 > 1)
    return std::nullopt;
  if (const std::optional<bool> flag = scalar.getAsBoolean())
    return *flag;
  // Through text, since getAsInteger takes a float for an integer even if it was rounded.
  const std::string text = llvm::formatv("{0}", scalar);
  int64_t whole = 0;
  if (isInteger(dtype) && !isUnsigned(dtype))
    return llvm::to_integer(text, whole, 10) && llvm::isIntN(bits, whole) ? std::optional(whole)
                                                                          : std::nullopt;
  uint64_t natural = 0;
  return llvm::to_integer(text, natural, 10) && llvm::isUIntN(bits, natural)
             ? std::optional<int64_t>(natural)
             : std::nullopt;
}

/// Null if one of `scalars` is not a value of the element type.
static Tensor convertScalars(ArrayRef<const json::Value *> scalars, RankedTensorType type) {
  const DType dtype = dtypeOf(type);
  SmallVector<StringRef> strings;
  SmallVector<double> floats;
  SmallVector<int64_t> ints;
  for (const json::Value *scalar : scalars) {
    if (auto text = scalar->getAsString(); text && dtype == DType::String)
      strings.push_back(*text);
    else if (auto number = scalar->getAsNumber(); number && isFloat(dtype))
      floats.push_back(*number);
    else if (const std::optional<int64_t> whole = wholeNumberOf(*scalar, dtype))
      ints.push_back(*whole);
    else
      return {};
  }
  if (dtype == DType::String)
    return Tensor::fromStrings(type, strings);
  return isFloat(dtype) ? Tensor::fromDoubles(type, floats) : Tensor::fromInts(type, ints);
}

FailureOr<Constant> loco::fixedValue(const FixedPort &port, TensorType type) {
  auto error = [&] { return emitModelError(type.getContext()) << "--fix " << port.name << ": "; };
  const StringRef text = StringRef(port.json).trim();
  if (failed(checkTextLimits(text, [&](unsigned) { return error(); })))
    return failure();
  // Python spells its booleans with a capital.
  const bool isFlag = text.equals_insensitive("true") || text.equals_insensitive("false");
  llvm::Expected<json::Value> value = json::parse(isFlag ? text.lower() : text.str());
  if (!value)
    return error() << "the value is not JSON: " << toString(value.takeError());

  Shape shape;
  for (const json::Array *items = value->getAsArray(); items;
       items = items->empty() ? nullptr : items->front().getAsArray())
    shape.push_back(std::ssize(*items));
  SmallVector<const json::Value *> scalars;
  if (!flatten(*value, shape, scalars))
    return error() << "the arrays differ in length";
  if (failed(checkLimits(shape, error)))
    return failure();
  const RankedTensorType given = type.clone(shape);
  const Tensor tensor = convertScalars(scalars, given);
  if (!tensor)
    return error() << "the value does not fit the element type " << describe(type.getElementType());
  if (meetTypes(type, given))
    return Constant::from(tensor);
  if (!shape.empty())
    return error() << "the value is " << describe(given) << ", but the input is " << describe(type);
  if (!type.hasStaticShape())
    return error() << "a scalar cannot fill " << describe(type) << "; give its shape with --input";
  const Constant filled = Constant::splat(cast<RankedTensorType>(type), tensor);
  if (failed(Constant::verify(type, filled.attr(), error)))
    return failure();
  return filled;
}
