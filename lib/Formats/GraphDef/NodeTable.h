// The nodes of a graph or a function, and the edges between them.

#ifndef LOCO_LIB_FORMATS_GRAPHDEF_NODETABLE_H
#define LOCO_LIB_FORMATS_GRAPHDEF_NODETABLE_H

#include "Values.h"

#include "llvm/ADT/CachedHashString.h"
#include "llvm/ADT/StringMap.h"

namespace loco::graphdef {

/// An output of a node.
struct Edge {
  static constexpr int kControl = -1;
  int node;
  int output = 0;

  bool isControl() const { return output == kControl; }
  std::pair<int, int> key() const { return {node, output}; }
};

/// The definitions of ops, which a SavedModel has and a GraphDef does not.
using OpDefs = llvm::StringMap<const proto::OpDef *>;

inline bool isPlaceholder(StringRef op) { return op == "Placeholder" || op == "PlaceholderV2"; }

class NodeTable {
public:
  /// These fail if two nodes have one name. A function's arguments come first, as placeholders.
  static FailureOr<NodeTable> of(MLIRContext *context, const proto::GraphDef &graph);
  static FailureOr<NodeTable> of(MLIRContext *context, const proto::FunctionDef &function,
                                 const OpDefs &opDefs);

  bool isFunction() const { return opDefs != nullptr; }
  int size() const { return static_cast<int>(nodes.size()); }
  const proto::NodeDef &operator[](int node) const { return *nodes[node]; }
  /// The node's op, from a list that stays in the cache when the nodes do not.
  StringRef opOf(int node) const { return ops[node]; }
  std::optional<int> indexOf(StringRef name) const;

  /// Reads `node`, `node:1` or `^node`, or in a function `node:output:1`.
  std::optional<Edge> find(StringRef tensor) const;
  /// "; did you mean ...?" for a tensor that `find` does not know.
  std::string suggest(StringRef tensor) const;

  /// The inputs of `node`. They are looked up only now, so that a node that nothing needs may
  /// name anything.
  FailureOr<ArrayRef<Edge>> inputsOf(int node);
  /// The nodes that read an output of `node`, each with that output and which of its inputs it is.
  struct Use {
    int user, output, position;
  };
  ArrayRef<Use> usesOf(int node);
  /// The nodes that nothing reads, or those that the graph marks as its results.
  SmallVector<Edge> unreadNodes();

  InFlightDiagnostic emitNodeError(int node) const;

private:
  explicit NodeTable(MLIRContext *context) : context(context) {}
  LogicalResult add(const proto::NodeDef &node, StringRef name);
  int firstOutputOf(const proto::NodeDef &node, StringRef argument) const;

  MLIRContext *context;
  /// Null unless this is a function.
  const OpDefs *opDefs = nullptr;
  std::vector<const proto::NodeDef *> nodes;
  std::vector<StringAttr> ops;
  DenseMap<llvm::CachedHashStringRef, int> indices;
  std::vector<SmallVector<Edge, 2>> inputs;
  std::vector<SmallVector<Use, 1>> uses;
};

/// The element type of each output that `argument` stands for on `node`.
SmallVector<int> typesOfArgument(const proto::OpDef &op, const proto::OpDef::ArgDef &argument,
                                 const proto::NodeDef &node);

} // namespace loco::graphdef

#endif // LOCO_LIB_FORMATS_GRAPHDEF_NODETABLE_H
