// Dinic's maximum flow, with two extra nodes for each net.

#include "MinCut.h"

using namespace loco;
using namespace loco::circle;

bool Net::isCutBy(const llvm::BitVector &sides) const {
  return llvm::any_of(nodes, [&](int node) { return sides[node] != sides[nodes.front()]; });
}

namespace {
class FlowNetwork {
public:
  explicit FlowNetwork(int count) : firstEdge(count, kNone) {}

  void add(const Net &net);
  /// Numbers the nodes by their distance from the source; false if the sink is out of reach.
  bool findLevels();
  /// Fills all the shortest paths.
  void pushFlow();
  bool isReached(int node) const { return level[node] != kNone; }

private:
  static constexpr int kNone = -1;
  /// Edge `i ^ 1` is the reverse of edge `i`.
  struct Edge {
    int to, next;
    int64_t capacity;
  };

  void connect(int from, int to, int64_t forward, int64_t backward);

  std::vector<int> firstEdge, level;
  std::vector<Edge> edges;
};
} // namespace

void FlowNetwork::connect(int from, int to, int64_t forward, int64_t backward) {
  edges.push_back({to, std::exchange(firstEdge[from], edges.size()), forward});
  edges.push_back({from, std::exchange(firstEdge[to], edges.size()), backward});
}

void FlowNetwork::add(const Net &net) {
  if (net.nodes.size() <= 2) {
    connect(net.nodes.front(), net.nodes.back(), net.weight, net.weight);
    return;
  }
  constexpr int64_t kUnlimited = INT64_MAX / 2;
  const auto in = static_cast<int>(firstEdge.size()), out = in + 1;
  firstEdge.resize(out + 1, kNone);
  connect(in, out, net.weight, 0);
  for (const int node : net.nodes) {
    connect(node, in, kUnlimited, 0);
    connect(out, node, kUnlimited, 0);
  }
}

bool FlowNetwork::findLevels() {
  level.assign(firstEdge.size(), kNone);
  level[kFalseNode] = 0;
  std::vector<int> queue{kFalseNode};
  for (size_t head = 0; head < queue.size(); ++head)
    for (int edge = firstEdge[queue[head]]; edge != kNone; edge = edges[edge].next)
      if (edges[edge].capacity > 0 && !isReached(edges[edge].to)) {
        level[edges[edge].to] = level[queue[head]] + 1;
        queue.push_back(edges[edge].to);
      }
  return isReached(kTrueNode);
}

void FlowNetwork::pushFlow() {
  std::vector<int> untried = firstEdge, path;
  while (true) {
    const int node = path.empty() ? kFalseNode : edges[path.back()].to;
    if (node == kTrueNode) {
      const auto narrowest =
          std::ranges::min_element(path, {}, [&](int edge) { return edges[edge].capacity; });
      const int64_t flow = edges[*narrowest].capacity;
      for (const int edge : path) {
        edges[edge].capacity -= flow;
        edges[edge ^ 1].capacity += flow;
      }
      path.erase(narrowest, path.end());
      continue;
    }
    int &edge = untried[node];
    while (edge != kNone && (edges[edge].capacity == 0 || level[edges[edge].to] != level[node] + 1))
      edge = edges[edge].next;
    if (edge != kNone) {
      path.push_back(edge);
    } else if (path.empty()) {
      return;
    } else {
      level[node] = kNone;
      path.pop_back();
    }
  }
}

llvm::BitVector circle::findMinCut(int count, ArrayRef<Net> nets) {
  constexpr int kMostRounds = 64;
  FlowNetwork network(count);
  for (const Net &net : nets)
    network.add(net);
  llvm::BitVector sides(count, true);
  for (int round = 0; network.findLevels(); ++round) {
    if (round == kMostRounds)
      return sides.reset(kFalseNode);
    network.pushFlow();
  }
  for (int node = 0; node < count; ++node)
    sides[node] = !network.isReached(node);
  return sides;
}
