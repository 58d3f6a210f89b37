// A .npy file is a magic word, a version, a Python dictionary and the elements.

#include "loco/Formats/Npy/Npy.h"

#include "loco/Support/Diagnostics.h"
#include "loco/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/EndianStream.h"

using namespace loco;

static constexpr StringLiteral kMagic = "\x93NUMPY";
static constexpr std::pair<StringLiteral, DType> kCodes[] = {
    {"f2", DType::F16}, {"f4", DType::F32},   {"f8", DType::F64}, {"i1", DType::I8},
    {"i2", DType::I16}, {"i4", DType::I32},   {"i8", DType::I64}, {"u1", DType::U8},
    {"u2", DType::U16}, {"u4", DType::U32},   {"u8", DType::U64}, {"b1", DType::Bool},
    {"c8", DType::C64}, {"c16", DType::C128},
};

namespace {

struct Header {
  /// Such as `f4`, without the byte order.
  StringRef code;
  bool isBigEndian, isColumnMajor;
  Shape shape;
};

} // namespace

/// The text from the value of `key` on.
static StringRef valueOf(StringRef dictionary, StringRef key) {
  return dictionary.split(key).second.split(':').second.ltrim();
}

/// Takes the header from the front of `file`, which is past the magic word.
static std::optional<Header> takeHeader(StringRef &file) {
  if (file.size() < 6 || file[0] < 1 || file[0] > 3)
    return std::nullopt;
  const size_t start = file[0] == 1 ? 4 : 6;
  const size_t length = file[0] == 1 ? llvm::support::endian::read16le(file.data() + 2)
                                     : llvm::support::endian::read32le(file.data() + 2);
  const StringRef text = file.substr(start, length), order = valueOf(text, "fortran_order");
  file = file.substr(start + length);
  StringRef code = valueOf(text, "descr"), dims = valueOf(text, "shape");
  if (text.size() < length || code.empty() || !dims.consume_front("(") ||
      !(order.starts_with("True") || order.starts_with("False")))
    return std::nullopt;
  code = code[0] == '[' ? "record" : code.drop_front().split(code[0]).first;
  Header header{code.ltrim("<>|="), code.starts_with(">"), order.starts_with("True")};
  for (const StringRef word : llvm::split(dims.split(')').first, ',')) {
    // Python 2 wrote 3L.
    if (!word.trim().empty() &&
        (word.trim().rtrim('L').getAsInteger(10, header.shape.emplace_back()) ||
         header.shape.back() < 0))
      return std::nullopt;
  }
  return header;
}

/// Copies the elements to `target` in row-major order, with the low byte of each word first.
static void arrange(const Header &header, StringRef data, size_t elementBytes, size_t wordBytes,
                    char *target) {
  if (data.empty())
    return;
  Shape dims = header.shape, strides = stridesOf(dims);
  if (header.isColumnMajor)
    strides = Shape(llvm::reverse(stridesOf(Shape(llvm::reverse(header.shape)))));
  for (int64_t &stride : strides) // Strings have any width, so the bytes are one more axis.
    stride *= static_cast<int64_t>(elementBytes);
  dims.push_back(static_cast<int64_t>(elementBytes));
  strides.push_back(1);
  copyStrided(target, data.begin(), 1, dims, strides);
  for (size_t at = 0; header.isBigEndian && at < data.size(); at += wordBytes)
    std::reverse(target + at, target + at + wordBytes);
}

/// Strings are bytes (`S`) or UTF-32 (`U`), padded with zeros to `width` bytes.
static std::optional<Tensor> readStrings(RankedTensorType type, const Header &header,
                                         StringRef data, size_t width) {
  const bool isWide = header.code[0] == 'U';
  std::vector<llvm::UTF32> words(llvm::divideCeil(data.size(), 4));
  char *bytes = reinterpret_cast<char *>(words.data());
  arrange(header, data, width, isWide ? 4 : 1, bytes);
  SmallVector<std::string> texts(type.getNumElements());
  for (auto [index, text] : llvm::enumerate(texts)) {
    const ArrayRef<char> element(bytes + (index * width), width);
    if (!isWide)
      text.assign(element.begin(), element.end());
    else if (!llvm::convertUTF32ToUTF8String(element, text))
      return std::nullopt;
    text.resize(StringRef(text).rtrim('\0').size());
  }
  return Tensor::fromStrings(type, llvm::to_vector_of<StringRef>(texts));
}

