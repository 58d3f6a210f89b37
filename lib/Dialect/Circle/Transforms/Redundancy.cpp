// Work that need not be done: what is constant, what is done twice, and what changes nothing.

#include "Matching.h"
#include "Rewrites.h"

#include "llvm/Support/xxhash.h"

using namespace loco;
using namespace loco::circle;

//===----------------------------------------------------------------------===//
// Folding
//===----------------------------------------------------------------------===//

/// Whether the results of `op` take no more of a file than the op and its share of the operands.
static bool foldsWithoutGrowth(Operation *op) {
  // About what an operator and a tensor take.
  constexpr int64_t kOverheadBytes = 256;
  constexpr int kMostCountedUses = 64;
  int64_t growth = -kOverheadBytes;
  for (const Value result : op->getResults())
    growth += estimatedBytes(result);
  for (const Value operand : op->getOperands()) {
    int uses = 0;
    for (auto use = operand.use_begin(); use != operand.use_end() && uses < kMostCountedUses; ++use)
      ++uses;
    growth -= estimatedBytes(operand) / uses;
  }
  return growth <= 0;
}

/// An op on a shape, which may be known though some of its operands are not.
static bool givesSmallInts(Operation *op) {
  const Value result = op->getResult(0);
  return op->getNumResults() == 1 && isStatic(result) &&
         (elementOf(result).isSignlessInteger(32) || elementOf(result).isSignlessInteger(64)) &&
         estimatedElements(result) <= Facts::kMostTrackedInts;
}

static bool foldConstants(Operation *op, Rewriter &rewriter) {
  if (op->getNumOperands() == 0 || op->getNumResults() == 0)
    return false;
  const bool isConstant = llvm::all_of(op->getOperands(), [](Value operand) {
    return isa_and_present<ConstOp, NoneOp>(operand.getDefiningOp());
  });
  if (!(isConstant ? foldsWithoutGrowth(op) : givesSmallInts(op)) || !isMemoryEffectFree(op))
    return false;
  return rewriter.fold(op);
}

//===----------------------------------------------------------------------===//
// Duplicates
//===----------------------------------------------------------------------===//

namespace {
/// An op with its hash, so that a table that probes or grows need not read it.
using HashedOp = std::pair<Operation *, unsigned>;

struct EquivalentOps : DenseMapInfo<HashedOp> {
  /// Names, and the details of a file, do not change what an op computes.
  static constexpr auto kIgnored =
      OperationEquivalence::Flags(unsigned{OperationEquivalence::IgnoreLocations} |
                                  unsigned{OperationEquivalence::IgnoreDiscardableAttrs});

  static HashedOp keyOf(Operation *op) {
    const size_t hash = OperationEquivalence::computeHash(
        op, OperationEquivalence::directHashValue, OperationEquivalence::ignoreHashValue, kIgnored);
    // The table's own keys have the highest bit set.
    return {op, hash & INT32_MAX};
  }
  static unsigned getHashValue(HashedOp op) { return op.second; }
  static bool isEqual(HashedOp a, HashedOp b) {
    return a == b || (a.second == b.second &&
                      OperationEquivalence::isEquivalentTo(a.first, b.first, kIgnored));
  }
};
} // namespace

void circle::mergeDuplicates(Block &body, Rewriter &rewriter) {
  DenseSet<HashedOp, EquivalentOps> seen;
  DenseMap<std::pair<Attribute, Type>, Operation *> constants;
  auto firstLike = [&](Operation *op) {
    if (auto constant = dyn_cast<ConstOp>(op))
      return constants.try_emplace({constant.getValue(), constant.getType()}, op).first->second;
    // A twin would share every operand, but its constants may be still to come.
    auto isUnshared = [](Value operand) {
      return operand.hasOneUse() && !isa_and_present<ConstOp, NoneOp>(operand.getDefiningOp());
    };
    // The details of a file may hold the rest of an encoded constant.
    if (op->getNumResults() == 0 || isa<EncodedConstOp>(op) ||
        llvm::any_of(op->getOperands(), isUnshared) || !isMemoryEffectFree(op))
      return op;
    return seen.insert(EquivalentOps::keyOf(op)).first->first;
  };
  for (Operation &op : llvm::make_early_inc_range(body))
    if (Operation *first = firstLike(&op); first != &op)
      rewriter.bypass(&op, first->getResults());
}

