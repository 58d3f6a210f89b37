// A checkpoint: a sorted table that says where in the data files each tensor lies.

#ifndef LOCO_LIB_FORMATS_SAVEDMODEL_BUNDLE_H
#define LOCO_LIB_FORMATS_SAVEDMODEL_BUNDLE_H

#include "SavedModel.pb.h"

#include "loco/Core/Constant.h"
#include "loco/Support/Files.h"

#include "llvm/ADT/StringMap.h"

namespace loco::savedmodel {

class Bundle {
public:
  /// Reads `<prefix>.index`.
  static FailureOr<Bundle> open(MLIRContext *context, const std::string &prefix);

  /// The tensor in its file's mapping, once its checksum holds; null if there is no such key.
  FailureOr<Constant> read(StringRef key);

  /// The key of one part of a partitioned tensor. `part` reads like "100 10 0,50:-".
  static std::string keyOfPart(StringRef name, StringRef part);

private:
  Bundle(MLIRContext *context, std::string prefix) : context(context), prefix(std::move(prefix)) {}
  bool readTable(StringRef file);

  MLIRContext *context;
  std::string prefix;

  /// The encoded BundleEntryProto of each key.
  llvm::StringMap<std::string> entries;
  int shardCount = 0;
  DenseMap<int64_t, MappedFile> shards;
};

} // namespace loco::savedmodel

#endif // LOCO_LIB_FORMATS_SAVEDMODEL_BUNDLE_H
