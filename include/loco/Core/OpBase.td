// What the ops of all four dialects are declared with.

#ifndef LOCO_CORE_OPBASE_TD
#define LOCO_CORE_OPBASE_TD

include "mlir/IR/BuiltinAttributeInterfaces.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/SymbolInterfaces.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

defvar lettersAndDigits = ["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l", "m", "n",
  "o", "p", "q", "r", "s", "t", "u", "v", "w", "x", "y", "z", "0", "1", "2", "3", "4", "5", "6"];

// keep_dims -> KeepDims
class Camel<string snake> {
  string text = !foldl("_" # snake, lettersAndDigits, done, c, !subst("_" # c, !toupper(c), done));
}

//===----------------------------------------------------------------------===//
// Operand types
//===----------------------------------------------------------------------===//

// A tensor whose storage is one of the named DTypes, or not yet known.
class Loco_TensorOf<list<string> dtypes, string brief> : Type<
    CPred<"::loco::isTensorOf($_self, {::loco::DType::"
          # !interleave(dtypes, ", ::loco::DType::") # "})">,
    "tensor of " # brief, "::mlir::TensorType">;

defvar floatTypes = ["F8E4M3", "F8E5M2", "F16", "BF16", "F32", "F64"];
defvar integerTypes = ["I2", "I4", "I8", "I16", "I32", "I64", "U4", "U8", "U16", "U32", "U64"];
defvar complexTypes = ["C64", "C128"];

def Loco_Tensor : Type<CPred<"::llvm::isa<::mlir::TensorType>($_self)">, "tensor",
                       "::mlir::TensorType">;
def Loco_Floats : Loco_TensorOf<floatTypes, "floats">;
def Loco_Integers : Loco_TensorOf<integerTypes, "integers">;
def Loco_Reals : Loco_TensorOf<floatTypes # integerTypes, "floats or integers">;
def Loco_Numbers : Loco_TensorOf<floatTypes # integerTypes # complexTypes, "numbers">;
def Loco_Complexes : Loco_TensorOf<complexTypes, "complex numbers">;
def Loco_Bools : Loco_TensorOf<["Bool"], "i1">;
def Loco_Strings : Loco_TensorOf<["String"], "strings">;
// An operand that `loco.none` may stand in for.
def Loco_TensorOrNone : AnyTypeOf<[Loco_Tensor, NoneType], "tensor or none">;

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

// An enum with cases such as RELU_N1_TO_1, which C++ calls ReluN1To1.
class Loco_Enum<string name, list<string> words> : I32Enum<name, name,
    !foreach(i, !range(words), I32EnumCase<Camel<!tolower(words[i])>.text, i, words[i]>)> {
  let cppNamespace = "::loco";
  list<string> spellings = words;
}

// The enum in C++, and its quoted word in text, as in the model's own format.
class Loco_EnumAttr<Loco_Enum e> : StringBasedAttr<
    CPred<"::llvm::isa<::mlir::StringAttr>($_self) && " # e.cppNamespace # "::symbolize"
          # e.className # "(::llvm::cast<::mlir::StringAttr>($_self).getValue())">,
    "one of " # !interleave(e.spellings, ", ")> {
  let returnType = e.cppNamespace # "::" # e.className;
  let convertFromStorage = "*" # e.cppNamespace # "::symbolize" # e.className # "($_self.getValue())";
  let constBuilderCall = "$_builder.getStringAttr(" # e.cppNamespace # "::stringifyEnum($0))";
}

// Unlike I32Attr, I64Attr and F32Attr, these read as plain signed C++ numbers.
def Loco_I32Attr : TypedSignlessIntegerAttrBase<I32, "int32_t", "32-bit integer"> {
  let convertFromStorage = "static_cast<int32_t>($_self.getInt())";
}
def Loco_I64Attr : TypedSignlessIntegerAttrBase<I64, "int64_t", "64-bit integer"> {
  let convertFromStorage = "$_self.getInt()";
}
def Loco_F32Attr : FloatAttrBase<F32, "32-bit float"> {
  let returnType = "float";
  let convertFromStorage = "$_self.getValue().convertToFloat()";
}
def Loco_ElementTypeAttr : TypeAttrBase<"::mlir::Type", "element type",
    CPred<"!::llvm::isa<::mlir::ShapedType>($_self) && "
          "::loco::dtypeOf($_self) != ::loco::DType::Unknown">> {
  let constBuilderCall = "::mlir::TypeAttr::get($0)";
}

// Shorthands for attributes with a default, which text leaves out.
class Loco_Flag<string fallback = "false"> : DefaultValuedAttr<BoolAttr, fallback>;
class Loco_Int32<int fallback> : DefaultValuedAttr<Loco_I32Attr, !cast<string>(fallback)>;
class Loco_Int64<int fallback> : DefaultValuedAttr<Loco_I64Attr, !cast<string>(fallback)>;
class Loco_Float<string fallback> : DefaultValuedAttr<Loco_F32Attr, fallback>;