/// Merges large constants with equal bytes, reading no more of them than tells them apart.
static void mergeEqualWeights(Block &body, Rewriter &rewriter) {
  constexpr size_t kSampleBytes = 64;
  auto bytesOf = [](ConstOp op) { return *Constant::of(op).storedBytes(); };
  auto hash = [](ArrayRef<char> bytes) {
    return llvm::xxh3_64bits(StringRef(bytes.data(), bytes.size()));
  };
  DenseMap<std::pair<Type, uint64_t>, ConstOp> bySample, byAll;
  for (ConstOp op : llvm::make_early_inc_range(body.getOps<ConstOp>())) {
    if (!isa<DenseResourceElementsAttr>(op.getValue()) || !Constant::of(op))
      continue;
    const ArrayRef<char> bytes = bytesOf(op);
    auto [sampled, isNew] =
        bySample.try_emplace({op.getType(), hash(bytes.take_front(kSampleBytes))}, op);
    if (isNew)
      continue;
    if (const ConstOp first = std::exchange(sampled->second, nullptr))
      byAll.try_emplace({op.getType(), hash(bytesOf(first))}, first);
    ConstOp twin = byAll.try_emplace({op.getType(), hash(bytes)}, op).first->second;
    if (twin != op && bytesOf(twin) == bytes)
      rewriter.bypass(op, twin.getResult());
  }
}

//===----------------------------------------------------------------------===//
// Identities
//===----------------------------------------------------------------------===//

/// x + 0, x - 0, x * 1 and x / 1 -> x, unless the constant makes the result larger.
static bool removeNeutralOperand(Operation *op, Rewriter &rewriter) {
  const double neutral = isa<AddOp, SubOp>(op) ? 0 : 1;
  for (const int side : {1, 0}) {
    const Value constant = op->getOperand(side), other = op->getOperand(1 - side);
    if (uniformValue(constant) == neutral && (side == 1 || isa<AddOp, MulOp>(op)) &&
        broadcastsInto(constant, other) && activationOf(op) == Activation::None)
      return rewriter.bypass(op, other);
  }
  return false;
}

static bool allAre(Value ints, int64_t wanted) {
  const std::optional<Ints> values = constantInts(ints);
  return values && llvm::count(*values, wanted) == std::ssize(*values);
}

/// Whether `op`, whose result is like its first operand in rank and element type, is that operand.
static bool changesNothing(Operation *op) {
  const Value input = op->getOperand(0), output = op->getResult(0);
  const bool keepsShape = dimsOf(input) == dimsOf(output);
  return llvm::TypeSwitch<Operation *, bool>(op)
      .Case<CastOp, QuantizeOp, BitcastOp>([](auto) { return true; })
      .Case([&](ReshapeOp) { return keepsShape && isReshapeTarget(output); })
      .Case<SqueezeOp, BroadcastToOp>([&](auto) { return keepsShape && isStatic(output); })
      .Case<ResizeBilinearOp, ResizeNearestNeighborOp>([&](auto resize) {
        // With both options, each pixel is taken from its neighbour.
        return keepsShape && areKnown(dimsOf(output).drop_front()) &&
               !(resize.getAlignCorners() && resize.getHalfPixelCenters());
      })
      .Case([](TransposeOp transpose) {
        const std::optional<Ints> permutation = permutationOf(transpose);
        return permutation && llvm::is_sorted(*permutation);
      })
      .Case<PadOp, PadV2Op, MirrorPadOp>([&](auto) { return allAre(op->getOperand(1), 0); })
      .Case([](TileOp tile) { return allAre(tile.getMultiples(), 1); })
      .Case<MaxPool2DOp, AveragePool2DOp>([](auto pool) {
        return pool.getFilterHeight() == 1 && pool.getFilterWidth() == 1 &&
               pool.getStrideH() == 1 && pool.getStrideW() == 1;
      })
      .Case<ConcatenationOp, AddNOp, SplitVOp>(
          [&](auto) { return isa<SplitVOp>(op) || op->getNumOperands() == 1; })
      .Default(false);
}

