#include "Bundle.h"

#include "Values.h"

#include "loco/Support/Checksum.h"
#include "loco/Support/Diagnostics.h"
#include "loco/Support/Names.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"

#include <snappy.h>

using namespace loco;
using namespace loco::savedmodel;
using graphdef::takeVarint;
namespace endian = llvm::support::endian;

/// Takes the place of a block off `handle`, and gives that block of `file` if it is sound.
static std::optional<std::string> takeBlock(StringRef file, StringRef &handle) {
  // After a block come a byte that says how it is compressed, and a checksum.
  constexpr size_t kTrailer = 5;
  uint64_t offset = 0, size = 0;
  if (!takeVarint(handle, offset) || !takeVarint(handle, size))
    return std::nullopt;
  const StringRef rest = file.substr(offset);
  if (size > rest.size() || rest.size() - size < kTrailer ||
      maskedCrc(crc32c(rest.take_front(size + 1))) != endian::read32le(rest.data() + size + 1))
    return std::nullopt;
  constexpr char kPlain = 0, kSnappy = 1;
  const StringRef stored = rest.take_front(size);
  if (rest[size] == kPlain)
    return stored.str();
  std::string block;
  if (rest[size] != kSnappy || !snappy::IsValidCompressedBuffer(stored.data(), stored.size()) ||
      !snappy::Uncompress(stored.data(), stored.size(), &block))
    return std::nullopt;
  return block;
}

/// A key is written as what it adds to the start of the one before.
static bool forEachEntry(StringRef block,
                         function_ref<bool(StringRef key, StringRef value)> visit) {
  constexpr size_t kWord = 4, kLongestKey = 1 << 16;
  if (block.size() < kWord)
    return false;
  const uint64_t restartBytes = (uint64_t{endian::read32le(block.end() - kWord)} + 1) * kWord;
  if (restartBytes > block.size())
    return false;
  std::string key;
  for (block = block.drop_back(restartBytes); !block.empty();) {
    uint64_t shared = 0, added = 0, size = 0;
    if (!takeVarint(block, shared) || !takeVarint(block, added) || !takeVarint(block, size) ||
        shared > std::min(key.size(), kLongestKey) || added > block.size() ||
        size > block.size() - added)
      return false;
    key.resize(shared);
    key += block.take_front(added);
    if (!visit(key, block.substr(added, size)))
      return false;
    block = block.drop_front(added + size);
  }
  return true;
}

bool Bundle::readTable(StringRef file) {
  constexpr size_t kFooter = 48;
  constexpr uint64_t kMagic = 0xdb4775248b80fb57;
  if (file.size() < kFooter || endian::read64le(file.end() - sizeof(kMagic)) != kMagic)
    return false;
  StringRef footer = file.take_back(kFooter);
  // The first block lists filters, of which checkpoints have none.
  const auto blocks = takeBlock(file, footer) ? takeBlock(file, footer) : std::nullopt;
  return blocks && forEachEntry(*blocks, [&](StringRef, StringRef handle) {
           const auto block = takeBlock(file, handle);
           return block && forEachEntry(*block, [&](StringRef key, StringRef value) {
                    return entries.try_emplace(key, value).second;
                  });
         });
}

static bool parse(google::protobuf::Message &message, StringRef bytes) {
  return bytes.size() <= INT32_MAX &&
         message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
}

FailureOr<Bundle> Bundle::open(MLIRContext *context, const std::string &prefix) {
  Bundle bundle(context, prefix);
  const std::string path = prefix + ".index";
  const FailureOr<MappedFile> file = mapFile(context, path);
  if (failed(file))
    return failure();

  proto::saved::BundleHeaderProto header;
  if (!bundle.readTable((*file)->getBuffer()) || !parse(header, bundle.entries.lookup("")))
    return emitFileError(context, path) << "the index of the variables is cut short or corrupt";
  if (header.endianness() != 0)
    return emitFileError(context, path) << "variables from a big-endian machine are not supported";
  bundle.shardCount = header.num_shards();
  return bundle;
}