//===----------------------------------------------------------------------===//
// Ops
//===----------------------------------------------------------------------===//

def RuleOpInterface : OpInterface<"RuleOpInterface"> {
  let cppNamespace = "::loco";
  let description = [{
    An op whose shape rule can be run with more knowledge than its operands' types.
  }];
  let methods = [
    InterfaceMethod<"Runs the op's rule.", "::llvm::LogicalResult", "applyRule",
                    (ins "::loco::Inference &":$inference), [{
      return ConcreteOp::infer(inference, typename ConcreteOp::Adaptor($_op));
    }]>
  ];
}

def Loco_NoStrayAttributes : NativeOpTrait<"NoStrayAttributes"> {
  let cppNamespace = "::loco";
}

// --squeeze-shape resolves the op's result.
def Loco_Squeezes : NativeOpTrait<"Squeezes"> {
  let cppNamespace = "::loco";
}

// The op's symbol attributes name graphs of the module.
def Loco_VerifyGraphUses : NativeOpTrait<"CallsGraphs", [], [{
  ::llvm::LogicalResult verifySymbolUses(::mlir::SymbolTableCollection &tables) {
    return ::loco::verifyGraphUses(*this, tables);
  }
}]> {
  let cppNamespace = "::loco";
}
def Loco_CallsGraphs : TraitList<[Loco_VerifyGraphUses, SymbolUserOpInterface]>;

// The op reads and changes state, so it is neither merged, folded, dropped nor reordered.
def Loco_Stateful : TraitList<[MemoryEffects<[MemRead, MemWrite]>]>;

// Names a function of loco/Shape/, and the operands and attributes that it takes.
class Rule<string function, list<string> arguments = []> {
  string name = function;
  string getters = !interleave(!foreach(a, arguments, ", op.get" # Camel<a>.text # "()"), "");
}
// The op defines `infer` in C++, because its operands need arranging for a rule.
def OwnRule : Rule<"">;

// An op in the assembly that all dialects share:
//
//   %r = dialect.op %a, %b {options} : (types) -> types as "name"
class Loco_PlainOp<Dialect dialect, string mnemonic, string brief, list<Trait> traits = []>
    : Op<dialect, mnemonic, traits # [Loco_NoStrayAttributes]> {
  let summary = brief;
  let hasCustomAssemblyFormat = 1;
  code assemblyDefinition = [{
    ::mlir::ParseResult $cppClass::parse(::mlir::OpAsmParser &parser,
                                         ::mlir::OperationState &state) {
      return ::loco::parseNode(parser, state);
    }
    void $cppClass::print(::mlir::OpAsmPrinter &printer) { ::loco::printNode(printer, *this); }
  }];
  let extraClassDefinition = assemblyDefinition;
}

// Such an op with results, whose InferTypeOpInterface follows from `rule`.
class Loco_NodeOp<Dialect dialect, string mnemonic, string brief, Rule rule,
                  list<Trait> traits = []>
    : Loco_PlainOp<dialect, mnemonic, brief, traits # [RuleOpInterface,
        DeclareOpInterfaceMethods<InferTypeOpInterface, ["refineReturnTypes"]>]> {
  code members = "";
  let extraClassDeclaration = members # [{
    static ::llvm::LogicalResult infer(::loco::Inference &inference, Adaptor op);
    static bool isCompatibleReturnTypes(::mlir::TypeRange a, ::mlir::TypeRange b) {
      return ::loco::areCompatible(a, b);
    }
  }];
  let extraClassDefinition = assemblyDefinition # [{
    ::llvm::LogicalResult $cppClass::refineReturnTypes(::mlir::MLIRContext *context,
        std::optional<::mlir::Location> loc, ::mlir::ValueRange operands,
        ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties properties,
        ::mlir::RegionRange regions, ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      return ::loco::refineTypes(context, loc, types, [&](::loco::Inference &inference) {
        return infer(inference, Adaptor(operands, attributes, properties, regions));
      });
    }
    ::llvm::LogicalResult $cppClass::inferReturnTypes(::mlir::MLIRContext *context,
        std::optional<::mlir::Location> loc, ::mlir::ValueRange operands,
        ::mlir::DictionaryAttr attributes, ::mlir::OpaqueProperties properties,
        ::mlir::RegionRange regions, ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      return refineReturnTypes(context, loc, operands, attributes, properties, regions, types);
    }
  }] # !if(!empty(rule.name), "",
    "::llvm::LogicalResult $cppClass::infer(::loco::Inference &inference, Adaptor op) {\n"
    # "  return ::loco::shape::" # rule.name # "(inference" # rule.getters # ");\n}\n");
}

#endif // LOCO_CORE_OPBASE_TD
