#include "loco/Dialect/Circle/IR/CircleOps.h"

using namespace loco;

#include "loco/Dialect/Circle/IR/BuiltinOpInterface.cpp.inc"
#include "loco/Dialect/Circle/IR/CircleDialect.cpp.inc"
#include "loco/Dialect/Circle/IR/CircleEnums.cpp.inc"

void circle::CircleDialect::initialize() { registerCircleDialectOperations(this); }
