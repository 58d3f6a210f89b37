#include "loco/Editing/Editing.h"

#include "loco/Core/Constant.h"
#include "loco/Support/Diagnostics.h"
#include "loco/Support/Names.h"

#include "llvm/ADT/SetVector.h"

using namespace loco;

namespace {

class PortEditor {
public:
  PortEditor(GraphOp graph, MutableArrayRef<Signature> signatures);

  LogicalResult apply(const Ports &ports);
  ArrayRef<ChangedInput> changedInputs() const { return changes; }

private:
  FailureOr<Value> find(StringRef name, StringRef flag);
  bool isCalled(PushOp push, StringRef name) const;
  LogicalResult setOutputs(ArrayRef<std::string> names);
  FailureOr<PullOp> makeInput(const InputPort &port, StringRef flag);
  LogicalResult fix(const FixedPort &port);
  void renumber(ArrayRef<Operation *> listed);
  void updateSignatures();

  GraphOp graph;
  OpBuilder builder;
  ArrayRef<Signature> allSignatures;
  /// Those of the graph, with the pull or push that each of their ports was.
  SmallVector<Signature *> signatures;
  SmallVector<Operation *> oldPulls, oldPushes;
  /// Null for a name that several tensors have.
  llvm::StringMap<Value> byName;
  /// The inputs that stand for inner tensors, which may have several names.
  DenseMap<Value, Value> cuts;
  llvm::SetVector<Operation *> fixed;
  SmallVector<ChangedInput> changes;
  bool isCut = false;
};

} // namespace

PortEditor::PortEditor(GraphOp graph, MutableArrayRef<Signature> all)
    : graph(graph), builder(graph), allSignatures(all),
      oldPulls(llvm::to_vector_of<Operation *>(pullsOf(graph))),
      oldPushes(llvm::to_vector_of<Operation *>(pushesOf(graph))) {
  for (Operation &op : *graph.getBody())
    for (const Value value : op.getResults())
      if (const std::optional<std::string> name = tensorName(value))
        if (const auto [entry, isNew] = byName.try_emplace(*name, value); !isNew)
          entry->second = nullptr;
  for (PushOp push : graph.getOps<PushOp>())
    byName[portName(push)] = push.getInput();
  for (PullOp pull : graph.getOps<PullOp>())
    byName[portName(pull)] = pull;
  for (Signature &signature : all) {
    if (signature.graph.getAttr() != graph.getSymNameAttr())
      continue;
    signatures.push_back(&signature);
    for (const Signature::Port &port : signature.inputs)
      byName.try_emplace(port.key, oldPulls[port.index]->getResult(0));
    for (const Signature::Port &port : signature.outputs)
      byName.try_emplace(port.key, oldPushes[port.index]->getOperand(0));
  }
}

FailureOr<Value> PortEditor::find(StringRef name, StringRef flag) {
  auto found = byName.find(name);
  if (found == byName.end() && name.ends_with(":0"))
    found = byName.find(name.drop_back(2));
  if (found == byName.end())
    return emitModelError(graph.getContext())
           << flag << " '" << name << "' is no tensor of the model"
           << suggestNames(name, llvm::to_vector(byName.keys()));
  if (!found->second || !isa<TensorType>(found->second.getType()))
    return emitModelError(graph.getContext())
           << flag << " '" << name << "' does not name one tensor";
  return cuts.lookup_or(found->second, found->second);
}

/// Whether `name` is that of `push`, or one of its keys. A tensor may be several outputs.
bool PortEditor::isCalled(PushOp push, StringRef name) const {
  for (const Signature *signature : signatures)
    for (const Signature::Port &port : signature->outputs)
      if (port.key == name && oldPushes[port.index] == push)
        return true;
  return portName(push) == name;
}

LogicalResult PortEditor::setOutputs(ArrayRef<std::string> names) {
  if (names.empty())
    return success();
  isCut = true;
  builder.setInsertionPointToEnd(graph.getBody());
  llvm::SetVector<Operation *> unused(oldPushes.begin(), oldPushes.end());
  for (auto [index, name] : llvm::enumerate(names)) {
    const FailureOr<Value> value = find(name, "--output");
    if (failed(value))
      return failure();
    // An output that stays keeps its name and its keys.
    PushOp push;
    for (Operation *user : value->getUsers())
      if (unused.contains(user) && (!push || isCalled(cast<PushOp>(user), name)))
        push = cast<PushOp>(user);
    if (!push)
      push = PushOp::create(builder, namedLoc(graph.getContext(), name), *value, 0);
    unused.remove(push);
    push.setIndex(index);
  }
  for (Operation *&push : oldPushes)
    if (unused.contains(push))
      std::exchange(push, nullptr)->erase();
  return success();
}

