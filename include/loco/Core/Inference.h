// What a shape rule reads its operands from, and gives its results to.

#ifndef LOCO_CORE_INFERENCE_H
#define LOCO_CORE_INFERENCE_H

#include "loco/Core/Constant.h"
#include "loco/Core/Graph.h"

namespace loco {

/// A dimension, or an element of a small integer tensor, that is not known.
constexpr int64_t kUnknown = ShapedType::kDynamic;
constexpr bool isKnown(int64_t number) { return number != kUnknown; }
inline bool areKnown(ArrayRef<int64_t> numbers) { return !llvm::is_contained(numbers, kUnknown); }

/// The elements of a small integer tensor in row-major order, of which any may be `kUnknown`.
using Ints = SmallVector<int64_t, 6>;

/// What is known about values. By default that is their types and direct constants; passes and the
/// interpreter know more.
class Facts {
public:
  /// Longer tensors hold data, not shapes, axes or paddings.
  static constexpr int64_t kMostTrackedInts = 128;

  virtual ~Facts() = default;
  virtual Type typeOf(Value value) { return value.getType(); }
  /// All the elements, or null.
  virtual Tensor valueOf(Value value);
  /// The elements of an integer tensor of which `valueOf` knows nothing.
  virtual std::optional<Ints> partialIntsOf(Value value) { return std::nullopt; }
  /// Whether rules should work out the elements of small integer results.
  virtual bool tracksInts() const { return false; }
  /// The result types of `graph` on these arguments; none if they cannot be known here.
  virtual FailureOr<std::optional<SmallVector<TensorType>>>
  inferCall(FlatSymbolRefAttr graph, ArrayRef<TensorType> arguments) {
    return std::optional<SmallVector<TensorType>>();
  }
};

/// One run of one rule.
class Inference {
public:
  /// Errors are reported at `loc`, if there is one. `declared` may be empty.
  Inference(MLIRContext *context, std::optional<Location> loc, TypeRange declared, Facts &facts)
      : mlirContext(context), loc(loc), declaredTypes(declared), knowledge(facts) {}

  MLIRContext *context() const { return mlirContext; }
  Facts &facts() const { return knowledge; }

  /// The type of an operand; for another domain than tensors, as `tensorOf` gives it.
  TensorType type(Value operand) const;
  Type element(Value operand) const { return type(operand).getElementType(); }
  Type element(DType dtype) const { return elementType(mlirContext, dtype); }
  /// What is known of an integer operand's elements; none if not even their number is.
  std::optional<Ints> ints(Value operand) const;
  /// The same, but only if all are known.
  std::optional<Ints> knownInts(Value operand) const;
  /// The only element of an integer operand, or `kUnknown`.
  int64_t scalar(Value operand) const;

  /// The written result types, for what no rule can know.
  TypeRange declared() const { return declaredTypes; }
  /// The written element type of a result, or else `fallback`, or else the unknown type.
  Type declaredElement(Type fallback = {}, size_t index = 0) const;

  /// Each of these adds one result.
  LogicalResult result(Type type);
  LogicalResult result(ArrayRef<int64_t> shape, Type element);
  LogicalResult unranked(Type element) { return result(UnrankedTensorType::get(element)); }
  /// Says what is known of the elements of the last result.
  void setInts(ArrayRef<int64_t> values);
  /// Whether the elements of the last result are worth working out.
  bool wantsInts() const;
  /// Moves the results so far into a domain with named axes.
  LogicalResult moveTo(Domain domain);

  ArrayRef<Type> results() const { return resultTypes; }
  std::optional<Ints> intsOfResult(size_t index) const;
  /// Replaces the results with what they and the declared types say together.
  LogicalResult meetDeclared();

  /// Reports the message, with tensor types spelled as users do, and fails.
  template <typename... Parts>
  LogicalResult fail(Parts &&...parts) const {
    if (loc) {
      InFlightDiagnostic diagnostic = emitError(*loc);
      (append(diagnostic, std::forward<Parts>(parts)), ...);
    }
    return failure();
  }

private:
  template <typename Part>
  static void append(InFlightDiagnostic &diagnostic, Part &&part) {
    if constexpr (std::is_convertible_v<Part, Type>)
      diagnostic << describe(part);
    else if constexpr (std::is_class_v<std::remove_cvref_t<Part>> &&
                       std::is_convertible_v<Part, ArrayRef<int64_t>>)
      diagnostic << describeInts(part);
    else
      diagnostic << std::forward<Part>(part);
  }
  static std::string describeInts(ArrayRef<int64_t> values);

  MLIRContext *mlirContext;
  std::optional<Location> loc;
  TypeRange declaredTypes;
  Facts &knowledge;
  SmallVector<Type, 2> resultTypes;
  SmallVector<std::optional<Ints>, 1> resultInts;
};

} // namespace loco

#endif // LOCO_CORE_INFERENCE_H
