// Chooses the layouts in which the fewest bytes are transposed.
//
// For each permutation that a transpose of the graph suggests, every op that can work in any layout
// either stays or moves to the permuted one. A value costs its bytes if its producer and users do
// not all agree, so the best choice for each connected region of such ops is a minimum cut.

#include "Affine.h"
#include "Matrices.h"
#include "MinCut.h"
#include "Permute.h"
#include "Rewrites.h"

#include "llvm/ADT/MapVector.h"

#include <map>

using namespace loco;
using namespace loco::circle;

namespace {
/// What the earlier regions for one permutation have dealt with.
struct Progress {
  DenseSet<Operation *> visited, spentTransposes;
};

/// A region, as the nets whose cut is the cost of moving some of its ops.
class LayoutRegion {
public:
  LayoutRegion(Operation *seed, ArrayRef<int64_t> permutation, Progress &progress);

  void improve(Rewriter &rewriter) const;

private:
  /// Preferences decide only between choices that transpose equally much.
  static constexpr int64_t kPreference = 1, kByte = 1 << 10, kOperator = 16 * kByte;

  int nodeOf(Operation *op);
  void describe(Operation *op, int node);
  void connect(Value value);
  std::optional<Ints> claim(Operation *op);
  std::optional<int> producerNode(Value value, Net &net);
  std::optional<int> userNode(OpOperand &use);
  int64_t weightOf(Value value, ArrayRef<int64_t> order) const;
  /// The weight and the number of the transposes that `sides` leaves.
  std::pair<int64_t, int64_t> costOf(const llvm::BitVector &sides) const;

  ArrayRef<int64_t> permutation;
  Progress &progress;
  DenseSet<Operation *> claimed;
  /// After the two fixed nodes.
  SmallVector<Operation *> ops{nullptr, nullptr};
  DenseMap<Operation *, int> nodes;
  DenseSet<Value> connected;
  SmallVector<Net, 0> nets;
};
} // namespace

LayoutRegion::LayoutRegion(Operation *seed, ArrayRef<int64_t> permutation, Progress &progress)
    : permutation(permutation), progress(progress) {
  for (int node = nodeOf(seed); node < std::ssize(ops); ++node) {
    progress.visited.insert(ops[node]);
    describe(ops[node], node);
  }
}

int LayoutRegion::nodeOf(Operation *op) {
  auto [entry, isNew] = nodes.try_emplace(op, ops.size());
  if (isNew)
    ops.push_back(op);
  return entry->second;
}

int64_t LayoutRegion::weightOf(Value value, ArrayRef<int64_t> order) const {
  // Keeps the sums far from overflow.
  constexpr int64_t kMostBytes = int64_t{1} << 30;
  return kOperator + (keepsOrder(dimsOf(value), order)
                          ? 0
                          : kByte * std::min(estimatedBytes(value), kMostBytes));
}

void LayoutRegion::describe(Operation *op, int node) {
  const int64_t rank = std::ssize(permutation);
  for (OpOperand &operand : dataOperandsOf(op)) {
    const Value value = operand.get();
    if (Constant::of(value))
      continue;
    if (rankOf(value) == rank)
      connect(value);
    else if (!isStatic(value) || estimatedElements(value) != 1)
      nets.push_back({{node, kFalseNode}, kOperator + (kByte * estimatedBytes(value))});
  }
  const Ints order = resultPermutation(op, permutation);
  for (const Value result : op->getResults()) {
    if (std::ssize(order) == rank)
      connect(result);
    else if (!llvm::is_sorted(order))
      nets.push_back({{node, kFalseNode}, weightOf(result, order)});
  }
  // A scale or a shift along the last axis may be absorbed.
  if (const std::optional<Affine> affine = Affine::of(op)) {
    const Channelwise &numbers = affine->scale.isUniform() ? affine->shift : affine->scale;
    const bool isLast = numbers.trailing == 0,
               willBeLast = permutation.back() == rank - 1 - numbers.trailing;
    if (!numbers.isUniform() && isLast != willBeLast)
      nets.push_back({{node, isLast ? kFalseNode : kTrueNode}, 2 * kPreference});
  }
}

