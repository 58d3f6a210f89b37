// The buffers of a file that is being written. Their bytes never pass through the flatbuffer
// builder: they stream from where they are to their place behind it.

#ifndef LOCO_LIB_FORMATS_CIRCLE_BUFFERS_H
#define LOCO_LIB_FORMATS_CIRCLE_BUFFERS_H

#include "loco/Core/Constant.h"
#include "loco/Formats/Circle/Model_generated.h"

namespace loco::circle {

class Buffers {
public:
  using Table = flatbuffers::Offset<flatbuffers::Vector<flatbuffers::Offset<wire::Buffer>>>;

  /// The index of the buffer for `data`, which constants with the same value or bytes share.
  uint32_t add(const Constant &data);

  /// Writes the table of buffers, with room for their places. Call it after all else but the root.
  Table writeTable(flatbuffers::FlatBufferBuilder &out);

  /// Fills in the places, and writes the finished flatbuffer, the buffers and `zip`.
  LogicalResult writeFile(MLIRContext *context, StringRef path, flatbuffers::FlatBufferBuilder &out,
                          ArrayRef<char> zip);

private:
  struct Entry {
    ConstantStream stream;
    int64_t position = 0;
  };

  /// Gives the size of the file without the zip.
  int64_t place(flatbuffers::FlatBufferBuilder &out);
  std::error_code writeEntries(int descriptor, int64_t start, int64_t end) const;

  /// Buffer 0 is empty, so entry `i` is buffer `i + 1`.
  std::vector<Entry> entries;
  DenseMap<std::pair<const void *, size_t>, uint32_t> indices;
  /// Whether the file is too large for buffers to be vectors of the flatbuffer.
  bool usesOffsets = false;
};

} // namespace loco::circle

#endif // LOCO_LIB_FORMATS_CIRCLE_BUFFERS_H
