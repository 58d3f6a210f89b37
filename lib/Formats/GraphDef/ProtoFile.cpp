#include "ProtoFile.h"

#include "loco/Support/Diagnostics.h"
#include "loco/Support/Limits.h"

#include "llvm/Support/LEB128.h"

#include <google/protobuf/io/tokenizer.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <google/protobuf/text_format.h>

using namespace loco;
using namespace loco::graphdef;
namespace pb = google::protobuf;
using Level = ProtoFile::Level;

pb::ArenaOptions ProtoFile::arenaOptions() {
  pb::ArenaOptions options;
  options.max_block_size = 1 << 18;
  return options;
}

/// The message in `field` of one at `level`, if tensors may lie below it.
static std::optional<Level> levelBelow(Level level, uint64_t field) {
  static constexpr std::tuple<Level, uint64_t, Level> kSteps[] = {
      {Level::SavedModel, 2, Level::MetaGraph}, {Level::MetaGraph, 2, Level::Graph},
      {Level::Graph, 1, Level::Node},           {Level::Graph, 2, Level::Library},
      {Level::Library, 1, Level::Function},     {Level::Function, 3, Level::Node},
      {Level::Node, 5, Level::Entry},           {Level::Entry, 2, Level::Attr},
      {Level::Attr, 8, Level::Tensor}};
  for (const auto &[outer, number, inner] : kSteps)
    if (outer == level && number == field)
      return inner;
  return std::nullopt;
}

bool graphdef::takeVarint(StringRef &bytes, uint64_t &number) {
  unsigned length = 0;
  const char *error = nullptr;
  // LLVM would shift past 64 bits for a longer one.
  const StringRef start = bytes.take_front(10);
  number = llvm::decodeULEB128(start.bytes_begin(), &length, start.bytes_end(), &error);
  bytes = bytes.substr(length);
  return error == nullptr;
}

static void putVarints(std::string &out, std::initializer_list<uint64_t> numbers) {
  llvm::raw_string_ostream stream(out);
  for (const uint64_t number : numbers)
    llvm::encodeULEB128(number, stream);
}

/// Appends `message` to `out`, with each large `tensor_content` replaced by its place in `file`:
/// the generated parser would copy it. False if the bytes are no message.
static bool copyWithoutContents(StringRef file, StringRef message, Level level, std::string &out) {
  constexpr uint64_t kLargeBytes = 1024;
  constexpr uint64_t kVarint = 0, kFixed64 = 1, kDelimited = 2, kFixed32 = 5;
  while (!message.empty()) {
    const char *start = message.data();
    uint64_t tag = 0, number = 0;
    if (!takeVarint(message, tag))
      return false;
    const uint64_t field = tag >> 3, wire = tag & 7;
    if (wire != kFixed64 && wire != kFixed32 &&
        ((wire != kVarint && wire != kDelimited) || !takeVarint(message, number)))
      return false;
    const uint64_t size = wire == kFixed64   ? 8
                          : wire == kFixed32 ? 4
                          : wire == kVarint  ? 0
                                             : number;
    if (size > message.size())
      return false;
    const StringRef payload = message.take_front(size);
    message = message.drop_front(size);

    const std::optional<Level> below = size < kLargeBytes ? std::nullopt : levelBelow(level, field);
    if (below) {
      std::string inner;
      if (!copyWithoutContents(file, payload, *below, inner))
        return false;
      putVarints(out, {tag, inner.size()});
      out += inner;
    } else if (size >= kLargeBytes && level == Level::Tensor &&
               field == proto::TensorProto::kTensorContentFieldNumber) {
      putVarints(out, {proto::TensorProto::kContentOffsetFieldNumber << 3,
                       static_cast<uint64_t>(payload.data() - file.data()),
                       proto::TensorProto::kContentSizeFieldNumber << 3, size});
    } else {
      out.append(start, payload.end());
    }
  }
  return true;
}

LogicalResult ProtoFile::readBinary(MLIRContext *context, StringRef path, Level level,
                                    StringRef kind, pb::Message &root) {
  FailureOr<MappedFile> file = mapFile(context, path);
  if (failed(file))
    return failure();
  mapping = std::move(*file);
  const StringRef bytes = mapping->getBuffer();
  std::string rest;
  if (copyWithoutContents(bytes, bytes, level, rest) && rest.size() <= INT32_MAX &&
      root.ParseFromString(rest))
    return success();
  const bool isText = bytes.take_front(256).contains("node {");
  return emitFileError(context, path)
         << "the file is cut short or corrupt, or is no binary " << kind
         << (isText ? "; it looks like text, whose name must end in .pbtxt" : "");
}

namespace {
/// Keeps the parser's first complaint. The parser only warns of unknown fields.
struct FirstComplaint : pb::io::ErrorCollector {
  void AddError(int where, pb::io::ColumnNumber, const std::string &message) override {
    if (text.empty()) {
      line = where + 1;
      text =
          StringRef(message).take_front().lower() + StringRef(message).substr(1).rtrim('.').str();
    }
  }
  void AddWarning(int where, pb::io::ColumnNumber column, const std::string &message) override {
    // A mistyped field of a graph would change its meaning.
    static constexpr StringLiteral kPartlyDeclared[] = {"proto.Ignored\"", "proto.saved."};
    if (llvm::none_of(kPartlyDeclared,
                      [&](StringRef type) { return StringRef(message).contains(type); }))
      AddError(where, column, message);
  }
  unsigned line = 0;
  std::string text;
};
} // namespace

LogicalResult ProtoFile::readText(MLIRContext *context, StringRef path, StringRef kind,
                                  pb::Message &root) {
  const FailureOr<MappedFile> file = readTextFile(context, path);
  if (failed(file))
    return failure();
  const StringRef text = (*file)->getBuffer();
  if (text.size() > INT32_MAX)
    return emitFileError(context, path) << "the text is longer than the limit of 2 GiB";
  FirstComplaint complaint;
  pb::TextFormat::Parser parser;
  parser.RecordErrorsTo(&complaint);
  parser.AllowUnknownField(true);
  parser.SetRecursionLimit(limits::kNesting);
  pb::io::ArrayInputStream stream(text.data(), static_cast<int>(text.size()));
  if (parser.Parse(&stream, &root) && complaint.text.empty())
    return success();
  if (const size_t package = complaint.text.find("loco.proto."); package != std::string::npos)
    complaint.text.erase(package, strlen("loco.proto."));
  return emitFileError(context, path, complaint.line)
         << "the text is cut short or corrupt, or is no " << kind << ": " << complaint.text;
}

StringRef ProtoFile::contentOf(const proto::TensorProto &tensor) const {
  if (tensor.content_size() == 0 || !mapping)
    return tensor.tensor_content();
  return mapping->getBuffer().substr(tensor.content_offset(), tensor.content_size());
}