FailureOr<PullOp> PortEditor::makeInput(const InputPort &port, StringRef flag) {
  const FailureOr<Value> found = find(port.name, flag);
  if (failed(found))
    return failure();
  Value value = *found;
  const auto before = cast<TensorType>(value.getType());
  const TensorType type = port.applyTo(before);
  if (!meetTypes(UnrankedTensorType::get(before.getElementType()), type))
    return emitModelError(graph.getContext())
           << flag << " '" << port.name << "' is " << describe(before)
           << ", and its element type cannot be changed to " << describe(type.getElementType());
  auto pull = value.getDefiningOp<PullOp>();
  if (!pull) {
    isCut = true;
    builder.setInsertionPointToStart(graph.getBody());
    pull = PullOp::create(builder, namedLoc(graph.getContext(), port.name), type, nullptr, nullptr);
    value.replaceAllUsesWith(pull);
    cuts[value] = pull;
  }
  if (type != before) {
    pull.getResult().setType(type);
    pull.removeInitialAttr();
  }
  // Shapes may also have depended on the values that the new input hides.
  if (type != before || (value != pull && isInteger(dtypeOf(type)) && !isQuantized(type)))
    changes.push_back({pull, before});
  return pull;
}

LogicalResult PortEditor::fix(const FixedPort &port) {
  FailureOr<PullOp> pull = makeInput({port.name}, "--fix");
  if (failed(pull))
    return failure();
  if (!fixed.insert(*pull))
    return emitModelError(graph.getContext()) << "--fix '" << port.name << "' is given twice";
  const FailureOr<Constant> value = fixedValue(port, pull->getType());
  if (failed(value))
    return failure();
  builder.setInsertionPoint(*pull);
  const Value constant = ConstOp::create(builder, pull->getLoc(), value->type(), value->attr());
  changes.push_back({constant, pull->getType()});
  pull->replaceAllUsesWith(constant);
  return success();
}

/// Numbers the inputs from 0. They keep their order unless all of them are `listed`, or new ones
/// are.
void PortEditor::renumber(ArrayRef<Operation *> listed) {
  const SmallVector<PullOp> pulls = pullsOf(graph);
  llvm::SetVector<Operation *> order;
  auto isNew = [](Operation *pull) { return !cast<PullOp>(pull).getIndex(); };
  if (listed.size() == pulls.size() || llvm::any_of(listed, isNew))
    order.insert_range(listed);
  order.insert_range(pulls);
  for (auto [index, pull] : llvm::enumerate(order))
    cast<PullOp>(pull).setIndex(index);
}

/// Ports that stay keep their keys, and new ones go by their names.
template <typename PortOp>
static SmallVector<Signature::Port> remap(ArrayRef<Signature::Port> ports,
                                          ArrayRef<Operation *> old, ArrayRef<PortOp> present) {
  const DenseSet<Operation *> before(old.begin(), old.end()), after(present.begin(), present.end());
  SmallVector<Signature::Port> result;
  for (const Signature::Port &port : ports)
    if (after.contains(old[port.index]))
      result.push_back({port.key, *cast<PortOp>(old[port.index]).getIndex()});
  for (PortOp port : present)
    if (!before.contains(port))
      result.push_back({portName(port), *port.getIndex()});
  return result;
}

void PortEditor::updateSignatures() {
  for (Signature *signature : signatures) {
    signature->inputs = remap<PullOp>(signature->inputs, oldPulls, pullsOf(graph));
    signature->outputs = remap<PushOp>(signature->outputs, oldPushes, pushesOf(graph));
  }
}

LogicalResult PortEditor::apply(const Ports &ports) {
  if (failed(setOutputs(ports.outputs)))
    return failure();
  llvm::SetVector<Operation *> listed;
  for (const InputPort &port : ports.inputs) {
    const FailureOr<PullOp> pull = makeInput(port, "--input");
    if (failed(pull))
      return failure();
    if (!listed.insert(*pull))
      return emitModelError(graph.getContext()) << "--input '" << port.name << "' is given twice";
  }
  for (const FixedPort &port : ports.fixed)
    if (failed(fix(port)))
      return failure();
  listed.set_subtract(fixed);
  if (isCut) {
    dropUnneeded(graph, listed.getArrayRef(), allSignatures);
  } else {
    for (Operation *pull : fixed)
      pull->erase();
  }

  DenseSet<Value> alive;
  for (Operation &op : *graph.getBody())
    alive.insert_range(op.getResults());
  llvm::erase_if(changes,
                 [&](const ChangedInput &change) { return !alive.contains(change.value); });
  renumber(listed.getArrayRef());
  updateSignatures();
  return success();
}

LogicalResult loco::applyPorts(ModuleOp module, const Ports &ports) {
  const GraphOp graph = mainGraph(module);
  if (!graph)
    return module.emitError("there is no graph whose inputs and outputs could be set");
  FailureOr<SmallVector<Signature, 1>> signatures = signaturesOf(module);
  if (failed(signatures) || failed(verifyPortsAreComplete(graph)))
    return failure();
  PortEditor editor(graph, *signatures);
  if (failed(editor.apply(ports)))
    return failure();
  setSignatures(module, *signatures);
  return editor.changedInputs().empty() ? success() : reinferShapes(module, editor.changedInputs());
}
