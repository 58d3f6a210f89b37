#include "Flavor.h"

using namespace loco;
using namespace loco::circle;

static constexpr Flavor kCircle{Target::Circle,
                                "Circle",
                                "CIR0",
                                0,
                                6,
                                8,
                                {"CustomQuantization", "MXQuantization", "BlockwiseQuantization"}};
static constexpr Flavor kTFLite{
    Target::TFLite,
    "TFLite",
    "TFL3",
    3,
    5,
    10,
    {"CustomQuantization", "BlockwiseQuantization", "MultiAxisQuantization"}};

/// By code. TFLite has all of them, and Circle those before I2.
static constexpr std::array kElements{
    DType::F32,  DType::F16,      DType::I32,     DType::U8,     DType::I64,   DType::String,
    DType::Bool, DType::I16,      DType::C64,     DType::I8,     DType::F64,   DType::C128,
    DType::U64,  DType::Resource, DType::Variant, DType::U32,    DType::U16,   DType::I4,
    DType::BF16, DType::I2,       DType::U4,      DType::F8E4M3, DType::F8E5M2};
static constexpr int kSharedElements = 19;
static constexpr int8_t kCircleU4 = -1, kFirstBlockCode = -2;
/// Circle's codes from -2 down.
static constexpr std::array<StringLiteral, 6> kBlockFormats{"GGML_Q4_0", "GGML_Q4_1", "GGML_Q8_0",
                                                            "GGML_Q8_1", "MXFP4",     "MXINT8"};

const Flavor &Flavor::of(Target target) { return target == Target::Circle ? kCircle : kTFLite; }

Type Flavor::elementType(MLIRContext *context, int64_t code) const {
  if (code >= 0 && code < (isCircle() ? kSharedElements : std::ssize(kElements)))
    return loco::elementType(context, kElements[code]);
  if (isCircle() && code == kCircleU4)
    return loco::elementType(context, DType::U4);
  if (const int64_t index = kFirstBlockCode - code;
      isCircle() && index >= 0 && index < std::ssize(kBlockFormats))
    return BlockCodedType::get(context, StringAttr::get(context, kBlockFormats[index]));
  return {};
}

std::optional<int8_t> Flavor::elementCode(Type type) const {
  const DType dtype = dtypeOf(type);
  const int64_t code = llvm::find(kElements, dtype) - kElements.begin();
  if (code < (isCircle() ? kSharedElements : std::ssize(kElements)))
    return code;
  if (isCircle() && dtype == DType::U4)
    return kCircleU4;
  if (auto block = dyn_cast<BlockCodedType>(storageType(type)); block && isCircle())
    if (const auto *found = llvm::find(kBlockFormats, block.getFormat().getValue());
        found != kBlockFormats.end())
      return kFirstBlockCode - (found - kBlockFormats.begin());
  return std::nullopt;
}

int32_t Flavor::operatorCode(int8_t shortCode, int32_t code) const {
  if (isCircle() && shortCode < 0)
    return shortCode;
  return std::max<int32_t>(shortCode, code);
}
