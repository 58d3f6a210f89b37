// The attributes that keep what a file says beyond its graph. docs/formats.md describes them.

#ifndef LOCO_LIB_FORMATS_CIRCLE_DETAILS_H
#define LOCO_LIB_FORMATS_CIRCLE_DETAILS_H

#include "loco/Core/Graph.h"

namespace loco::circle {

namespace attrs {
// Of a module.
constexpr StringLiteral kDescription = "circle.description";
constexpr StringLiteral kSchemaVersion = "circle.schema_version";
constexpr StringLiteral kMetadata = "circle.metadata";
constexpr StringLiteral kMetadataBuffers = "circle.metadata_buffers";
constexpr StringLiteral kExternalGroups = "circle.external_buffer_groups";
constexpr StringLiteral kExternalBuffers = "circle.external_buffers";
constexpr StringLiteral kZip = "circle.zip";
constexpr StringLiteral kFingerprint = "circle.fingerprint";
// Of a graph, or an op.
constexpr StringLiteral kDebugIndex = "circle.debug_index";
constexpr StringLiteral kChannelsFirst = "circle.channels_first";
// Of an op.
constexpr StringLiteral kVersion = "circle.version";
constexpr StringLiteral kIntermediates = "circle.intermediates";
constexpr StringLiteral kMutatedInputs = "circle.mutated_inputs";
constexpr StringLiteral kIgnoredOptions = "circle.ignored_options";
constexpr StringLiteral kCustomOptions = "circle.custom_options";
/// On a `cop.call` that carries a builtin operator of another schema version.
constexpr StringLiteral kBuiltin = "circle.builtin";
/// One dictionary for each result.
constexpr StringLiteral kTensors = "circle.tensors";
} // namespace attrs

namespace metadata {
/// TFLite Micro's offset of each tensor in its arena, and its look-up tables.
constexpr StringLiteral kMemoryPlan = "OfflineMemoryAllocation";
constexpr StringLiteral kCompression = "COMPRESSION_METADATA";
/// The words of a memory plan before its offsets: a version, a subgraph and their count.
constexpr size_t kPlanHeaderWords = 3;

/// Whether the entry holds only while the operators, their order and their tensors stay the same.
bool dependsOnGraph(StringRef name);
} // namespace metadata

/// Whether an entry of `circle.tensors` says that the data is sparse or compressed.
bool isEncoded(ArrayRef<NamedAttribute> details);

/// A hash of what such entries depend on.
int64_t fingerprint(ModuleOp module);

/// Whether `op` becomes an operator, and not just a tensor or a port.
bool isOperator(Operation *op);

} // namespace loco::circle

#endif // LOCO_LIB_FORMATS_CIRCLE_DETAILS_H
