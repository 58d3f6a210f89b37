// What the writer of a model shares with the writers of its subgraphs.

#ifndef LOCO_LIB_FORMATS_CIRCLE_WRITER_H
#define LOCO_LIB_FORMATS_CIRCLE_WRITER_H

#include "Buffers.h"
#include "Details.h"
#include "Fields.h"

#include <map>

namespace loco::circle {

struct ModelOutput {
  const Flavor &flavor;
  flatbuffers::FlatBufferBuilder out{1 << 16};
  Buffers buffers = {};
  DenseMap<StringAttr, int64_t> graphIndices{0};
  /// The operator codes so far, and the index of each by code, version and custom name.
  std::vector<flatbuffers::Offset<wire::OperatorCode>> codes = {};
  std::map<std::tuple<int32_t, int32_t, StringRef>, uint32_t> codeIndices = {};
};

/// A tensor that TFLite Micro looks up in a table.
struct CompressedTensor {
  int32_t tensor;
  uint32_t buffer;
  uint8_t indexBits;
};

/// What the rest of the model needs to know of a subgraph that has been written.
struct WrittenGraph {
  flatbuffers::Offset<wire::SubGraph> table;
  std::vector<int32_t> inputs, outputs;
  /// For each tensor; -1 where none is planned.
  std::vector<int32_t> arenaOffsets;
  std::vector<CompressedTensor> compressed;
};

/// Writes the tensors of one subgraph.
class TensorWriter {
public:
  TensorWriter(ModelOutput &model, WrittenGraph &graph) : model(model), graph(graph) {}

  /// Each gives the tensor's index. `details` has the keys of `circle.tensors`, and may be null.
  FailureOr<int32_t> add(StringRef name, TensorType type, const Constant &data,
                         DictionaryAttr details, Location loc);
  /// A tensor that is no value of the graph, from the dictionary that describes it.
  FailureOr<int32_t> addDescribed(Attribute description, Location loc);

  auto finish() { return model.out.CreateVector(tables); }

private:
  FailureOr<flatbuffers::Offset<wire::Quantization>> writeQuantization(Type element, Location loc);
  LogicalResult noteForMetadata(DictionaryAttr details, Location loc);

  ModelOutput &model;
  WrittenGraph &graph;
  std::vector<flatbuffers::Offset<wire::Tensor>> tables;
  DenseMap<Attribute, int32_t> described;
  DenseMap<Type, flatbuffers::Offset<wire::Quantization>> quantizations;
};

FailureOr<WrittenGraph> writeGraph(ModelOutput &model, GraphOp graph);

/// The constant that an attribute of data stands for, if it is valid and was not elided.
FailureOr<Constant> dataOf(Attribute data, Location loc);

/// `attrs` as a FlexBuffers map.
FailureOr<std::vector<uint8_t>> encodeFlexMap(DictionaryAttr attrs, const Flavor &flavor,
                                              Location loc);

/// Gives each output's tensor the output's name, and copies a tensor that has to keep another.
void nameOutputs(GraphOp graph);

} // namespace loco::circle

#endif // LOCO_LIB_FORMATS_CIRCLE_WRITER_H
