// What the reader of a model shares with the readers of its subgraphs.

#ifndef LOCO_LIB_FORMATS_CIRCLE_READER_H
#define LOCO_LIB_FORMATS_CIRCLE_READER_H

#include "Details.h"
#include "Fields.h"

#include "loco/Core/Constant.h"
#include "loco/Formats/Circle/Model_generated.h"
#include "loco/Support/Files.h"

#include "mlir/IR/DialectResourceBlobManager.h"

namespace loco::circle {

/// The elements of a vector that may be absent.
template <typename T>
ArrayRef<T> items(const flatbuffers::Vector<T> *vector) {
  return vector ? ArrayRef<T>(vector->data(), vector->size()) : ArrayRef<T>();
}

template <typename T>
int64_t countOf(const flatbuffers::Vector<T> *vector) {
  return vector ? vector->size() : 0;
}

template <typename T>
auto tables(const flatbuffers::Vector<flatbuffers::Offset<T>> *vector) {
  return llvm::map_range(llvm::seq(countOf(vector)), [=](int64_t i) { return vector->Get(i); });
}

/// A model whose structure has been verified.
struct ModelFile {
  MLIRContext *context;
  MappedFile mapping;
  const Flavor &flavor;
  flatbuffers::Verifier &verifier;
  const wire::Model &model;
  SmallVector<FlatSymbolRefAttr> graphs = {};
  /// Whether the file's writer tells scalars from tensors of unknown rank.
  bool marksRanks = false;
  /// Whether an operator was kept that is not valid in the present schema.
  bool carriesOperators = false;
  /// What metadata says about tensors, by subgraph and tensor.
  DenseMap<std::pair<int64_t, int64_t>, NamedAttrList> tensorNotes{0};
  /// The resources made so far, by their bytes, so that tensors go on sharing a buffer.
  DenseMap<std::pair<const char *, size_t>, DenseResourceElementsHandle> resources{0};

  /// The bytes of a buffer, or those at `offset` if that is above 1 and else `inside`.
  FailureOr<ArrayRef<char>> buffer(int64_t index, Location loc) const;
  FailureOr<ArrayRef<char>> bytes(ArrayRef<uint8_t> inside, uint64_t offset, uint64_t size,
                                  Location loc) const;

  /// The value for a constant of `type`, which `data` fits.
  TypedAttr constant(RankedTensorType type, ArrayRef<char> data);
  TypedAttr rawBytes(ArrayRef<char> data);

  /// A field that only one of the formats has; `fallback` if it is absent or out of bounds.
  template <typename T>
  T slot(const void *table, int number, T fallback) const {
    const auto *fields = static_cast<const flatbuffers::Table *>(table);
    return fields->VerifyField<T>(verifier, offsetOfSlot(number), sizeof(T))
               ? fields->GetField<T>(offsetOfSlot(number), fallback)
               : fallback;
  }
};

/// A tensor of the file, with nothing yet said about what makes it.
struct TensorRecord {
  const wire::Tensor *table;
  StringAttr name;
  TensorType type;
  ArrayRef<char> data;
  DictionaryAttr sparsity;
  NamedAttrList details;

  /// Gives it `newType`, and keeps the stored shape if that no longer follows from the type.
  void retype(TensorType newType);
};

/// Reads the tensors of one subgraph.
class TensorReader {
public:
  TensorReader(ModelFile &file, int64_t graphIndex);

  int64_t size() const { return countOf(graph.tensors()); }
  /// `mayBeUnranked` lets an empty shape mean that the rank is not known.
  FailureOr<TensorRecord> read(int64_t index, bool mayBeUnranked, Location loc);
  /// The dictionary for a tensor that is no value of the graph; null after an error.
  Attribute describe(int64_t index, Location loc);
  /// Whether `read` has been called for the tensor.
  bool wasRead(int64_t index) const { return seen[index]; }

private:
  FailureOr<Type> readElement(const wire::Tensor &tensor, Location loc);
  LogicalResult readDetails(int64_t index, TensorRecord &record, Location loc);

  ModelFile &file;
  int64_t graphIndex;
  const wire::SubGraph &graph;
  std::vector<bool> seen;
  bool isInsideDetails = false;
};

/// Fills the empty `graph` with subgraph `index`.
LogicalResult readGraph(ModelFile &file, int64_t index, GraphOp graph);

} // namespace loco::circle

#endif // LOCO_LIB_FORMATS_CIRCLE_READER_H
