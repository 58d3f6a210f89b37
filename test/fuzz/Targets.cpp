#include "Fuzz.h"

#include "loco/Formats/Npy/Npy.h"
#include "loco/Support/Checksum.h"
#include "loco/Support/Diagnostics.h"

#include "llvm/Support/DataExtractor.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"

#include <fstream>

using namespace loco;
using namespace loco::fuzz;

/// What the options are tried on.
static constexpr StringLiteral kGraph = R"(
  node { name: "x" op: "Placeholder" attr { key: "dtype" value { type: DT_FLOAT } } }
  node { name: "n" op: "Placeholder" attr { key: "dtype" value { type: DT_INT32 } } }
  node { name: "sum" op: "Sum" input: "x" input: "n" }
  node { name: "y" op: "Mystery" input: "sum" attr { key: "T" value { type: DT_FLOAT } } })";

static std::string put(const std::string &path, StringRef bytes) {
  std::ofstream(path, std::ios::binary) << std::string_view(bytes);
  return path;
}

/// Gives each block of a checkpoint's index the checksum that lets it be read. The index must
/// have one block of entries, as small ones do.
static std::string withChecksums(std::string index) {
  constexpr uint64_t kFooter = 48, kTrailer = 5;
  const llvm::DataExtractor footer(StringRef(index).take_back(kFooter), true, 8);
  uint64_t at = 0;
  std::array<uint64_t, 6> places{};
  for (uint64_t &number : llvm::drop_begin(places, 2))
    number = footer.getULEB128(&at);
  places[1] = places[2] - kTrailer;
  for (size_t block = 0; block < places.size(); block += 2) {
    const uint64_t size = places[block + 1];
    const StringRef rest = StringRef(index).substr(places[block]);
    if (size < rest.size() && rest.size() - size >= kTrailer)
      llvm::support::endian::write32le(&index[places[block] + size + 1],
                                       maskedCrc(crc32c(rest.take_front(size + 1))));
  }
  return index;
}

/// The parts are saved_model.pb, and the index and the data of the variables.
static LogicalResult readSavedModel(MLIRContext *context, StringRef input) {
  const auto [graph, variables] = input.split(kSeparator);
  const auto [index, data] = variables.split(kSeparator);
  std::ignore = llvm::sys::fs::create_directories("model/variables");
  put("model/saved_model.pb", graph);
  put("model/variables/variables.index", withChecksums(index.str()));
  put("model/variables/variables.data-00000-of-00001", data);
  return exercise(context, "model");
}

static LogicalResult readArray(MLIRContext *context, StringRef input) {
  const FailureOr<Tensor> array = readNpy(context, put("in.npy", input));
  if (failed(array) || failed(writeNpy(*array, "out.npy")))
    return failure();
  const FailureOr<Tensor> again = readNpy(context, "out.npy");
  if (failed(again) || again->type() != array->type() || again->bytes() != array->bytes())
    llvm::reportFatalInternalError("an array has changed on its way through a file");
  return success();
}

/// The parts are the values of --input, --fix and --output.
static LogicalResult readPorts(MLIRContext *context, StringRef input) {
  const auto [shaped, rest] = input.split(kSeparator);
  const auto [fixed, output] = rest.split(kSeparator);
  const auto inputPort = llvm::expectedToOptional(parseInputPort(context, shaped));
  const auto fixedPort = llvm::expectedToOptional(parseFixedPort(fixed));
  if (!inputPort || !fixedPort)
    return emitModelError(context) << "wrong usage";
  return exercise(context, put("in.pbtxt", kGraph),
                  {.ports = {{*inputPort}, {*fixedPort}, {output.str()}}, .allowCustom = true});
}

static constexpr Target kTargets[] = {
    {"flatbuffer", false,
     [](MLIRContext *context, StringRef input) {
       return exercise(context, put("in.circle", input));
     }},
    {"graphdef", false,
     [](MLIRContext *context, StringRef input) {
       return exercise(context, put("in.pb", input), {.allowCustom = input.size() % 2 == 0});
     }},
    {"pbtxt", true,
     [](MLIRContext *context, StringRef input) {
       return exercise(context, put("in.pbtxt", input), {.allowCustom = input.size() % 2 == 0});
     }},
    {"savedmodel", false, readSavedModel},
    {"mlir", true,
     [](MLIRContext *context, StringRef input) {
       return exercise(context, put("in.mlir", input));
     }},
    {"npy", false, readArray},
    {"info", true,
     [](MLIRContext *context, StringRef input) {
       return exercise(context, put("in.pbtxt", kGraph),
                       {.infoFile = put("in.info", input), .allowCustom = true});
     }},
    {"customop", true,
     [](MLIRContext *context, StringRef input) {
       return exercise(context, put("in.pbtxt", kGraph), {.customOpFile = put("in.conf", input)});
     }},
    {"ports", true, readPorts},
};

ArrayRef<Target> fuzz::targets() { return kTargets; }