/// The permutation of `op`, if it is a transpose that this side may count on merging with. Were
/// both of its sides to move, only one of them could cancel it.
std::optional<Ints> LayoutRegion::claim(Operation *op) {
  auto transpose = dyn_cast_if_present<TransposeOp>(op);
  if (!transpose || progress.spentTransposes.contains(op) || !claimed.insert(op).second)
    return std::nullopt;
  return permutationOf(transpose);
}

/// None if the producer gives either layout at the same cost.
std::optional<int> LayoutRegion::producerNode(Value value, Net &net) {
  Operation *op = value.getDefiningOp();
  if (nodes.contains(op) ||
      (canPermute(op, permutation) && resultPermutation(op, permutation) == permutation))
    return nodeOf(op);
  if (const std::optional<Ints> order = claim(op)) {
    if (inverseOf(*order) != permutation)
      return std::nullopt;
    // Right after the transpose's producer, an op may fuse into that.
    if (!isa_and_present<PullOp>(op->getOperand(0).getDefiningOp()))
      net.weight += kPreference;
    return kTrueNode;
  }
  if (isa_and_present<ReshapeOp>(op) && keepsOrder(dimsOf(value), permutation) &&
      isReshapeTarget(value) && value.hasOneUse())
    return std::nullopt;
  return kFalseNode;
}

/// None if the user takes either layout at the same cost.
std::optional<int> LayoutRegion::userNode(OpOperand &use) {
  Operation *op = use.getOwner();
  if ((nodes.contains(op) || canPermute(op, permutation)) && &use >= dataOperandsOf(op).begin() &&
      &use < dataOperandsOf(op).end())
    return nodeOf(op);
  if (use.getOperandNumber() != 0)
    return kFalseNode;
  if (const std::optional<Ints> order = claim(op))
    return *order == permutation ? std::optional(kTrueNode) : std::nullopt;
  if (absorbsPermutation(dyn_cast<FullyConnectedOp>(op), permutation) ||
      (isa<ReshapeOp>(op) && keepsOrder(dimsOf(use.get()), permutation) &&
       isReshapeTarget(use.get())))
    return std::nullopt;
  return kFalseNode;
}

void LayoutRegion::connect(Value value) {
  if (!connected.insert(value).second)
    return;
  Net net{{}, weightOf(value, permutation)};
  if (const std::optional<int> node = producerNode(value, net))
    net.nodes.push_back(*node);
  for (OpOperand &use : value.getUses())
    if (const std::optional<int> node = userNode(use))
      net.nodes.push_back(*node);
  llvm::sort(net.nodes);
  net.nodes.erase(llvm::unique(net.nodes), net.nodes.end());
  // With both fixed nodes, the value is transposed whatever the choice.
  if (net.nodes.size() > 1 && net.nodes[1] != kTrueNode)
    nets.push_back(std::move(net));
}

std::pair<int64_t, int64_t> LayoutRegion::costOf(const llvm::BitVector &sides) const {
  int64_t weight = 0, transposes = 0;
  for (const Net &net : nets)
    if (net.isCutBy(sides)) {
      weight += net.weight;
      transposes += static_cast<int64_t>(net.weight >= kOperator);
    }
  return {weight, transposes};
}

void LayoutRegion::improve(Rewriter &rewriter) const {
  const auto count = static_cast<int>(ops.size());
  const auto [weight, transposes] = costOf(llvm::BitVector(count).set(kTrueNode));
  for (const llvm::BitVector &sides :
       {findMinCut(count, nets), llvm::BitVector(count, true).reset(kFalseNode)}) {
    const auto [newWeight, newTransposes] = costOf(sides);
    if (newWeight >= weight || newTransposes > transposes)
      continue;
    progress.spentTransposes.insert_range(claimed);
    rewriter.apply(ops[kTrueNode + 1], [&] {
      for (const unsigned node : llvm::drop_begin(sides.set_bits()))
        permute(ops[node], permutation, rewriter);
    });
    return;
  }
}

