// The cop dialect and its op.

#ifndef LOCO_DIALECT_COP_IR_COPOPS_H
#define LOCO_DIALECT_COP_IR_COPOPS_H

#include "loco/Core/OpBase.h"

#include "loco/Dialect/COp/IR/COpDialect.h.inc"

#define GET_OP_CLASSES
#include "loco/Dialect/COp/IR/COpOps.h.inc"

#endif // LOCO_DIALECT_COP_IR_COPOPS_H