static bool removeIdentity(Operation *op, Rewriter &rewriter) {
  return op->getNumResults() == 1 && keepsElements(op) && changesNothing(op) &&
         activationOf(op) == Activation::None && rewriter.bypass(op, op->getOperand(0));
}

static bool removeTrivialSplit(SplitOp op, Rewriter &rewriter) {
  return op->getNumResults() == 1 && rewriter.bypass(op, op.getInput());
}

/// quantize(dequantize(q)) -> q, if the grids are equal and floats hold them exactly enough.
static bool removeRoundTrip(QuantizeOp op, Rewriter &rewriter) {
  auto dequantize = op.getInput().getDefiningOp<DequantizeOp>();
  QuantType grid = quantizationOf(op.getType());
  constexpr int kMostBits = 16;
  return dequantize && grid && dtypeOf(dequantize.getType()) == DType::F32 &&
         bitWidth(dtypeOf(grid)) <= kMostBits && std::isnormal(grid.getScales().front()) &&
         haveOneElementType(op, dequantize.getInput()) &&
         rewriter.bypass(op, dequantize.getInput());
}

/// cast(cast(x)) -> cast(x), if the first cast only widens an integer.
static bool mergeCasts(CastOp op, Rewriter &rewriter) {
  auto inner = op.getInput().getDefiningOp<CastOp>();
  if (!inner || isQuantized(inner.getInput().getType()))
    return false;
  const DType narrow = dtypeOf(inner.getInput().getType()), wide = dtypeOf(inner.getType());
  // Every runtime casts between these.
  auto isCommon = [](DType type) {
    return llvm::is_contained({DType::U8, DType::I32, DType::I64, DType::F32}, type);
  };
  return isCommon(narrow) && isCommon(dtypeOf(op.getType())) && isInteger(narrow) &&
         isInteger(wide) && !isUnsigned(wide) && bitWidth(wide) > bitWidth(narrow) &&
         rewriter.replaceWith(op, [&] {
           return rewriter.makeTyped<CastOp>(op.getType(), inner.getInput(), nullptr, nullptr);
         });
}

void circle::addRedundancyRewrites(RewriteList &list) {
  list.add("fold-constants", foldConstants);
  // Merging comes first too, so that a rewrite sees all the users of a value.
  list.addOnGraph("merge-duplicates", mergeDuplicates, Phase::Simplify);
  list.addOnGraph("merge-duplicates", mergeDuplicates, Phase::Refine);
  list.addOnGraph("merge-duplicates", mergeEqualWeights, Phase::Order);
  list.addOnGraph("merge-duplicates", mergeDuplicates, Phase::Order);
  list.add<AddOp, SubOp, MulOp, DivOp>("remove-identity", removeNeutralOperand);
  list.add<CastOp, QuantizeOp, BitcastOp, ReshapeOp, SqueezeOp, BroadcastToOp, ResizeBilinearOp,
           ResizeNearestNeighborOp, TransposeOp, PadOp, PadV2Op, MirrorPadOp, TileOp, MaxPool2DOp,
           AveragePool2DOp, ConcatenationOp, AddNOp, SplitVOp>("remove-identity", removeIdentity);
  list.add<CastOp>("merge-casts", mergeCasts);
  list.add<SplitOp>("remove-identity", removeTrivialSplit);
  list.add<QuantizeOp>("remove-identity", removeRoundTrip);
}
