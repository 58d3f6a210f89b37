// Orders the operators so that the most memory that activations take at once is least.
//
// The problem is NP-hard, so this starts from the written order and from a depth-first one, and
// improves each by a beam search within windows, the worst window first.

#include "Matching.h"
#include "Rewrites.h"

using namespace loco;
using namespace loco::circle;

namespace {

using Order = SmallVector<int, 0>;

/// The operators of a graph, and the activations between them.
struct Dataflow {
  struct Activation {
    int64_t bytes;
    SmallVector<int, 2> readers;
    bool isOutput = false;
  };
  struct Step {
    Operation *op;
    /// Activations, each once; and the steps that must come first.
    SmallVector<int, 2> reads, writes, needs;
    int64_t writtenBytes = 0;
  };

  explicit Dataflow(Block &body);

  /// No order needs less than the largest operator does.
  int64_t lowerBound() const;
  Order depthFirstOrder() const;

  SmallVector<Activation, 0> activations;
  SmallVector<Step, 0> steps;
  SmallVector<Operation *> sinks;
  int64_t inputBytes = 0;
  int inputCount = 0;
};

/// An order, and the memory along it.
class Schedule {
public:
  Schedule(const Dataflow &flow, Order order);

  /// Gives the new peak. Nothing is gained by going below `floor`.
  int64_t improve(int64_t floor);
  int64_t peak() const { return peakOf({0, static_cast<int>(order.size())}); }
  const Order &steps() const { return order; }

private:
  /// A set of steps fits the bits of a word.
  static constexpr int kLongestWindow = 64;
  struct Window {
    int begin, end;
  };
  struct Move;

  SmallVector<Window> windows() const;
  int64_t peakOf(Window window) const;
  std::vector<Move> movesIn(Window window) const;
  int64_t search(Window window, int64_t floor);

  const Dataflow &flow;
  Order order, position;
  /// For each position: the bytes and the number of activations that are alive before it.
  SmallVector<int64_t, 0> liveBytes;
  SmallVector<int, 0> liveCount;
};

} // namespace

Dataflow::Dataflow(Block &body) {
  DenseMap<Value, std::pair<int, int>> activationAndWriter;
  auto define = [&](Value value, int writer) {
    activationAndWriter[value] = {activations.size(), writer};
    return activations.emplace_back(Activation{estimatedBytes(value)}).bytes;
  };
  auto addInput = [&](Value value) {
    if (!value.use_empty()) {
      inputBytes += define(value, -1);
      ++inputCount;
    }
  };
  llvm::for_each(body.getArguments(), addInput);
  std::optional<int> lastEffect;
  for (Operation &op : body) {
    if (auto pull = dyn_cast<PullOp>(op))
      addInput(pull);
    if (isa<ConstOp, PullOp, NoneOp, EncodedConstOp, VariableOp, UndefinedOp>(op))
      continue;
    const bool isSink = isa<PushOp>(op) || op.hasTrait<OpTrait::IsTerminator>();
    const auto index = static_cast<int>(steps.size());
    Step step{&op};
    for (const Value operand : op.getOperands()) {
      const auto found = activationAndWriter.find(operand);
      if (found == activationAndWriter.end())
        continue;
      auto [id, writer] = found->second;
      Activation &activation = activations[id];
      activation.isOutput |= isSink;
      if (isSink || (!activation.readers.empty() && activation.readers.back() == index))
        continue;
      activation.readers.push_back(index);
      step.reads.push_back(id);
      if (writer >= 0)
        step.needs.push_back(writer);
    }
    if (isSink) {
      sinks.push_back(&op);
      continue;
    }
    if (!isMemoryEffectFree(&op))
      if (const std::optional<int> previous = std::exchange(lastEffect, index))
        step.needs.push_back(*previous);
    for (const Value result : op.getResults()) {
      step.writes.push_back(static_cast<int>(activations.size()));
      step.writtenBytes += define(result, index);
    }
    steps.push_back(std::move(step));
  }
}

int64_t Dataflow::lowerBound() const {
  int64_t bound = inputBytes;
  for (const Step &step : steps) {
    int64_t bytes = step.writtenBytes;
    for (const int id : step.reads)
      bytes += activations[id].bytes;
    bound = std::max(bound, bytes);
  }
  return bound;
}

