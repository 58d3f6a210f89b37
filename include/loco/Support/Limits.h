// The limits past which loco refuses an input. docs/limits.md states them for users.

#ifndef LOCO_SUPPORT_LIMITS_H
#define LOCO_SUPPORT_LIMITS_H

#include <cstddef>
#include <cstdint>

namespace loco::limits {

constexpr int64_t kRank = 32;
/// Both output formats store a dimension in 32 bits.
constexpr int64_t kDimension = INT32_MAX;
/// Low enough that no product of a count and an element size overflows.
constexpr int64_t kElements = int64_t{1} << 48;
/// A constant that a file spells with fewer values than it has elements.
constexpr int64_t kRepeatedConstantBytes = int64_t{1} << 29;
/// Results of one op.
constexpr int64_t kResults = 65536;
/// Brackets inside one another in a text input.
constexpr int kNesting = 100;
/// The aliases that one alias of MLIR text stands for, with those inside them.
constexpr size_t kAliasesInAlias = 1 << 16;
/// The characters of a number, a shape or an affine expression in MLIR text.
constexpr size_t kExpressionLength = 1000;
/// Subgraphs or functions that call one another.
constexpr int kCallDepth = 64;

} // namespace loco::limits

#endif // LOCO_SUPPORT_LIMITS_H