/// Calls `visit` with each op next to a transpose, and the permutation that would cancel that.
static void forEachSeed(Block &body, function_ref<void(Operation *, const Ints &)> visit) {
  for (TransposeOp transpose : body.getOps<TransposeOp>()) {
    const std::optional<Ints> order = permutationOf(transpose);
    // More axes than every runtime pads or broadcasts along would have to stay where they are.
    if (!order || llvm::is_sorted(*order) || std::ssize(*order) > kMostBroadcastAxes + 1)
      continue;
    if (Operation *producer = transpose.getInput().getDefiningOp(); canPermute(producer, *order))
      visit(producer, *order);
    const Ints inverse = inverseOf(*order);
    for (Operation *user : transpose->getUsers())
      if (canPermute(user, inverse))
        visit(user, inverse);
  }
}

static void chooseLayouts(Block &body, Rewriter &rewriter) {
  constexpr size_t kMostPermutations = 8;
  llvm::MapVector<Ints, int64_t, std::map<Ints, unsigned>> votes;
  forEachSeed(body, [&](Operation *op, const Ints &permutation) {
    votes[permutation] += estimatedElements(op->getResult(0));
  });
  auto candidates = votes.takeVector();
  llvm::stable_sort(candidates, [](const auto &a, const auto &b) { return a.second > b.second; });
  for (const auto &candidate : ArrayRef(candidates).take_front(kMostPermutations)) {
    SmallVector<Operation *> seeds;
    forEachSeed(body, [&](Operation *op, const Ints &permutation) {
      if (permutation == candidate.first)
        seeds.push_back(op);
    });
    // A seed that a region has erased is among the visited ops.
    Progress progress;
    for (Operation *seed : seeds)
      if (!progress.visited.contains(seed))
        LayoutRegion(seed, candidate.first, progress).improve(rewriter);
    rewriter.drain();
    // Each user of a value got a transpose of its own, which the next choice must count once.
    if (!progress.spentTransposes.empty()) {
      mergeDuplicates(body, rewriter);
      rewriter.drain();
    }
  }
}

//===----------------------------------------------------------------------===//
// The layout of the interface
//===----------------------------------------------------------------------===//

static constexpr std::array<int64_t, 4> kToNhwc{0, 2, 3, 1};

static bool isImagePort(Operation *port, Value value) {
  return port->getParentOp() == mainGraph(port->getParentOfType<ModuleOp>()) && hasRank(value, 4);
}

static void makeInputsNhwc(Block &body, Rewriter &rewriter) {
  for (PullOp pull : body.getOps<PullOp>()) {
    if (!isImagePort(pull, pull) || pull.getInitialAttr())
      continue;
    rewriter.apply(pull, [&] {
      const ArrayRef<int64_t> dims = dimsOf(pull);
      pull.getResult().setType(pull.getType().clone({dims[0], dims[2], dims[3], dims[1]}));
      pull->setDiscardableAttrs(ArrayRef<NamedAttribute>());
      const Value nchw = makeTranspose(rewriter, pull, inverseOf(kToNhwc));
      Operation *transpose = nchw.getDefiningOp();
      transpose->moveAfter(pull);
      transpose->getOperand(1).getDefiningOp()->moveBefore(transpose);
      pull.getResult().replaceAllUsesExcept(nchw, transpose);
    });
  }
}

static void makeOutputsNhwc(Block &body, Rewriter &rewriter) {
  for (PushOp push : body.getOps<PushOp>()) {
    if (!isImagePort(push, push.getInput()))
      continue;
    rewriter.apply(push, [&] {
      rewriter.detachName(push);
      rewriter.setOperand(push, 0, makeTranspose(rewriter, push.getInput(), kToNhwc));
    });
  }
}

void circle::addLayoutRewrites(RewriteList &list) {
  list.addOnGraph("choose-layouts", chooseLayouts, Phase::Layout);
  list.addOnGraph("nhwc-inputs", makeInputsNhwc, Phase::Prepare).isDefault = false;
  list.addOnGraph("nhwc-outputs", makeOutputsNhwc, Phase::Prepare).isDefault = false;
}