/// As Sethi and Ullman order a tree: first the operand that needs most beyond what it leaves.
Order Dataflow::depthFirstOrder() const {
  const auto count = static_cast<int>(steps.size());
  SmallVector<int64_t, 0> need(count);
  SmallVector<SmallVector<int, 2>, 0> before(count + 1);
  SmallVector<bool, 0> isNeeded(count), isDone(count + 1);
  auto rank = [&](SmallVectorImpl<int> &list) {
    llvm::stable_sort(list, [&](int a, int b) {
      return need[a] - steps[a].writtenBytes > need[b] - steps[b].writtenBytes;
    });
  };
  for (int index = 0; index < count; ++index) {
    rank(before[index] = steps[index].needs);
    int64_t held = 0;
    for (const int earlier : before[index]) {
      need[index] = std::max(need[index], held + need[earlier]);
      held += steps[earlier].writtenBytes;
      isNeeded[earlier] = true;
    }
    need[index] = std::max(need[index], held + steps[index].writtenBytes);
  }
  // One more step stands for the end of the graph.
  llvm::copy_if(llvm::seq(count), std::back_inserter(before[count]),
                [&](int i) { return !isNeeded[i]; });
  rank(before[count]);

  Order order;
  SmallVector<std::pair<int, size_t>> stack{{count, 0}};
  while (!stack.empty()) {
    auto &[index, next] = stack.back();
    if (next == before[index].size())
      order.push_back(stack.pop_back_val().first);
    else if (const int earlier = before[index][next++]; !std::exchange(isDone[earlier], true))
      stack.emplace_back(earlier, 0);
  }
  order.pop_back();
  return order;
}

Schedule::Schedule(const Dataflow &flow, Order steps)
    : flow(flow), order(std::move(steps)), position(order.size()) {
  auto unread =
      llvm::map_to_vector<0>(flow.activations, [](const Dataflow::Activation &activation) {
        return activation.readers.size() + static_cast<size_t>(activation.isOutput);
      });
  int64_t bytes = flow.inputBytes;
  int count = flow.inputCount;
  for (auto [place, index] : llvm::enumerate(order)) {
    position[index] = static_cast<int>(place);
    liveBytes.push_back(bytes);
    liveCount.push_back(count);
    for (const int id : flow.steps[index].writes)
      if (unread[id] != 0) {
        bytes += flow.activations[id].bytes;
        ++count;
      }
    for (const int id : flow.steps[index].reads)
      if (--unread[id] == 0) {
        bytes -= flow.activations[id].bytes;
        --count;
      }
  }
}

int64_t Schedule::peakOf(Window window) const {
  int64_t peak = 0;
  for (const int place : llvm::seq(window.begin, window.end))
    peak = std::max(peak, liveBytes[place] + flow.steps[order[place]].writtenBytes);
  return peak;
}

/// Cuts where the whole graph passes through one activation, or else where little is alive.
SmallVector<Schedule::Window> Schedule::windows() const {
  SmallVector<Window> result;
  const auto count = static_cast<int>(order.size());
  for (int begin = 0; begin < count; begin = result.back().end) {
    int end = begin + 1;
    while (end < count && end - begin < kLongestWindow && liveCount[end] > 1)
      ++end;
    if (end < count && liveCount[end] > 1)
      end = static_cast<int>(
          std::min_element(&liveBytes[end - (kLongestWindow / 2)], &liveBytes[end] + 1) -
          liveBytes.data());
    result.push_back({begin, end});
  }
  return result;
}

/// A step of a window, with sets of such steps as bits.
struct Schedule::Move {
  uint64_t needs = 0;
  int64_t writtenBytes = 0;
  /// The activations that it reads or writes and that die in the window, by their readers.
  SmallVector<std::pair<uint64_t, int64_t>, 2> frees;
};

