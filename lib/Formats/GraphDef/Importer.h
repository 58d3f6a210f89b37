// What the import of one model shares: its functions, variables and tables, and the module.

#ifndef LOCO_LIB_FORMATS_GRAPHDEF_IMPORTER_H
#define LOCO_LIB_FORMATS_GRAPHDEF_IMPORTER_H

#include "NodeTable.h"

#include "loco/Formats/GraphDef/GraphDef.h"
#include "loco/Transforms/GraphBuilder.h"

#include <map>

namespace loco::graphdef {

using Values = SmallVector<Value, 1>;

/// The inputs and outputs of one graph of the result.
struct Request {
  struct Input {
    /// Its name is that of the result's input.
    InputPort port;
    std::string tensor;
    /// Makes the input a constant.
    const FixedPort *fixed = nullptr;
    /// Whether the port may only complete what the graph declares.
    bool mustAgree = false;
    /// Whether it is left out if nothing reads it.
    bool isOptional = false;
  };
  struct Output {
    std::string name, tensor;
  };
  std::vector<Input> inputs;
  /// None asks for the results that nothing reads.
  std::vector<Output> outputs;
  /// Whether placeholders that are not among `inputs` become inputs too.
  bool addsPlaceholders = false;
};

/// What the user has asked for, with each port's name as its tensor.
FailureOr<Request> requestOf(MLIRContext *context, const GraphOptions &options);

/// Whether `value` stands in for what cannot be converted.
inline bool isProblem(Value value) {
  return static_cast<bool>(value.getDefiningOp<UnrealizedConversionCastOp>());
}

inline bool isHandle(Value value) { return dtypeOf(value.getType()) == DType::Resource; }

struct Variable {
  const proto::NodeDef *node;
  TensorType type;
  /// TF1's variables are read by whatever takes them as an operand.
  bool isReference;
};

/// The stored value of the variable that `node` of the main graph declares; null if there is none.
using VariableSource = function_ref<FailureOr<Constant>(const proto::NodeDef &node)>;

class Importer {
public:
  /// Null after an error.
  static std::unique_ptr<Importer> create(MLIRContext *context, const ProtoFile &file,
                                          const proto::GraphDef &graph, const GraphOptions &options,
                                          OpDefs opDefs = {});

  ~Importer();

  /// Adds a graph that the result is entered by.
  FailureOr<GraphOp> addEntry(StringRef name, const Request &request);
  /// Runs these nodes, as far as they fill the tables that the entries read, before any entry.
  LogicalResult addInitializers(ArrayRef<std::string> nodes);
  /// Freezes the variables that nothing writes, drops what is dead, and reports what is left that
  /// cannot be converted. `source` may be null. Null after an error.
  OwningOpRef<ModuleOp> finish(VariableSource source);

  /// Appends a graph whose name starts with `stem`.
  GraphOp addGraph(StringRef stem);
  ModuleOp module() { return *result; }

  /// Imports the function's nodes at the builder's place. Their names start with `prefix`.
  FailureOr<Values> inlineFunction(StringRef name, ValueRange arguments, const std::string &prefix);
  bool hasFunction(StringRef name) const { return functions.contains(name); }

  /// Counts nodes that are imported once more for a call or a branch, and fails past the limit.
  /// It fails at once if those that are `stillToCome` would pass it.
  LogicalResult spend(int64_t nodeCount, int64_t stillToCome = 0);

  /// These stand in for what cannot be converted. That is an error only if an output needs it.
  Value unsupported(StringRef op, ValueRange operands);
  Value cannot(const Twine &cause, ValueRange operands);

  /// Null unless `handle` is that of a variable.
  const Variable *variableOf(Value handle) const;
  Value read(Value handle);
  /// `value`, or what it now holds if it is a TF1 variable.
  Value dereference(Value value);
  /// Takes `op` out of the graph. It lives on, so that the builder's facts about its address hold.
  void discard(Operation *op);

  MLIRContext *context;
  const ProtoFile &file;
  const proto::GraphDef &graph;
  const GraphOptions &options;
  const OpDefs opDefs;
  GraphBuilder builder;
  NodeTable nodes;
  /// By shared name.
  llvm::StringMap<Variable> variables;
  llvm::StringMap<int32_t> tableIds;
  /// By node name, and those with none by op.
  llvm::StringMap<const proto::CustomOps::CustomOp *> customNodes, customOps;
  /// How deep functions, loops and branches now lie in one another.
  int depth = 0;
  /// The TensorArrays that a write past their end makes longer.
  DenseSet<Value> growingArrays;
  /// The names of the graphs that change state.
  DenseSet<Attribute> writingGraphs;

private:
  Importer(MLIRContext *context, const ProtoFile &file, const proto::GraphDef &graph,
           const GraphOptions &options, OpDefs opDefs, NodeTable nodes);
  LogicalResult readCustomOps();
  FailureOr<TensorType> typeOfInput(const Request::Input &input, Edge edge);
  TensorType inferredTypeOf(Edge edge);
  FailureOr<Value> addInput(const Request::Input &input, Edge edge, int64_t &pulls);
  LogicalResult resolveVariables(VariableSource source);
  GraphOp initializer();
  LogicalResult reportProblems();
  static LogicalResult reportProblem(Operation *op);
  void dropUnreadPulls();

  struct Function {
    const proto::FunctionDef *def;
    std::optional<NodeTable> nodes;
    std::optional<int64_t> reach;
  };
  /// How many nodes a call of `name` comes to, with the calls among them; 0 if it is no function.
  int64_t reachOf(StringRef name, int level = 0);

  OwningOpRef<ModuleOp> result;
  llvm::StringMap<Function> functions;
  llvm::StringMap<int> graphNames;
  SmallVector<Operation *> entries;
  GraphOp initGraph;
  /// Pulls that stay only if something reads them.
  SmallVector<PullOp> optionalPulls;
  proto::CustomOps customFile;
  /// A node for each op that is unsupported and needed.
  std::map<std::string, std::string> unsupportedOps;
  std::vector<OwningOpRef<Operation *>> discarded;
  int64_t inlinedNodes = 0;
  bool hasProblems = false;
};

} // namespace loco::graphdef

#endif // LOCO_LIB_FORMATS_GRAPHDEF_IMPORTER_H
