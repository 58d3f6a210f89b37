#include "Zip.h"

using namespace loco;

namespace {

/// A little-endian number in the archive.
struct Field {
  uint64_t at, bytes;
};

struct Archive {
  /// Where the first entry lies, and the offset that the directory gives for it.
  uint64_t start, firstOffset;
  SmallVector<Field> offsets;
};

} // namespace

/// 0 for a field that is not within `data`.
static uint64_t readField(StringRef data, Field field) {
  uint64_t value = 0;
  if (field.at <= data.size() && field.bytes <= data.size() - field.at)
    std::memcpy(&value, data.data() + field.at, field.bytes);
  return value;
}

/// The field that holds the offset of the directory entry at `entry`.
static Field offsetOfEntry(StringRef data, uint64_t entry) {
  auto isWide = [&](uint64_t at) { return readField(data, {entry + at, 4}) == UINT32_MAX; };
  uint64_t extra = entry + 46 + readField(data, {entry + 28, 2});
  const uint64_t end = extra + readField(data, {entry + 30, 2});
  // The Zip64 extra field has those of the two sizes and the offset that did not fit.
  for (; isWide(42) && extra < end; extra += 4 + readField(data, {extra + 2, 2}))
    if (readField(data, {extra, 2}) == 1)
      return {extra + 4 + (isWide(24) ? 8 : 0) + (isWide(20) ? 8 : 0), 8};
  return {entry + 42, 4};
}

static std::optional<Archive> parseArchive(StringRef data) {
  constexpr uint64_t kEndBytes = 22, kLocatorBytes = 20, kWideEndBytes = 56;
  const StringRef tail = data.take_back(kEndBytes + UINT16_MAX);
  const size_t found = tail.rfind("PK\5\6");
  if (found == StringRef::npos)
    return std::nullopt;
  uint64_t end = data.size() - tail.size() + found;
  if (end + kEndBytes + readField(data, {end + 20, 2}) > data.size())
    return std::nullopt;
  Field size{end + 12, 4}, directoryOffset{end + 16, 4};
  SmallVector<Field> offsets;
  if (readField(data, directoryOffset) != UINT32_MAX)
    offsets.push_back(directoryOffset);
  if (data.substr(end - kLocatorBytes).starts_with("PK\6\7")) {
    const Field wideEnd{end - kLocatorBytes + 8, 8};
    end -= kLocatorBytes + kWideEndBytes;
    size = {end + 40, 8};
    directoryOffset = {end + 48, 8};
    offsets.append({wideEnd, directoryOffset});
  }
  if (end > data.size() || readField(data, size) > end)
    return std::nullopt;

  const uint64_t directory = end - readField(data, size);
  uint64_t first = readField(data, directoryOffset);
  for (uint64_t entry = directory; entry < end;) {
    if (!data.substr(entry).starts_with("PK\1\2"))
      return std::nullopt;
    first = std::min(first, readField(data, offsets.emplace_back(offsetOfEntry(data, entry))));
    entry += 46 + readField(data, {entry + 28, 2}) + readField(data, {entry + 30, 2}) +
             readField(data, {entry + 32, 2});
  }
  const uint64_t entries = readField(data, directoryOffset) - first;
  if (entries > directory || !data.substr(directory - entries).starts_with("PK") ||
      llvm::any_of(offsets, [&](Field field) { return field.at + field.bytes > data.size(); }))
    return std::nullopt;
  return Archive{directory - entries, first, std::move(offsets)};
}

ArrayRef<char> circle::findAppendedZip(ArrayRef<char> file) {
  const std::optional<Archive> archive = parseArchive({file.data(), file.size()});
  return archive ? file.drop_front(archive->start) : ArrayRef<char>();
}

SmallVector<char, 0> circle::moveZip(ArrayRef<char> zip, uint64_t position) {
  const StringRef data(zip.data(), zip.size());
  SmallVector<char, 0> moved(zip);
  const std::optional<Archive> archive = parseArchive(data);
  if (!archive)
    return moved;
  // Where offsets would not fit, they count from the archive, as in a self-extracting one.
  const uint64_t base = position + zip.size() < UINT32_MAX ? position + archive->start : 0;
  for (const Field field : archive->offsets) {
    const uint64_t offset = readField(data, field) - archive->firstOffset + base;
    std::memcpy(moved.data() + field.at, &offset, field.bytes);
  }
  return moved;
}
