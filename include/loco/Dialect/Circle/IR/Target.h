// The two formats that the circle dialect is written to.

#ifndef LOCO_DIALECT_CIRCLE_IR_TARGET_H
#define LOCO_DIALECT_CIRCLE_IR_TARGET_H

#include <cstdint>

namespace loco::circle {

enum class Target : uint8_t { Circle, TFLite };

} // namespace loco::circle

#endif // LOCO_DIALECT_CIRCLE_IR_TARGET_H
