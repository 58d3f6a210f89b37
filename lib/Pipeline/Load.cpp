// Telling a model's format, and reading it.

#include "Parts.h"

#include "loco/Editing/Editing.h"
#include "loco/Formats/Circle/CircleFile.h"
#include "loco/Formats/MLIR.h"
#include "loco/Support/Diagnostics.h"
#include "loco/Support/Files.h"
#include "loco/Transforms/Passes.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace loco;

static std::optional<Format> formatByExtension(StringRef path) {
  return llvm::StringSwitch<std::optional<Format>>(llvm::sys::path::extension(path))
      .CaseLower(".circle", Format::Circle)
      .CaseLower(".tflite", Format::TFLite)
      .CaseLower(".mlir", Format::Text)
      .CaseLower(".mlirbc", Format::Bytecode)
      .CaseLower(".pb", Format::GraphDef)
      .CaseLower(".pbtxt", Format::GraphDefText)
      .Default(std::nullopt);
}

std::optional<Format> loco::outputFormat(StringRef path) {
  const std::optional<Format> format = formatByExtension(path);
  return format == Format::GraphDef || format == Format::GraphDefText ? std::nullopt : format;
}

FailureOr<Format> loco::detectFormat(MLIRContext *context, StringRef path) {
  if (llvm::sys::fs::is_directory(path) ||
      llvm::is_contained({"saved_model.pb", "saved_model.pbtxt"}, llvm::sys::path::filename(path)))
    return Format::SavedModel;
  const FailureOr<MappedFile> file = mapFile(context, path);
  if (failed(file))
    return failure();
  const StringRef start = (*file)->getBuffer();
  if (const std::optional<circle::Target> target = circle::identify(start))
    return target == circle::Target::Circle ? Format::Circle : Format::TFLite;
  if (isBytecode(**file))
    return Format::Bytecode;
  const StringRef extension = llvm::sys::path::extension(path);
  if (start.starts_with("\x89HDF") || extension.equals_insensitive(".h5") ||
      extension.equals_insensitive(".keras"))
    return emitFileError(context, path)
           << "this is a Keras file, which only Keras can run; load it there, call "
              "model.export(\"folder\") and convert that folder";
  if (const std::optional<Format> format = formatByExtension(path))
    return *format;
  return emitFileError(context, path)
         << "the format is not known; loco reads .pb, .pbtxt, .circle, "
            ".tflite, .mlir and .mlirbc files, and SavedModel folders";
}

OwningOpRef<ModuleOp> loco::loadModel(MLIRContext *context, StringRef path,
                                      const LoadOptions &options) {
  const FailureOr<Format> format = options.format ? *options.format : detectFormat(context, path);
  if (failed(format))
    return nullptr;
  if (llvm::is_contained({Format::GraphDef, Format::GraphDefText, Format::SavedModel}, *format))
    return loadTensorFlow(context, path, *format, options);
  if (!options.infoFile.empty() || !options.customOpFile.empty() || !options.signatures.empty() ||
      !options.tags.empty()) {
    emitFileError(context, path)
        << "--info, --customop, --signature and --tags are for TensorFlow models";
    return nullptr;
  }
  OwningOpRef<ModuleOp> module = *format == Format::Circle || *format == Format::TFLite
                                     ? circle::readModelFile(context, path)
                                     : readMLIR(context, path);
  if (!module || failed(convertFuncsToGraphs(*module)) ||
      (!options.ports.empty() && failed(applyPorts(*module, options.ports))))
    return nullptr;
  return module;
}
