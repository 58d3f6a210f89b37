// Freezes the variables that a model only reads, and initialises the others and its tables.

#include "Scope.h"

#include "loco/Dialect/COp/IR/COpOps.h"
#include "loco/Dialect/Circle/IR/CircleOps.h"
#include "loco/Dialect/TF/IR/TFOps.h"
#include "loco/Support/Names.h"

#include "llvm/ADT/MapVector.h"

using namespace loco;
using namespace loco::graphdef;

const Variable *Importer::variableOf(Value handle) const {
  auto op = handle.getDefiningOp<tf::VarHandleOp>();
  return op ? &variables.find(op.getSharedName())->second : nullptr;
}

Value Importer::read(Value handle) {
  const Variable *variable = variableOf(handle);
  if (!variable)
    return cannot("the variable must be known when the model is converted", handle);
  return builder.addTyped<tf::ReadVariableOp>(variable->type, handle);
}

Value Importer::dereference(Value value) {
  const Variable *variable = variables.empty() ? nullptr : variableOf(value);
  if (!variable || !variable->isReference)
    return value;
  const Value current = read(value);
  current.getDefiningOp()->setLoc(stepLoc(builder.getLoc()));
  return current;
}

/// The graph that runs before the first inference.
GraphOp Importer::initializer() {
  if (!initGraph)
    initGraph = addGraph("initialize");
  return initGraph;
}

LogicalResult Importer::addInitializers(ArrayRef<std::string> names) {
  if (tableIds.empty() && variables.empty())
    return success();
  SmallVector<Edge> targets;
  for (const std::string &name : names)
    if (const std::optional<Edge> edge = nodes.find(name))
      targets.push_back({edge->node, Edge::kControl});
  builder.setInsertionPointToEnd(initializer().getBody());
  const size_t tablesInUse = tableIds.size();
  const auto before = unsupportedOps;
  if (failed(Scope(*this, nodes).import(targets)))
    return failure();
  if (tablesInUse == 0)
    unsupportedOps = before;
  for (auto import : llvm::make_early_inc_range(initGraph.getOps<tf::LookupTableImportV2Op>()))
    if (auto table = import.getTableHandle().getDefiningOp<tf::HashTableV2Op>();
        !table || static_cast<size_t>(table.getTableId()) >= tablesInUse)
      discard(import);
  return success();
}

namespace {
struct Accesses {
  SmallVector<tf::ReadVariableOp> reads;
  SmallVector<Operation *> initializations;
  /// Whether anything else takes the handle.
  bool mayChange = false;
  /// Whether a custom op takes it.
  bool isExposed = false;
};
} // namespace

static llvm::MapVector<StringAttr, Accesses> accessesIn(ModuleOp module, GraphOp initializer) {
  llvm::MapVector<StringAttr, Accesses> all;
  module.walk([&](Operation *op) {
    for (const Value operand : op->getOperands()) {
      auto handle = operand.getDefiningOp<tf::VarHandleOp>();
      if (!handle)
        continue;
      Accesses &accesses = all[handle.getSharedNameAttr()];
      if (auto read = dyn_cast<tf::ReadVariableOp>(op)) {
        if (!read->use_empty())
          accesses.reads.push_back(read);
      } else if (isa<tf::AssignVariableOp>(op) && op->getParentOp() == initializer) {
        accesses.initializations.push_back(op);
      } else {
        accesses.mayChange = true;
        accesses.isExposed |= isa<cop::CallOp>(op);
      }
    }
  });
  return all;
}

LogicalResult Importer::resolveVariables(VariableSource source) {
  if (variables.empty() && tableIds.empty())
    return success();
  for (auto &[name, accesses] : accessesIn(*result, initGraph)) {
    if (accesses.reads.empty() && !accesses.isExposed) {
      llvm::for_each(accesses.initializations, [&](Operation *op) { discard(op); });
      continue;
    }
    const Variable &variable = variables.find(name.getValue())->second;
    builder.setLoc(namedLoc(context, variable.node->name()));
    const FailureOr<Constant> value = source ? source(*variable.node) : Constant();
    if (failed(value))
      return failure();
    if (*value && !meetTypes(variable.type, value->type()))
      return builder.emitError("the variable is ")
             << describe(variable.type) << ", but its stored value is " << describe(value->type());

    if (!accesses.initializations.empty() || (*value && accesses.mayChange)) {
      builder.setInsertionPointToStart(initializer().getBody());
      if (*value) {
        const Value handle = tf::VarHandleOp::create(
            builder, RankedTensorType::get({}, elementType(context, DType::Resource)), name);
        tf::AssignVariableOp::create(builder, handle, builder.constant(*value));
      }
      continue;
    }
    // One constant serves all reads of a graph, which come in order.
    DenseMap<Block *, Value> constants;
    for (tf::ReadVariableOp read : accesses.reads) {
      builder.setInsertionPoint(read);
      Value &constant = constants[read->getBlock()];
      if (!constant && *value)
        constant = builder.constant(*value);
      else if (!constant)
        constant =
            cannot(source ? "the checkpoint has no value for this variable"
                          : "the graph is not frozen: a GraphDef holds no value for this variable; "
                            "convert the SavedModel, or freeze the graph with "
                            "tf.compat.v1.graph_util.convert_variables_to_constants",
                   {});
      read.replaceAllUsesWith(constant);
    }
  }

  if (initGraph && llvm::any_of(*initGraph.getBody(),
                                [](Operation &op) { return !wouldOpBeTriviallyDead(&op); }))
    for (Operation *entry : entries) {
      builder.setInsertionPointToStart(cast<GraphOp>(entry).getBody());
      circle::CallOnceOp::create(builder, UnknownLoc::get(context), initGraph.getSymName());
    }
  return success();
}
