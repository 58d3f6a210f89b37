// One node while it is imported.

#ifndef LOCO_LIB_FORMATS_GRAPHDEF_NODE_H
#define LOCO_LIB_FORMATS_GRAPHDEF_NODE_H

#include "Importer.h"

namespace loco::graphdef {

struct Special;

class Node {
public:
  Node(Importer &importer, NodeTable &table, int index, const std::string &prefix)
      : importer(importer), builder(importer.builder), table(table), index(index),
        def(table[index]), prefix(prefix) {}

  /// Adds the node's ops, and gives its outputs.
  FailureOr<Values> import();

  const proto::AttrValue &attr(StringRef name) const { return attrOf(def, name); }
  Type element(StringRef name) const { return elementOf(importer.context, attr(name).type()); }
  /// The type that two attributes state; unranked if the shape is missing.
  TensorType declaredType(StringRef element, StringRef shape);

  /// Adds and checks the op `tf.<op>`. Those of its attributes that are not `given` are the node's.
  Values make(StringRef op, ValueRange operands, ArrayRef<NamedAttribute> given = {});
  Value makeOne(StringRef op, ValueRange operands, ArrayRef<NamedAttribute> given = {}) {
    return make(op, operands, given).front();
  }
  /// Stands in for the node; see `Importer::cannot`.
  Values cannot(const Twine &cause) { return {importer.cannot(cause, inputs)}; }
  /// Gives something to go on with after an error has been reported.
  Values fail();
  Values resultOf(FailureOr<Values> values) { return failed(values) ? fail() : std::move(*values); }

  /// The start of the names of the nodes in a function that this node calls.
  std::string innerPrefix() const;

  Importer &importer;
  GraphBuilder &builder;
  NodeTable &table;
  const int index;
  const proto::NodeDef &def;
  const std::string &prefix;
  SmallVector<Value, 4> inputs;

private:
  Values make(RegisteredOperationName name, ValueRange operands, ArrayRef<NamedAttribute> given);
  Values importOp();
  Values importSpecial(const Special &special);

  bool hasFailed = false;
};

/// How to import an op that is not simply the tf op of its name.
struct Special {
  StringLiteral op;
  /// For the table of supported ops.
  StringLiteral becomes;
  /// The fewest inputs that `import` may be called with.
  size_t inputs;
  Values (*import)(Node &);
  /// How many inputs at the front are taken as handles, even if they are TF1 variables.
  size_t handles = 0;
};

ArrayRef<Special> rewrittenOps();
ArrayRef<Special> cellOps();
ArrayRef<Special> controlOps();
ArrayRef<Special> listOps();
ArrayRef<Special> statefulOps();

/// Imports the node as a `cop.call`; none if the user has not asked for that.
std::optional<Values> importCustomOp(Node &node, bool isKnown);

} // namespace loco::graphdef

#endif // LOCO_LIB_FORMATS_GRAPHDEF_NODE_H
