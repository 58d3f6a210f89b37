// The circle dialect and its ops.

#ifndef LOCO_DIALECT_CIRCLE_IR_CIRCLEOPS_H
#define LOCO_DIALECT_CIRCLE_IR_CIRCLEOPS_H

#include "loco/Core/Inference.h"

#include "loco/Dialect/Circle/IR/BuiltinOpInterface.h.inc"
#include "loco/Dialect/Circle/IR/CircleDialect.h.inc"
#include "loco/Dialect/Circle/IR/CircleEnums.h.inc"

#define GET_OP_CLASSES
#include "loco/Dialect/Circle/IR/CircleOps.h.inc"

#endif // LOCO_DIALECT_CIRCLE_IR_CIRCLEOPS_H
