#include "Parts.h"

#include "loco/Dialect/Circle/Evaluate/Evaluator.h"

using namespace loco;

void loco::registerKernels(DialectRegistry &registry) {
  circle::registerEvaluateInterface(registry);
}