std::vector<Schedule::Move> Schedule::movesIn(Window window) const {
  auto bitsOf = [&](ArrayRef<int> indices) -> std::optional<uint64_t> {
    uint64_t bits = 0;
    for (const int index : llvm::reverse(indices)) {
      if (position[index] >= window.end)
        return std::nullopt;
      if (position[index] >= window.begin)
        bits |= uint64_t{1} << (position[index] - window.begin);
    }
    return bits;
  };
  std::vector<Move> moves;
  for (const int place : llvm::seq(window.begin, window.end)) {
    const Dataflow::Step &step = flow.steps[order[place]];
    Move &move = moves.emplace_back(Move{*bitsOf(step.needs), step.writtenBytes});
    for (const int id : llvm::concat<const int>(step.reads, step.writes))
      if (const Dataflow::Activation &activation = flow.activations[id]; !activation.isOutput)
        if (const std::optional<uint64_t> readers = bitsOf(activation.readers))
          move.frees.emplace_back(*readers, activation.bytes);
  }
  return moves;
}

int64_t Schedule::search(Window window, int64_t floor) {
  constexpr size_t kBeamWidth = 32;
  struct State {
    int64_t peak, live;
    uint64_t done;
    int parent, move;
    auto operator<=>(const State &) const = default;
  };
  const std::vector<Move> moves = movesIn(window);
  const int64_t toBeat = peakOf(window);
  SmallVector<SmallVector<State, 0>> layers{{State{floor, liveBytes[window.begin], 0, 0, 0}}};
  while (layers.size() <= moves.size()) {
    SmallVector<State, 0> next;
    for (auto [parent, state] : llvm::enumerate(layers.back())) {
      for (auto [index, move] : llvm::enumerate(moves)) {
        const uint64_t done = state.done | (uint64_t{1} << index);
        int64_t live = state.live + move.writtenBytes;
        if (done == state.done || (move.needs & ~state.done) != 0 || live >= toBeat)
          continue;
        const int64_t peak = std::max(state.peak, live);
        for (auto [readers, bytes] : move.frees)
          live -= (readers & ~done) == 0 ? bytes : 0;
        next.push_back({peak, live, done, static_cast<int>(parent), static_cast<int>(index)});
      }
    }
    if (next.empty())
      return toBeat;
    llvm::sort(next);
    SmallVector<State, 0> &kept = layers.emplace_back();
    for (const State &state : next)
      if (kept.size() < kBeamWidth &&
          llvm::none_of(kept, [&](const State &other) { return other.done == state.done; }))
        kept.push_back(state);
  }
  const Order old(&order[window.begin], &order[window.begin] + moves.size());
  int place = window.end, best = 0;
  for (const SmallVector<State, 0> &layer : llvm::reverse(llvm::drop_begin(layers))) {
    order[--place] = old[layer[best].move];
    best = layer[best].parent;
  }
  return layers.back().front().peak;
}

int64_t Schedule::improve(int64_t floor) {
  auto ranked = llvm::map_to_vector(
      windows(), [&](Window window) { return std::pair(peakOf(window), window); });
  llvm::stable_sort(ranked, [](const auto &a, const auto &b) { return a.first > b.first; });
  for (auto [peak, window] : ranked)
    if (peak > floor)
      floor = std::max(floor, search(window, floor));
  return floor;
}

static void scheduleForMemory(Block &body, Rewriter &rewriter) {
  const Dataflow flow(body);
  const int64_t floor = flow.lowerBound();
  Schedule written(flow, llvm::to_vector<0>(llvm::seq(static_cast<int>(flow.steps.size()))));
  const int64_t before = written.peak();
  if (before <= floor)
    return;
  Schedule deep(flow, flow.depthFirstOrder());
  const int64_t writtenPeak = written.improve(floor), deepPeak = deep.improve(floor);
  if (std::min(writtenPeak, deepPeak) >= before)
    return;
  rewriter.apply(flow.steps.front().op, [&] {
    DenseSet<Operation *> placed;
    auto place = [&](Operation *op) { op->moveBefore(&body, body.end()); };
    for (const int index : (writtenPeak <= deepPeak ? written : deep).steps()) {
      // Text reads best with a constant next to its first user.
      for (const Value operand : flow.steps[index].op->getOperands())
        if (auto constant = operand.getDefiningOp<ConstOp>();
            constant && placed.insert(constant).second)
          place(constant);
      place(flow.steps[index].op);
    }
    llvm::for_each(flow.sinks, place);
  });
}

void circle::addScheduleRewrites(RewriteList &list) {
  list.addOnGraph("schedule", scheduleForMemory, Phase::Order);
}