/// Strings are their lengths, a checksum of those and their text. Theirs counts lengths as words.
static uint32_t checksumOfStrings(StringRef bytes, ArrayRef<StringRef> strings) {
  uint32_t crc = 0;
  size_t tail = sizeof(uint32_t);
  for (const StringRef text : strings) {
    const auto length = static_cast<uint32_t>(text.size());
    crc = crc32c({reinterpret_cast<const char *>(&length), sizeof(length)}, crc);
    tail += length;
  }
  return crc32c(bytes.take_back(tail), crc);
}

FailureOr<Constant> Bundle::read(StringRef key) {
  const auto found = entries.find(key);
  if (key.empty() || found == entries.end())
    return Constant();
  std::string path = prefix + ".index";
  auto emit = [&] { return emitFileError(context, path) << "the variable '" << key << "' "; };
  proto::saved::BundleEntryProto entry;
  if (!parse(entry, found->second))
    return emit() << "is corrupt";
  if (!entry.slices().empty())
    return emit() << "is stored in parts, which is not supported";
  const FailureOr<TensorType> declared = graphdef::tensorTypeOf(
      entry.shape(), graphdef::elementOf(context, entry.dtype()), namedLoc(context, key));
  if (failed(declared))
    return failure();
  const bool isText = dtypeOf(*declared) == DType::String;
  if (!declared->hasStaticShape() || (!isText && !byteSize(*declared)))
    return emit() << "has the type " << describe(*declared) << ", which is not supported";
  const auto type = cast<RankedTensorType>(*declared);

  path = llvm::formatv("{0}.data-{1,0+5}-of-{2,0+5}", prefix, entry.shard_id(), shardCount);
  MappedFile &shard = shards[entry.shard_id()];
  if (!shard)
    shard = mapFile(context, path).value_or(nullptr);
  if (!shard)
    return failure();
  const StringRef bytes = shard->getBuffer().substr(entry.offset(), entry.size());
  const auto strings = isText
                           ? graphdef::splitStrings(bytes, type.getNumElements(), sizeof(uint32_t))
                           : std::nullopt;
  if (isText ? !strings : std::ssize(bytes) != byteSize(type))
    return emit() << "is cut short";
  if (maskedCrc(isText ? checksumOfStrings(bytes, *strings) : crc32c(bytes)) != entry.crc32c())
    return emit() << "is corrupt: its checksum does not match";
  return Constant::from(isText ? Tensor::fromStrings(type, *strings)
                               : Tensor(type, {bytes.data(), bytes.size()}, shard));
}

/// Appends `number` so that keys sort as their numbers do: a one for each byte, then its bits.
static void appendOrdered(std::string &key, int64_t number) {
  const int size =
      std::min(8, (llvm::bit_width(static_cast<uint64_t>(number < 0 ? ~number : number)) / 7) + 1);
  const uint64_t coded =
      static_cast<uint64_t>(number) ^ (llvm::maskTrailingOnes<uint64_t>(size) << (7 * size));
  for (int byte = size - 1; byte >= 0; --byte)
    key.push_back(static_cast<char>(coded >> (8 * byte)));
}

std::string Bundle::keyOfPart(StringRef name, StringRef part) {
  SmallVector<StringRef> words, extents;
  part.split(words, ' ');
  words.back().split(extents, ':');
  std::string key = std::string(1, '\0') + name.str() +
                    std::string{'\0', '\1', '\1', static_cast<char>(extents.size())};
  bool isWhole = true;
  for (auto [extent, size] : llvm::zip(extents, words)) {
    int64_t start = 0, length = -1;
    const auto [first, second] = extent.split(',');
    isWhole &= first.getAsInteger(10, start) || second.getAsInteger(10, length) || second == size;
    appendOrdered(key, start);
    appendOrdered(key, length);
  }
  return isWhole ? name.str() : key;
}
