// Padding, Activation and MirrorMode.

#ifndef LOCO_CORE_ENUMS_H
#define LOCO_CORE_ENUMS_H

#include "mlir/IR/OpImplementation.h"

#include "loco/Core/Enums.h.inc"

#endif // LOCO_CORE_ENUMS_H