FailureOr<Tensor> loco::readNpy(MLIRContext *context, StringRef path) {
  const FailureOr<MappedFile> file = mapFile(context, path);
  if (failed(file))
    return failure();
  const auto fail = [&] { return emitFileError(context, path); };
  StringRef data = (*file)->getBuffer();
  if (!data.consume_front(kMagic))
    return fail() << "this is no .npy file; write one array with numpy.save";
  const std::optional<Header> header = takeHeader(data);
  if (!header)
    return fail() << "the header of the .npy file is damaged";
  if (failed(checkLimits(header->shape, fail)))
    return failure();

  const auto *known = llvm::find_if(kCodes, [&](auto each) { return each.first == header->code; });
  const bool isText = header->code.starts_with("S") || header->code.starts_with("U");
  uint32_t units = 0;
  if ((!isText && known == std::end(kCodes)) || header->code.drop_front().getAsInteger(10, units) ||
      units == 0)
    return fail() << "the array's type '" << header->code << "' is neither numbers nor strings";
  const auto type = RankedTensorType::get(
      header->shape, elementType(context, isText ? DType::String : known->second));
  const uint64_t width = uint64_t{units} * (header->code[0] == 'U' ? 4 : 1);
  if (llvm::SaturatingMultiply<uint64_t>(width, type.getNumElements()) != data.size())
    return fail() << "the file has " << data.size() << " bytes of data, which is not one array of "
                  << describe(type);
  if (isText) {
    if (std::optional<Tensor> strings = readStrings(type, *header, data, width))
      return *strings;
    return fail() << "a string is not valid Unicode";
  }
  Tensor tensor = Tensor::allocate(type);
  arrange(*header, data, width, isComplex(tensor.dtype()) ? width / 2 : width,
          tensor.mutableData<char>());
  if (tensor.dtype() == DType::Bool)
    for (uint8_t &flag : tensor.mutableValues<uint8_t>())
      flag = flag != 0;
  return tensor;
}

static LogicalResult writeArray(const Tensor &tensor, StringRef path, StringRef code,
                                ArrayRef<char> data) {
  const auto dims = llvm::map_range(tensor.shape(), llvm::itostr);
  std::string header = "{'descr': '" + code.str() + "', 'fortran_order': False, 'shape': (" +
                       llvm::join(dims, ", ") + (tensor.rank() == 1 ? ",), }" : "), }");
  constexpr size_t kPrefix = 10, kAlignment = 64;
  header.resize(llvm::alignTo(kPrefix + header.size() + 1, kAlignment) - kPrefix, ' ');
  header.back() = '\n';
  return writeFile(tensor.type().getContext(), path, [&](raw_ostream &out) {
    out << kMagic << '\1' << '\0';
    llvm::support::endian::write<uint16_t>(out, header.size(), llvm::endianness::little);
    out << header << llvm::toStringRef(data);
    return success();
  });
}

static LogicalResult writeStrings(const Tensor &tensor, StringRef path) {
  const SmallVector<StringRef> texts = tensor.toStrings();
  size_t width = 1;
  for (const StringRef text : texts)
    width = std::max(width, text.size());
  std::vector<char> data(width * texts.size());
  for (auto [index, text] : llvm::enumerate(texts))
    llvm::copy(text, &data[index * width]);
  return writeArray(tensor, path, "|S" + std::to_string(width), data);
}

LogicalResult loco::writeNpy(const Tensor &tensor, StringRef path) {
  MLIRContext *context = tensor.type().getContext();
  const DType dtype = tensor.dtype();
  if (dtype == DType::String)
    return writeStrings(tensor, path);
  for (auto [code, each] : kCodes)
    if (each == dtype)
      return writeArray(tensor, path, (bitWidth(dtype) == 8 ? "|" : "<") + code.str(),
                        tensor.bytes());
  if (!isFloat(dtype) && !isInteger(dtype))
    return emitFileError(context, path) << "NumPy cannot hold " << describe(tensor.type());
  const Type wider = elementType(context, isFloat(dtype) ? DType::F32 : DType::I8);
  return writeNpy(Tensor::fromDoubles(tensor.type().clone(wider), tensor.toDoubles()), path);
}
