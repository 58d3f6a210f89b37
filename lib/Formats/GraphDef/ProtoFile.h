// A protobuf file, whose large tensors stay in its mapping.

#ifndef LOCO_LIB_FORMATS_GRAPHDEF_PROTOFILE_H
#define LOCO_LIB_FORMATS_GRAPHDEF_PROTOFILE_H

#include "Graph.pb.h"

#include "loco/Core/Constant.h"
#include "loco/Support/Files.h"

namespace loco::graphdef {

/// Takes a number off the front of `bytes`; false if there is none.
bool takeVarint(StringRef &bytes, uint64_t &number);

class ProtoFile : public std::enable_shared_from_this<ProtoFile> {
public:
  /// The messages on the way from a file's root to its tensors.
  enum class Level : uint8_t {
    SavedModel,
    MetaGraph,
    Graph,
    Library,
    Function,
    Node,
    Entry,
    Attr,
    Tensor
  };

  /// A message that lives as long as the file does.
  template <typename Message>
  Message &create() {
    return *google::protobuf::Arena::CreateMessage<Message>(&arena);
  }

  /// `kind` names the format in messages.
  LogicalResult readBinary(MLIRContext *context, StringRef path, Level level, StringRef kind,
                           google::protobuf::Message &root);
  static LogicalResult readText(MLIRContext *context, StringRef path, StringRef kind,
                                google::protobuf::Message &root);

  /// The bytes of `tensor_content`, wherever they lie.
  StringRef contentOf(const proto::TensorProto &tensor) const;

  /// The memory of the values that were filled in where the file's tensors list too few.
  mutable int64_t repeatedBytes = 0;

private:
  google::protobuf::Arena arena{arenaOptions()};
  MappedFile mapping;

  static google::protobuf::ArenaOptions arenaOptions();
};

} // namespace loco::graphdef

#endif // LOCO_LIB_FORMATS_GRAPHDEF_PROTOFILE_H
