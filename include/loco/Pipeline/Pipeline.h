// Loading, compiling and saving models: all that a program needs to embed loco.

#ifndef LOCO_PIPELINE_PIPELINE_H
#define LOCO_PIPELINE_PIPELINE_H

#include "loco/Core/Graph.h"
#include "loco/Dialect/Circle/IR/Target.h"
#include "loco/Formats/Ports.h"

#include "mlir/IR/OwningOpRef.h"

namespace loco {

struct GraphSurvey;

/// The four dialects with their kernels, and `func`.
void registerDialects(DialectRegistry &registry);
/// All passes and the named pipelines, for tools that choose them by name.
void registerPasses();

/// A context with those dialects, on one thread: starting more takes longer than most models do.
std::unique_ptr<MLIRContext> makeContext();

enum class Format : uint8_t { GraphDef, GraphDefText, SavedModel, Circle, TFLite, Text, Bytecode };

/// By the content where the format has an identifier, and else by the extension.
FailureOr<Format> detectFormat(MLIRContext *context, StringRef path);

struct LoadOptions {
  Ports ports;
  /// Overrides what the content and the extension say.
  std::optional<Format> format;

  /// These concern TensorFlow models alone.
  std::string infoFile;
  std::string customOpFile;
  bool allowCustom = false;
  std::vector<std::string> signatures;
  std::vector<std::string> tags;
  /// Is filled in for a GraphDef, if it is not null.
  GraphSurvey *survey = nullptr;
};

/// Reads a model of any format, with the inputs and outputs of `options`. Null after an error.
OwningOpRef<ModuleOp> loadModel(MLIRContext *context, StringRef path,
                                const LoadOptions &options = {});

enum class Stage : uint8_t { TF, Loco, Circle };

/// Lowers the ops of earlier stages than `stage`, and leaves a model that has none as it is.
LogicalResult lowerTo(ModuleOp module, Stage stage);

struct OptimizeOptions {
  circle::Target target = circle::Target::Circle;
  /// The names of default rewrites to leave out, and of others to add.
  std::vector<std::string> disabled;
  std::vector<std::string> enabled;
};

/// The default pipeline, on a model that is lowered to the circle dialect.
LogicalResult optimize(ModuleOp module, const OptimizeOptions &options);

/// The format that an output's extension asks for, if loco writes it.
std::optional<Format> outputFormat(StringRef path);

/// Writes the whole model to `path`, or nothing.
LogicalResult saveModel(ModuleOp module, StringRef path, Format format);

} // namespace loco

#endif // LOCO_PIPELINE_PIPELINE_H
