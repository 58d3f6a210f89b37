#include "Buffers.h"

#include "Zip.h"

#include "loco/Support/Files.h"

#include "llvm/Support/Threading.h"

#include <atomic>
#include <thread>

using namespace loco;
using namespace loco::circle;

static constexpr int64_t kAlignment = 16;
static constexpr int64_t kLengthBytes = sizeof(flatbuffers::uoffset_t);
/// Smaller buffers are gathered, up to about this many bytes for each write.
static constexpr int64_t kBatchBytes = 256 << 10;

uint32_t Buffers::add(const Constant &data) {
  std::pair<const void *, size_t> key(data.attr().getAsOpaquePointer(), 0);
  if (const std::optional<ArrayRef<char>> bytes = data.storedBytes(); bytes && !bytes->empty())
    key = {bytes->data(), bytes->size()};
  const auto [found, isNew] = indices.try_emplace(key, entries.size() + 1);
  if (isNew)
    entries.push_back({ConstantStream(data)});
  return found->second;
}

Buffers::Table Buffers::writeTable(flatbuffers::FlatBufferBuilder &out) {
  constexpr int64_t kMostOverhead = 64, kRootBytes = 1 << 20;
  int64_t size = out.GetSize() + kRootBytes;
  for (const Entry &entry : entries)
    size += entry.stream.byteCount() + kMostOverhead;
  usesOffsets = size >= static_cast<int64_t>(FLATBUFFERS_MAX_BUFFER_SIZE);

  std::vector<flatbuffers::Offset<wire::Buffer>> tables{wire::CreateBuffer(out)};
  for (const Entry &entry : entries) {
    wire::BufferBuilder buffer(out);
    // Any number but the default makes room for the place.
    if (usesOffsets) {
      buffer.add_offset(1);
      buffer.add_size(entry.stream.byteCount());
    } else {
      out.AddElement<flatbuffers::uoffset_t>(wire::Buffer::VT_DATA, 1, 0);
    }
    tables.push_back(buffer.Finish());
  }
  return out.CreateVector(tables);
}

int64_t Buffers::place(flatbuffers::FlatBufferBuilder &out) {
  uint8_t *start = out.GetBufferPointer();
  const auto *tables = flatbuffers::GetRoot<wire::Model>(start)->buffers();
  int64_t end = out.GetSize();
  for (auto [index, entry] : llvm::enumerate(entries)) {
    entry.position = llvm::alignTo(end + kLengthBytes, kAlignment);
    end = entry.position + entry.stream.byteCount();
    const auto *table = reinterpret_cast<const flatbuffers::Table *>(tables->Get(index + 1));
    const int64_t field =
        table->GetAddressOf(usesOffsets ? wire::Buffer::VT_OFFSET : wire::Buffer::VT_DATA) - start;
    if (usesOffsets)
      flatbuffers::WriteScalar<uint64_t>(start + field, entry.position);
    else
      flatbuffers::WriteScalar<uint32_t>(start + field, entry.position - kLengthBytes - field);
  }
  return end;
}

namespace {

/// What one thread writes at a time: a run of small entries, or one piece of a large one.
struct Task {
  size_t first, count;
  std::optional<int64_t> piece;
};

} // namespace

std::error_code Buffers::writeEntries(int descriptor, int64_t start, int64_t end) const {
  // The length of a large entry goes out with the small ones before it.
  auto isLarge = [](const Entry &entry) { return entry.stream.byteCount() > kBatchBytes / 4; };
  std::vector<Task> tasks;
  for (size_t first = 0, last = 0; last < entries.size(); ++last) {
    if (!isLarge(entries[last]) && last + 1 < entries.size() &&
        entries[last].position - entries[first].position < kBatchBytes)
      continue;
    tasks.push_back({first, last + 1 - first, std::nullopt});
    for (int64_t i = 0; isLarge(entries[last]) && i < entries[last].stream.pieceCount(); ++i)
      tasks.push_back({last, 1, i});
    first = last + 1;
  }

  auto run = [&](const Task &task, SmallVectorImpl<char> &buffer) {
    const ArrayRef<Entry> run = ArrayRef(entries).slice(task.first, task.count);
    if (task.piece) {
      const ConstantStream::Piece piece = run.front().stream.read(*task.piece, buffer);
      return writeAt(descriptor, run.front().position + piece.offset, piece.bytes);
    }
    const int64_t base = run.front().position - kAlignment;
    buffer.assign(
        run.back().position - base + (isLarge(run.back()) ? 0 : run.back().stream.byteCount()), 0);
    for (const Entry &entry : run) {
      char *target = buffer.data() + (entry.position - base);
      flatbuffers::WriteScalar<uint32_t>(target - kLengthBytes, entry.stream.byteCount());
      if (!isLarge(entry))
        entry.stream.readAll(target);
    }
    const int64_t unused = kAlignment - kLengthBytes;
    return writeAt(descriptor, base + unused, ArrayRef(buffer).drop_front(unused));
  };

  std::atomic<size_t> next = 0;
  std::atomic<int> error = 0;
  auto work = [&] {
    SmallVector<char, 0> buffer;
    for (size_t task = next++; task < tasks.size() && error == 0; task = next++)
      if (const std::error_code failure = run(tasks[task], buffer))
        error = failure.value();
  };
  // One thread computes views while another is in the kernel; more only wait for the file.
  constexpr int64_t kBytesForEachThread = 2 << 20, kMostThreads = 4;
  int64_t threads = std::min((end - start) / kBytesForEachThread, kMostThreads);
  if (threads > 1)
    threads = std::min<int64_t>(threads, llvm::hardware_concurrency().compute_thread_count());
  {
    std::vector<std::jthread> helpers;
    for (int64_t i = 1; i < threads; ++i)
      helpers.emplace_back(work);
    work();
  }
  return {error, std::generic_category()};
}

LogicalResult Buffers::writeFile(MLIRContext *context, StringRef path,
                                 flatbuffers::FlatBufferBuilder &out, ArrayRef<char> zip) {
  const int64_t end = place(out);
  return writeRawFile(context, path, end + std::ssize(zip), [&](int descriptor) {
    std::error_code error = writeAt(
        descriptor, 0, {reinterpret_cast<const char *>(out.GetBufferPointer()), out.GetSize()});
    if (!error)
      error = writeEntries(descriptor, out.GetSize(), end);
    return error ? error : writeAt(descriptor, end, moveZip(zip, end));
  });
}
