#include "loco/Core/Graph.h"

using namespace loco;

#include "loco/Core/Dialect.cpp.inc"
#include "loco/Core/Enums.cpp.inc"
#include "loco/Core/RuleOpInterface.cpp.inc"

void LocoDialect::initialize() {
  addTypesAndAttributes();
  addOperations<
#define GET_OP_LIST
#include "loco/Core/GraphOps.cpp.inc"
      >();
  addFormatInterfaces();
}
