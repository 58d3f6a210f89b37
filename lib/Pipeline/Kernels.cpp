#include "Parts.h"

using namespace loco;

void loco::registerKernels(DialectRegistry &registry) {}
