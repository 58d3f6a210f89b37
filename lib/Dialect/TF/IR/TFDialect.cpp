#include "loco/Dialect/TF/IR/TFOps.h"

using namespace loco;

#include "loco/Dialect/TF/IR/TFDialect.cpp.inc"
#include "loco/Dialect/TF/IR/TFEnums.cpp.inc"

void tf::TFDialect::initialize() { registerTFDialectOperations(this); }
