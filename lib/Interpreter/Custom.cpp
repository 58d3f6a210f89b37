#include "Custom.h"

#include "loco/Dialect/COp/IR/Options.h"
#include "loco/Kernels/Detection.h"
#include "loco/Kernels/Quantization.h"
#include "loco/Kernels/Signal.h"

#include "llvm/ADT/StringSwitch.h"

using namespace loco;
using namespace loco::kernels;
using Results = llvm::Expected<SmallVector<Tensor>>;

namespace {

/// The numbers among a call's attributes, or in its FlexBuffers map.
class Options {
public:
  explicit Options(cop::CallOp op);

  float real(StringRef name) const { return static_cast<float>(numbers.lookup(name)); }
  int64_t whole(StringRef name, int64_t usual = 0) const {
    const double number = numbers.lookup(name);
    return numbers.contains(name) && std::abs(number) <= INT32_MAX ? std::llround(number) : usual;
  }

private:
  llvm::StringMap<double> numbers;
};

} // namespace

Options::Options(cop::CallOp op) {
  if (const DictionaryAttr attrs = op.getAttrsAttr())
    for (const NamedAttribute each : attrs) {
      if (const auto real = dyn_cast<FloatAttr>(each.getValue()))
        numbers[each.getName()] = real.getValueAsDouble();
      else if (const auto whole = dyn_cast<IntegerAttr>(each.getValue()))
        numbers[each.getName()] = whole.getValue().roundToDouble(!isa<BoolAttr>(whole));
    }
  if (const std::optional<llvm::StringMap<double>> stored = cop::storedOptionsOf(op))
    for (const auto &[key, number] : *stored)
      numbers[key] = number;
}

static Results single(llvm::Expected<Tensor> result) {
  return result ? Results(SmallVector<Tensor>{*result}) : result.takeError();
}

static Results runSpectrogram(const Options &options, ArrayRef<Tensor> operands) {
  if (operands.size() != 1)
    return invalid("there must be one operand");
  return single(spectrogram(operands[0], options.whole("window_size"), options.whole("stride"),
                            options.whole("magnitude_squared")));
}

static Results runMfcc(const Options &options, ArrayRef<Tensor> operands) {
  if (operands.size() != 2 || operands[1].size() != 1)
    return invalid("the operands must be a spectrum and its sample rate");
  // TFLite reads the limits as integers.
  const MelBands bands{std::trunc(options.real("lower_frequency_limit")),
                       std::trunc(options.real("upper_frequency_limit")),
                       options.whole("filterbank_channel_count")};
  return single(cepstrum(operands[0], operands[1].toDoubles()[0], bands,
                         options.whole("dct_coefficient_count")));
}

static Results runDetection(const Options &options, ArrayRef<Tensor> operands) {
  if (operands.size() != 3)
    return invalid("the operands must be codes, scores and anchors");
  return detect(operands[0], operands[1], operands[2],
                {.classes = options.whole("num_classes"),
                 .most = options.whole("max_detections"),
                 .classesPerBox = options.whole("max_classes_per_detection"),
                 .mostPerClass = options.whole("detections_per_class", 100),
                 .isByClass = options.whole("use_regular_nms") != 0,
                 .overlap = options.real("nms_iou_threshold"),
                 .score = options.real("nms_score_threshold"),
                 .scales = {options.real("y_scale"), options.real("x_scale"),
                            options.real("h_scale"), options.real("w_scale")}});
}

FailureOr<SmallVector<Tensor>> loco::runCustom(cop::CallOp op, ArrayRef<Tensor> operands) {
  const auto kernel = llvm::StringSwitch<decltype(&runMfcc)>(op.getOp())
                          .Case("AudioSpectrogram", runSpectrogram)
                          .Case("Mfcc", runMfcc)
                          .Case("TFLite_Detection_PostProcess", runDetection)
                          .Default(nullptr);
  if (!kernel)
    return emitError(op.getLoc(), "there is no kernel for the custom operator ") << op.getOp();
  SmallVector<Tensor> reals;
  for (const Tensor &operand : operands)
    if (!operand || errorToBool(dequantize(operand).moveInto(reals.emplace_back())))
      return emitError(op.getLoc()) << op.getOp() << ": the operands must be real numbers";
  Results results = kernel(Options(op), reals);
  if (!results)
    return emitError(op.getLoc()) << op.getOp() << ": " << causeOf(results.takeError());
  return std::move(*results);
}
